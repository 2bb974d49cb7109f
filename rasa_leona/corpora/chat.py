"""The text format of the model-written corpus, which `corpus/README.md` describes."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from rasa_leona.errors import LeonaError
from rasa_leona.schema import Context, Span, Utterance

_MARKED = re.compile(r"\[([^\[\]]+)\]\(([\w.-]+)\)")
_MESSAGE = re.compile(r"(?:-|([\w.-]+)>) (.+)")


@dataclass(eq=False)
class SlotType:
    """A slot as training knows it. `description` is specific to its domain; `wordings` are all its others."""

    name: str
    description: str
    kind: str = ""
    wordings: list[str] = field(default_factory=list)
    question: str = ""
    values: list[str] = field(default_factory=list)


@dataclass
class Domain:
    slots: dict[str, SlotType] = field(default_factory=dict)
    utterances: list[Utterance] = field(default_factory=list)


def read_chat(path: Path) -> dict[str, Domain]:
    domains: dict[str, Domain] = {}
    name = ""
    for number, line in enumerate(path.read_text("utf-8-sig").split("\n"), 1):
        try:
            if line.startswith("# "):
                name = line[2:].strip()
                domains.setdefault(name, Domain())
            elif line.startswith("@ "):
                slot = _slot_type(line[2:])
                domains[name].slots[slot.name] = slot
            elif line.strip():
                domains[name].utterances.append(_utterance(line.strip(), name, domains[name].slots))
        except (ValueError, KeyError) as error:
            raise LeonaError(f"{path}:{number} cannot be read: {error!r}") from error
    return domains


def _slot_type(line: str) -> SlotType:
    name, kind, terse, description, other, question, *rest = (part.strip() for part in line.split(" | "))
    values = [value.strip() for part in rest for value in part.split("; ") if value.strip()]
    return SlotType(name, description, kind, [terse, other], question, values)


def _utterance(line: str, domain: str, slots: dict[str, SlotType]) -> Utterance:
    if not (message := _MESSAGE.fullmatch(line)):
        raise ValueError("a line starts with '#', '@', '-' or 'SLOT>'")
    requested, marked = message.groups()
    *parts, tail = _MARKED.split(marked)
    text, spans = "", []
    for before, value, slot in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        text += before + value
        spans.append(Span(len(text) - len(value), len(text), slots[slot].name))
    if "](" in text + tail:
        raise ValueError("a value is marked as [value](slot)")
    context = Context(slots[requested].question, (requested,)) if requested else Context()
    return Utterance(text + tail, tuple(spans), domain, context=context)
