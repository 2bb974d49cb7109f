"""Each entity's scores on a bot's annotated data."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rasa_leona.evaluation.metrics import Score, score
from rasa_leona.evaluation.scored import Scored
from rasa_leona.schema import Entity, Span, Utterance

THRESHOLDS = [step / 20 for step in range(1, 20)]
LEAST_SPANS = 10  # with fewer, a suggested threshold would be noise
LEAST_GAIN = 0.02
NOTHING = "(nothing)"


class Outcome(NamedTuple):
    """One entity's spans in one utterance, and everything that was found there."""

    utterance: Utterance
    expected: set[Span]
    found: set[Span]
    entities: list[Entity]


@dataclass
class EntityResult:
    entity: str
    scored: Sequence[Scored]
    threshold: float

    def _outcomes(self, own_threshold: float | None = None) -> Iterator[Outcome]:
        for utterance, candidates in self.scored:
            if own_threshold is not None:
                if not any(c.slot.entity == self.entity for c in candidates):
                    candidates = []  # the others cannot change this entity's score
                candidates = [
                    c._replace(slot=replace(c.slot, threshold=own_threshold)) if c.slot.entity == self.entity else c
                    for c in candidates
                ]
            entities = Scored(utterance, candidates).entities(self.threshold)
            expected = {span for span in utterance.spans if span.slot == self.entity}
            yield Outcome(utterance, expected, {e.span for e in entities if e.entity == self.entity}, entities)

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return list(self._outcomes())

    @cached_property
    def score(self) -> Score:
        return _score(self.outcomes)

    @property
    def false_fire_rate(self) -> float:
        """Of the utterances without this entity, the share in which it is found."""
        without = [bool(outcome.found) for outcome in self.outcomes if not outcome.expected]
        return sum(without) / max(len(without), 1)

    @cached_property
    def curve(self) -> dict[float, Score]:
        return {threshold: _score(list(self._outcomes(threshold))) for threshold in THRESHOLDS}

    @property
    def suggested_threshold(self) -> float | None:
        best = max(THRESHOLDS, key=lambda threshold: (self.curve[threshold].f1, -abs(threshold - self.threshold)))
        return (
            best if self.score.expected >= LEAST_SPANS and self.curve[best].f1 >= self.score.f1 + LEAST_GAIN else None
        )

    def confusions(self) -> Iterator[tuple[str, str]]:
        """(annotated, found) for each of its annotations, and for each find where nothing is annotated."""
        for outcome in self.outcomes:
            for span in outcome.expected:
                yield self.entity, next((e.entity for e in outcome.entities if e.overlaps(span)), NOTHING)
            for entity in outcome.entities:
                if entity.entity == self.entity and not any(map(entity.overlaps, outcome.utterance.spans)):
                    yield NOTHING, self.entity

    def summary(self) -> dict[str, float | None]:
        return {
            "annotated": self.score.expected,
            "found": self.score.found,
            "precision": self.score.precision,
            "recall": self.score.recall,
            "f1": self.score.f1,
            "false_fire_rate": self.false_fire_rate,
            "suggested_threshold": self.suggested_threshold,
        }


def _score(outcomes: Sequence[Outcome]) -> Score:
    return score((outcome.expected for outcome in outcomes), (outcome.found for outcome in outcomes))


def overall(results: Sequence[EntityResult]) -> Score:
    """Over the entities that the data annotates. For the others it cannot say what is right."""
    return sum((result.score for result in results if result.score.expected), Score())


def confusion(results: Sequence[EntityResult]) -> Mapping[tuple[str, str], int]:
    return Counter(pair for result in results for pair in result.confusions())


def table(results: Sequence[EntityResult]) -> list[list[str]]:
    """The rows that the terminal and the report both show."""

    def rates(counts: Score) -> list[str]:
        shares = [
            f"{100 * share:.1f}" if counts.expected else "-" for share in (counts.precision, counts.recall, counts.f1)
        ]
        return [str(counts.expected), str(counts.found), *shares]

    return [
        ["entity", "annotated", "found", "precision", "recall", "F1", "false fires", "better threshold"],
        *([r.entity, *rates(r.score), f"{r.false_fire_rate:.1%}", str(r.suggested_threshold or "")] for r in results),
        ["all annotated", *rates(overall(results)), "", ""],
    ]
