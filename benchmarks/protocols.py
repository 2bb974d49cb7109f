"""The papers' ways to divide a data set into domains, and their scorer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from seqeval.metrics import f1_score

from benchmarks.results import percent, read_input
from rasa_leona.corpora.jsonl import read_schema, read_split
from rasa_leona.schema import Context, Slot, Span, Utterance
from rasa_leona.tagging.words import split_words

# The corpus, its splits, and the size under which LEONA's paper puts a group into "others".
POOLED = {
    "atis": ("atis", ["train", "dev", "test"], 100),
    "multiwoz": ("multiwoz22", ["train", "dev"], 650),
    "sgd": ("sgd", ["train", "dev", "test"], 1850),
}
SGD_FOLDS = 4
VALIDATION = 500


class Group(NamedTuple):
    """What is left out together. As Coach has it for SNIPS, its first 500 utterances validate and the rest test."""

    utterances: list[Utterance]
    slots: dict[str, list[Slot]]

    @property
    def validation(self) -> list[Utterance]:
        return self.utterances[: min(VALIDATION, len(self.utterances) // 2)]

    @property
    def test(self) -> list[Utterance]:
        return self.utterances[len(self.validation) :]


def _group(utterances: Sequence[Utterance], descriptions: dict[str, dict]) -> Group:
    kept = [
        replace(u, context=Context(), spans=tuple(span for span in u.spans if span.slot in descriptions[u.domain]))
        for u in utterances
        if descriptions[u.domain] and u.text.strip()
    ]
    return Group(
        kept,
        {domain: [Slot(*item) for item in descriptions[domain].items()] for domain in sorted({u.domain for u in kept})},
    )


def plain_descriptions(corpus: str) -> dict[str, dict[str, str]]:
    return {
        domain: {slot: texts["plain"] for slot, texts in slots.items()}
        for domain, slots in read_input("descriptions")[corpus].items()
    }


def read_groups(data: Path, name: str) -> dict[str, Group]:
    """`snips` has Coach's descriptions, and `snips-written` the unseen suite's."""
    if name.startswith("snips"):
        folder = data / "snips_coach"
        descriptions: dict = plain_descriptions("snips") if name == "snips-written" else read_schema(folder)
        pooled = read_split(folder, "dev") + read_split(folder, "test")
        return {domain: _group([u for u in pooled if u.domain == domain], descriptions) for domain in descriptions}
    corpus, splits, least = POOLED[name]
    descriptions = plain_descriptions("atis") if name == "atis" else read_schema(data / corpus)
    pooled = [u for split in splits for u in read_split(data / corpus, split)]
    Random(0).shuffle(pooled)
    keys = [u.domain.split("_")[0] if name == "sgd" else "+".join(u.intents) or "others" for u in pooled]
    sizes = Counter(keys)
    keys = [key if sizes[key] >= least else "others" for key in keys]
    if name == "sgd":
        families = sorted(set(keys))
        keys = [f"fold {families.index(key) % SGD_FOLDS}" for key in keys]
    return {
        key: _group([u for u, k in zip(pooled, keys, strict=True) if k == key], descriptions)
        for key in sorted(set(keys))
    }


def bio_tags(text: str, spans: Iterable[Span]) -> list[str]:
    words = split_words(text)
    tags = ["O"] * len(words)
    for span in spans:
        inside = [index for index, word in enumerate(words) if word.start < span.end and span.start < word.end]
        for index in inside:
            tags[index] = f"{'B' if index == inside[0] else 'I'}-{span.slot}"
    return tags


def span_f1(utterances: Sequence[Utterance], found: Sequence[Sequence[Span]], slots: set[str] | None = None) -> float:
    """seqeval's F1, over all slots or only those named."""

    def tags(rows: Iterable[Iterable[Span]]) -> list[list[str]]:
        return [
            bio_tags(u.text, (s for s in spans if slots is None or s.slot in slots))
            for u, spans in zip(utterances, rows, strict=True)
        ]

    return percent(f1_score(tags(u.spans for u in utterances), tags(found), zero_division=0))
