"""Finds the several intents of one message. Knows nothing of Rasa."""
