import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rasa.shared.nlu.training_data.formats.rasa_yaml import RasaYAMLReader

from rasa_leona.bot import markup
from rasa_leona.bot.annotation import Labelled, annotate
from rasa_leona.bot.nlu import read_nlu
from tests.bots import described, write

NLU = """version: "3.1"
nlu:
- intent: faq/travel
  metadata: {team: sales}
  examples:
  - text: |
      I flew from [Rome]{"entity": "port", "role": "from", "value": "FCO"} to Lisbon
    metadata: {source: "log: 7"}
- intent: greet
  examples: |
    - hello
- lookup: port
  examples: |
    - Rome
- regex: code
  examples: |
    - \\d{5}
"""
AWKWARD = st.lists(
    st.sampled_from([*"[](){}:\"'#\\-&*é🎉 \t\x07\u2028", "x", "[a](b)", "${HOME}", r"\u00e9", "null"])
).map("".join)


@pytest.fixture
def domain(cli):
    write("domain.yml", {"entities": described(city="a city")})


def test_everything_is_kept_and_entities_are_added(cli, domain):
    Path("nlu.yml").write_text(NLU)
    Path("log.txt").write_text("I live in Oslo\n\n")
    assert cli("annotate", "nlu.yml", "log.txt", "--out", "out.yml")[0] == 0
    before, after = read_nlu([Path("nlu.yml")]), read_nlu([Path("out.yml")])
    examples = {message.get("text"): message.data for message in after.nlu_examples}
    flew = before.nlu_examples[0].data
    lisbon = {"start": 20, "end": 26, "value": "Lisbon", "entity": "city"}
    assert examples[flew["text"]] == flew | {"entities": [*flew["entities"], lisbon]}
    assert (examples["I live in Oslo"]["intent"], examples["I live in Oslo"]["entities"][0]["value"]) == (
        "unlabelled",
        "Oslo",
    )
    assert (len(examples), after.lookup_tables, after.regex_features) == (
        3,
        before.lookup_tables,
        before.regex_features,
    )
    assert Path("out.yml").read_text().count("# model-labelled: city") == 2


def test_json_nlu_data_keeps_its_intents(cli, domain):
    Path("nlu.json").write_text(
        json.dumps({"rasa_nlu_data": {"common_examples": [{"text": "I live in Oslo", "intent": "home"}]}})
    )
    cli("annotate", "nlu.json", "--out", "out.yml")
    [message] = read_nlu([Path("out.yml")]).nlu_examples
    assert (message.get("intent"), message.get("entities")[0]["value"]) == ("home", "Oslo")


def test_the_input_is_never_overwritten(cli, domain):
    Path("nlu.yml").write_text(NLU)
    Path("link.yml").symlink_to("nlu.yml")
    assert cli("annotate", "nlu.yml", "--out", "link.yml")[0] == 2
    assert Path("nlu.yml").read_text() == NLU


def written(texts, certainty=lambda text: 1.0):
    document = {"version": "3.1", "nlu": [{"intent": "say", "examples": [{"text": text} for text in texts]}]}
    text, _ = annotate(document, lambda example: Labelled(example, ["city"], certainty(example["text"])))
    return RasaYAMLReader().reads(text).nlu_examples


def test_the_least_certain_come_first():
    assert [message.get("text") for message in written(["0.9", "0.2", "0.5"], float)] == ["0.2", "0.5", "0.9"]


@given(AWKWARD, AWKWARD.filter(markup.can_mark), AWKWARD, st.sampled_from([None, "to]}"]))
def test_rasa_reads_back_the_same_text_and_spans(before, value, after, role):
    before, value = before.lstrip(" "), f"v{value}v"
    text = (before + value + after).rstrip(" ")
    entity = {"start": len(before), "end": len(before + value), "value": value, "entity": "city"} | (
        {"role": role} if role else {}
    )
    [message] = written([markup.render(text, [entity])])
    assert (message.get("text"), message.get("entities")) == (text, [entity])
