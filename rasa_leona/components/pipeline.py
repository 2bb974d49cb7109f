"""What the other components of the pipeline take care of."""

from collections.abc import Iterable

from rasa.engine.graph import GraphSchema, SchemaNode

from rasa_leona.builtin_entities import DUCKLING, SPACY


def _is(node: SchemaNode, name: str) -> bool:
    # By name, so that no extractor has to be imported.
    return any(base.__name__ == name for base in node.uses.__mro__)


def _learns_entities(node: SchemaNode) -> bool:
    if _is(node, "DIETClassifier"):
        return not _is(node, "ResponseSelector") and node.config.get("entity_recognition", True)
    return _is(node, "CRFEntityExtractor") or _is(node, "MitieEntityExtractor")


def left_to_others(schema: GraphSchema, annotated: Iterable[str]) -> set[str]:
    """The annotated entities that another extractor finds. Duckling and spaCy show only when serving."""
    if any(map(_learns_entities, schema.nodes.values())):
        return set(annotated)
    return {
        entity
        for node in schema.nodes.values()
        for name, dimensions in (("DucklingEntityExtractor", DUCKLING), ("SpacyEntityExtractor", SPACY))
        if _is(node, name)
        for entity in node.config.get("dimensions") or dimensions
    } & set(annotated)


def language_of(schema: GraphSchema) -> str | None:
    provider = schema.nodes.get("nlu_training_data_provider")
    return provider.config.get("language") if provider else None
