import gzip
import json

import pytest

from rasa_leona import LeonaError
from rasa_leona.corpora.chat import read_chat
from rasa_leona.corpora.jsonl import read_split
from rasa_leona.corpora.originals import read_columns, read_dialogues, read_snips
from rasa_leona.schema import Context, Span, Utterance

TEXT, SPANS = "to New York", (Span(3, 11, "city"),)


def test_chat(tmp_path):
    (tmp_path / "c.txt").write_text(
        "# taxi\n@ city | city | town | a city | Which? | Where to? | Oslo; Lima\ncity> to [New York](city)\n"
    )
    [domain] = read_chat(tmp_path / "c.txt").values()
    assert domain.utterances == [Utterance(TEXT, SPANS, "taxi", context=Context("Where to?", ("city",)))]
    assert domain.slots["city"].values == ["Oslo", "Lima"]


def test_a_bad_line_is_named(tmp_path):
    (tmp_path / "c.txt").write_text("# taxi\n- to [Oslo](city)\n")
    with pytest.raises(LeonaError, match=r"c\.txt:2 .*city"):
        read_chat(tmp_path / "c.txt")
    row = {"text": "hi", "domain": "d", "entities": [{"start": 0, "end": 9, "entity": "e"}]}
    (tmp_path / "dev.jsonl.gz").write_bytes(gzip.compress(json.dumps(row).encode()))
    with pytest.raises(LeonaError, match=r"dev\.jsonl\.gz:1 .*outside the text"):
        read_split(tmp_path, "dev")


def test_columns(tmp_path):
    (tmp_path / "t.txt").write_text("to O\nNew B-city\nYork I-city\nfly#fare\n\nhi O\ngreet\n\n")
    assert list(read_columns(tmp_path / "t.txt", "d")) == [
        Utterance(TEXT, SPANS, "d", ("fly", "fare")),
        Utterance("hi", (), "d", ("greet",)),
    ]


def test_snips(tmp_path):
    (tmp_path / "t.json").write_text(
        json.dumps({"Fly": [{"data": [{"text": "to"}, {"text": " New York", "entity": "city"}]}]})
    )
    assert list(read_snips(tmp_path / "t.json")) == [Utterance(TEXT, SPANS, "Fly", ("Fly",))]


def test_dialogues(tmp_path):
    asking = {"service": "Bus", "actions": [{"act": "REQUEST", "slot": "city"}]}
    slots = [{"slot": "city", "start": 3, "exclusive_end": 11}, {"slot": "day", "copy_from": "date"}]
    answer = {"service": "Bus", "slots": slots, "state": {"active_intent": "Find"}}
    turns = [
        {"speaker": "SYSTEM", "utterance": "Where?", "frames": [asking]},
        {"speaker": "USER", "utterance": TEXT, "frames": [answer]},
    ]
    (tmp_path / "d.json").write_text(json.dumps([{"turns": turns}]))
    assert list(read_dialogues(tmp_path / "d.json")) == [
        Utterance(TEXT, SPANS, "Bus", ("Find",), Context("Where?", ("city",)))
    ]
