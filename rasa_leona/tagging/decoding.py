"""From scored spans to the entities of a message."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rasa_leona.schema import ROLE_MARK, Context, Entity, Slot, Span
from rasa_leona.tagging.manifest import Calibration

KNOWN_VALUE_LOG_ODDS = 2.0
LEARNED_LOG_ODDS = -1.0  # a learned slot has never seen the new slots' values, and is too sure of them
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
    learned: bool = False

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


def _is_bare(candidate: Candidate, text: str) -> bool:
    return not any(map(str.isalnum, text[: candidate.start] + text[candidate.end :]))


def _rank(candidate: Candidate, text: str, context: Context) -> tuple:
    """Sorts the likeliest first. A slot that was asked for has the edge, and always gets a bare answer."""
    odds = float(logit(np.array(candidate.confidence))) + LEARNED_LOG_ODDS * candidate.learned
    if candidate.slot.name in context.requested:
        odds += BARE_ANSWER_LOG_ODDS if _is_bare(candidate, text) else REQUESTED_LOG_ODDS
    return (candidate.slot.entity in context.dormant, -odds, candidate.start, candidate.end, candidate.slot.name)


def resolve(text: str, candidates: Sequence[Candidate], threshold: float, context: Context = Context()) -> list[Entity]:
    """Where spans overlap, the likeliest wins; a dormant entity gets only what the others leave."""
    accepted = [
        candidate
        for candidate in candidates
        if candidate.confidence >= (threshold if candidate.slot.threshold is None else candidate.slot.threshold)
    ]
    accepted.sort(key=lambda candidate: _rank(candidate, text, context))
    roles_at = defaultdict(list)
    for candidate in filter(lambda candidate: candidate.slot.role, accepted):
        for position in range(candidate.start, candidate.end):
            roles_at[candidate.slot.entity, position].append(candidate)
    entities: list[Entity] = []
    taken = bytearray(len(text))
    for winner in accepted:
        if not any(taken[winner.start : winner.end]):
            taken[winner.start : winner.end] = b"\1" * (winner.end - winner.start)
            claims = roles_at[winner.slot.entity, (winner.start + winner.end) // 2]
            entities.append(winner.entity(text, *_role(winner, claims, text, context)))
    return sorted(entities, key=lambda entity: entity.start)


def _role(winner: Candidate, claims: list[Candidate], text: str, context: Context) -> tuple[str | None, float | None]:
    """The likeliest role that claims the span, with its confidence, shared out if several do.

    An answer that names no role of its own has the role that was asked for, which may be none.
    """
    prefix = winner.slot.entity + ROLE_MARK
    asked = [name.removeprefix(prefix) for name in context.requested if name.startswith(prefix)]
    if (asked or winner.slot.entity in context.requested) and (not claims or _is_bare(winner, text)):
        return (asked[0], winner.confidence) if asked else (None, None)
    if not claims:
        return None, None
    by_role = {claim.slot.role: claim.confidence for claim in reversed(claims)}
    return claims[0].slot.role, claims[0].confidence / max(1.0, sum(by_role.values()))
