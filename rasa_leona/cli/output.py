"""Colour on a terminal and plain text in a pipe. A user's text never acts as an escape code."""

import json
import os
import re
import sys
from collections.abc import Sequence
from typing import Any

from rasa_leona.schema import Entity, slot_name

BOLD, DIM, RED, GREEN, YELLOW, HIGHLIGHT = "1", "2", "31", "32", "33", "1;36"


def printable(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\ud800-\udfff]", lambda match: ascii(match[0])[1:-1], text)


def styled(text: str, style: str) -> str:
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    return f"\x1b[{style}m{printable(text)}\x1b[0m" if colour else printable(text)


def marked(text: str, entities: Sequence[Entity]) -> str:
    """The message with each value as `[value](entity)`."""
    parts, position = [], 0
    for entity in entities:
        label = slot_name(entity.entity, entity.role)
        parts += [
            printable(text[position : entity.start]),
            styled(f"[{text[entity.start : entity.end]}]({label})", HIGHLIGHT),
        ]
        position = entity.end
    return "".join(parts) + printable(text[position:])


def print_json(value: Any) -> None:
    print(json.dumps(value), flush=True)
