import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_leona import Context, LeonaError, Tagger
from rasa_leona.tagging.manifest import Manifest
from rasa_leona.tagging.sources import model_folder
from rasa_leona.training.torch_model import torch_model
from rasa_leona.training.weights import load_model

SLOTS = {"city": "a city", "dish": "a dish to order", "day": "day of the delivery"}
MESSAGE = "Send a mushroom risotto to Lisbon on Friday"
VALUES = [("dish", "mushroom risotto"), ("city", "Lisbon"), ("day", "Friday")]


def values(entities):
    return [(entity.entity, entity.value) for entity in entities]


@pytest.mark.parametrize("model", ["default", "fast"])
def test_the_bundled_models_tag(model):
    assert values(Tagger.load(model).tag(MESSAGE, SLOTS)) == VALUES


@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_case_changes_only_the_value(tagger, case):
    changed, plain = tagger.tag(case(MESSAGE), SLOTS), tagger.tag(MESSAGE, SLOTS)
    assert [(e.span, e.confidence, e.value) for e in changed] == [(e.span, e.confidence, case(e.value)) for e in plain]


def test_the_order_of_slots_has_no_effect(tagger):
    assert tagger.tag(MESSAGE, dict(reversed(SLOTS.items()))) == tagger.tag(MESSAGE, SLOTS)


@given(st.text(st.characters(exclude_categories=()), max_size=20), st.text(max_size=20))
def test_offsets_are_exact_for_any_text(tagger, before, after):
    text = f"{before} I live in Lisbon {after}"
    entities = tagger.tag(text, {"city": {"description": "a city", "threshold": 0.02}})
    assert entities
    for entity in entities:
        assert entity.value == text[entity.start : entity.end] == entity.value.strip()
    assert all(left.end <= right.start for left, right in pairwise(entities))


@pytest.mark.parametrize("text", ["", " \n\t", "🎉👍🏽", "?!", "\u200b"])
def test_text_without_words_has_no_entities(tagger, text):
    assert tagger.tag(text, SLOTS, context=Context("Which city?", ("city",))) == []


def test_a_long_message_is_tagged_whole(tagger):
    cities = ["Lisbon", "Buenos Aires", "Oslo", "Nairobi", "Toronto"] * 6
    text = " ".join(
        f"I really am not sure what to say about all of this, but I did once live in {city}." for city in cities
    )
    assert [entity.value for entity in tagger.tag(text, {"city": "a city"})] == cities


def test_threads_share_a_tagger(tagger):
    texts = [MESSAGE, "hello", "a pad thai for Madrid"] * 8
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: tagger.tag(text, SLOTS), texts)) == [
            tagger.tag(text, SLOTS) for text in texts
        ]


@pytest.mark.parametrize(
    ("text", "slots", "cause"),
    [
        ("x" * 10_001, SLOTS, "limit is 10000"),
        (None, SLOTS, "must be text"),
        ("x", ["city"], "as a mapping"),
        ("x", {"city": 5}, "description of entity 'city' must be text"),
        ("x", {"city": " "}, "description of entity 'city' must be text"),
        ("x", {"city": "word " * 65}, "over 64 words"),
        ("x", {"city": {"examples": "Oslo"}}, "examples of entity 'city' must be a list"),
        ("x", {"city": {"threshold": 2}}, "threshold of entity 'city'"),
        ("x", {"city": {"role_descriptions": {"to": None}}}, "role 'to' of entity 'city'"),
        ("x", {f"slot{n}": "a slot" for n in range(1001)}, "limit is 1000"),
    ],
    ids=range(10),
)
def test_bad_input_names_its_cause(tagger, text, slots, cause):
    with pytest.raises(LeonaError, match=cause):
        tagger.tag(text, slots)


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("model.json", json.dumps({"format": 99}), "format 99, newer"),
        ("model.json", "{", "incomplete or corrupt"),
        ("weights.safetensors", "junk", "incomplete or corrupt"),
    ],
)
def test_a_bad_model_names_its_cause(tmp_path, file, content, cause):
    shutil.copytree(model_folder("default"), tmp_path, dirs_exist_ok=True)
    (tmp_path / file).write_text(content)
    with pytest.raises(LeonaError, match=cause):
        Tagger.load(tmp_path)


def test_the_served_model_agrees_with_the_torch_one(tagger):
    folder = model_folder("default")
    exact = Tagger(torch_model(load_model(folder), Manifest.read(folder).calibration))
    for text in [MESSAGE, "no thanks", "tomorrow I'd like two bowls of ramen, I'm in San Diego"]:
        served, expected = tagger.tag(text, SLOTS), exact.tag(text, SLOTS)
        assert values(served) == values(expected)
        assert [e.confidence for e in served] == pytest.approx([e.confidence for e in expected], abs=0.1)


def test_serving_imports_neither_torch_nor_rasa(tagger):
    program = "import sys, rasa_leona; rasa_leona.Tagger.load().tag('Oslo', {'c': 'a city'}); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert {"onnxruntime", "torch", "rasa", "tensorflow"} & set(modules) == {"onnxruntime"}
