"""Examples, the one training loop, and what is made of its weights."""
