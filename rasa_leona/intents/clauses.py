"""The places where one request may end and the next begin, and the features of the parts."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rasa_leona.tagging.words import split_words

JOINING = {*"and also then plus but besides afterwards additionally".split(), *",.;?!&"}
MAX_CUTS = 24

Words = tuple[str, ...]


class Cut(NamedTuple):
    """The joining words `words[start:stop]`."""

    start: int
    stop: int


def words_of(text: str) -> Words:
    return tuple(re.sub(r"\d", "0", word.text) for word in split_words(text))


def cuts_of(words: Words) -> list[Cut]:
    """Each run of joining words that has other words on both sides."""
    content = [index for index, word in enumerate(words) if word not in JOINING]
    return [Cut(left + 1, right) for left, right in pairwise(content) if right > left + 1][:MAX_CUTS]


def parts_of(words: Words, cuts: Sequence[Cut]) -> list[Words]:
    edges = [Cut(0, 0), *cuts, Cut(len(words), len(words))]
    return [words[left.stop : right.start] for left, right in pairwise(edges)]


def part_features(words: Words) -> dict[str, float]:
    """Words, word pairs and letter runs, each group of unit length. A request's start says most."""
    words = tuple(word for word in words if word.isalnum()) or words
    groups = [
        Counter(f"w {word}" for word in words),
        Counter(f"p {left} {right}" for left, right in pairwise(("^", *words, "$"))),
        Counter(f"c {f'<{word}>'[start : start + 4]}" for word in words for start in range(max(len(word) - 1, 1))),
        Counter(f"s {word}" for word in words[:5]),
    ]
    return {name: len(group) ** -0.5 for group in groups for name in group}
