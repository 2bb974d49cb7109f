"""The half of the network that runs once a text."""

from typing import Any

import torch
from torch import nn

from rasa_leona.network.bilstm import BiLSTM
from rasa_leona.network.crf import IobCrf
from rasa_leona.network.embedding import Embedding
from rasa_leona.network.gate import Gate
from rasa_leona.network.sequences import pick
from rasa_leona.network.settings import Settings
from rasa_leona.network.transformer import SeparateLayers
from rasa_leona.tensors import Encoded, Texts


class Encoder(nn.Module):
    """The embedding layer, the encoding layer, the slot-independent CRF and the gate."""

    def __init__(self, transformer: Any, settings: Settings) -> None:
        super().__init__()
        config, size = transformer.config, 2 * settings.lstm_size
        self.transformer = SeparateLayers(transformer, settings)
        self.embedding = Embedding(config.hidden_size, settings)
        self.encoding = BiLSTM(size, settings.lstm_size, settings.lstm_layers, settings.dropout)
        self.emissions = nn.Linear(size, 3)
        self.crf = IobCrf()
        self.gate = Gate(config.hidden_size + size, settings.gate_size)

    def forward(self, texts: Texts) -> Encoded:
        states = self.transformer(texts)
        contextual = pick(states, texts.starts)
        words = self.encoding(self.embedding(contextual, texts), texts.word_count)
        keys, query = self.gate(torch.cat([contextual, words], -1), texts.word_count)
        forms = self.transformer.embeddings.word_embeddings(texts.pieces.gather(1, texts.starts))
        tags = self.emissions(words)
        return Encoded(states, texts.piece_count, texts.starts, forms, words, texts.word_count, tags, keys, query)
