"""Trains real Rasa pipelines on utterances, and parses with Rasa's own agent."""

import asyncio
import logging
import os
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import yaml
from rasa.core.agent import Agent
from rasa.model_training import train_nlu
from rasa.utils.log_utils import configure_structlog

from rasa_leona.bot.markup import render
from rasa_leona.schema import Span, Utterance

os.environ["RASA_TELEMETRY_ENABLED"] = "false"
os.environ.setdefault("RASA_CACHE_DIRECTORY", str(Path("runs/rasa-cache").absolute()))
os.environ.setdefault("RASA_MAX_CACHE_SIZE", "10000")  # in MB, so that no DIET is trained twice
warnings.simplefilter("ignore")
configure_structlog(logging.WARNING)

TOKENIZER = [{"name": "WhitespaceTokenizer"}]
SYNONYMS = [{"name": "EntitySynonymMapper"}]
CRF = [*TOKENIZER, {"name": "LexicalSyntacticFeaturizer"}, {"name": "CRFEntityExtractor"}]


def diet(**options: object) -> list[dict]:
    """The NLU pipeline that Rasa suggests, up to DIET."""
    return [
        {"name": "WhitespaceTokenizer", "intent_tokenization_flag": True, "intent_split_symbol": "+"},
        {"name": "RegexFeaturizer"},
        {"name": "LexicalSyntacticFeaturizer"},
        {"name": "CountVectorsFeaturizer"},
        {"name": "CountVectorsFeaturizer", "analyzer": "char_wb", "min_ngram": 1, "max_ngram": 4},
        {"name": "DIETClassifier", "epochs": 100, "constrain_similarities": True, "random_seed": 1, **options},
    ]


def leona(**options: object) -> list[dict]:
    return [{"name": "rasa_leona.LeonaEntityExtractor", **options}]


def _example(utterance: Utterance) -> dict:
    annotations: dict[tuple, dict] = {}
    for start, end, slot in sorted(utterance.spans):  # a role's span comes after its entity's, and replaces it
        entity, _, role = slot.partition(":")
        if all(end <= other[0] or other[1] <= start or other == (start, end) for other in annotations):
            annotations[start, end] = {"start": start, "end": end, "entity": entity, "role": role}
    return {"text": render(utterance.text, list(annotations.values()))}


def write_bot(
    folder: Path,
    pipeline: list[dict],
    utterances: Sequence[Utterance],
    entities: dict[str, dict],
    intents: Sequence[str] = (),
) -> None:
    examples: dict[str, list] = {}
    for utterance in utterances:
        examples.setdefault("+".join(utterance.intents) or "inform", []).append(_example(utterance))
    entries = [{name: {**entry, "influence_conversation": False}} for name, entry in entities.items()]
    files = {
        "config": {"recipe": "default.v1", "language": "en", "assistant_id": "benchmark", "pipeline": pipeline},
        "domain": {"version": "3.1", "intents": sorted(examples), "entities": entries},
        "nlu": {"version": "3.1", "nlu": [{"intent": name, "examples": items} for name, items in examples.items()]},
    }
    for name, content in files.items():
        (folder / f"{name}.yml").write_text(yaml.safe_dump(content, allow_unicode=True, sort_keys=False), "utf-8")


@contextmanager
def archive_of(pipeline: list[dict], utterances: Sequence[Utterance], entities: dict[str, dict]) -> Iterator[str]:
    home = Path.cwd()
    with tempfile.TemporaryDirectory() as folder:
        write_bot(Path(folder), pipeline, utterances, entities)
        os.chdir(folder)
        try:
            yield train_nlu("config.yml", "nlu.yml", "models")
        finally:
            os.chdir(home)


def trained(pipeline: list[dict], utterances: Sequence[Utterance], entities: dict[str, dict]) -> Agent:
    with archive_of(pipeline, utterances, entities) as archive:
        return Agent.load(archive)


def parse_all(agent: Agent, utterances: Sequence[Utterance]) -> list[dict]:
    async def run() -> list[dict]:
        return [await agent.parse_message(utterance.text) for utterance in utterances]

    return asyncio.run(run())


def spans_in(parse: dict) -> list[Span]:
    return [Span(entity["start"], entity["end"], entity["entity"]) for entity in parse["entities"]]
