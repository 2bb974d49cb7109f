"""A pre-trained transformer, cut into layers that read a text alone and layers that read a pair."""

import copy
from typing import Any

import torch
from torch import Tensor, nn

from rasa_leona.network.sequences import EXCLUDED, mask_of, pick
from rasa_leona.network.settings import Settings
from rasa_leona.tensors import Encoded, Texts

GROUP = 16


class Layers(nn.Module):
    """A run of the layers of a BERT, RoBERTa or MPNet model."""

    def __init__(self, transformer: Any, start: int, stop: int) -> None:
        super().__init__()
        self.stack = copy.deepcopy(transformer.encoder)
        self.stack.layer = self.stack.layer[start:stop]

    def forward(self, states: Tensor, counts: Tensor) -> Tensor:
        if states.is_cuda or torch.jit.is_tracing():
            return self._run(states, counts)
        # A CPU pays in full for padding, so texts of like length go through together.
        order = counts.argsort()
        groups = [self._run(states[rows, : counts[rows[-1]]], counts[rows]) for rows in order.split(GROUP)]
        padded = [nn.functional.pad(group, (0, 0, 0, states.shape[1] - group.shape[1])) for group in groups]
        return torch.cat(padded)[order.argsort()]

    def _run(self, states: Tensor, counts: Tensor) -> Tensor:
        padding = (~mask_of(counts, states))[:, None, None, :].to(states.dtype) * EXCLUDED
        every_head = [None] * len(self.stack.layer)
        return self.stack(states, attention_mask=padding, head_mask=every_head)[0]


class SeparateLayers(nn.Module):
    """The bottom layers, which stand where the paper has ELMo."""

    def __init__(self, transformer: Any, settings: Settings) -> None:
        super().__init__()
        depth = transformer.config.num_hidden_layers - settings.paired_layers
        frozen = depth if settings.frozen_layers is None else min(settings.frozen_layers, depth)
        # Pieces that training never meets must stay comparable with those that it does.
        self.embeddings = transformer.embeddings.requires_grad_(False)
        self.frozen = Layers(transformer, 0, frozen).requires_grad_(False)
        self.segments = nn.Parameter(torch.zeros(3, transformer.config.hidden_size))
        self.layers = Layers(transformer, frozen, depth)

    def forward(self, texts: Texts) -> Tensor:
        segments = nn.functional.embedding(texts.segments, self.segments)
        states = self.frozen(self.embeddings(texts.pieces), texts.piece_count)
        return self.layers(states + segments, texts.piece_count)


class PairedLayers(nn.Module):
    """The top layers, in which a message's pieces and a description's attend to each other."""

    def __init__(self, transformer: Any, layers: int) -> None:
        super().__init__()
        depth, size = transformer.config.num_hidden_layers, transformer.config.hidden_size
        self.requested = nn.Parameter(torch.zeros(3, size))
        self.layers = Layers(transformer, depth - layers, depth)

    def forward(self, message: Encoded, slot: Encoded, requested: Tensor) -> tuple[Tensor, Tensor]:
        """The vectors of the message's words and of the description's."""
        asked = nn.functional.embedding(requested, self.requested)[:, None]
        padded = torch.cat([message.states, slot.states + asked], 1)
        counts = message.piece_count + slot.piece_count
        # Close the gap that the message's padding leaves before the description.
        positions = torch.arange(counts.max(), device=counts.device)
        offset = message.piece_count[:, None]
        shifted = (positions - offset + message.states.shape[1]) % padded.shape[1]
        states = self.layers(pick(padded, torch.where(positions < offset, positions, shifted)), counts)
        return pick(states, message.starts), pick(states, slot.starts + offset)
