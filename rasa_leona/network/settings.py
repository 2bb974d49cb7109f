"""The sizes and switches of the network."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Settings:
    """The default network. The last four fields exist for the ablation."""

    paired_layers: int = 4  # top transformer layers that read message and description together
    frozen_layers: int | None = 4  # bottom transformer layers that do not learn; None for all
    matching: bool = True
    cue_size: int = 32
    lstm_size: int = 128
    lstm_layers: int = 1
    gate_size: int = 256
    dropout: float = 0.0
    cues: Literal["predicted", "spacy", "none"] = "predicted"
    slot_independent: bool = True
    similarity: bool = True
    contextualization: bool = True


PAPER = Settings(
    paired_layers=0,
    frozen_layers=None,
    matching=False,
    cue_size=300,
    lstm_size=300,
    lstm_layers=2,
    dropout=0.3,
    cues="spacy",
)
