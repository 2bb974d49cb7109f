"""The order of the pipeline."""

from collections.abc import Iterator
from typing import Any

from rasa_leona.builtin_entities import DUCKLING, SPACY
from rasa_leona.lint.findings import Document, Finding

EXTRACTOR = "LeonaEntityExtractor"


def components(config: Document) -> list[tuple[str, dict[str, Any]]]:
    """Each component's class name, with its options."""
    pipeline = [item if isinstance(item, dict) else {} for item in config.content.get("pipeline") or []]
    return [(str(item.get("name", "")).rpartition(".")[2], item) for item in pipeline]


def built_in_entities(config: Document) -> set[str]:
    defaults = {"DucklingEntityExtractor": DUCKLING, "SpacyEntityExtractor": SPACY}
    return {
        entity
        for name, item in components(config)
        if name in defaults
        for entity in item.get("dimensions") or defaults[name]
    }


def pipeline_order(config: Document) -> Iterator[Finding]:
    pipeline = components(config)
    names = [name for name, _ in pipeline]
    if EXTRACTOR not in names:
        yield config.finding(
            ["pipeline"],
            "error",
            "no-extractor",
            f"No description is used until the pipeline has `- name: rasa_leona.{EXTRACTOR}`.",
        )
    for index, (name, item) in enumerate(pipeline):
        before, after = names[:index], names[index + 1 :]
        extracts = name.endswith("EntityExtractor") or (
            name == "DIETClassifier" and item.get("entity_recognition", True)
        )
        if name == "EntitySynonymMapper" and EXTRACTOR in after:
            message = f"{name} maps only the entities found before it. Move it after {EXTRACTOR}."
        elif extracts and EXTRACTOR in before:
            message = f"{name} can double an entity that {EXTRACTOR} has found. Move it before {EXTRACTOR}."
        elif name == "MultiIntentClassifier" and any(
            n.endswith("Classifier") and n != "FallbackClassifier" for n in after
        ):
            message = f"The intent classifier after {name} overwrites its answer. Move {name} after it."
        else:
            continue
        yield config.finding(["pipeline", index], "error", "pipeline-order", message)
