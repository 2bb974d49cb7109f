"""Reads a domain as Rasa does, and keeps the parts that matter here."""

import copy
import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rasa.shared.core.domain import Domain
from rasa.shared.exceptions import RasaException
from rasa.shared.utils.io import read_yaml_file

from rasa_leona.errors import LeonaError

DESCRIBING_KEYS = {"description", "role_descriptions", "examples"}


@dataclass(frozen=True)
class BotDomain:
    """`lost` holds the entries that Rasa dropped in a merge, because another file names the entity bare."""

    entities: dict[str, dict[str, Any]] = field(default_factory=dict)
    slots: dict[str, dict[str, Any]] = field(default_factory=dict)
    intents: list[str] = field(default_factory=list)
    lost: dict[str, dict[str, Any]] = field(default_factory=dict)

    def replaced_by(self, packaged: Path) -> "BotDomain":
        """The merged domain that Rasa packaged, with what the merge lost."""
        return replace(read_domain(packaged), lost=self.lost)

    @property
    def described(self) -> dict[str, dict[str, Any]]:
        entries = {name: {**self.lost.get(name, {}), **entry} for name, entry in self.entities.items()}
        return {name: entry for name, entry in entries.items() if DESCRIBING_KEYS & entry.keys()}

    def entity_mappings(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each `from_entity` mapping, with the name of its slot."""
        for name, slot in self.slots.items():
            for mapping in slot.get("mappings") or []:
                if mapping.get("type") == "from_entity":
                    yield name, mapping


def default_domain_path(folder: Path = Path()) -> Path | None:
    return next((path for name in ("domain.yml", "domain") if (path := folder / name).exists()), None)


def yaml_files(path: Path) -> list[Path]:
    """The file itself, or those in a folder. Like Rasa, it follows links."""
    inside = (Path(folder, name) for folder, _, names in os.walk(path, followlinks=True) for name in names)
    return sorted(file for file in inside if file.suffix in {".yml", ".yaml"}) if path.is_dir() else [path]


def domain_files(path: Path) -> list[Path]:
    return [file for file in yaml_files(path) if Domain.is_domain_file(file)] if path.is_dir() else [path]


def entity_entries(content: dict[str, Any]) -> dict[str, dict[str, Any]]:
    entries: dict[str, Any] = {}
    for item in content.get("entities") or []:
        entries |= item if isinstance(item, dict) else {str(item): {}}
    # `- dish: a dish to order` is not the documented form, but can mean only one thing.
    return {name: entry if isinstance(entry, dict) else {"description": entry} for name, entry in entries.items()}


def load_domain(path: Path) -> Domain:
    """Rasa's own domain object."""
    if not path.exists():
        raise LeonaError(f"There is no domain at {path}.")
    try:
        return Domain.from_path(path)
    except (RasaException, TypeError, AttributeError, KeyError, ValueError) as error:
        misplaced = "unexpected keyword argument 'description'" in str(error)
        cause = "a description belongs under `entities:`, not under `slots:`." if misplaced else error
        raise LeonaError(f"The domain {path} cannot be read: {cause}") from error


def read_domain(path: Path) -> BotDomain:
    domain = load_domain(path)
    content = copy.deepcopy(domain.as_dict())
    entities = entity_entries(content)
    lost = {
        name: entry
        for file in (domain_files(path) if path.is_dir() else [])
        for name, entry in entity_entries(dict(read_yaml_file(file))).items()
        if DESCRIBING_KEYS & entry.keys() - entities.get(name, {}).keys()
    }
    return BotDomain(entities, content.get("slots") or {}, domain.intents, lost)
