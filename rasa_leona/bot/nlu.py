"""What a bot's NLU data says about its entities."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from rasa_leona.errors import LeonaError
from rasa_leona.schema import Span, Utterance, slot_name

if TYPE_CHECKING:
    from rasa.shared.nlu.training_data.training_data import TrainingData


@dataclass(frozen=True)
class NluFacts:
    """`annotated` gives each annotated entity its roles, and `annotated_values` its values."""

    annotated: dict[str, list[str]] = field(default_factory=dict)
    annotated_values: dict[str, list[str]] = field(default_factory=dict)
    lookups: dict[str, list[str]] = field(default_factory=dict)
    synonyms: dict[str, str] = field(default_factory=dict)


def read_nlu(paths: Sequence[Path]) -> "TrainingData":
    """The NLU data in files and folders, read by Rasa."""
    from rasa.shared.data import get_data_files, is_nlu_file
    from rasa.shared.exceptions import RasaException
    from rasa.shared.nlu.training_data.loading import load_data
    from rasa.shared.nlu.training_data.training_data import TrainingData

    if missing := [str(path) for path in paths if not path.exists()]:
        raise LeonaError(f"There is no NLU data at {', '.join(missing)}.")
    try:
        return TrainingData().merge(*map(load_data, get_data_files(list(map(str, paths)), is_nlu_file)))
    except (RasaException, ValueError) as error:
        raise LeonaError(f"The NLU data in {', '.join(map(str, paths))} cannot be read: {error}") from error


def utterances_of(data: "TrainingData", *, roles: bool = True) -> list[Utterance]:
    """The examples. A value with a role has two spans: its entity's and its role's."""
    utterances = []
    for message in data.nlu_examples:
        text = message.get("text") or ""
        spans = {
            Span(entity["start"], entity["end"], slot_name(entity["entity"], role))
            for entity in message.get("entities") or []
            for role in (None, entity.get("role") if roles else None)
            if text[entity["start"] : entity["end"]].strip()
        }
        if any(character.isalnum() for character in text):
            intent = message.get("intent")
            utterances.append(Utterance(text, tuple(sorted(spans)), intents=(intent,) if intent else ()))
    return utterances


def _rows(elements: str | list[str]) -> list[str]:
    """A lookup table's rows. Rasa gives a list, or a file's name, or that file's text."""
    if isinstance(elements, str):
        is_file = "\n" not in elements and Path(elements).is_file()
        elements = (Path(elements).read_text("utf-8-sig") if is_file else elements).splitlines()
    return [row.strip() for row in map(str, elements) if row.strip()]


def facts_of(data: "TrainingData") -> NluFacts:
    roles: dict[str, set[str]] = defaultdict(set)
    values: dict[str, set[str]] = defaultdict(set)
    lookups: dict[str, list[str]] = defaultdict(list)
    for message in data.nlu_examples:
        for entity in message.get("entities") or []:
            roles[entity["entity"]] |= {entity["role"]} if entity.get("role") else set()
            text = message.get("text")[entity["start"] : entity["end"]]
            values[entity["entity"]] |= {text, str(entity.get("value", text))}
    for table in data.lookup_tables:
        lookups[table["name"]] += _rows(table["elements"])
    synonyms = {str(text): str(value) for text, value in data.entity_synonyms.items()}
    return NluFacts(
        {entity: sorted(roles[entity]) for entity in sorted(roles)},
        {entity: sorted(texts) for entity, texts in values.items()},
        dict(lookups),
        synonyms,
    )
