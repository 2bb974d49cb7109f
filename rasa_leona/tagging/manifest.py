"""`model.json`, which says what a model folder holds."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from rasa_leona.errors import LeonaError

FORMAT = 1
MANIFEST = "model.json"
TOKENIZER = "tokenizer.json"
WEIGHTS = "weights.safetensors"


@dataclass(frozen=True)
class Calibration:
    """Numbers fitted on domains that the model was not trained on.

    A span's confidence is sigmoid(slope * logit(marginal probability) + offset). A slot is read
    only where its gate score, a log-odds, reaches `gate`, and is among the best `slots_read`.
    """

    slope: float = 1.0
    offset: float = 0.0
    threshold: float = 0.4
    gate: float = -9.0
    slots_read: int = 16


@contextmanager
def reading_model(folder: Path) -> Iterator[None]:
    """Turns whatever a library raises over a damaged file into one clear error."""
    try:
        yield
    except LeonaError:
        raise
    except Exception as error:  # tokenizers and ONNX Runtime have no narrower base class
        raise LeonaError(f"The model in {folder} is incomplete or corrupt: {error}") from error


@dataclass(frozen=True)
class Manifest:
    settings: dict[str, Any]
    transformer: dict[str, Any]
    languages: list[str]
    calibration: Calibration

    def write(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps({"format": FORMAT, **asdict(self)}, indent=1) + "\n")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        with reading_model(folder):
            fields = json.loads((folder / MANIFEST).read_bytes())
            if (version := fields.pop("format")) > FORMAT:
                raise LeonaError(
                    f"The model in {folder} has format {version}, newer than this release's "
                    f"{FORMAT}. Upgrade rasa-leona."
                )
            return cls(**{**fields, "calibration": Calibration(**fields["calibration"])})
