"""Splits a message into its requests, and names the intent of each."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rasa_leona.intents.clauses import Cut, Words, cuts_of, part_features, parts_of, words_of
from rasa_leona.intents.linear import Linear

SPLIT, WHOLE = "split", "whole"
THRESHOLD = 0.95


class Intent(NamedTuple):
    name: str
    confidence: float


def best_intent(intents: Linear) -> Callable[[Words], Intent]:
    return cache(lambda words: Intent(*max(intents(part_features(words)).items(), key=lambda item: item[1])))


def cut_features(words: Words, cuts: list[Cut], best: Callable[[Words], Intent]) -> list[dict[str, float]]:
    """The words round each cut, and how much the text on either side looks like a request of its own."""
    chunks, features = parts_of(words, cuts), []
    for cut, before, after in zip(cuts, chunks, chunks[1:], strict=False):
        left, right = parts_of(words, [cut])
        joint = " ".join(words[cut.start : cut.stop])
        named = [
            f"joint {joint}",
            f"last {before[-1]}",
            f"next {after[0]}",
            f"next two {after[:2]}",
            f"last two {before[-2:]}",
            f"round {before[-1]} {joint}",
            f"before {min(len(before), 6)}",
            f"after {min(len(after), 6)}",
            f"intent before {best(left).name}",
            f"intent after {best(right).name}",
            *(f"near {word}" for word in before[-4:]),
        ]
        sides = {"left": left, "right": right, "before": before, "after": after, "all": words}
        differ = best(left).name != best(right).name
        features.append(
            dict.fromkeys(named, 1.0)
            | {name: -math.log(1.01 - best(side).confidence) for name, side in sides.items()}
            | {
                "differ": 2.0 * differ,
                "neighbours differ": 2.0 * (best(before).name != best(after).name),
                "weaker": 3.0 * differ * min(best(left).confidence, best(right).confidence),
            }
        )
    return features


@dataclass(frozen=True)
class Splitter:
    """`intents` names one request, and `cuts` judges whether joining words stand between two."""

    intents: Linear
    cuts: Linear

    def __call__(self, text: str, threshold: float) -> list[Intent]:
        """The different intents of the message, in order. Empty unless there are several."""
        words, best = words_of(text), best_intent(self.intents)
        cuts = cuts_of(words)
        odds = [self.cuts(features).get(SPLIT, 0.0) for features in cut_features(words, cuts, best)]
        chosen = [cut for cut, probability in zip(cuts, odds, strict=True) if probability >= threshold]
        found: dict[str, float] = {}
        for name, confidence in map(best, parts_of(words, chosen) if chosen else []):
            found[name] = max(confidence, found.get(name, 0.0))
        return [Intent(*item) for item in found.items()] if len(found) > 1 else []

    def write(self, folder: Path) -> None:
        self.intents.write(folder / "intents")
        self.cuts.write(folder / "cuts")

    @classmethod
    def read(cls, folder: Path) -> "Splitter":
        return cls(Linear.read(folder / "intents"), Linear.read(folder / "cuts"))
