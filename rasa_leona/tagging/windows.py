"""Cuts a message into overlapping windows that fit the encoder."""

from collections.abc import Iterator
from typing import NamedTuple

from rasa_leona.tagging.pieces import WINDOW_WORDS, Passage
from rasa_leona.tagging.words import split_words

OVERLAP_WORDS = 24


class Window(NamedTuple):
    """A passage, and the words of it that no other window sees with more text round them."""

    passage: Passage
    own: range

    def owns(self, first: int, last: int) -> bool:
        return (first + last) // 2 in self.own


def windows(text: str, prompt: str) -> Iterator[Window]:
    words = split_words(text)
    if not any(character.isalnum() for character in text):
        return
    margin = OVERLAP_WORDS // 2
    for start in range(0, max(len(words) - OVERLAP_WORDS, 1), WINDOW_WORDS - OVERLAP_WORDS):
        stop = start + WINDOW_WORDS
        own = range(margin if start else 0, WINDOW_WORDS - (margin if stop < len(words) else 0))
        yield Window(Passage(text, words[start:stop], prompt=prompt, first_word=start), own)
