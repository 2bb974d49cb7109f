"""Words and their offsets. Rasa's tokenizers drop symbols, so the raw text is split here."""

import unicodedata
from typing import NamedTuple

import regex

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_WORD = regex.compile(rf"(?:[[\p{{L}}\p{{N}}]--[{_UNSPACED}]]\p{{M}}*)+|(?![\s\p{{Cc}}\p{{Cf}}])\X", regex.V1)


class Word(NamedTuple):
    """A run of letters and digits, or any other visible character, in lower case."""

    text: str
    start: int
    end: int
    glued: bool


def split_words(text: str) -> list[Word]:
    words, last_end = [], -1
    for match in _WORD.finditer(text):
        start, end = match.span()
        words.append(Word(unicodedata.normalize("NFKC", match[0]).casefold(), start, end, start == last_end))
        last_end = end
    return words


def name_in_words(name: str) -> str:
    """`pickUp_date` as `pick up date`: the description of a slot that has none."""
    return " ".join(regex.split(r"[\s_.:-]+|(?<=\p{Ll})(?=\p{Lu})", name)).strip().lower() or name
