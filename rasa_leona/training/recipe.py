"""The recipe file of `rasa-leona pretrain`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from rasa_leona.errors import LeonaError
from rasa_leona.network.settings import PAPER, Settings
from rasa_leona.training.loop import Schedule


@dataclass(frozen=True)
class Source:
    """A corpus in the data folder, or chat files beside the recipe. Domains are named by glob patterns."""

    weight: float
    splits: list[str] = field(default_factory=list)
    chat: str | None = None
    descriptions: str | None = None
    exclude: list[str] = field(default_factory=list)
    held_out: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Stage:
    """One model to train. `teachers` and `start_from` are earlier ones."""

    encoder: str
    settings: Settings
    schedule: Schedule
    teachers: list[str]
    start_from: str | None


@dataclass(frozen=True)
class Recipe:
    folder: Path
    corpora: dict[str, Source]
    models: dict[str, Stage]
    languages: list[str] = field(default_factory=lambda: ["en"])
    small_talk: str | None = None
    kinds: str | None = None


def _stage(
    encoder: str,
    schedule: dict,
    network: Any = None,
    teachers: list[str] | None = None,
    start_from: str | None = None,
) -> Stage:
    settings = PAPER if network == "paper" else Settings(**network or {})
    return Stage(encoder, settings, Schedule(**schedule), teachers or [], start_from)


def read_recipe(path: Path) -> Recipe:
    try:
        fields = yaml.safe_load(path.read_bytes())
        corpora = {name: Source(**source) for name, source in fields.pop("corpora").items()}
        models = {name: _stage(**stage) for name, stage in fields.pop("models").items()}
        return Recipe(path.parent, corpora, models, **fields)
    except (yaml.YAMLError, TypeError, KeyError, AttributeError) as error:
        raise LeonaError(f"{path} is not a recipe: {error!r}") from error
