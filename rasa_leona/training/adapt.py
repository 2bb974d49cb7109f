"""Adapts a pre-trained model to a bot's annotations.

Only a copy of the reader learns, and only the annotated slots use it. Every other slot is read by
the pre-trained reader, so nothing is forgotten.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

import joblib
import numpy as np
import torch
from safetensors.numpy import save_file

from rasa_leona.schema import Slot, Utterance
from rasa_leona.tagging.manifest import Calibration, Manifest
from rasa_leona.tagging.pieces import Passage
from rasa_leona.tagging.served import LEARNED_QUERIES, LEARNED_READER
from rasa_leona.tagging.windows import windows
from rasa_leona.training.annotated import Annotated
from rasa_leona.training.export import export_reader
from rasa_leona.training.loop import Schedule, Trainee, train
from rasa_leona.training.torch_model import torch_model
from rasa_leona.training.weights import load_model

BATCH_SIZE = 8
NEGATIVES = 2
MAX_THREADS = 4


def _affordable(utterances: Sequence[Utterance], limit: int, seed: int) -> list[Utterance]:
    """At most `limit` utterances, chosen so that rare slots keep theirs."""
    shuffled = Random(seed).sample(utterances, len(utterances))
    seen: Counter[str] = Counter()
    ranks = []
    for utterance in shuffled:
        names = {span.slot for span in utterance.spans} or {""}
        ranks.append(min(seen[name] for name in names))
        seen.update(names)
    return [shuffled[index] for index in np.argsort(ranks, kind="stable")[:limit]]


def gate_queries(trainee: Trainee, slots: Sequence[Slot]) -> dict[str, np.ndarray]:
    texts = trainee.vocabulary.texts([Passage.of_description(slot.wording) for slot in slots])
    return dict(
        zip((slot.name for slot in slots), torch_model(trainee, Calibration()).encode(texts).query, strict=True)
    )


def _suspects(trainee: Trainee, texts: set[str], slots: Sequence[Slot], gate: float) -> dict[str, set[str]]:
    """For each text, the slots that pass the gate."""
    model, queries = torch_model(trainee, Calibration()), gate_queries(trainee, slots)
    passages = [window.passage for text in sorted(texts, key=lambda t: (len(t), t)) for window in windows(text, "")]
    suspects: dict[str, set[str]] = {text: set() for text in texts}
    for start in range(0, len(passages), model.batch_size):
        batch = passages[start : start + model.batch_size]
        for passage, keys in zip(batch, model.encode(model.vocabulary.texts(batch)).keys, strict=True):
            suspects[passage.text] |= {
                n for n, query in queries.items() if (keys[: len(passage.words)] @ query).max() >= gate
            }
    return suspects


def fit(
    trainee: Trainee,
    utterances: Sequence[Utterance],
    domains: Mapping[str, Sequence[Slot]],
    schedule: Schedule,
    gate: float,
) -> None:
    """Trains the reader and the gate's query, in place."""
    slots = list({slot.name: slot for domain in domains.values() for slot in domain}.values())
    utterances = _affordable(utterances, schedule.steps * schedule.batch_size, schedule.seed)
    suspects = _suspects(trainee, {utterance.text for utterance in utterances}, slots, gate)
    trainee.network.encoder.requires_grad_(False)
    trainee.network.encoder.gate.query.requires_grad_(True)
    train(trainee, Annotated(utterances, domains, NEGATIVES, suspects), schedule)


def adapt(
    folder: Path, utterances: Sequence[Utterance], slots: Sequence[Slot], target: Path, *, max_steps: int, seed: int
) -> None:
    """Writes what the model in `folder` learns about `slots` into `target`."""
    torch.set_num_threads(min(joblib.cpu_count(), MAX_THREADS))  # joblib respects a container's quota
    trainee = load_model(folder)
    steps = min(max_steps, 50 + sum(bool(utterance.spans) for utterance in utterances) // 2)
    schedule = Schedule(steps, BATCH_SIZE, learning_rate=5e-4, transformer_learning_rate=1e-4, seed=seed)
    fit(trainee, utterances, {"": slots}, schedule, Manifest.read(folder).calibration.gate)
    save_file(gate_queries(trainee, slots), target / LEARNED_QUERIES)
    export_reader(trainee, target / LEARNED_READER)
