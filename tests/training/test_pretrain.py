import gzip
import json
import socket
import subprocess
import sys

import pytest
import torch
import yaml

from rasa_leona import Tagger
from rasa_leona.network.settings import Settings
from rasa_leona.schema import Slot, Span, Utterance
from rasa_leona.training.annotated import Annotated
from rasa_leona.training.loop import Schedule, train
from rasa_leona.training.weights import dequantise, from_encoder, quantise

NETWORK = {"paired_layers": 1, "frozen_layers": 0, "cues": "none", "lstm_size": 32, "gate_size": 32}
CITIES = ["Oslo", "Lima", "Cairo", "Paris", "Tokyo", "Berlin"]


@pytest.fixture
def recipe(tmp_path, small_encoder):
    rows = [
        {
            "text": f"go to {city} now",
            "domain": domain,
            "entities": [{"start": 6, "end": 6 + len(city), "entity": "city"}],
        }
        for city in CITIES
        for domain in ("taxi", "bus")
    ]
    (tmp_path / "trips").mkdir()
    (tmp_path / "trips/train.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    (tmp_path / "trips/schema.json").write_text(json.dumps({"taxi": {"city": {"description": "a city"}}}))
    model = {
        "encoder": small_encoder,
        "network": NETWORK,
        "schedule": {"steps": 30, "batch_size": 4, "learning_rate": 0.003},
    }
    content = {
        "corpora": {"trips": {"weight": 1, "splits": ["train"], "held_out": ["bus"]}},
        "models": {"teacher": model, "student": {**model, "teachers": ["teacher"]}},
    }
    (tmp_path / "recipe.yml").write_text(yaml.safe_dump(content, sort_keys=False))
    return tmp_path / "recipe.yml"


def test_pretraining_distils_a_model_that_can_be_served(cli, recipe, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    status, output, progress = cli("pretrain", recipe, "--data", tmp_path, "--json")
    assert (status, [json.loads(line)["held_out_f1"] for line in output.splitlines()]) == (0, [{"trips": 1.0}] * 2)
    assert "30/30" in progress
    [[best, *_]] = Tagger.load("runs/student").candidates(
        [("go to Madrid now", Utterance("").context)], {"city": "a city"}
    )
    assert (best.start, best.end) == (6, 12)


def test_two_processes_train_one_model(recipe, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
    launcher = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={port}"]
    command = ["-m", "rasa_leona", "pretrain", recipe, "--data", tmp_path, "--only", "teacher", "--json"]
    done = subprocess.run(
        [sys.executable, *launcher, *command], cwd=tmp_path, capture_output=True, text=True, timeout=300
    )
    assert [json.loads(line)["held_out_f1"] for line in done.stdout.splitlines() if line.startswith("{")] == [
        {"trips": 1.0}
    ], done.stderr


def test_an_interrupted_run_resumes_to_the_same_weights(small_encoder, tmp_path):
    utterances = [Utterance(f"to {city}", (Span(3, 3 + len(city), "city"),)) for city in CITIES]
    sampler = Annotated(utterances, {"": [Slot("city", "a city")]}, 1)

    def run(checkpoint, validate=None):
        trainee = from_encoder(small_encoder, Settings(**NETWORK, dropout=0.1))
        train(trainee, sampler, Schedule(5, 2, check_every=3, patience=1), checkpoint=checkpoint, validate=validate)
        return trainee.network.state_dict()

    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "checkpoint", interrupt)
    assert (tmp_path / "checkpoint").exists()
    torch.testing.assert_close(run(tmp_path / "checkpoint"), run(None))


def test_stored_weights_are_small_and_close():
    weights = {"matrix": torch.linspace(-1, 1, 20_000).reshape(100, 200), "bias": torch.tensor([-1e4, 0.1])}
    assert quantise(weights)["matrix"].dtype == torch.int8
    torch.testing.assert_close(dequantise(quantise(weights)), weights, atol=1 / 250, rtol=0)


def test_a_bad_recipe_is_named(cli, tmp_path):
    (tmp_path / "recipe.yml").write_text("corpora: {a: {wieght: 1}}")
    status, _, error = cli("pretrain", "recipe.yml", "--data", ".")
    assert status == 2
    assert "wieght" in error
