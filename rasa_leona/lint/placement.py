"""Descriptions in the wrong place. These checks read the raw files, which Rasa may refuse."""

from collections.abc import Iterator, Sequence

from rasa_leona.bot.domain import DESCRIBING_KEYS, entity_entries
from rasa_leona.errors import LeonaError
from rasa_leona.lint.findings import Document, Finding
from rasa_leona.tagging.slots import entity_slots


def _move_it(entity: str, description: object) -> str:
    return f"Write it under `entities:`, as `- {entity}: {{description: {description}}}`."


def misplaced_descriptions(document: Document) -> Iterator[Finding]:
    slots = document.content.get("slots")
    for name, slot in slots.items() if isinstance(slots, dict) else []:
        if not isinstance(slot, dict):
            continue
        mappings = [(i, mapping) for i, mapping in enumerate(slot.get("mappings") or []) if isinstance(mapping, dict)]
        entity = next((mapping["entity"] for _, mapping in mappings if "entity" in mapping), name)
        if "description" in slot:
            message = f"A description under the slot '{name}' crashes Rasa. {_move_it(entity, slot['description'])}"
            yield document.finding(["slots", name, "description"], "error", "description-on-slot", message)
        for index, mapping in mappings:
            if "description" in mapping:
                advice = _move_it(mapping.get("entity", entity), mapping["description"])
                message = f"A description in a mapping of '{name}' is not read, and breaks forms. {advice}"
                yield document.finding(
                    ["slots", name, "mappings", index, "description"], "error", "description-in-mapping", message
                )


def bad_entries(document: Document) -> Iterator[Finding]:
    for name, entry in entity_entries(document.content).items():
        try:
            entity_slots(name, entry)
        except LeonaError as error:
            yield document.finding(["entities", name], "error", "bad-entity", str(error))


def lost_in_merge(documents: Sequence[Document]) -> Iterator[Finding]:
    """Of an entity's entries in several files, Rasa keeps one, by file order."""
    entries = [(document, *item) for document in documents for item in entity_entries(document.content).items()]
    described = {name: (document, entry) for document, name, entry in entries if DESCRIBING_KEYS & entry.keys()}
    for document, name, entry in entries:
        if name in described and entry != described[name][1]:
            message = (
                f"The entity '{name}' is described in {described[name][0].path} and listed again here. "
                "Rasa keeps only one of the two when it merges the directory. Delete this entry."
            )
            yield document.finding(["entities", name], "error", "lost-in-merge", message)
