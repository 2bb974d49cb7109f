"""Finds a model by name or path, and builds its served form once."""

import hashlib
import logging
import os
import shutil
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from rasa_leona import __version__
from rasa_leona.errors import LeonaError
from rasa_leona.tagging.manifest import MANIFEST, TOKENIZER, WEIGHTS, Manifest, reading_model
from rasa_leona.tagging.served import ENCODER, READER

logger = logging.getLogger(__name__)

BUNDLED = Path(__file__).parent.parent / "weights"
BUNDLED_NAMES = ("default", "fast")

Source = str | os.PathLike[str]


def model_folder(model: Source) -> Path:
    folder = BUNDLED / model if model in BUNDLED_NAMES else Path(model).expanduser()
    if not (folder / MANIFEST).is_file():
        raise LeonaError(f"The model {str(model)!r} is not 'default', 'fast' or a folder that holds a {MANIFEST}.")
    Manifest.read(folder)  # a newer format is named as such, whatever files it has
    return folder


def model_digest(folder: Path) -> str:
    """Changes with the model's files, and with the code that exports them."""
    digest = hashlib.sha256(__version__.encode())
    with reading_model(folder):
        for name in (MANIFEST, TOKENIZER, WEIGHTS):
            digest.update((folder / name).read_bytes())
    return digest.hexdigest()[:24]


def built_once(folder: Path, build: Callable[[Path], None]) -> Path:
    """A cached folder. It appears whole or not at all, however many processes want it."""
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            (partial := Path(scratch, "partial")).mkdir()
            build(partial)
            if not folder.exists():
                partial.rename(folder)
    return folder


def served_folder(folder: Path) -> Path:
    """The ONNX form of a model folder, in the user's cache."""

    def build(target: Path) -> None:
        logger.warning("Preparing the model to be served. This takes about half a minute, once.")
        from rasa_leona.training.export import export_model

        export_model(folder, target)

    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "rasa-leona")
    served = cache / model_digest(folder)
    if served.exists() and not all((served / name).exists() for name in (MANIFEST, TOKENIZER, ENCODER, READER)):
        shutil.rmtree(served)  # a cache cleaner has been here
    return built_once(served, build)


@contextmanager
def open_served(model: Source) -> Iterator[Path]:
    """The served folder of a model or of a Rasa archive, for as long as it takes to load it."""
    if model in BUNDLED_NAMES or not Path(model).is_file():
        yield served_folder(model_folder(model))
        return
    with tempfile.TemporaryDirectory() as scratch:
        with reading_model(Path(model)), tarfile.open(model, "r|gz") as archive:
            for member in archive:
                path = PurePosixPath(member.name)
                ours = "LeonaEntityExtractor" in path.parent.name or path.parent.name == "domain_provider"
                if ours and member.isfile() and (content := archive.extractfile(member)):
                    with Path(scratch, path.name).open("wb") as file:
                        shutil.copyfileobj(content, file)
        if not Path(scratch, MANIFEST).exists():
            raise LeonaError(f"The Rasa model {str(model)!r} was trained without LeonaEntityExtractor.")
        yield Path(scratch)
