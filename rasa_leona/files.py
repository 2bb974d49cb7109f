"""Writes a file whole or not at all."""

import os
from collections.abc import Iterable
from pathlib import Path

from rasa_leona.errors import LeonaError


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    """Refuses, before any long work, a path that cannot be written or that is an input."""
    if path.is_dir() or not path.parent.is_dir():
        raise LeonaError(f"{path} cannot be written: it is a folder, or its folder does not exist.")
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise LeonaError(f"{path} is an input, and is never overwritten. Name another file.")


def write_atomically(path: Path, text: str) -> None:
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_text(text, "utf-8")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
