from dataclasses import replace

import pytest
import torch

from rasa_leona.network.settings import PAPER, Settings
from rasa_leona.schema import Context, Span, Utterance
from rasa_leona.tagging.words import split_words
from rasa_leona.training.batches import make_batch
from rasa_leona.training.examples import Example, Question
from rasa_leona.training.weights import from_encoder

SMALL = Settings(paired_layers=1, frozen_layers=0)
CITY = (Span(7, 15, "city"),)
EXAMPLES = [
    Example(Utterance("fly to New York tomorrow, if there is a seat", CITY), [Question("city", "a city", CITY)]),
    Example(
        Utterance("no", context=Context("Which day?", ("day",))),
        [Question("day", "the day on which the guest arrives")],
    ),
] * 9  # more than one group of like lengths
VARIANTS = {
    "default": SMALL,
    "paper": replace(PAPER, dropout=0.0),
    "no cues": replace(SMALL, cues="none"),
    "no slot-independent CRF": replace(SMALL, slot_independent=False),
    "no similarity": replace(SMALL, similarity=False),
    "no contextualization": replace(SMALL, contextualization=False),
}


def build(encoder, settings):
    network, vocabulary = from_encoder(encoder, settings)
    vocabulary.cues = lambda text: [(len(word.text) % 5, 1) for word in split_words(text)]
    return network, vocabulary


@pytest.mark.parametrize("settings", VARIANTS.values(), ids=VARIANTS)
def test_a_training_batch_equals_its_items(small_encoder, settings):
    network, vocabulary = build(small_encoder, settings)
    together = network.train().emissions(make_batch(EXAMPLES, vocabulary))
    for row in (0, 1, 16, 17):
        [alone] = network.eval().emissions(make_batch([EXAMPLES[row]], vocabulary))
        torch.testing.assert_close(together[row, : len(alone)], alone, atol=1e-4, rtol=0)


def test_the_joint_loss_reaches_every_layer(small_encoder):
    network, vocabulary = build(small_encoder, SMALL)
    network(make_batch(EXAMPLES, vocabulary))[0].backward()
    assert [
        name for name, w in network.named_parameters() if w.requires_grad and (w.grad is None or not w.grad.any())
    ] == []


def test_the_paper_preset_has_the_papers_sizes_and_a_frozen_encoder(small_encoder):
    network, _ = build(small_encoder, PAPER)
    assert [lstm.hidden_size for lstm in network.reader.contextualization.forwards] == [300, 300]
    assert [cue.table.embedding_dim for cue in network.encoder.embedding.cues] == [300, 300]
    assert [name for name, w in network.named_parameters() if ".stack." in name and w.requires_grad] == []
