"""Runs a torch network as a `Model`, so that it can be judged without being exported."""

from functools import partial
from typing import Any

import numpy as np
import torch

from rasa_leona.network.reader import Reader
from rasa_leona.tagging.manifest import Calibration
from rasa_leona.tagging.model import Model
from rasa_leona.tensors import Encoded, Texts
from rasa_leona.training.loop import Trainee


def _run(module: torch.nn.Module, *inputs: Any) -> Any:
    device = next(module.parameters()).device

    def tensors(arrays: Any) -> Any:
        return type(arrays)(*map(tensors, arrays)) if isinstance(arrays, tuple) else torch.from_numpy(arrays).to(device)

    with torch.no_grad():
        return module.eval()(*map(tensors, inputs))


def read_with(reader: Reader, message: Encoded, slot: Encoded, requested: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return _run(reader, message, slot, requested).cpu().numpy(), reader.crf.moves().detach().cpu().numpy()


def torch_model(trainee: Trainee, calibration: Calibration) -> Model:
    def encode(texts: Texts) -> Encoded:
        return Encoded(*(field.cpu().numpy() for field in _run(trainee.network.encoder, texts)))

    return Model(trainee.vocabulary, calibration, encode, partial(read_with, trainee.network.reader), batch_size=32)
