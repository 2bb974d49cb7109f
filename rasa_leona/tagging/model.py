"""A network that is ready to run on numpy arrays, whichever engine runs it."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from rasa_leona.tagging.manifest import Calibration
from rasa_leona.tagging.pieces import Vocabulary
from rasa_leona.tensors import Encoded, Texts

Read = Callable[[Encoded, Encoded, np.ndarray], tuple[np.ndarray, np.ndarray]]


@dataclass(frozen=True)
class Model:
    """`read` gives emissions and the CRF's moves.

    The slots in `learned_queries` were annotated in a bot's data, and `read_learned` reads them.
    All others go to the pre-trained `read`, which training on a bot never changes.
    """

    vocabulary: Vocabulary
    calibration: Calibration
    encode: Callable[[Texts], Encoded]
    read: Read
    read_learned: Read | None = None
    learned_queries: dict[str, np.ndarray] = field(default_factory=dict)
    batch_size: int = 1
