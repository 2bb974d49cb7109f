"""The baselines CT (Bapna et al. 2017) and RZS (Shah et al. 2019), shaped to fit the product's loop and decoder."""

import torch
from torch import Tensor, nn

from rasa_leona.network.bilstm import BiLSTM
from rasa_leona.network.crf import IobCrf
from rasa_leona.network.leona import Batch
from rasa_leona.network.sequences import mean_of, pick
from rasa_leona.network.settings import Settings
from rasa_leona.tensors import Encoded, Texts
from rasa_leona.training.loop import Trainee
from rasa_leona.training.weights import from_encoder

SIZE = 200
DROPOUT = 0.3


class _WordVectors(nn.Module):
    """The encoder's fixed input vector of each word's first piece."""

    def __init__(self, table: nn.Module) -> None:
        super().__init__()
        self.table = table

    def forward(self, texts: Texts) -> Encoded:
        words = nn.functional.layer_norm(pick(self.table(texts.pieces), texts.starts), [self.table.embedding_dim])
        no_gate = torch.zeros_like(words[..., :1])
        return Encoded(
            no_gate, texts.piece_count, texts.starts, no_gate, words, texts.word_count, no_gate, no_gate, no_gate[:, 0]
        )


class _Reader(nn.Module):
    def __init__(self, word_size: int) -> None:
        super().__init__()
        self.lstm = BiLSTM(2 * word_size, SIZE, 2, DROPOUT)
        self.emissions = nn.Linear(2 * SIZE, 3)
        self.crf = IobCrf().requires_grad_(False)  # it only keeps the tags legal

    def forward(self, message: Encoded, slot: Encoded, requested: Tensor) -> Tensor:
        concept = mean_of(slot.words, slot.word_count)[:, None].expand_as(message.words)
        return self.emissions(self.lstm(torch.cat([message.words, concept], -1), message.word_count))


class ConceptTagger(nn.Module):
    """A BiLSTM over word vectors joined to the mean vector of the description (for RZS, with example values)."""

    def __init__(self, table: nn.Module) -> None:
        super().__init__()
        self.encoder = _WordVectors(table)
        self.reader = _Reader(table.embedding_dim)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        message = self.encoder(batch.messages).select(batch.message_rows)
        emissions = self.reader(
            message, self.encoder(batch.descriptions).select(batch.description_rows), batch.requested
        )
        return self.reader.crf.loss(emissions, batch.tags, message.word_count), emissions


def concept_tagger(encoder: str) -> Trainee:
    network, vocabulary = from_encoder(encoder, Settings(paired_layers=0))
    return Trainee(ConceptTagger(network.encoder.transformer.embeddings.word_embeddings), vocabulary)
