"""Public data sets as their authors publish them."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from rasa_leona.schema import Context, Span, Utterance


def _from_columns(rows: Sequence[Sequence[str]], intents: str, domain: str) -> Utterance:
    spans: list[Span] = []
    start, previous = 0, ""
    for word, tag in rows:
        if tag.startswith("I-") and tag[2:] == previous:
            spans[-1] = spans[-1]._replace(end=start + len(word))
        elif tag != "O":
            spans.append(Span(start, start + len(word), tag[2:]))
        start, previous = start + len(word) + 1, tag[2:]
    return Utterance(" ".join(word for word, _ in rows), tuple(spans), domain, tuple(intents.split("#")))


def read_columns(path: Path, domain: str) -> Iterator[Utterance]:
    """MixATIS and MixSNIPS: a word and its BIO tag a line, then the intents, then a blank line."""
    for block in re.split(r"\n\s*\n", path.read_text("utf-8-sig").strip()):
        *rows, intents = block.splitlines()
        yield _from_columns([row.split() for row in rows], intents.strip(), domain)


def read_snips(path: Path) -> Iterator[Utterance]:
    """One intent's file of the SNIPS benchmark, in which each utterance is a list of chunks."""
    for intent, rows in json.loads(path.read_bytes()).items():
        for row in rows:
            text, spans = "", []
            for chunk in row["data"]:
                # One emoji is stored as two surrogates.
                piece = chunk["text"].encode("utf-16", "surrogatepass").decode("utf-16")
                if "entity" in chunk:
                    start = len(text) + len(piece) - len(piece.lstrip())
                    spans.append(Span(start, start + len(piece.strip()), chunk["entity"]))
                text += piece
            yield Utterance(text, tuple(spans), intent, (intent,))


def read_dialogues(path: Path) -> Iterator[Utterance]:
    """A dialogue file of SGD or MultiWOZ 2.2: one utterance for each user turn and service."""
    for dialogue in json.loads(path.read_bytes()):
        system: dict = {"utterance": "", "frames": []}
        for turn in dialogue["turns"]:
            if turn["speaker"] == "SYSTEM":
                system = turn
                continue
            for frame in turn["frames"]:
                # MultiWOZ gives no offsets for a value that is copied from another slot.
                spans = sorted(Span(s["start"], s["exclusive_end"], s["slot"]) for s in frame["slots"] if "start" in s)
                requested = [
                    action["slot"]
                    for asked in system["frames"]
                    for action in asked["actions"]
                    if asked["service"] == frame["service"] and action["act"] == "REQUEST"
                ]
                intent = frame["state"]["active_intent"]
                context = Context(system["utterance"], tuple(requested))
                yield Utterance(
                    turn["utterance"], tuple(spans), frame["service"], () if intent == "NONE" else (intent,), context
                )


def read_services(path: Path) -> dict[str, dict[str, str]]:
    """The `schema.json` of SGD or MultiWOZ 2.2: each service's non-categorical slots, with their descriptions."""
    return {
        service["service_name"]: {
            slot["name"]: slot["description"] for slot in service["slots"] if not slot["is_categorical"]
        }
        for service in json.loads(path.read_bytes())
    }
