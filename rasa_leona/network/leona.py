"""LEONA (Siddique, Jamour and Hristidis 2021) and its loss."""

from typing import Any, NamedTuple

from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from rasa_leona.network.encoder import Encoder
from rasa_leona.network.reader import Reader
from rasa_leona.network.sequences import EXCLUDED, mask_of, pick
from rasa_leona.network.settings import Settings
from rasa_leona.tensors import OUTSIDE, Encoded, Texts

CUE_WEIGHT = 0.1


class Batch(NamedTuple):
    """Messages, descriptions, and the labelled pairs of one with the other."""

    messages: Texts
    descriptions: Texts
    any_slot_tags: Tensor  # [messages, W]
    message_rows: Tensor  # [pairs]
    description_rows: Tensor  # [pairs]
    requested: Tensor  # [pairs]
    tags: Tensor  # [pairs, W]


class Leona(nn.Module):
    """The whole network, round a Hugging Face model of the BERT family."""

    def __init__(self, transformer: Any, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.transformer_config = transformer.config
        self.encoder = Encoder(transformer, settings)
        self.reader = Reader(transformer, settings)

    def _encode(self, batch: Batch) -> tuple[Encoded, Encoded, Encoded]:
        """The messages, and the message and the description of each pair."""
        messages, descriptions = self.encoder(batch.messages), self.encoder(batch.descriptions)
        return messages, messages.select(batch.message_rows), descriptions.select(batch.description_rows)

    def emissions(self, batch: Batch) -> Tensor:
        return self.reader(*self._encode(batch)[1:], batch.requested)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The joint loss, and the emissions of each pair."""
        messages, message, slot = self._encode(batch)
        emissions = self.reader(message, slot, batch.requested)
        loss = self.reader.crf.loss(emissions, batch.tags, message.word_count)
        loss = loss + _gate_loss(message, slot, batch.tags)
        # With a frozen encoder, values that nobody annotated are never taught as O.
        if self.encoder.emissions.weight.requires_grad:
            loss = loss + self._encoder_loss(messages, batch)
        return loss, emissions

    def _encoder_loss(self, messages: Encoded, batch: Batch) -> Tensor | float:
        loss: Tensor | float = 0.0
        if self.settings.slot_independent:
            loss = self.encoder.crf.loss(messages.tags, batch.any_slot_tags, messages.word_count)
        if self.settings.cues == "predicted":
            words = pick(messages.states, messages.starts)
            cues: Any = self.encoder.embedding.cues
            for kind, cue in enumerate(cues):
                loss = loss + CUE_WEIGHT * cue.loss(words, batch.messages.cues[..., kind])
        return loss


def _gate_loss(message: Encoded, slot: Encoded, tags: Tensor) -> Tensor:
    """Teaches the gate each word, and the best word, by which it is judged."""
    scores = (message.keys.float() * slot.query.float()[:, None]).sum(-1)
    scores = scores.masked_fill(~mask_of(message.word_count, tags), EXCLUDED)
    inside = (tags != OUTSIDE).float()
    words = binary_cross_entropy_with_logits(scores, inside, reduction="none").sum(1) / message.word_count
    return words.mean() + binary_cross_entropy_with_logits(scores.amax(1), inside.amax(1))
