"""A Rasa bot's files, read without TensorFlow."""
