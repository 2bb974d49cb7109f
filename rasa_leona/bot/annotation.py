"""Adds model-labelled entities to NLU data, and writes it for review."""

import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from rasa.shared.utils.io import read_yaml, read_yaml_file
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from rasa_leona.bot import markup
from rasa_leona.bot.nlu import read_nlu
from rasa_leona.bot.profile import Profile
from rasa_leona.errors import LeonaError
from rasa_leona.schema import Context, Span
from rasa_leona.tagging.decoding import resolve
from rasa_leona.tagging.tagger import MAX_MESSAGE_CHARACTERS, Tagger

# The dash matters: in a file that is all ASCII, Rasa takes "\u00e9" in a message for an escape.
HEADER = "# Entities on commented lines are model-labelled — review them. The least certain come first.\n"

Block = dict[str, Any]


class Labelled(NamedTuple):
    """`certainty` is that of the shakiest decision: to label a span, or to leave one out."""

    example: dict[str, Any]
    added: list[str]
    certainty: float


def raw_block(intent: str, lines: Iterator[str]) -> Block:
    return {"intent": intent, "examples": [{"text": markup.render(line.strip(), [])} for line in lines if line.strip()]}


def read_document(path: Path) -> dict[str, Any]:
    """An NLU file that Rasa accepts, with each intent's examples in the long form."""
    data = read_nlu([path])
    content = read_yaml(data.nlu_as_yaml()) if path.suffix == ".json" else read_yaml_file(path)
    if not isinstance(content, dict) or "nlu" not in content:
        raise LeonaError(f"{path} has no `nlu:` section.")
    content["nlu"] = content["nlu"] or []
    for block in content["nlu"]:
        if "intent" in block and isinstance(block.get("examples"), str):
            block["examples"] = [{"text": line[1:]} for line in block["examples"].splitlines() if line.startswith("-")]
    return content


def label(example: dict[str, Any], tagger: Tagger, profile: Profile) -> Labelled:
    written = example.get("text", "").strip("\n\r ")
    text, existing = markup.parse(written)
    taken = [Span(annotation["start"], annotation["end"], "") for annotation in existing]
    [scored] = tagger.candidates([(text if len(text) <= MAX_MESSAGE_CHARACTERS else "", Context())], profile.slots)
    free = [c for c in scored if markup.can_mark(text[c.start : c.end]) and not any(map(c.overlaps, taken))]
    entities = resolve(text, free, tagger.threshold)
    doubts = [1 - c.confidence for c in free if not any(map(c.overlaps, entities))]
    certainty = min([entity.confidence for entity in entities] + doubts, default=1.0)
    if entities:
        written = markup.render(text, existing + [entity.as_rasa() for entity in entities])
    return Labelled({**example, "text": written}, [entity.entity for entity in entities], certainty)


def _quoted(value: Any) -> Any:
    """Unquoted, a user's text could turn into a number, or name an environment variable."""
    if isinstance(value, dict):
        return CommentedMap((key, _quoted(item)) for key, item in value.items())
    if isinstance(value, list):
        return list(map(_quoted, value))
    if isinstance(value, str):
        is_block = value.startswith("- ") and value.endswith("\n") and value.replace("\n", "").isprintable()
        return (LiteralScalarString if is_block else DoubleQuotedScalarString)(value)
    return value


def _commented(labelled: Labelled) -> CommentedMap:
    example = _quoted(labelled.example)
    if labelled.added:
        names = ascii(", ".join(labelled.added))[1:-1]
        example.yaml_add_eol_comment(f"model-labelled: {names} ({labelled.certainty:.2f})", "text", column=0)
    return example


def annotate(document: dict[str, Any], labeller: Callable[[dict[str, Any]], Labelled]) -> tuple[str, list[Labelled]]:
    """The document as YAML, and its examples. Intents, and the examples of each, go least certain first."""
    blocks, everything = [], []
    for block in document["nlu"]:
        examples = filter(None, block.get("examples") or []) if "intent" in block else []
        labelled = sorted(map(labeller, examples), key=lambda item: item.certainty)
        written = _quoted(block)
        if labelled:
            written["examples"] = list(map(_commented, labelled))
        blocks.append((labelled[0].certainty if labelled else 2.0, written))
        everything += labelled
    output = _quoted({**document, "nlu": []})
    output["nlu"] = [block for _, block in sorted(blocks, key=lambda item: item[0])]
    writer: Any = YAML()
    stream = io.StringIO()
    writer.width = 10 * MAX_MESSAGE_CHARACTERS
    writer.dump(output, stream)
    return HEADER + stream.getvalue(), everything
