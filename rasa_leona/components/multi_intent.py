"""The classifier for messages with several intents."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any, List

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.shared.nlu.constants import INTENT, INTENT_RANKING_KEY, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_leona.bot.domain import BotDomain
from rasa_leona.bot.nlu import utterances_of
from rasa_leona.components.base import DomainComponent
from rasa_leona.components.conversation import is_payload
from rasa_leona.components.options import as_rasa_error
from rasa_leona.intents.learning import train_splitter
from rasa_leona.intents.splitter import THRESHOLD, Intent, Splitter
from rasa_leona.tagging.manifest import reading_model
from rasa_leona.tagging.tagger import MAX_MESSAGE_CHARACTERS

PLUS = "+"
DECLARED = "declared.json"


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class MultiIntentClassifier(DomainComponent):
    """Adds `intents` to the parse, and changes `intent` only to an `a+b` that the domain declares."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"domain_path": None, "threshold": None, "random_seed": 0}

    def train(self, training_data: TrainingData) -> Resource:
        with as_rasa_error(self):
            declared = self._training_domain().intents
        utterances = [
            replace(u, intents=tuple(u.intents[0].split(PLUS))) for u in utterances_of(training_data) if u.intents
        ]
        with self._storage.write_to(self._resource) as folder:
            train_splitter(utterances, self._config["random_seed"]).write(folder)
            (folder / DECLARED).write_text(json.dumps(declared))
        return self._resource

    def process(self, messages: List[Message]) -> List[Message]:
        for message in messages:
            text = message.get(TEXT) or ""
            if is_payload(text):
                continue
            rasas = _rasas_intents(message)
            # Overruling a single intent takes more evidence than choosing between combinations.
            threshold = 0.5 if len(rasas) > 1 else self._config["threshold"] or THRESHOLD
            intents = self._splitter(text, threshold) if len(text) <= MAX_MESSAGE_CHARACTERS else []
            if combination := self._declared_as([intent.name for intent in intents], message):
                _set_intent(message, Intent(combination, sum(i.confidence for i in intents) / len(intents)))
            message.set("intents", [intent._asdict() for intent in intents or rasas], add_to_output=True)
        return messages

    def _declared_as(self, names: list[str], message: Message) -> str | None:
        """The domain's name for the combination. Of `a+b` and `b+a`, Rasa's own answer wins, then the order said."""
        declared = self._combinations.get(frozenset(names), [])
        preferred = [(message.get(INTENT) or {}).get("name"), PLUS.join(names), *declared]
        return next((name for name in preferred if name in declared), None)

    def _restore(self, folder: Path) -> None:
        with reading_model(folder):
            self._splitter = Splitter.read(folder)
            stored = BotDomain(intents=json.loads((folder / DECLARED).read_bytes()))
        self._combinations: dict[frozenset[str], list[str]] = {}
        for name in self._current_domain(stored).intents:
            if PLUS in name:
                self._combinations.setdefault(frozenset(name.split(PLUS)), []).append(name)


def _rasas_intents(message: Message) -> list[Intent]:
    intent = message.get(INTENT) or {}
    return [Intent(name, float(intent["confidence"])) for name in (intent.get("name") or "").split(PLUS) if name]


def _set_intent(message: Message, intent: Intent) -> None:
    """The other intents share what confidence is left, so that a `FallbackClassifier` sees no tie."""
    if (message.get(INTENT) or {}).get("name") == intent.name:
        return
    left = min(1 - intent.confidence, intent.confidence / 2)
    others = [
        {**other, "confidence": float(other["confidence"] * left)}
        for other in message.get(INTENT_RANKING_KEY) or []
        if other["name"] != intent.name
    ]
    message.set(INTENT, intent._asdict(), add_to_output=True)
    message.set(INTENT_RANKING_KEY, [intent._asdict(), *others], add_to_output=True)
