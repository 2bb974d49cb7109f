"""From scored spans to the entities of a message."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rasa_leona.schema import Context, Entity, Slot, Span
from rasa_leona.tagging.manifest import Calibration

KNOWN_VALUE_LOG_ODDS = 2.0
REQUESTED_LOG_ODDS = 1.0
BARE_ANSWER_LOG_ODDS = 100.0
CERTAINTY = 1e-12  # how near to 0 or 1 a probability may come before its logit is taken


class Candidate(NamedTuple):
    """A span that might fill a slot."""

    slot: Slot
    start: int
    end: int
    confidence: float
    gate: float = 0.0

    def overlaps(self, other: "Candidate | Entity | Span") -> bool:
        return self.start < other.end and other.start < self.end

    def entity(self, text: str, role: str | None, role_confidence: float | None = None) -> Entity:
        value = text[self.start : self.end]
        return Entity(self.slot.entity, self.start, self.end, value, self.confidence, role, role_confidence)


def logit(probabilities: np.ndarray) -> np.ndarray:
    clipped = np.clip(probabilities, CERTAINTY, 1 - CERTAINTY)
    return np.log(clipped) - np.log1p(-clipped)


def confidences(probabilities: np.ndarray, known: Sequence[tuple[int, int]], calibration: Calibration) -> np.ndarray:
    """Calibrates [first word, last word] probabilities, and raises the odds of known values."""
    odds = calibration.slope * logit(probabilities) + calibration.offset
    for span in known:
        odds[span] += KNOWN_VALUE_LOG_ODDS
    return np.triu(1 / (1 + np.exp(-odds)))


def _rank(candidate: Candidate, text: str, context: Context) -> tuple:
    """Sorts the likeliest first. A slot that was asked for has the edge, and always gets a bare answer."""
    odds = float(logit(np.array(candidate.confidence)))
    if candidate.slot.name in context.requested:
        is_bare = not any(map(str.isalnum, text[: candidate.start] + text[candidate.end :]))
        odds += BARE_ANSWER_LOG_ODDS if is_bare else REQUESTED_LOG_ODDS
    return (
        candidate.slot.entity in context.dormant,
        -odds,
        candidate.start,
        candidate.end,
        candidate.slot.name,
    )


def resolve(text: str, candidates: Sequence[Candidate], threshold: float, context: Context = Context()) -> list[Entity]:
    """Where spans overlap, the likeliest wins; a dormant entity gets only what the others leave."""
    accepted = [
        candidate
        for candidate in candidates
        if candidate.confidence >= (threshold if candidate.slot.threshold is None else candidate.slot.threshold)
    ]
    accepted.sort(key=lambda candidate: _rank(candidate, text, context))
    entities: list[Entity] = []
    taken = bytearray(len(text))
    for candidate in accepted:
        if not any(taken[candidate.start : candidate.end]):
            taken[candidate.start : candidate.end] = b"\1" * (candidate.end - candidate.start)
            entities.append(candidate.entity(text, *_role(candidate, accepted)))
    return sorted(entities, key=lambda entity: entity.start)


def _role(winner: Candidate, accepted: Sequence[Candidate]) -> tuple[str | None, float | None]:
    """The likeliest role that claims the span, with its confidence, shared out if several do."""
    claims: dict[str, float] = {}
    for rival in accepted:
        if rival.slot.role and rival.slot.entity == winner.slot.entity and rival.overlaps(winner):
            claims.setdefault(rival.slot.role, rival.confidence)
    if not claims:
        return None, None
    role, confidence = next(iter(claims.items()))
    return role, confidence / max(1.0, sum(claims.values()))
