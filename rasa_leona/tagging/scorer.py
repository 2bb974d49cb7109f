"""Runs the network on messages, and gives every span that might fill a slot."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rasa_leona.schema import Context, Slot
from rasa_leona.tagging.decoding import Candidate, confidences
from rasa_leona.tagging.lexicon import Lexicon
from rasa_leona.tagging.marginals import span_probabilities
from rasa_leona.tagging.model import Model, Read
from rasa_leona.tagging.pieces import pad, request_state
from rasa_leona.tagging.windows import Window, windows
from rasa_leona.tensors import Encoded

LEAST_CONFIDENCE = 0.02


class _Pair(NamedTuple):
    row: int
    slot: int
    gate: float
    known: list[tuple[int, int]]


def _stack(rows: Sequence[Encoded]) -> Encoded:
    """One batch out of batches of one."""
    if len(rows) == 1:
        return rows[0]
    fields = zip(*rows, strict=True)
    return Encoded(
        *(pad([row[0] for row in field]) if field[0].ndim > 1 else np.concatenate(field) for field in fields)
    )


class Scorer:
    """A model with its slots, whose descriptions are encoded once."""

    def __init__(self, model: Model, slots: Sequence[Slot], describe: Callable[[str], Encoded]) -> None:
        self.model = model
        self.slots = sorted(slots, key=lambda slot: slot.name)
        self._indexes = {slot.name: index for index, slot in enumerate(self.slots)}
        self._lexicon = Lexicon(self.slots)
        self._descriptions = [describe(slot.wording) for slot in self.slots]
        pairs = zip(self.slots, self._descriptions, strict=True)
        self._queries = np.array([model.learned_queries.get(slot.name, encoded.query[0]) for slot, encoded in pairs])

    def candidates(self, messages: Sequence[tuple[str, Context]]) -> list[list[Candidate]]:
        found: list[list[Candidate]] = [[] for _ in messages]
        work = [
            (window, context, results)
            for (text, context), results in zip(messages, found, strict=True)
            for window in windows(text, context.prompt)
            if self.slots
        ]
        for start in range(0, len(work), self.model.batch_size):
            batch, contexts, results = zip(*work[start : start + self.model.batch_size], strict=True)
            for row, candidate in self._score(batch, contexts):
                results[row].append(candidate)
        return found

    def _score(self, batch: Sequence[Window], contexts: Sequence[Context]) -> Iterator[tuple[int, Candidate]]:
        encoded = self.model.encode(self.model.vocabulary.texts([window.passage for window in batch]))
        by_reader: dict[Read, list[_Pair]] = {}
        for row, (window, context) in enumerate(zip(batch, contexts, strict=True)):
            for pair in self._gate(row, window, context, encoded.keys[row]):
                learned = self.slots[pair.slot].name in self.model.learned_queries
                read = self.model.read_learned if learned and self.model.read_learned else self.model.read
                by_reader.setdefault(read, []).append(pair)
        for read, pairs in by_reader.items():
            emissions, moves = read(
                encoded.select([pair.row for pair in pairs]),
                _stack([self._descriptions[pair.slot] for pair in pairs]),
                np.array([request_state(self.slots[p.slot].name, contexts[p.row]) for p in pairs], np.int64),
            )
            for row in dict.fromkeys(pair.row for pair in pairs):
                own = [index for index, pair in enumerate(pairs) if pair.row == row]
                spans = span_probabilities(emissions[own, : encoded.word_count[row]], moves)
                for index, probabilities in zip(own, spans, strict=True):
                    for candidate in self._spans(batch[row], pairs[index], probabilities):
                        yield row, candidate

    def _gate(self, row: int, window: Window, context: Context, keys: np.ndarray) -> list[_Pair]:
        """The slots that are worth reading: the best, those requested, and those with a known value here."""
        words = window.passage.words
        # einsum, unlike matmul, wakes no BLAS threads to fight with ONNX Runtime's.
        scores = np.einsum("sg,wg->sw", self._queries, keys[: len(words)]).max(1)
        best = np.argsort(-scores, kind="stable")[: self.model.calibration.slots_read]
        known: dict[int, list[tuple[int, int]]] = {s: [] for s in best if scores[s] >= self.model.calibration.gate}
        known.update({self._indexes[name]: [] for name in context.requested if name in self._indexes})
        for slot, first, last in self._lexicon.matches(words):
            known.setdefault(slot, []).append((first, last))
        return [_Pair(row, slot, float(scores[slot]), known[slot]) for slot in sorted(known)]

    def _spans(self, window: Window, pair: _Pair, probabilities: np.ndarray) -> Iterator[Candidate]:
        words, slot = window.passage.words, self.slots[pair.slot]
        learned = slot.name in self.model.learned_queries
        confidence = confidences(probabilities, pair.known, self.model.calibration)
        for first, last in np.argwhere(confidence >= LEAST_CONFIDENCE).tolist():
            if window.owns(first, last):
                start, end = words[first].start, words[last].end
                yield Candidate(slot, start, end, float(confidence[first, last]), pair.gate, learned)
