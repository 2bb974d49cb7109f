"""Exact-span scores and calibration error."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from rasa_leona.schema import Span


@dataclass(frozen=True)
class Score:
    """Counts of spans. A span is right when its start, its end and its slot all are."""

    right: int = 0
    found: int = 0
    expected: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(self.right + other.right, self.found + other.found, self.expected + other.expected)

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.expected, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.found + self.expected, 1)


def score(expected: Iterable[Iterable[Span]], found: Iterable[Iterable[Span]]) -> Score:
    """The micro-averaged score of the spans found in each message."""
    pairs = zip(map(set, expected), map(set, found), strict=True)
    return sum((Score(len(gold & guess), len(guess), len(gold)) for gold, guess in pairs), Score())


def calibration_error(confidences: Sequence[float], right: Sequence[bool], bins: int = 10) -> float:
    """The mean gap between confidence and precision, over equally wide bins of confidence."""
    confidence = np.array(confidences)
    gaps = np.bincount(np.minimum(confidence * bins, bins - 1).astype(int), confidence - np.array(right))
    return float(np.abs(gaps).sum() / max(len(confidence), 1))
