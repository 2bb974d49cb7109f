"""Reads a recipe's corpora into domains, each with its slots' wordings and values."""

import re
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from rasa_leona.corpora.chat import Domain, SlotType, read_chat
from rasa_leona.corpora.jsonl import read_schema, read_split
from rasa_leona.errors import LeonaError
from rasa_leona.schema import Span, Utterance
from rasa_leona.tagging.words import name_in_words
from rasa_leona.training.recipe import Recipe, Source

# Some corpora count "at" or "for" as part of a time. A bot's slot wants the value alone.
_PREPOSITION = re.compile(r"(?:(?:at|on|in|for|by|to|from|until|till|around|about|during|of) +)+(?=\S)", re.I)
_TIMES = {"date", "time", "duration"}


class Corpus(NamedTuple):
    source: Source
    training: dict[str, Domain]
    held_out: dict[str, Domain]


def _matches(name: str, patterns: list[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def read_corpus(recipe: Recipe, name: str, data: Path) -> Corpus:
    source = recipe.corpora[name]
    if source.chat:
        files = sorted(recipe.folder.glob(source.chat))
        domains = {f"{file.stem}/{bot}": domain for file in files for bot, domain in read_chat(file).items()}
    else:
        domains = _public_domains(data / name, source, recipe.folder)
    corpus = Corpus(source, {}, {})
    for key, domain in domains.items():
        domain.utterances = [_trimmed(u, key, domain.slots) for u in domain.utterances if u.text.strip()]
        _collect_values(domain)
        if domain.slots and not _matches(key, source.exclude):
            (corpus.held_out if _matches(key, source.held_out) else corpus.training)[key] = domain
    if not corpus.training and not corpus.held_out:
        raise LeonaError(f"The corpus {name!r} has no labelled utterance.")
    return corpus


def _public_domains(folder: Path, source: Source, beside: Path) -> dict[str, Domain]:
    """With a file of descriptions, only the slots in it are trained on."""
    schemas = [read_schema(folder, path.stem) for path in sorted(folder.glob("schema*.json"))]
    written = read_chat(beside / source.descriptions) if source.descriptions else {}
    domains: dict[str, Domain] = {}
    for split in source.splits:
        for utterance in read_split(folder, split):
            domains.setdefault(utterance.domain, Domain()).utterances.append(utterance)
    for name, domain in domains.items():
        sections = [written[key].slots for key in (name, name.split("_")[0], "*") if key in written]
        for slot in sorted({span.slot for utterance in domain.utterances for span in utterance.spans}):
            published = [text for schema in schemas if (text := schema.get(name, {}).get(slot))]
            own = next((section[slot] for section in sections if slot in section), None)
            if own:
                domain.slots[slot] = replace(own, wordings=own.wordings + published, values=[])
            elif not written:
                domain.slots[slot] = SlotType(slot, (published or [name_in_words(slot)])[0], wordings=published)
    return domains


def _trimmed(utterance: Utterance, domain: str, slots: dict[str, SlotType]) -> Utterance:
    def trim(span: Span) -> Span:
        is_time = span.slot in slots and slots[span.slot].kind in _TIMES
        preposition = is_time and _PREPOSITION.match(utterance.text, span.start, span.end)
        return span._replace(start=preposition.end()) if preposition else span

    return replace(utterance, spans=tuple(map(trim, utterance.spans)), domain=domain)


def _collect_values(domain: Domain) -> None:
    for utterance in domain.utterances:
        for span in utterance.spans:
            if span.slot in domain.slots:
                domain.slots[span.slot].values.append(utterance.text[span.start : span.end])
    for slot in domain.slots.values():
        slot.values = list(dict.fromkeys(slot.values))
    domain.slots = {name: slot for name, slot in domain.slots.items() if slot.values}
