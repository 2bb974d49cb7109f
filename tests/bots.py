"""Small bots on disk, trained and loaded by Rasa itself."""

import asyncio
import os
from contextlib import contextmanager
from pathlib import Path

import yaml

EXTRACTOR = {"name": "rasa_leona.LeonaEntityExtractor"}
POLICY = {"name": "RulePolicy", "enable_fallback_prediction": False}  # a fallback would undo filled slots
GREETINGS = {"greet": ["hello", "hi there", "good morning"], "goodbye": ["bye", "see you", "good night"]}


def write(path, content):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.safe_dump({"version": "3.1", **content}, sort_keys=False, allow_unicode=True), "utf-8")


def nlu_blocks(intents):
    return [{"intent": name, "examples": "".join(f"- {text}\n" for text in texts)} for name, texts in intents.items()]


def described(**descriptions):
    return [{name: {"description": text, "influence_conversation": False}} for name, text in descriptions.items()]


def make_bot(folder, *, domain=None, intents=GREETINGS, pipeline=(EXTRACTOR,), rules=None, extra_nlu=(), language="en"):
    config = {"recipe": "default.v1", "language": language, "assistant_id": "test", "pipeline": list(pipeline)}
    (folder / "config.yml").write_text(yaml.safe_dump(config | {"policies": [POLICY]}))
    write(folder / "data/nlu.yml", {"nlu": [*nlu_blocks(intents), *extra_nlu]})
    if domain is not None:
        write(folder / "domain.yml", {"intents": list(intents), **domain})
    if rules:
        write(folder / "data/rules.yml", {"rules": rules})
    return folder


@contextmanager
def inside(folder):
    home = Path.cwd()
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(home)


def train(folder, domain="domain.yml", **options):
    """`rasa train`"""
    import rasa

    with inside(folder):
        return folder / rasa.train(domain, "config.yml", ["data"], **options).model


def train_nlu(folder):
    """`rasa train nlu`"""
    from rasa.model_training import train_nlu

    with inside(folder):
        return folder / train_nlu("config.yml", "data", "models")


def load(archive):
    from rasa.core.agent import Agent

    return Agent.load(archive)


def parse(agent, text):
    return asyncio.run(agent.parse_message(text))


def values(agent, text):
    return [(entity["entity"], entity["value"]) for entity in parse(agent, text)["entities"]]


def converse(agent, sender, *texts):
    """The slots that are set after the user has said these."""

    async def run():
        for text in texts:
            await agent.handle_text(text, sender_id=sender)
        return (await agent.processor.get_tracker(sender)).current_slot_values()

    return {name: value for name, value in asyncio.run(run()).items() if value is not None}
