"""Builds a bot's served folder, and adapts the model only if its annotations changed."""

import hashlib
import logging
import shutil
from collections.abc import Sequence
from pathlib import Path

from rasa_leona.schema import Slot, Utterance
from rasa_leona.tagging.sources import built_once, model_digest, served_folder

logger = logging.getLogger(__name__)

DEFAULT_MAX_STEPS = 1000
ADAPTATIONS_KEPT = 8


def build_served(
    model: Path,
    utterances: Sequence[Utterance],
    slots: Sequence[Slot],
    target: Path,
    *,
    cache: Path,
    max_steps: int = DEFAULT_MAX_STEPS,
    seed: int = 0,
) -> None:
    """Writes the served model into `target`, with what it learns about the annotated `slots`."""
    shutil.copytree(served_folder(model), target, dirs_exist_ok=True)
    examples = sorted({Utterance(u.text, u.spans) for u in utterances}, key=lambda u: (u.text, u.spans))
    present = {span.slot for example in examples for span in example.spans}
    slots = [slot for slot in slots if slot.name in present]
    if not slots or not max_steps:
        return

    def learn(folder: Path) -> None:
        logger.info(f"Learning {len(slots)} annotated entities and roles from {len(examples)} examples.")
        from rasa_leona.training.adapt import adapt

        adapt(model, examples, slots, folder, max_steps=max_steps, seed=seed)

    causes = (
        model_digest(model),
        max_steps,
        seed,
        [(s.name, s.wording) for s in slots],
        [(u.text, u.spans) for u in examples],
    )
    learned = built_once(cache / f"learned-{hashlib.sha256(ascii(causes).encode()).hexdigest()[:24]}", learn)
    learned.touch()
    shutil.copytree(learned, target, dirs_exist_ok=True)
    for stale in sorted(cache.glob("learned-*"), key=lambda path: path.stat().st_mtime)[:-ADAPTATIONS_KEPT]:
        shutil.rmtree(stale, ignore_errors=True)
