import json
from pathlib import Path

import pytest

from tests.bots import EXTRACTOR, GREETINGS, described, make_bot, write

SLOT = """version: "3.1"
entities:
  - city
slots:
  home:
    type: text
    {on_slot}
    mappings:
      - type: from_entity
        entity: city
        {in_mapping}
responses:
  utter_ask_home:
    - text: Where do you live?
"""


def findings(cli):
    status, output, _ = cli("check", "--json")
    found = json.loads(output)["findings"]
    assert status == any(finding["level"] == "error" for finding in found)
    return {finding["code"]: finding for finding in found}


def test_a_clean_bot(cli, tmp_path):
    make_bot(tmp_path, domain={"entities": described(city="a city", dish="a dish to order")})
    assert cli("check")[:2] == (0, "Errors: 0. Warnings: 0.\n")


@pytest.mark.parametrize(
    ("on_slot", "in_mapping", "code", "line", "advice"),
    [
        ("description: a city", "", "description-on-slot", 7, "- city: {description: a city}"),
        ("", "description: a city", "description-in-mapping", 11, "- city: {description: a city}"),
        ("", "", "undescribed", 3, 'description: "Where do you live?"'),
    ],
)
def test_a_missing_or_misplaced_description(cli, tmp_path, on_slot, in_mapping, code, line, advice):
    make_bot(tmp_path)
    Path("domain.yml").write_text(SLOT.format(on_slot=on_slot, in_mapping=in_mapping))
    finding = findings(cli)[code]
    assert (finding["file"], finding["line"]) == ("domain.yml", line)
    assert advice in finding["message"]


def test_a_role_that_nothing_gives(cli, tmp_path):
    slot = {"type": "text", "mappings": [{"type": "from_entity", "entity": "dish", "role": "starter"}]}
    make_bot(tmp_path, domain={"entities": described(dish="a dish"), "slots": {"starter": slot}})
    assert "role_descriptions: {starter:" in findings(cli)["unfillable-mapping"]["message"]


def test_a_broken_file_in_a_domain_directory_is_named(cli, tmp_path):
    make_bot(tmp_path)
    write("domain/a.yml", {"entities": described(city="a city")})
    Path("domain/b.yml").write_text("entities:\n- time:\n    description: check-in: when they arrive")
    status, _, error = cli("check")
    assert status == 2
    assert "b.yml" in error


def test_a_description_lost_in_a_merge(cli, tmp_path):
    make_bot(tmp_path)
    write("domain/a.yml", {"entities": described(city="a city")})
    write("domain/b.yml", {"entities": ["city"]})
    assert findings(cli)["lost-in-merge"]["file"] == "domain/b.yml"


@pytest.mark.parametrize(
    ("entities", "code"),
    [
        (described(a="name of the customer", b="the customer's name"), "alike"),
        ([{"dish": {"description": "a dish"}}], "dialogue-feature"),
        (described(dish=3), "bad-entity"),
        (described(city="a city"), "fires-on-examples"),
    ],
)
def test_a_fault_in_descriptions(cli, tmp_path, entities, code):
    make_bot(tmp_path, domain={"entities": entities}, intents=GREETINGS | {"weather": ["is it raining in Lisbon"]})
    assert list(findings(cli)) == [code]


@pytest.mark.parametrize(
    ("pipeline", "code"),
    [
        ([{"name": "EntitySynonymMapper"}, EXTRACTOR], "pipeline-order"),
        ([EXTRACTOR, {"name": "DIETClassifier"}], "pipeline-order"),
        ([{"name": "rasa_leona.MultiIntentClassifier"}, {"name": "DIETClassifier"}, EXTRACTOR], "pipeline-order"),
        ([{"name": "DIETClassifier"}], "no-extractor"),
    ],
)
def test_a_fault_in_the_pipeline(cli, tmp_path, pipeline, code):
    make_bot(tmp_path, domain={}, pipeline=pipeline)
    assert list(findings(cli)) == [code]
