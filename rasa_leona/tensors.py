"""What goes into and comes out of the network, as torch tensors or as numpy arrays.

Shapes use B for texts, P for word pieces and W for words.
"""

from typing import Any, NamedTuple

OUTSIDE, BEGIN, INSIDE = range(3)
MESSAGE, PROMPT, DESCRIPTION = range(3)
NONE_REQUESTED, OTHER_REQUESTED, REQUESTED = range(3)
NO_CUE = -100
POS_TAGS = "X ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB".split()
NER_TAGS = (
    "O CARDINAL DATE EVENT FAC GPE LANGUAGE LAW LOC MONEY NORP ORDINAL ORG PERCENT PERSON "
    "PRODUCT QUANTITY TIME WORK_OF_ART"
).split()


class Texts(NamedTuple):
    """A padded batch of messages or descriptions."""

    pieces: Any  # [B, P]
    segments: Any  # [B, P]: MESSAGE, PROMPT or DESCRIPTION
    piece_count: Any  # [B]
    starts: Any  # [B, W]: each word's first piece
    glued: Any  # [B, W]: 1 where no space precedes the word
    cues: Any  # [B, W, 2]: spaCy's POS and NER tag, or NO_CUE
    word_count: Any  # [B]


class Encoded(NamedTuple):
    """All that is known about texts before a message meets a slot."""

    states: Any  # [B, P, transformer size]
    piece_count: Any
    starts: Any
    forms: Any  # [B, W, transformer size]: the fixed input vector of each word's first piece
    words: Any  # [B, W, 2 * LSTM size]
    word_count: Any
    tags: Any  # [B, W, 3]: emissions of the slot-independent CRF
    keys: Any  # [B, W, gate size]: what a message shows the gate
    query: Any  # [B, gate size]: what a description asks the gate

    def select(self, rows: Any) -> "Encoded":
        return Encoded(*(field[rows] for field in self))
