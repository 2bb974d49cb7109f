"""Draws training examples from annotated utterances, such as a bot's NLU data."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from random import Random

from rasa_leona.builtin_entities import DUCKLING, SPACY
from rasa_leona.schema import Context, Slot, Utterance
from rasa_leona.training.examples import Example, Question, bare_answer, rewrite, roughen, spans_of

# Bots annotate these here and there, and leave the rest to Duckling or spaCy.
LEFT_TO_OTHERS = DUCKLING | SPACY


class Annotated:
    """A `Sampler` that asks for the slots that are present, and for `negatives` absent ones.

    `domains` holds the annotated slots of each domain. `suspects` names, for a text, the slots that
    the pre-trained model thinks it may hold. Those are the negatives that teach most, unless the
    entity may be left to another extractor: then the missing annotation proves nothing.
    """

    def __init__(
        self,
        utterances: Sequence[Utterance],
        domains: Mapping[str, Sequence[Slot]],
        negatives: int,
        suspects: Mapping[str, Collection[str]] | None = None,
    ) -> None:
        self.utterances = utterances
        self.domains = domains
        self.negatives = negatives
        self.suspects = suspects or {}
        self.by_slot: dict[str, list[Utterance]] = defaultdict(list)
        values: dict[str, dict[str, None]] = defaultdict(dict)
        for utterance in utterances:
            for span in utterance.spans:
                self.by_slot[span.slot].append(utterance)
                values[span.slot][utterance.text[span.start : span.end]] = None
        self.values = {slot: list(texts) for slot, texts in values.items()}
        self.weights = [len(holding) ** 0.5 for holding in self.by_slot.values()]
        self.misleading = [
            utterance
            for utterance in utterances
            if set(self.suspects.get(utterance.text, ())) - {span.slot for span in utterance.spans} - LEFT_TO_OTHERS
        ]

    def __call__(self, rng: Random) -> Example:
        luck = rng.random()
        if luck < 0.65:
            slot = rng.choices(list(self.by_slot), self.weights)[0]
            utterance = rng.choice(self.by_slot[slot])
            if luck < 0.06:
                return self._answer(utterance, slot, rng)
        else:
            utterance = rng.choice(self.misleading if luck < 0.85 and self.misleading else self.utterances)
        return self._ask(utterance, rng)

    def _ask(self, utterance: Utterance, rng: Random) -> Example:
        slots, suspects = self.domains[utterance.domain], self.suspects.get(utterance.text, ())
        present = {span.slot for span in utterance.spans}
        absent = [s for s in slots if s.name not in present and not (s.name in suspects and s.entity in LEFT_TO_OTHERS)]
        absent.sort(key=lambda slot: rng.random() - 0.7 * (slot.name in suspects))
        asked = [slot for slot in slots if slot.name in present] + absent[: self.negatives]
        if not asked:
            return self(rng)

        def swap(value: str, slot: str) -> str:
            return rng.choice(self.values[slot]) if rng.random() < 0.3 else value

        varied = roughen(rewrite(utterance, swap), rng)
        if not varied.context.requested and rng.random() < 0.15:  # a form may be waiting for any slot
            varied = replace(varied, context=Context("", (rng.choice(slots).name,) if present else ("",)))
        return Example(varied, [Question(slot.name, slot.wording, spans_of(varied, slot.name)) for slot in asked])

    def _answer(self, utterance: Utterance, name: str, rng: Random) -> Example:
        """A value alone, as the answer to a form. NLU data has none, and the skill must not fade."""
        span = spans_of(utterance, name)[0]
        names = [other.slot for other in utterance.spans if other[:2] == span[:2]]
        answer = replace(bare_answer(rng.choice(self.values[name]), names), context=Context("", tuple(names)))
        slots = self.domains[utterance.domain]
        others = [slot for slot in slots if slot.name not in names and slot.entity not in LEFT_TO_OTHERS]
        asked = [slot for slot in slots if slot.name in names] + rng.sample(others, min(self.negatives, len(others)))
        return Example(answer, [Question(slot.name, slot.wording, spans_of(answer, slot.name)) for slot in asked])
