"""From words to the arrays that the network reads."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from rasa_leona.schema import Context
from rasa_leona.tagging.words import Word, split_words
from rasa_leona.tensors import DESCRIPTION, MESSAGE, NO_CUE, NONE_REQUESTED, OTHER_REQUESTED, PROMPT, REQUESTED, Texts

# Together these keep every input within a transformer's 512 positions.
WINDOW_WORDS = 64
PROMPT_WORDS = 20
DESCRIPTION_WORDS = 84
PIECES_PER_WORD = 6

Cues = Callable[[str], Sequence[Sequence[int]] | None]


class Passage(NamedTuple):
    """A description, or a window on a message with the bot's question before it."""

    text: str
    words: list[Word]
    segment: int = MESSAGE
    prompt: str = ""
    first_word: int = 0

    @classmethod
    def of_description(cls, description: str) -> "Passage":
        return cls(description, split_words(description)[:DESCRIPTION_WORDS], DESCRIPTION)


def request_state(slot: str, context: Context) -> int:
    if not context.requested:
        return NONE_REQUESTED
    return REQUESTED if slot in context.requested else OTHER_REQUESTED


def pad(rows: Sequence, fill: int = 0) -> np.ndarray:
    """Stacks sequences of any length, filling up the shorter ones."""
    first = np.asarray(rows[0])
    padded = np.full((len(rows), max(map(len, rows)), *first.shape[1:]), fill, first.dtype)
    for target, row in zip(padded, rows, strict=True):
        target[: len(row)] = row
    return padded


class Vocabulary:
    """Turns passages into word pieces. `cues` gives a text's POS and NER tags, if it knows them."""

    def __init__(self, tokenizer: Tokenizer, cues: Cues | None = None) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self.cues = cues
        self._open, self._close = tokenizer.encode("").ids
        self._blank = tokenizer.encode("*", add_special_tokens=False).ids
        self._pieces = lru_cache(maxsize=50_000)(self._split)

    def _split(self, word: str) -> list[int]:
        readable = " " + word.encode(errors="replace").decode()  # JSON can carry a lone surrogate
        return self.tokenizer.encode(readable, add_special_tokens=False).ids[:PIECES_PER_WORD] or self._blank

    def _row(self, passage: Passage) -> Texts:
        pieces, starts = [self._open], []
        for word in passage.words:
            starts.append(len(pieces))
            pieces += self._pieces(word.text)
        pieces.append(self._close)
        segments = [passage.segment] * len(pieces)
        if passage.prompt:
            for word in split_words(passage.prompt)[-PROMPT_WORDS:]:
                pieces += self._pieces(word.text)
            pieces.append(self._close)
            segments += [PROMPT] * (len(pieces) - len(segments))
        known = self.cues(passage.text) if self.cues else None
        cues = known[passage.first_word :][: len(starts)] if known else [(NO_CUE, NO_CUE)] * len(starts)
        glued = [int(word.glued) for word in passage.words]
        return Texts(pieces, segments, len(pieces), starts, glued, cues, len(starts))

    def texts(self, passages: Sequence[Passage]) -> Texts:
        rows = Texts(*zip(*map(self._row, passages), strict=True))
        arrays = Texts(
            pad(rows.pieces),
            pad(rows.segments),
            np.array(rows.piece_count),
            pad(rows.starts),
            pad(rows.glued),
            pad(rows.cues, NO_CUE),
            np.array(rows.word_count),
        )
        return Texts(*(array.astype(np.int64, copy=False) for array in arrays))
