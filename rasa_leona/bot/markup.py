"""Rasa's `[value](entity)` markup, written so that Rasa reads back the same text and spans."""

import json
import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from rasa.shared.nlu.training_data.entities_parser import find_entities_in_training_example, replace_entities

Annotation = dict[str, Any]


def parse(markup: str) -> tuple[str, list[Annotation]]:
    return replace_entities(markup), find_entities_in_training_example(markup)


def can_mark(value: str) -> bool:
    return "]" not in value


def _label(annotations: Sequence[Annotation], value: str) -> str:
    labels = [
        {
            key: a[key]
            for key in ("entity", "role", "group", "value")
            if a.get(key) and (key, a[key]) != ("value", value)
        }
        for a in annotations
    ]
    if len(labels) == len(labels[0]) == 1 and re.fullmatch(r"[\w.-]+", labels[0]["entity"]):
        return f"({labels[0]['entity']})"
    # Rasa's pattern ends a label at the first closing brace or bracket, even within a string.
    dumped = [
        "{" + json.dumps(label, ensure_ascii=False)[1:-1].replace("}", r"\u007d").replace("]", r"\u005d") + "}"
        for label in labels
    ]
    return dumped[0] if len(dumped) == 1 else f"[{', '.join(dumped)}]"


def _render(text: str, annotations: Sequence[Annotation], bracket: str) -> str:
    parts, position = [], 0
    ordered = sorted(annotations, key=lambda annotation: annotation["start"])
    for (start, end), shared in groupby(ordered, lambda annotation: (annotation["start"], annotation["end"])):
        parts += [
            text[position:start].replace("[", bracket),
            f"[{text[start:end]}]{_label(list(shared), text[start:end])}",
        ]
        position = end
    return "".join(parts) + text[position:].replace("[", bracket)


def render(text: str, annotations: Sequence[Annotation]) -> str:
    """Rasa has no escape for `[`. Where one would be taken for markup, `[[][]` marks it with no entity."""
    plain = _render(text, annotations, "[")
    expected = [(a["start"], a["end"]) for a in sorted(annotations, key=lambda a: a["start"])]
    if replace_entities(plain) == text and [(a["start"], a["end"]) for a in parse(plain)[1]] == expected:
        return plain
    return _render(text, annotations, "[[][]")
