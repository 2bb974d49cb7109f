"""The similarity layer: attention both ways (Seo et al. 2017)."""

import torch
from torch import Tensor, nn

from rasa_leona.network.sequences import EXCLUDED, mask_of


class Similarity(nn.Module):
    """With A[j, k] = w . [h_j; u_k; h_j * u_k], gives [U'; H'] for each message word j.

    U'_j = sum_k softmax(A[j, :])_k u_k is the description as that word sees it, and
    H' = sum_j softmax(max_k A[:, k])_j h_j is the message as the description sees it.
    """

    def __init__(self, size: int) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.randn(3, size) / size**0.5)

    def forward(self, message: Tensor, message_count: Tensor, slot: Tensor, slot_count: Tensor) -> Tensor:
        """[B, J, D] and [B, K, D] -> [B, J, 2 * D]"""
        scores = (
            (message * self.weights[0]).sum(-1)[:, :, None]
            + (slot * self.weights[1]).sum(-1)[:, None, :]
            + (message * self.weights[2]) @ slot.transpose(1, 2)
        ).masked_fill(~mask_of(slot_count, slot)[:, None, :], EXCLUDED)
        best = scores.amax(-1).masked_fill(~mask_of(message_count, message), EXCLUDED)
        summary = best.softmax(-1)[:, None, :] @ message
        return torch.cat([scores.softmax(-1) @ slot, summary.expand_as(message)], -1)
