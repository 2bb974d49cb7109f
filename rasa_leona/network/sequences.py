"""Padded sequences."""

import torch
from torch import Tensor

EXCLUDED = -1e4  # a score that no softmax or maximum picks, in half precision too


def mask_of(counts: Tensor, sequences: Tensor) -> Tensor:
    """[B, T]: true at the first `counts` positions of `sequences` [B, T, ...]."""
    return torch.arange(sequences.shape[1], device=counts.device) < counts[:, None]


def pick(sequences: Tensor, positions: Tensor) -> Tensor:
    """[B, K, D]: the vectors of `sequences` [B, T, D] at `positions` [B, K]."""
    batch, length, size = sequences.shape
    rows = positions + length * torch.arange(batch, device=positions.device)[:, None]
    return torch.nn.functional.embedding(rows, sequences.reshape(-1, size))


def mean_of(sequences: Tensor, counts: Tensor) -> Tensor:
    """[B, D]: the mean of each sequence, without its padding."""
    return (sequences * mask_of(counts, sequences)[..., None]).sum(1) / counts[:, None]
