"""Networks from a Hugging Face encoder, and to and from a model folder."""

from dataclasses import asdict
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel, AutoTokenizer

from rasa_leona.errors import LeonaError
from rasa_leona.network.leona import Leona
from rasa_leona.network.settings import Settings
from rasa_leona.tagging.cues import spacy_cues
from rasa_leona.tagging.manifest import TOKENIZER, WEIGHTS, Calibration, Manifest, reading_model
from rasa_leona.tagging.pieces import Vocabulary
from rasa_leona.training.loop import Trainee

FAMILIES = ("bert", "roberta", "xlm-roberta", "mpnet")
SMALLEST_QUANTISED = 10_000
SCALE = ":scale"


def _trainee(network: Leona, tokenizer: Tokenizer) -> Trainee:
    return Trainee(network.eval(), Vocabulary(tokenizer, spacy_cues if network.settings.cues == "spacy" else None))


def from_encoder(name: str, settings: Settings, seed: int = 0) -> Trainee:
    """An untrained network round the encoder of this name, or in this folder."""
    dropout = 0.0 if settings.frozen_layers is None else settings.dropout
    try:
        transformer = AutoModel.from_pretrained(
            name, use_safetensors=True, hidden_dropout_prob=dropout, attention_probs_dropout_prob=dropout
        ).float()
        tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
    except (OSError, ValueError) as error:
        raise LeonaError(f"The encoder {name!r} cannot be loaded: {error}") from error
    if transformer.config.model_type not in FAMILIES:
        raise LeonaError(f"The encoder {name!r} is a {transformer.config.model_type}, not one of {FAMILIES}.")
    if settings.paired_layers >= transformer.config.num_hidden_layers:
        raise LeonaError(f"paired_layers must be under the {transformer.config.num_hidden_layers} layers of {name!r}.")
    torch.manual_seed(seed)
    return _trainee(Leona(transformer, settings), tokenizer)


def quantise(weights: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    """Stores each large matrix as 8-bit integers, with a scale for each row."""
    stored = {}
    for name, tensor in weights.items():
        tensor = tensor.detach().cpu().clone()
        if tensor.dim() == 2 and tensor.numel() >= SMALLEST_QUANTISED:
            scale = stored[name + SCALE] = tensor.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
            tensor = (tensor / scale).round().to(torch.int8)
        stored[name] = tensor
    return stored


def dequantise(stored: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    return {name: t * stored.get(name + SCALE, 1) for name, t in stored.items() if not name.endswith(SCALE)}


def save_model(trainee: Trainee, folder: Path, languages: list[str], calibration: Calibration) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    config = trainee.network.transformer_config.to_diff_dict()
    config.pop("_name_or_path", None)
    save_file(quantise(trainee.network.state_dict()), folder / WEIGHTS)
    trainee.vocabulary.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    Manifest(asdict(trainee.network.settings), config, languages, calibration).write(folder)


def load_model(folder: Path) -> Trainee:
    manifest = Manifest.read(folder)
    with reading_model(folder):
        transformer = AutoModel.from_config(AutoConfig.for_model(**manifest.transformer))
        network = Leona(transformer, Settings(**manifest.settings))
        network.load_state_dict(dequantise(load_file(folder / WEIGHTS)))
        return _trainee(network, Tokenizer.from_file(str(folder / TOKENIZER)))
