"""Plain data: a described slot, a labelled utterance and a found entity."""

from dataclasses import dataclass
from typing import Any, NamedTuple

EXAMPLES_READ = 3
ROLE_MARK = ":"


def slot_name(entity: str, role: str | None = None) -> str:
    """The label of an entity, or of one of its roles."""
    return f"{entity}{ROLE_MARK}{role}" if role else entity


def with_examples(description: str, examples: list[str]) -> str:
    """A description as the network reads it when example values are given."""
    return f"{description} (e.g. {', '.join(examples)})" if examples else description


@dataclass(frozen=True)
class Slot:
    """One thing to look for: an entity, or one role of an entity."""

    entity: str
    description: str
    role: str | None = None
    examples: tuple[str, ...] = ()
    known_values: frozenset[str] = frozenset()
    threshold: float | None = None

    @property
    def name(self) -> str:
        return slot_name(self.entity, self.role)

    @property
    def wording(self) -> str:
        """All that the network is told. A role's name, such as "from", is often the word before its value."""
        description = f"{self.description} ({self.role})" if self.role else self.description
        return with_examples(description, list(self.examples[:EXAMPLES_READ]))


@dataclass(frozen=True)
class Context:
    """The bot's last question, the slots that it asked for, and slots that it cannot use now."""

    prompt: str = ""
    requested: tuple[str, ...] = ()
    dormant: frozenset[str] = frozenset()


class Span(NamedTuple):
    """A labelled stretch of text. Offsets count code points, and `end` is exclusive."""

    start: int
    end: int
    slot: str


@dataclass(frozen=True)
class Utterance:
    """A message with its labels."""

    text: str
    spans: tuple[Span, ...] = ()
    domain: str = ""
    intents: tuple[str, ...] = ()
    context: Context = Context()


@dataclass(frozen=True)
class Entity:
    """A value found in a message."""

    entity: str
    start: int
    end: int
    value: str
    confidence: float
    role: str | None = None
    role_confidence: float | None = None

    @property
    def span(self) -> Span:
        return Span(self.start, self.end, self.entity)

    def overlaps(self, other: "Entity | Span") -> bool:
        return self.start < other.end and other.start < self.end

    def as_rasa(self) -> dict[str, Any]:
        """The entity as it stands in Rasa's parse data."""
        role = {"role": self.role, "confidence_role": self.role_confidence} if self.role else {}
        return {
            "entity": self.entity,
            "start": self.start,
            "end": self.end,
            "value": self.value,
            "confidence_entity": self.confidence,
            **role,
            "extractor": "LeonaEntityExtractor",
        }
