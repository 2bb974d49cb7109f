"""The embedding layer: POS, NER and contextual word vectors, fused by a highway network."""

import torch
from torch import Tensor, nn

from rasa_leona.network.highway import Highway
from rasa_leona.network.settings import Settings
from rasa_leona.tensors import NER_TAGS, NO_CUE, POS_TAGS, Texts


class Cue(nn.Module):
    """Embeds one kind of spaCy tag: the given one, or the network's own guess at it."""

    def __init__(self, word_size: int, tags: int, settings: Settings) -> None:
        super().__init__()
        self.given = settings.cues == "spacy"
        self.guess = nn.Linear(word_size, tags)
        self.table = nn.Embedding(tags, settings.cue_size)

    def forward(self, words: Tensor, tags: Tensor) -> Tensor:
        if self.given:
            return self.table(tags.clamp(min=0))
        return self.guess(words).softmax(-1) @ self.table.weight

    def loss(self, words: Tensor, tags: Tensor) -> Tensor:
        total = nn.functional.cross_entropy(
            self.guess(words).flatten(0, 1), tags.flatten(), ignore_index=NO_CUE, reduction="sum"
        )
        return total / (tags != NO_CUE).sum().clamp(min=1)


class Embedding(nn.Module):
    """[B, W, transformer size] -> [B, W, 2 * LSTM size]"""

    def __init__(self, word_size: int, settings: Settings) -> None:
        super().__init__()
        tag_sets = [] if settings.cues == "none" else [POS_TAGS, NER_TAGS]
        size = 2 * settings.lstm_size
        self.cues = nn.ModuleList(Cue(word_size, len(tags), settings) for tags in tag_sets)
        self.project = nn.Linear(word_size + len(tag_sets) * settings.cue_size + 1, size)
        self.highway = Highway(size)

    def forward(self, words: Tensor, texts: Texts) -> Tensor:
        cues = [cue(words, texts.cues[..., kind]) for kind, cue in enumerate(self.cues)]
        glued = texts.glued[..., None].to(words.dtype)
        return self.highway(self.project(torch.cat([words, *cues, glued], -1)))
