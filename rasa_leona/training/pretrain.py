"""Trains the models of a recipe."""

import gzip
import json
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from accelerate import PartialState
from tqdm import tqdm

from rasa_leona.corpora.chat import read_chat
from rasa_leona.evaluation.scored import score_at
from rasa_leona.network.leona import Leona
from rasa_leona.tagging.cues import label_texts
from rasa_leona.tagging.manifest import Calibration
from rasa_leona.tagging.tagger import Tagger
from rasa_leona.training.calibration import (
    UNPRUNED,
    best_threshold,
    calibrate,
    mean_f1,
    score_held_out,
)
from rasa_leona.training.loop import train
from rasa_leona.training.mixture import Mixture
from rasa_leona.training.recipe import Recipe
from rasa_leona.training.sources import Corpus, read_corpus
from rasa_leona.training.torch_model import torch_model
from rasa_leona.training.weights import from_encoder, load_model, save_model

CUED_PER_DOMAIN = 15


def cached_cues(corpora: Sequence[Corpus], path: Path) -> dict[str, list[tuple[int, int]]]:
    """spaCy's tags for a sample of the training text, which the network learns to predict."""
    if not path.exists():
        texts = [
            utterance.text
            for corpus in corpora
            for domain in corpus.training.values()
            for utterance in Random(0).sample(domain.utterances, min(CUED_PER_DOMAIN, len(domain.utterances)))
        ]
        cues = dict(zip(texts, tqdm(label_texts(texts), "spaCy", len(texts)), strict=True))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(json.dumps(cues).encode()))
    return json.loads(gzip.decompress(path.read_bytes()))


def _is_pretrained(name: str) -> bool:
    return ".stack." in name or ".embeddings." in name


def _take_over(network: Leona, earlier: Leona) -> None:
    """Copies an earlier network's weights. Onto a transformer of another depth, only the layers above it."""
    weights = earlier.state_dict()
    if earlier.transformer_config.num_hidden_layers != network.transformer_config.num_hidden_layers:
        weights = {name: w for name, w in weights.items() if not _is_pretrained(name)}
        weights |= {name: w for name, w in network.state_dict().items() if _is_pretrained(name)}
    network.load_state_dict(weights)


def pretrain(recipe: Recipe, name: str, data: Path, output: Path) -> dict[str, float] | None:
    """Trains one model into `output / name`, or resumes it.

    Returns its F1 on each corpus's held-out domains, or None in all processes but the main one.
    """
    stage, processes = recipe.models[name], PartialState(cpu=not torch.cuda.is_available())
    corpora = {corpus: read_corpus(recipe, corpus, data) for corpus in recipe.corpora}
    held_out = {key: corpus.held_out for key, corpus in corpora.items() if corpus.held_out}
    small_talk = (recipe.folder / recipe.small_talk).read_text("utf-8-sig").splitlines() if recipe.small_talk else []
    generic = read_chat(recipe.folder / recipe.kinds)["*"].slots if recipe.kinds else {}
    student = from_encoder(stage.encoder, stage.settings, stage.schedule.seed)
    if stage.settings.cues == "predicted":
        with processes.main_process_first():
            student.vocabulary.cues = cached_cues(list(corpora.values()), output / "cues.json.gz").get

    def validate() -> float:
        return mean_f1(score_held_out(Tagger(torch_model(student, UNPRUNED)), held_out), UNPRUNED.threshold)

    processes.wait_for_everyone()  # an earlier model may still be on its way to the disk
    if stage.start_from:
        _take_over(student.network, load_model(output / stage.start_from).network)
    train(
        student,
        Mixture(list(corpora.values()), [line for line in small_talk if line.strip()], generic),
        stage.schedule,
        teachers=[load_model(output / teacher) for teacher in stage.teachers],
        checkpoint=output / f"{name}.checkpoint",
        validate=validate if held_out else None,
    )
    if not processes.is_main_process:
        return None
    results = score_held_out(Tagger(torch_model(student, UNPRUNED)), held_out)
    save_model(student, output / name, recipe.languages, calibrate(results) if results else Calibration())
    return {corpus: score_at(scored, best_threshold(results)).f1 for corpus, scored in results.items()}
