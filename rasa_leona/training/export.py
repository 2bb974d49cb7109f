"""Exports the two halves of the network to ONNX, with 8-bit weights."""

import copy
import logging
import shutil
import tempfile
import warnings
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from rasa_leona.network.transformer import Layers
from rasa_leona.tagging.manifest import MANIFEST, TOKENIZER
from rasa_leona.tagging.pieces import Passage
from rasa_leona.tagging.served import ENCODER, READER, READER_INPUTS
from rasa_leona.tensors import Encoded, Texts
from rasa_leona.training.loop import Trainee
from rasa_leona.training.weights import load_model


class _RowScaled(torch.nn.Module):
    """The same linear layer, with each piece's vector scaled to one range on its way in.

    ONNX Runtime quantises a whole input with one scale. After a GELU, a few pieces are twenty times
    larger than the rest, and would leave those hardly any bits.
    """

    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        self.linear = linear

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        scale = vectors.amax(-1, keepdim=True).clamp(min=0.2)  # a GELU goes no lower than -0.17
        return torch.nn.functional.linear(vectors / scale, self.linear.weight) * scale + self.linear.bias


def _quantisable(module: torch.nn.Module) -> torch.nn.Module:
    module = copy.deepcopy(module).cpu().eval()
    for layers in [part for part in module.modules() if isinstance(part, Layers)]:
        for layer in layers.stack.layer:
            layer.output.dense = _RowScaled(layer.output.dense)
    return module


class _FlatEncoder(torch.nn.Module):
    """The tracer takes plain tensors, not named tuples."""

    def __init__(self, trainee: Trainee) -> None:
        super().__init__()
        self.encoder = trainee.network.encoder

    def forward(self, *tensors: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return tuple(self.encoder(Texts(*tensors)))


class _FlatReader(torch.nn.Module):
    def __init__(self, trainee: Trainee) -> None:
        super().__init__()
        self.reader = trainee.network.reader

    def forward(self, *tensors: torch.Tensor) -> tuple[torch.Tensor, ...]:
        size = len(Encoded._fields)
        message, slot = Encoded(*tensors[:size]), Encoded(*tensors[size:-1])
        return self.reader(message, slot, tensors[-1]), self.reader.crf.moves()


def _sample(trainee: Trainee) -> Texts:
    passages = [Passage.of_description(text) for text in ("a text to trace with", "and another")]
    return Texts(*map(torch.from_numpy, trainee.vocabulary.texts(passages)))


def _export(module: torch.nn.Module, inputs: dict[str, torch.Tensor], outputs: list[str], path: Path) -> None:
    axes = {name: {axis: f"{name}_{axis}" for axis in range(min(t.dim(), 2))} for name, t in inputs.items()}
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exact = Path(scratch, "exact.onnx")
        # The tracing exporter is the one that works with the protobuf version that Rasa pins.
        torch.onnx.export(
            _quantisable(module),
            tuple(inputs.values()),
            exact,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
        logging.disable(logging.WARNING)  # the quantiser logs every tensor, to the root logger
        try:
            # Without reduce_range, CPUs that lack VNNI overflow and give other answers.
            quantize_dynamic(
                exact,
                path,
                ["MatMul", "Gather", "LSTM"],
                per_channel=True,
                reduce_range=True,
                weight_type=QuantType.QInt8,
            )
        finally:
            logging.disable(logging.NOTSET)


def export_encoder(trainee: Trainee, path: Path) -> None:
    _export(_FlatEncoder(trainee), _sample(trainee)._asdict(), [f"encoded_{f}" for f in Encoded._fields], path)


def export_reader(trainee: Trainee, path: Path) -> None:
    with torch.no_grad():
        encoded = trainee.network.cpu().eval().encoder(_sample(trainee))
    inputs = [*encoded, *encoded.select([1, 0]), torch.tensor([0, 1])]
    _export(_FlatReader(trainee), dict(zip(READER_INPUTS, inputs, strict=True)), ["emissions", "moves"], path)


def export_model(folder: Path, target: Path) -> None:
    trainee = load_model(folder)
    export_encoder(trainee, target / ENCODER)
    export_reader(trainee, target / READER)
    trainee.vocabulary.tokenizer.save(str(target / TOKENIZER), pretty=False)
    shutil.copyfile(folder / MANIFEST, target / MANIFEST)
