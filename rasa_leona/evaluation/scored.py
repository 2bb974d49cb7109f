"""Labelled utterances with their scored spans, from which any threshold can be judged."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rasa_leona.evaluation.metrics import Score, score
from rasa_leona.schema import Entity, Utterance
from rasa_leona.tagging.decoding import Candidate, resolve
from rasa_leona.tagging.tagger import Slots, Tagger


class Scored(NamedTuple):
    utterance: Utterance
    candidates: list[Candidate]

    def entities(self, threshold: float) -> list[Entity]:
        return resolve(self.utterance.text, self.candidates, threshold, self.utterance.context)


def score_utterances(tagger: Tagger, utterances: Sequence[Utterance], slots: Mapping[str, Slots]) -> list[Scored]:
    """Asks each utterance for every slot of its domain."""
    scored: dict[int, list[Candidate]] = {}
    for domain in {utterance.domain for utterance in utterances}:
        rows = [row for row, utterance in enumerate(utterances) if utterance.domain == domain]
        messages = [(utterances[row].text, utterances[row].context) for row in rows]
        scored.update(zip(rows, tagger.candidates(messages, slots[domain]), strict=True))
    return [Scored(utterance, scored[row]) for row, utterance in enumerate(utterances)]


def score_at(scored: Sequence[Scored], threshold: float) -> Score:
    found = ([entity.span for entity in item.entities(threshold)] for item in scored)
    return score((item.utterance.spans for item in scored), found)
