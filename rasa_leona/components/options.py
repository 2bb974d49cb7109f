"""The options that `config.yml` gives a component, and errors as Rasa shows them."""

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from rasa.shared.exceptions import InvalidConfigException

from rasa_leona.errors import LeonaError
from rasa_leona.tagging.slots import check_threshold

_LEAST = {"max_steps": 0, "random_seed": 0, "threads": 1}


@contextmanager
def as_rasa_error(component: object) -> Iterator[None]:
    """Rasa prints this kind of error as one message, with no traceback."""
    try:
        yield
    except (LeonaError, OSError) as error:
        raise InvalidConfigException(f"{type(component).__name__}: {error}") from error


def check_options(config: dict[str, Any], defaults: dict[str, Any]) -> None:
    for name, value in config.items():
        if name not in defaults:
            guess = "".join(f" Did you mean {match!r}?" for match in get_close_matches(str(name), defaults, 1))
            raise LeonaError(f"There is no option {name!r}.{guess} The options are {', '.join(defaults)}.")
        if name == "threshold":
            check_threshold("the component", value)
        elif name in _LEAST:
            if type(value) is not int or value < _LEAST[name]:
                raise LeonaError(f"The option {name!r} must be a whole number from {_LEAST[name]} up, not {value!r}.")
        elif value != defaults[name] and not (isinstance(value, str) and value):
            raise LeonaError(f"The option {name!r} must be text, not {value!r}.")
