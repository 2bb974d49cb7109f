"""A conditional random field over I, O and B."""

import torch
from torch import Tensor
from torchcrf import CRF

from rasa_leona.network.sequences import EXCLUDED, mask_of
from rasa_leona.tensors import INSIDE, OUTSIDE


class IobCrf(CRF):
    """A CRF in which I can neither start a sequence nor follow O.

    The forbidden moves have probability zero, so they get no gradient and stay forbidden.
    """

    def __init__(self) -> None:
        super().__init__(num_tags=3, batch_first=True)
        with torch.no_grad():
            self.start_transitions[INSIDE] = EXCLUDED
            self.transitions[OUTSIDE, INSIDE] = EXCLUDED

    def loss(self, emissions: Tensor, tags: Tensor, counts: Tensor) -> Tensor:
        """The mean negative log-likelihood of `tags` [B, W]."""
        return -self(emissions.float(), tags, mask_of(counts, tags), reduction="mean")

    def moves(self) -> Tensor:
        """[5, 3]: the scores of moving on from O, B and I, of starting, and of ending."""
        return torch.cat([self.transitions, self.start_transitions[None], self.end_transitions[None]])
