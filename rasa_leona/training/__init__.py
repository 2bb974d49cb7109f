"""Examples, the one training loop, and what is made of its weights."""

import os

# Read when torch loads. Threads that spin while they wait make training many times slower as soon
# as another process wants a core.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
