"""Direct evidence about a pair, which the other layers would need very many examples to work out."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from rasa_leona.network.sequences import mask_of, pick
from rasa_leona.tensors import Encoded

REACH = 3


class Matching(nn.Module):
    """Tells each word how well it and its neighbours match the description, and if the slot was requested.

    A word's match is max_k importance_k * cos(word, description word k), once for the fixed input
    vectors and once for the contextual ones. The gate's score is a third kind of match. This is how
    the 5 of "5 nights" learns that "number of nights" means it.
    """

    def __init__(self, size: int) -> None:
        super().__init__()
        self.importance = nn.Linear(size, 1)
        self.spread = nn.Conv1d(3, size, 2 * REACH + 1, padding=REACH, bias=False)
        self.requested = nn.Parameter(0.2 * torch.randn(3, size))

    def forward(self, message: Encoded, slot: Encoded, requested: Tensor) -> Tensor:
        """[pairs, W, size]"""
        importance = 2 * self.importance(slot.words).sigmoid() * mask_of(slot.word_count, slot.words)[..., None]

        def match(words: Tensor, description: Tensor) -> Tensor:
            cosines = normalize(description, dim=-1) @ normalize(words, dim=-1).transpose(1, 2)
            return (importance * cosines.relu() ** 2).amax(1)

        matches = [
            2 * match(message.forms, slot.forms),
            2 * match(pick(message.states, message.starts), pick(slot.states, slot.starts)),
            (message.keys * slot.query[:, None]).sum(-1).sigmoid(),
        ]
        channels = torch.stack(matches, 1) * mask_of(message.word_count, message.words)[:, None]
        return self.spread(channels).transpose(1, 2) + nn.functional.embedding(requested, self.requested)[:, None]
