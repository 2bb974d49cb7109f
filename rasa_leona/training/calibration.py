"""Fits a model's confidence, threshold and gate on domains that it was not trained on."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from statistics import mean

import numpy as np
from sklearn.linear_model import LogisticRegression

from rasa_leona.corpora.chat import Domain
from rasa_leona.evaluation.scored import Scored, score_at, score_utterances
from rasa_leona.schema import Context
from rasa_leona.tagging.decoding import logit
from rasa_leona.tagging.manifest import Calibration
from rasa_leona.tagging.slots import MAX_SLOTS
from rasa_leona.tagging.tagger import Tagger

SAMPLE = 600
GATE_COST = 0.002  # the F1 that pruning may lose
THRESHOLDS = [0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
UNPRUNED = Calibration(gate=-99.0, slots_read=MAX_SLOTS)

Results = dict[str, list[Scored]]


def score_held_out(tagger: Tagger, corpora: Mapping[str, Mapping[str, Domain]]) -> Results:
    """A fixed sample of each corpus, without context."""
    results = {}
    for name, domains in corpora.items():
        utterances = [
            replace(u, context=Context(), spans=tuple(span for span in u.spans if span.slot in domain.slots))
            for domain in domains.values()
            for u in domain.utterances
        ]
        sample = Random(0).sample(utterances, min(SAMPLE, len(utterances)))
        slots = {key: {s.name: s.description for s in domain.slots.values()} for key, domain in domains.items()}
        results[name] = score_utterances(tagger, sample, slots)
    return results


def mean_f1(results: Results, threshold: float, gate: float = UNPRUNED.gate) -> float:
    return mean(
        score_at([Scored(u, [c for c in found if c.gate >= gate]) for u, found in scored], threshold).f1
        for scored in results.values()
    )


def best_threshold(results: Results) -> float:
    return max(THRESHOLDS, key=lambda threshold: mean_f1(results, threshold))


def calibrate(results: Results) -> Calibration:
    """From the scores of an `UNPRUNED` model. The gate is the strictest that loses at most GATE_COST."""
    threshold = best_threshold(results)
    least = mean_f1(results, threshold) - GATE_COST
    gate = next((float(g) for g in np.arange(0, -12, -0.25) if mean_f1(results, threshold, g) >= least), UNPRUNED.gate)
    found = [
        (entity.confidence, entity.span in item.utterance.spans)
        for scored in results.values()
        for item in scored
        for entity in item.entities(threshold / 2)
    ]
    if len({right for _, right in found}) < 2:
        return Calibration(gate=gate)
    probabilities, right = map(np.array, zip(*found, strict=True))
    fit = LogisticRegression().fit(logit(probabilities)[:, None], right)
    calibrated = fit.predict_proba(logit(np.array([[threshold]])))[0, 1]
    slope, offset, threshold = (round(float(n), 3) for n in (fit.coef_[0, 0], fit.intercept_[0], calibrated))
    return Calibration(slope, offset, threshold, gate) if slope > 0 else Calibration(gate=gate)
