"""A served folder: the network as ONNX graphs, which run without torch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from rasa_leona.tagging.cues import spacy_cues
from rasa_leona.tagging.manifest import TOKENIZER, Manifest, reading_model
from rasa_leona.tagging.model import Model, Read
from rasa_leona.tagging.pieces import Vocabulary
from rasa_leona.tensors import Encoded, Texts

ENCODER = "encoder.onnx"
READER = "reader.onnx"
LEARNED_READER = "learned_reader.onnx"
LEARNED_QUERIES = "learned_queries.safetensors"
READER_INPUTS = [*(f"{side}_{field}" for side in ("message", "slot") for field in Encoded._fields), "requested"]


class _Graph:
    """An ONNX graph, called with all of `names`, though the export drops those that it does not use."""

    def __init__(self, path: Path, names: Sequence[str], threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        # A spinning thread would take the core from Rasa, or from a neighbour under a CPU quota.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        self._positions = {used.name: names.index(used.name) for used in self._session.get_inputs()}

    def __call__(self, *arrays: np.ndarray) -> list[np.ndarray]:
        return self._session.run(None, {name: arrays[index] for name, index in self._positions.items()})


def _reader(path: Path, threads: int) -> Read:
    graph = _Graph(path, READER_INPUTS, threads)

    def read(message: Encoded, slot: Encoded, requested: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        emissions, moves = graph(*message, *slot, requested)
        return emissions, moves

    return read


def load_served(folder: Path, threads: int) -> Model:
    manifest = Manifest.read(folder)
    with reading_model(folder):
        cues = spacy_cues if manifest.settings["cues"] == "spacy" else None
        encoder = _Graph(folder / ENCODER, Texts._fields, threads)
        learned = (folder / LEARNED_QUERIES).exists() or (folder / LEARNED_READER).exists()
        return Model(
            Vocabulary(Tokenizer.from_file(str(folder / TOKENIZER)), cues),
            manifest.calibration,
            lambda texts: Encoded(*encoder(*texts)),
            _reader(folder / READER, threads),
            _reader(folder / LEARNED_READER, threads) if learned else None,
            load_file(folder / LEARNED_QUERIES) if learned else {},
        )
