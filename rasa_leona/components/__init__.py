"""The Rasa graph components."""
