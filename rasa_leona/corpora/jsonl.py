"""Corpus folders: `SPLIT.jsonl.gz` with one utterance a line, and `schema.json`."""

import gzip
import json
from pathlib import Path

from rasa_leona.errors import LeonaError
from rasa_leona.schema import Context, Span, Utterance


def read_split(folder: Path, split: str) -> list[Utterance]:
    path = folder / f"{split}.jsonl.gz"
    utterances: list[Utterance] = []
    with gzip.open(path, "rt", encoding="utf-8-sig") as lines:
        for number, line in enumerate(lines, 1):
            try:
                utterances += [_utterance(json.loads(line))] if line.strip() else []
            except (ValueError, KeyError, TypeError) as error:
                raise LeonaError(f"{path}:{number} is not an utterance: {error!r}") from error
    return utterances


def _utterance(row: dict) -> Utterance:
    spans = sorted(Span(entity["start"], entity["end"], entity["entity"]) for entity in row["entities"])
    if not all(0 <= span.start < span.end <= len(row["text"]) for span in spans):
        raise ValueError("an entity lies outside the text")
    context = Context(row.get("prompt") or "", tuple(row.get("requested") or ()))
    return Utterance(row["text"], tuple(spans), row["domain"], tuple(row.get("intents", ())), context)


def read_schema(folder: Path, name: str = "schema") -> dict[str, dict[str, str | None]]:
    """Each domain's slots with their published descriptions. Categorical slots have no spans, and are left out."""
    schema = json.loads((folder / f"{name}.json").read_bytes())
    return {
        domain: {slot: entry["description"] for slot, entry in slots.items() if not entry.get("values")}
        for domain, slots in schema.items()
    }
