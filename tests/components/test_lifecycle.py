"""Every way in which Rasa trains, stores and loads the extractor."""

import logging
import shutil

import pytest
from rasa.shared.exceptions import InvalidConfigException

from rasa_leona import Tagger
from tests.bots import EXTRACTOR, GREETINGS, described, load, make_bot, parse, train, train_nlu, values, write

MESSAGE = "Send a mushroom risotto to Lisbon"
CITY, DISH = ("city", "Lisbon"), ("dish", "mushroom risotto")
DOMAIN = {"entities": described(city="a city"), "responses": {"utter_hi": [{"text": "Hi"}]}}
RULES = [{"rule": "greet", "steps": [{"intent": "greet"}, {"action": "utter_hi"}]}]
ANNOTATED = GREETINGS | {"pay": [f"pay with my [{card}](zq) card" for card in ("gold", "blue", "travel", "work")]}
ANNOTATED["order"] = ["send a cheese pizza to my office", "bring me some lamb curry", "I want a beef burger in Paris"]
QUICK = {**EXTRACTOR, "max_steps": 30}


@pytest.fixture(scope="module")
def new_bot(tmp_path_factory):
    """A bot with no annotation and no story, served from elsewhere once its folder is gone."""
    folder = make_bot(tmp_path_factory.mktemp("bot"), domain=DOMAIN)
    archive = shutil.move(train(folder), tmp_path_factory.mktemp("elsewhere"))
    shutil.rmtree(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder))
        agent = load(archive)
    assert not folder.exists()
    return agent


def test_a_described_entity_has_rasas_fields(new_bot):
    [entity] = parse(new_bot, MESSAGE)["entities"]
    assert 0.5 < entity.pop("confidence_entity") <= 1
    assert entity == {"entity": "city", "start": 27, "end": 33, "value": "Lisbon", "extractor": "LeonaEntityExtractor"}


@pytest.mark.parametrize("text", ["", "   ", "🎉👍🏽", "/Lisbon"])
def test_odd_messages_get_no_entity(new_bot, text):
    assert parse(new_bot, text)["entities"] == []


def test_a_message_past_the_limit_is_skipped_and_not_logged(new_bot, caplog):
    assert values(new_bot, "I live in Lisbon. " * 600) == []
    [warning] = [record.message for record in caplog.records if record.name.startswith("rasa_leona")]
    assert "limit is 10000" in warning
    assert "Lisbon" not in warning


def test_learning_is_cached_across_edits_and_fine_tuning(tmp_path, caplog, tagger):
    def retrain(**options):
        caplog.clear()
        with caplog.at_level(logging.INFO):
            return train(tmp_path, **options), "Learning 1 annotated" in caplog.text

    make_bot(tmp_path, domain=DOMAIN, intents=ANNOTATED, pipeline=[QUICK], rules=RULES)
    first, learned = retrain()
    agent = load(first)
    assert learned
    assert values(agent, "pay with my green card") == [("zq", "green")]
    [untrained] = tagger.tag(MESSAGE, {"city": "a city"})
    assert untrained.as_rasa() in parse(agent, MESSAGE)["entities"]  # to the last digit: nothing is forgotten
    assert [entity.value for entity in Tagger.load(first).tag("pay with my green card", {"zq": "zq"})] == ["green"]

    assert not retrain()[1]
    assert "reads the domain" not in caplog.text  # Rasa's own cache served it

    tuned, learned = retrain(model_to_finetune=str(first))
    assert not learned
    assert values(load(tuned), MESSAGE) == [CITY]

    edited = DOMAIN | {"entities": described(city="name of a town", dish="a dish to order")}
    make_bot(tmp_path, domain=edited, intents=ANNOTATED, pipeline=[QUICK], rules=RULES)
    last, learned = retrain()
    assert not learned
    assert values(load(last), MESSAGE) == [DISH, CITY]

    shutil.rmtree(tmp_path / ".rasa")
    again, learned = retrain()
    assert learned
    assert parse(load(again), "pay with my green card") == parse(load(last), "pay with my green card")


def test_an_edit_takes_effect_in_nlu_only_training(tmp_path):
    train_nlu(make_bot(tmp_path, domain=DOMAIN))
    make_bot(tmp_path, domain={"entities": described(dish="a dish to order")})
    assert values(load(train_nlu(tmp_path)), MESSAGE) == [DISH]


@pytest.mark.parametrize("bare", ["a.yml", "z.yml"])
def test_a_domain_directory_loses_no_description(tmp_path, bare):
    make_bot(tmp_path, rules=RULES)
    write(tmp_path / "domain/m.yml", {"intents": list(GREETINGS), **DOMAIN})
    write(tmp_path / "domain" / bare, {"entities": ["city"]})
    assert values(load(train(tmp_path, "domain")), MESSAGE) == [CITY]


def test_the_domain_that_rasa_was_given_wins(tmp_path):
    make_bot(tmp_path, domain=DOMAIN, rules=RULES)
    write(tmp_path / "other.yml", {**DOMAIN, "intents": list(GREETINGS), "entities": described(dish="a dish to order")})
    assert values(load(train(tmp_path, "other.yml", force_training=True)), MESSAGE) == [DISH]


@pytest.mark.parametrize(
    ("options", "domain", "cause"),
    [
        ({"treshold": 0.5}, DOMAIN, "no option 'treshold'. Did you mean 'threshold'"),
        ({"threshold": "high"}, DOMAIN, "must be a number"),
        ({"threads": 0}, DOMAIN, "'threads' must be a whole number"),
        ({"model": "best"}, DOMAIN, "'best' is not 'default', 'fast' or a folder"),
        ({"model": 3}, DOMAIN, "'model' must be text"),
        ({"domain_path": "gone.yml"}, DOMAIN, "no domain at gone.yml"),
        ({}, None, "Set the option `domain_path`"),
        ({}, {"entities": described(city=["a", "b"])}, "description of entity 'city' must be text"),
        ({}, {"slots": {"s": {"type": "text", "description": "x", "mappings": []}}}, "belongs under `entities:`"),
    ],
)
def test_a_mistake_stops_training_with_its_cause(tmp_path, options, domain, cause):
    with pytest.raises(InvalidConfigException, match=cause):
        train_nlu(make_bot(tmp_path, domain=domain, pipeline=[EXTRACTOR | options]))


@pytest.mark.parametrize(
    ("domain", "language", "warnings"),
    [
        ({"entities": ["city"]}, "en", ["No entity has a description"]),
        (
            {"entities": [{"city": {"description": "a city"}}]},
            "de",
            ["language is 'de'", "`influence_conversation: false`"],
        ),
    ],
)
def test_training_warns(tmp_path, caplog, domain, language, warnings):
    train_nlu(make_bot(tmp_path, domain=domain, language=language))
    assert [warning for warning in warnings if warning in caplog.text] == warnings
