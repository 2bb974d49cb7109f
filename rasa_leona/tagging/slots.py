"""Checks what users write about an entity, and turns it into slots."""

from collections.abc import Mapping, Sequence
from typing import Any

from rasa_leona.errors import LeonaError
from rasa_leona.schema import Slot
from rasa_leona.tagging.words import name_in_words, split_words

MAX_SLOTS = 1000
MAX_DESCRIPTION_WORDS = 64


def _description(owner: str, text: Any) -> str:
    if not isinstance(text, str) or not any(character.isalnum() for character in text):
        raise LeonaError(
            f"The description of {owner} must be text, such as 'the city that the trip ends in', "
            f"not {text!r}. In YAML, put quotes round a description that holds a colon."
        )
    if len(split_words(text[:10_000])) > MAX_DESCRIPTION_WORDS:
        raise LeonaError(f"The description of {owner} is over {MAX_DESCRIPTION_WORDS} words and marks long.")
    return " ".join(text.split())


def check_threshold(owner: str, value: Any) -> float | None:
    if value is not None and (isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= 1):
        raise LeonaError(f"The threshold of {owner} must be a number above 0 and at most 1, not {value!r}.")
    return value


def _examples(owner: str, values: Any) -> tuple[str, ...]:
    if not isinstance(values, list | tuple) or any(isinstance(v, list | dict | None) for v in values):
        raise LeonaError(f"The examples of {owner} must be a list such as [thai, vegan], not {values!r}.")
    return tuple(map(str, values))


def entity_slots(entity: str, details: str | Mapping[str, Any]) -> list[Slot]:
    """The slots of an entity, given its description or its whole entry in a domain."""
    owner = f"entity {entity!r}"
    entry = details if isinstance(details, Mapping) else {"description": details}
    description = _description(owner, entry.get("description", name_in_words(entity)))
    examples = _examples(owner, entry.get("examples") or [])
    threshold = check_threshold(owner, entry.get("threshold"))
    roles = entry.get("role_descriptions") or {}
    if not isinstance(roles, Mapping):
        raise LeonaError(f"The role_descriptions of {owner} must map each role to a description, not {roles!r}.")
    descriptions = {None: description} | {
        str(role): _description(f"role {role!r} of {owner}", text) for role, text in roles.items()
    }
    return [Slot(entity, text, role, examples, threshold=threshold) for role, text in descriptions.items()]


def check_slot_count(slots: Sequence[Slot]) -> None:
    if len(slots) > MAX_SLOTS:
        raise LeonaError(f"There are {len(slots)} entities and roles to look for, and the limit is {MAX_SLOTS}.")
