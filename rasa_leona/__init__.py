"""Zero-shot slot filling for Rasa. The public names are imported on first use."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_MODULES = {
    "Context": "schema",
    "Entity": "schema",
    "LeonaEntityExtractor": "components.extractor",
    "LeonaError": "errors",
    "MultiIntentClassifier": "components.multi_intent",
    "Tagger": "tagging.tagger",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
