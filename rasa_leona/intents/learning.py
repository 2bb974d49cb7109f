"""Trains a `Splitter` on single-intent examples, which it joins at random, and on any `a+b` ones."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, permutations
from random import Random

from rasa_leona.intents.clauses import Cut, Words, cuts_of, part_features, parts_of, words_of
from rasa_leona.intents.linear import Linear
from rasa_leona.intents.splitter import SPLIT, WHOLE, Splitter, best_intent, cut_features
from rasa_leona.schema import Utterance

JOINTS = ["and", "and", "and", "and also", "and then", ", and", ", then", ",", ".", ". also", "plus", "also", "?"]
FOLDS = 3
JOINS_PER_FOLD = 2000
MAX_PER_INTENT = 2000
MAX_COMBINED = 4000
UNKNOWN = 0.5  # the probability given to an intent that has no example of its own

Labelled = tuple[Words, str]


def _fit_intents(examples: Sequence[Labelled]) -> Linear:
    return Linear.fit([part_features(words) for words, _ in examples], [intent for _, intent in examples], 30.0)


def _aligned(utterance: Utterance, intents: Linear) -> list[Labelled]:
    """An `a+b` example cut into its requests, if one way to cut it is convincing."""
    words = words_of(utterance.text)
    probabilities = cache(lambda part: intents(part_features(part)))
    ways = [
        list(zip(parts_of(words, cuts), order, strict=True))
        for cuts in combinations(cuts_of(words)[:8], len(utterance.intents) - 1)
        for order in permutations(utterance.intents)
    ]

    def odds(way: list[Labelled]) -> list[float]:
        return [probabilities(part).get(intent, UNKNOWN) for part, intent in way]

    best = max(ways, key=lambda way: math.prod(odds(way)), default=[])
    return best if best and min(odds(best)) >= UNKNOWN / 2 else []


def _messages(examples: Sequence[Labelled], rng: Random) -> Iterator[tuple[Words, list[Cut]]]:
    """The examples as they are, then joined in twos and threes, each with its true cuts."""
    yield from ((words, []) for words, _ in examples[: 4 * JOINS_PER_FOLD])
    by_intent = defaultdict(list)
    for words, intent in examples:
        by_intent[intent].append(words)
    for _ in range(min(JOINS_PER_FOLD, len(examples)) if len(by_intent) > 1 else 0):
        first, *rest = rng.sample(sorted(by_intent), min(rng.choice([2, 2, 3]), len(by_intent)))
        words, cuts = rng.choice(by_intent[first]), []
        for intent in rest:
            joint = words_of(rng.choice(JOINTS))
            cuts.append(Cut(len(words), len(words) + len(joint)))
            words += joint + rng.choice(by_intent[intent])
        yield words, cuts


def _capped(examples: Sequence[Labelled], rng: Random) -> list[Labelled]:
    by_intent = defaultdict(list)
    for example in rng.sample(sorted(set(examples)), len(set(examples))):
        by_intent[example[1]].append(example)
    return [example for intent in sorted(by_intent) for example in by_intent[intent][:MAX_PER_INTENT]]


def train_splitter(utterances: Sequence[Utterance], seed: int = 0) -> Splitter:
    rng = Random(seed)
    examples = _capped([(words_of(u.text), u.intents[0]) for u in utterances if len(u.intents) == 1], rng)
    if combined := [u for u in utterances if 1 < len(u.intents) <= 4]:
        intents = _fit_intents(examples)
        sample = rng.sample(combined, min(MAX_COMBINED, len(combined)))
        examples = _capped(examples + [part for utterance in sample for part in _aligned(utterance, intents)], rng)

    # Cuts are judged by the confidence in parts, so that must be learned from parts never seen.
    features, labels = [], []
    for fold in range(FOLDS):
        best = best_intent(_fit_intents([example for index, example in enumerate(examples) if index % FOLDS != fold]))
        unseen = examples[fold::FOLDS]
        for words, true_cuts in _messages(rng.sample(unseen, len(unseen)), rng):
            cuts = cuts_of(words)
            features += cut_features(words, cuts, best)
            labels += [
                SPLIT if any(cut.start <= true.start < cut.stop for true in true_cuts) else WHOLE for cut in cuts
            ]
    return Splitter(_fit_intents(examples), Linear.fit(features, labels, 1.0))
