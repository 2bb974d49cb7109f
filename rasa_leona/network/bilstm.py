"""The BiLSTM of the encoding and contextualization layers."""

import torch
from torch import Tensor, nn

from rasa_leona.network.sequences import mask_of, pick


class BiLSTM(nn.Module):
    """A stacked bidirectional LSTM that padding does not reach.

    The backward direction reads each sequence reversed in place. Unlike packed sequences, that
    takes torch's fast CPU kernels and exports to ONNX as it is.
    """

    def __init__(self, input_size: int, size: int, layers: int, dropout: float) -> None:
        super().__init__()
        inputs = [input_size] + [2 * size] * (layers - 1)
        self.forwards = nn.ModuleList(nn.LSTM(n, size, batch_first=True) for n in inputs)
        self.backwards = nn.ModuleList(nn.LSTM(n, size, batch_first=True) for n in inputs)
        self.dropout = nn.Dropout(dropout)

    @torch.autocast("cuda", enabled=False)  # cuDNN would pick float16, in which gradients vanish
    def forward(self, vectors: Tensor, counts: Tensor) -> Tensor:
        """[B, W, input size] -> [B, W, 2 * size]"""
        positions = torch.arange(vectors.shape[1], device=counts.device)
        mirror = torch.where(mask_of(counts, vectors), counts[:, None] - 1 - positions, positions)
        for forwards, backwards in zip(self.forwards, self.backwards, strict=True):
            vectors = self.dropout(vectors.float())
            behind = pick(backwards(pick(vectors, mirror))[0], mirror)
            vectors = torch.cat([forwards(vectors)[0], behind], -1)
        return vectors
