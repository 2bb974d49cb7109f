"""The Python interface."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from rasa_leona.errors import LeonaError
from rasa_leona.schema import Context, Entity, Slot
from rasa_leona.tagging.decoding import Candidate, resolve
from rasa_leona.tagging.model import Model
from rasa_leona.tagging.pieces import Passage
from rasa_leona.tagging.scorer import Scorer
from rasa_leona.tagging.served import load_served
from rasa_leona.tagging.slots import MAX_SLOTS, check_slot_count, entity_slots
from rasa_leona.tagging.sources import Source, open_served
from rasa_leona.tensors import Encoded

MAX_MESSAGE_CHARACTERS = 10_000

Slots = Mapping[str, str | Mapping[str, Any]] | Sequence[Slot]


class Tagger:
    """Finds the values of described slots in text. It holds no state, and threads may share it."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.threshold = model.calibration.threshold
        self.describe = lru_cache(maxsize=2 * MAX_SLOTS)(self._encode_description)
        self._scorer = lru_cache(maxsize=16)(lambda slots: Scorer(model, slots, self.describe))

    @classmethod
    def load(cls, model: Source = "default", *, threads: int = 1) -> "Tagger":
        """Loads `default`, `fast`, a model folder or a trained Rasa archive."""
        with open_served(model) as folder:
            return cls(load_served(folder, threads))

    def tag(self, text: str, slots: Slots, *, context: Context = Context()) -> list[Entity]:
        """The entities of `text`, from left to right.

        `slots` maps each entity's name to its description, or to its whole entry in a domain.
        """
        return self.tag_many([(text, context)], slots)[0]

    def tag_many(self, messages: Sequence[tuple[str, Context]], slots: Slots) -> list[list[Entity]]:
        return [
            resolve(text, candidates, self.threshold, context)
            for (text, context), candidates in zip(messages, self.candidates(messages, slots), strict=True)
        ]

    def candidates(self, messages: Sequence[tuple[str, Context]], slots: Slots) -> list[list[Candidate]]:
        """Each message's scored spans, before the threshold applies and overlaps are resolved."""
        for text, _ in messages:
            if not isinstance(text, str):
                raise LeonaError(f"A message must be text, not {type(text).__name__}.")
            if len(text) > MAX_MESSAGE_CHARACTERS:
                raise LeonaError(f"The message has {len(text)} characters, and the limit is {MAX_MESSAGE_CHARACTERS}.")
        return self.scorer(slots).candidates(messages)

    def scorer(self, slots: Slots) -> Scorer:
        """Encodes the descriptions, unless an earlier call did."""
        if isinstance(slots, Mapping):
            slots = [slot for entity, details in slots.items() for slot in entity_slots(entity, details)]
        elif not all(isinstance(slot, Slot) for slot in slots):
            raise LeonaError("Give the slots as a mapping such as {'dish': 'a dish to order'}.")
        check_slot_count(slots)
        return self._scorer(tuple(slots))

    def _encode_description(self, description: str) -> Encoded:
        return self.model.encode(self.model.vocabulary.texts([Passage.of_description(description)]))
