"""Finds known values in a message, in time that does not depend on how many there are."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rasa_leona.schema import Slot
from rasa_leona.tagging.words import Word, split_words


class Lexicon:
    def __init__(self, slots: Sequence[Slot]) -> None:
        self._slots: dict[str, set[int]] = defaultdict(set)
        self._longest: dict[str, int] = {}
        for index, slot in enumerate(slots):
            # A known value says that it is a city, and nothing about its role.
            for value in () if slot.role else (*slot.examples, *slot.known_values):
                if words := [word.text for word in split_words(value)]:
                    self._slots[" ".join(words)].add(index)
                    self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))

    def matches(self, words: Sequence[Word]) -> Iterator[tuple[int, int, int]]:
        """The slot's index, the first word and the last word of each match."""
        texts = [word.text for word in words]
        for first, text in enumerate(texts):
            for last in range(first, min(first + self._longest.get(text, 0), len(texts))):
                for slot in self._slots.get(" ".join(texts[first : last + 1]), ()):
                    yield slot, first, last
