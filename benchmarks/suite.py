"""The unseen suite: five test sets whose domains pre-training leaves out."""

from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.results import read_input
from rasa_leona.corpora.jsonl import read_schema, read_split
from rasa_leona.schema import Utterance

SPLITS = {"snips": "dev", "sgd": "test", "restaurants8k": "test", "m2m": "test", "multidogo": "test"}


class TestSet(NamedTuple):
    """Utterances in a fixed random order, so that the first n are a sample. `slots` is by domain."""

    utterances: list[Utterance]
    slots: dict[str, dict[str, dict]]


def descriptions(data: Path, corpus: str, style: str = "plain") -> dict[str, dict[str, dict]]:
    """Styles are plain, question, long and name, and for SGD also schema_x1 to schema_x5."""
    frozen = read_input("descriptions")[corpus]
    published = read_schema(data / corpus, style if style.startswith("schema") else "schema")

    def entry(domain: str, slot: str) -> dict:
        return {} if style == "name" else {"description": frozen[domain][slot].get(style) or published[domain][slot]}

    return {domain: {slot: entry(domain, slot) for slot in slots} for domain, slots in frozen.items()}


def read_set(data: Path, corpus: str, split: str) -> TestSet:
    slots = descriptions(data, corpus)
    utterances = [
        replace(u, spans=tuple(span for span in u.spans if span.slot in slots[u.domain]))
        for u in read_split(data / corpus, split)
        if u.domain in slots
    ]
    return TestSet(Random(0).sample(utterances, len(utterances)), slots)


def read_suite(data: Path) -> dict[str, TestSet]:
    return {corpus: read_set(data, corpus, split) for corpus, split in SPLITS.items()}
