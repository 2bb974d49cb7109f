"""spaCy's POS and NER tags, for each word."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

from rasa_leona.errors import LeonaError
from rasa_leona.tagging.words import split_words
from rasa_leona.tensors import NER_TAGS, POS_TAGS

SPACY_MODEL = "en_core_web_sm"


@cache
def _pipeline() -> Any:
    import spacy

    try:
        return spacy.load(SPACY_MODEL, exclude=["parser", "lemmatizer"])
    except OSError as error:
        raise LeonaError(f"POS and NER cues need `python -m spacy download {SPACY_MODEL}`.") from error


def label_texts(texts: Iterable[str]) -> Iterator[list[tuple[int, int]]]:
    pos, ner = ({tag: index for index, tag in enumerate(tags)} for tags in (POS_TAGS, NER_TAGS))
    for document in _pipeline().pipe(texts):
        tokens = [
            document.char_span(word.start, word.end, alignment_mode="expand")[0] for word in split_words(document.text)
        ]
        yield [(pos.get(token.pos_, 0), ner.get(token.ent_type_, 0)) for token in tokens]


@lru_cache(maxsize=200_000)
def spacy_cues(text: str) -> list[tuple[int, int]]:
    return next(label_texts([text]))
