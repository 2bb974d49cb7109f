"""A cheap first score, which spares the per-slot layers the slots that cannot be present."""

from torch import Tensor, nn

from rasa_leona.network.sequences import mean_of


def _projection(input_size: int, size: int) -> nn.Module:
    return nn.Sequential(nn.Linear(input_size, 2 * size), nn.GELU(), nn.Linear(2 * size, size))


class Gate(nn.Module):
    """key_j . query is the log-odds that word j of a message belongs to the described slot."""

    def __init__(self, word_size: int, size: int) -> None:
        super().__init__()
        self.key = _projection(word_size, size)
        self.query = _projection(word_size, size)
        self.scale = size**-0.5

    def forward(self, words: Tensor, counts: Tensor) -> tuple[Tensor, Tensor]:
        return self.key(words), self.query(mean_of(words, counts)) * self.scale
