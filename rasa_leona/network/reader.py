"""The half of the network that runs once for each pair of a message and a slot."""

from typing import Any

import torch
from torch import Tensor, nn

from rasa_leona.network.bilstm import BiLSTM
from rasa_leona.network.crf import IobCrf
from rasa_leona.network.matching import Matching
from rasa_leona.network.sequences import mean_of
from rasa_leona.network.settings import Settings
from rasa_leona.network.similarity import Similarity
from rasa_leona.network.transformer import PairedLayers
from rasa_leona.tensors import Encoded


class Reader(nn.Module):
    """The paired transformer layers, then the similarity, contextualization and prediction layers."""

    def __init__(self, transformer: Any, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        size = 2 * settings.lstm_size
        if settings.paired_layers:
            self.transformer = PairedLayers(transformer, settings.paired_layers)
            self.project = nn.Linear(transformer.config.hidden_size, size)
        if settings.matching:
            self.matching = Matching(size)
        if settings.similarity:
            self.similarity = Similarity(size)
        features = size * (2 + settings.similarity + settings.matching) + 3 * settings.slot_independent
        if settings.contextualization:
            self.contextualization = BiLSTM(features, settings.lstm_size, settings.lstm_layers, settings.dropout)
            features = size * (2 + settings.matching)
        self.prediction = nn.Sequential(
            nn.Dropout(settings.dropout), nn.Linear(features, size), nn.ReLU(), nn.Linear(size, 3)
        )
        self.crf = IobCrf()

    def forward(self, message: Encoded, slot: Encoded, requested: Tensor) -> Tensor:
        """[pairs, W, 3]: the emissions of the slot-specific CRF."""
        words, description = message.words, slot.words
        if self.settings.paired_layers:
            paired_words, paired_description = self.transformer(message, slot, requested)
            words = words + self.project(paired_words)
            description = description + self.project(paired_description)
        summary = mean_of(description, slot.word_count)[:, None].expand_as(words)
        own = [words]
        if self.settings.matching:
            own = [words + self.matching(message, slot, requested), words * summary]
        attention = summary
        if self.settings.similarity:
            attention = self.similarity(words, message.word_count, description, slot.word_count)
        tags = [message.tags.softmax(-1)] if self.settings.slot_independent else []
        features = torch.cat([*own, attention, *tags], -1)
        if self.settings.contextualization:
            features = torch.cat([*own, self.contextualization(features, message.word_count)], -1)
        return self.prediction(features)
