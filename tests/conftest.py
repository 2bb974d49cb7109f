import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["RASA_TELEMETRY_ENABLED"] = "false"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def tagger():
    from rasa_leona import Tagger

    return Tagger.load()


@pytest.fixture(scope="session")
def small_encoder(tmp_path_factory):
    """A folder with the bundled encoder's tokenizer and its first two layers."""
    from transformers import AutoModel, PreTrainedTokenizerFast

    from rasa_leona.tagging.sources import model_folder
    from rasa_leona.training.weights import load_model

    network, vocabulary = load_model(model_folder("default"))
    network.transformer_config.num_hidden_layers = 2
    encoder, separate = AutoModel.from_config(network.transformer_config), network.encoder.transformer
    encoder.embeddings = separate.embeddings
    encoder.encoder.layer = (separate.frozen.stack.layer + separate.layers.stack.layer)[:2]
    folder = tmp_path_factory.mktemp("encoder")
    encoder.save_pretrained(folder)
    PreTrainedTokenizerFast(tokenizer_object=vocabulary.tokenizer).save_pretrained(folder)
    return str(folder)


@pytest.fixture
def cli(capfd, tmp_path, monkeypatch):
    """Runs `rasa-leona` in an empty folder, and gives its exit status, output and errors."""
    from rasa_leona.cli.main import main

    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capfd.readouterr()
        status = main([str(argument) for argument in arguments])
        return status, *capfd.readouterr()

    return run
