"""The state from which training resumes, as one safetensors file."""

from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from rasa_leona.tagging.manifest import reading_model


@dataclass
class Checkpoint:
    path: Path | None
    network: torch.nn.Module
    optimizer: torch.optim.Optimizer

    def save(self) -> None:
        if self.path is None:
            return
        tensors = {f"network/{name}": weights for name, weights in self.network.state_dict().items()}
        for index, state in self.optimizer.state_dict()["state"].items():
            tensors |= {f"{index}/{name}": value for name, value in state.items()}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        partial = self.path.with_suffix(".partial")
        save_file({name: t.detach().cpu().clone() for name, t in tensors.items()}, partial)
        partial.replace(self.path)

    def restore(self) -> int:
        """Loads the checkpoint if there is one, and returns the number of steps already taken."""
        if self.path is None or not self.path.exists():
            return 0
        with reading_model(self.path.parent):
            groups: dict[str, dict[str, torch.Tensor]] = {}
            for key, tensor in load_file(self.path).items():
                group, name = key.split("/")
                groups.setdefault(group, {})[name] = tensor
            self.network.load_state_dict(groups.pop("network"))
            state = {int(index): values for index, values in groups.items()}
            self.optimizer.load_state_dict({**self.optimizer.state_dict(), "state": state})
            return max(int(values["step"]) for values in state.values())
