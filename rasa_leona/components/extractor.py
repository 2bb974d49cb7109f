"""The entity extractor."""

import logging
import os
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, List, Optional

from rasa.engine.caching import CACHE_LOCATION_ENV, DEFAULT_CACHE_LOCATION
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.extractors.extractor import EntityExtractorMixin
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.constants import ENTITIES, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_leona.bot.advice import (
    NOTHING_TO_EMIT,
    dialogue_feature_warnings,
    language_warning,
    unfillable_mapping_warnings,
)
from rasa_leona.bot.learning import DEFAULT_MAX_STEPS, build_served
from rasa_leona.bot.nlu import facts_of, utterances_of
from rasa_leona.bot.profile import Profile
from rasa_leona.components.base import DomainComponent
from rasa_leona.components.conversation import context_of, is_payload
from rasa_leona.components.options import as_rasa_error
from rasa_leona.components.pipeline import language_of, left_to_others
from rasa_leona.errors import LeonaError
from rasa_leona.schema import Context, Entity
from rasa_leona.tagging.manifest import Manifest
from rasa_leona.tagging.served import load_served
from rasa_leona.tagging.sources import model_digest, model_folder
from rasa_leona.tagging.tagger import Tagger

logger = logging.getLogger(__name__)


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=True)
class LeonaEntityExtractor(DomainComponent, EntityExtractorMixin):
    """Extracts the entities that the domain describes, whether or not any example annotates them."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {
            "model": "default",
            "domain_path": None,
            "threshold": None,
            "max_steps": DEFAULT_MAX_STEPS,
            "random_seed": 0,
            "threads": 1,
        }

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str:
        weights = ""
        with suppress(LeonaError, TypeError):
            weights = model_digest(model_folder(config.get("model", "default")))
        return super().fingerprint_addon(config) + weights

    def train(self, training_data: TrainingData) -> Resource:
        with as_rasa_error(self):
            model = model_folder(self._config["model"])
            profile = Profile(self._training_domain(), facts_of(training_data))
            slots, manifest = profile.annotated_slots, Manifest.read(model)
            self._advise(profile, manifest)
            with self._storage.write_to(self._resource) as folder:
                shutil.rmtree(folder)  # when fine-tuning, it holds the last model
                build_served(
                    model,
                    utterances_of(training_data),
                    slots,
                    folder,
                    cache=Path(os.environ.get(CACHE_LOCATION_ENV, DEFAULT_CACHE_LOCATION), "leona"),
                    max_steps=self._config["max_steps"],
                    seed=self._config["random_seed"],
                )
                profile.write(folder)
                threshold = self._config["threshold"] or manifest.calibration.threshold
                replace(manifest, calibration=replace(manifest.calibration, threshold=threshold)).write(folder)
        return self._resource

    def process(self, messages: List[Message], tracker: Optional[DialogueStateTracker] = None) -> List[Message]:
        context = context_of(tracker, self._profile.domain)
        for message in messages:
            existing = message.get(ENTITIES) or []
            found = [
                self._profile.accepted(entity).as_rasa()
                for entity in self._tag(message.get(TEXT) or "", context)
                if entity.entity in self._emitted and not _doubles(entity, existing)
            ]
            message.set(ENTITIES, existing + found, add_to_output=True)
        return messages

    def _tag(self, text: str, context: Context) -> list[Entity]:
        if not self._emitted or is_payload(text):
            return []
        try:
            return self._tagger.tag(text, self._profile.slots, context=context)
        except LeonaError as error:
            logger.warning(f"{self.name} skipped a message. {error}")
            return []

    def _restore(self, folder: Path) -> None:
        self._tagger = Tagger(load_served(folder, self._config["threads"]))
        stored = Profile.read(folder)
        self._profile = Profile(self._current_domain(stored.domain), stored.nlu)
        self._tagger.scorer(self._profile.slots)
        self._emitted = self._entities_to_emit(self._profile)

    def _entities_to_emit(self, profile: Profile) -> set[str]:
        annotated = set(profile.nlu.annotated)
        return set(profile.domain.described) | (annotated - left_to_others(self._schema, annotated))

    def _advise(self, profile: Profile, manifest: Manifest) -> None:
        warnings = [
            language_warning(language_of(self._schema), manifest.languages),
            None if self._entities_to_emit(profile) else NOTHING_TO_EMIT,
            *dialogue_feature_warnings(profile).values(),
            *unfillable_mapping_warnings(profile).values(),
        ]
        for warning in filter(None, warnings):
            logger.warning(warning)


def _doubles(entity: Entity, existing: list[dict[str, Any]]) -> bool:
    return any(
        other.get("entity") == entity.entity
        and other.get("start", 0) < entity.end
        and entity.start < other.get("end", 0)
        for other in existing
    )
