"""A bot's domain and NLU facts together, as the slots to look for."""

import json
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from rasa_leona.bot.domain import BotDomain
from rasa_leona.bot.nlu import NluFacts
from rasa_leona.schema import EXAMPLES_READ, Entity, Slot, slot_name
from rasa_leona.tagging.manifest import reading_model
from rasa_leona.tagging.slots import check_slot_count, entity_slots
from rasa_leona.tagging.words import name_in_words

PROFILE = "bot.json"


def _folded(value: str) -> str:
    return " ".join(value.casefold().split())


@dataclass(frozen=True)
class Profile:
    domain: BotDomain = field(default_factory=BotDomain)
    nlu: NluFacts = field(default_factory=NluFacts)

    def write(self, folder: Path) -> None:
        (folder / PROFILE).write_text(json.dumps(asdict(self), default=str))

    @classmethod
    def read(cls, folder: Path) -> "Profile":
        with reading_model(folder):
            fields = json.loads((folder / PROFILE).read_bytes())
            return cls(BotDomain(**fields["domain"]), NluFacts(**fields["nlu"]))

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        """A slot for every described or annotated entity, and for each such role."""
        described = self.domain.described
        slots = [
            slot
            for entity in sorted({*described, *self.nlu.annotated})
            for slot in self._slots_of(entity, described.get(entity) or self.domain.entities.get(entity, {}))
        ]
        check_slot_count(slots)
        return tuple(slots)

    @property
    def annotated_slots(self) -> list[Slot]:
        names = {slot_name(entity, role) for entity, roles in self.nlu.annotated.items() for role in (None, *roles)}
        return [slot for slot in self.slots if slot.name in names]

    def _slots_of(self, entity: str, entry: dict[str, Any]) -> list[Slot]:
        slots = entity_slots(entity, entry)
        undescribed = [role for role in self.nlu.annotated.get(entity, []) if all(s.role != role for s in slots)]
        slots += [replace(slots[0], role=role, description=name_in_words(f"{role} {entity}")) for role in undescribed]
        listed = [*slots[0].examples, *self._categories.get(entity, {}).values(), *self.nlu.lookups.get(entity, [])]
        annotated = self.nlu.annotated_values.get(entity, [])
        targets = set(map(_folded, [entity, *listed, *annotated]))
        synonyms = [text for target in sorted(targets & self._synonyms_of.keys()) for text in self._synonyms_of[target]]
        examples = tuple(dict.fromkeys([*listed, *synonyms]))[:EXAMPLES_READ]
        known = frozenset([*listed, *synonyms, *annotated])
        return [replace(slot, examples=examples, known_values=known) for slot in slots]

    @cached_property
    def _categories(self) -> dict[str, dict[str, str]]:
        """For each entity, the values of the categorical slots that it fills, by their folded form."""
        categories: dict[str, dict[str, str]] = {}
        for name, mapping in self.domain.entity_mappings():
            if self.domain.slots[name].get("type") == "categorical":
                values = [str(value) for value in self.domain.slots[name].get("values") or [] if value is not None]
                categories.setdefault(mapping.get("entity", ""), {}).update({_folded(v): v for v in values})
        return categories

    @cached_property
    def _synonyms(self) -> dict[str, str]:
        return {_folded(text): _folded(value) for text, value in self.nlu.synonyms.items()}

    @cached_property
    def _synonyms_of(self) -> dict[str, list[str]]:
        texts: dict[str, list[str]] = {}
        for text, value in self._synonyms.items():
            texts.setdefault(value, []).append(text)
        return texts

    def accepted(self, entity: Entity) -> Entity:
        """The entity with its value spelled as its categorical slot lists it, if it has one."""
        values, text = self._categories.get(entity.entity, {}), _folded(entity.value)
        return replace(entity, value=values.get(text) or values.get(self._synonyms.get(text, ""), entity.value))
