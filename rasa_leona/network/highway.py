"""Highway network (Srivastava et al. 2015)."""

from torch import Tensor, nn


class Highway(nn.Module):
    """Each layer gives g * relu(A x) + (1 - g) * x, where g = sigmoid(B x)."""

    def __init__(self, size: int, layers: int = 2) -> None:
        super().__init__()
        self.transforms = nn.ModuleList(nn.Linear(size, size) for _ in range(layers))
        self.gates = nn.ModuleList(nn.Linear(size, size) for _ in range(layers))

    def forward(self, vectors: Tensor) -> Tensor:
        for transform, gate in zip(self.transforms, self.gates, strict=True):
            share = gate(vectors).sigmoid()
            vectors = share * transform(vectors).relu() + (1 - share) * vectors
        return vectors
