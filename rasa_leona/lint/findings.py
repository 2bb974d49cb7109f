"""A finding, and the place in a YAML file that it is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import yaml

from rasa_leona.errors import LeonaError


@dataclass(frozen=True, order=True)
class Finding:
    file: str
    line: int
    level: Literal["error", "warning"]
    code: str
    message: str


def _child(node: yaml.Node, key: str | int) -> tuple[yaml.Node, yaml.Node] | None:
    """The node that names `key`, and the node under it. A list's item may be a name or a one-key mapping."""
    if isinstance(node, yaml.MappingNode):
        return next((pair for pair in node.value if pair[0].value == key), None)
    if not isinstance(node, yaml.SequenceNode):
        return None
    if isinstance(key, int):
        return node.value[key], node.value[key]
    return next(filter(None, ((item, item) if item.value == key else _child(item, key) for item in node.value)), None)


@dataclass
class Document:
    """A YAML file, as Rasa reads it, that knows the line of each key."""

    path: Path

    @cached_property
    def content(self) -> dict[str, Any]:
        from rasa.shared.exceptions import RasaException
        from rasa.shared.utils.io import read_yaml_file

        try:
            content = read_yaml_file(self.path)
        except RasaException as error:
            raise LeonaError(str(error)) from error
        return content if isinstance(content, dict) else {}

    @cached_property
    def _root(self) -> yaml.Node | None:
        try:
            return yaml.compose(self.path.read_bytes())
        except yaml.YAMLError:  # Rasa's parser is more lenient; the finding then points at line 1
            return None

    def finding(
        self, keys: Sequence[str | int], level: Literal["error", "warning"], code: str, message: str
    ) -> Finding:
        node, line = self._root, 1
        for key in keys:
            if node is None or not (pair := _child(node, key)):
                break
            line, node = pair[0].start_mark.line + 1, pair[1]
        return Finding(str(self.path), line, level, code, message)
