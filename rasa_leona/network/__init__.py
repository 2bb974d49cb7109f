"""The paper's layers, one file each. Knows only torch."""
