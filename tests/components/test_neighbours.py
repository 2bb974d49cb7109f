"""Beside Rasa's own components."""

import pytest

from tests.bots import EXTRACTOR, GREETINGS, described, load, make_bot, parse, train_nlu, values

FOOD = ["order a pizza", "I want to order some food", "bring me a salad", "can I get a burger", "order dinner for me"]
TAXI = ["book a taxi", "I need a cab", "call me a taxi", "get a cab to the hotel", "book me a ride"]
WEATHER = ["what is the weather", "will it rain", "is it sunny today", "tell me the forecast", "how cold is it"]


def by_extractor(agent, text):
    return sorted((e["entity"], e["value"], e["extractor"]) for e in parse(agent, text)["entities"])


def test_other_extractors_keep_their_entities_and_none_is_doubled(tmp_path):
    intents = GREETINGS | {
        "shop": [f"use code [SALE-{n}](voucher) on the [{c}](color) one" for n, c in enumerate(["red", "blue"])]
    }
    pipeline = [
        {"name": "WhitespaceTokenizer"},
        {"name": "RegexEntityExtractor"},
        {"name": "CRFEntityExtractor"},
        {**EXTRACTOR, "max_steps": 0},
        {"name": "EntitySynonymMapper"},
    ]
    domain = {"entities": ["color", *described(voucher="a discount code", city="a city")]}
    hints = [{"regex": "voucher", "examples": "- FALL-\\d+\n"}, {"synonym": "New York", "examples": "- NYC\n"}]
    agent = load(train_nlu(make_bot(tmp_path, domain=domain, intents=intents, pipeline=pipeline, extra_nlu=hints)))
    ours = [
        found
        for found in by_extractor(agent, "apply FALL-2040 to the purple coat, I live in NYC")
        if "Leona" in found[2]
    ]
    assert ours == [("city", "New York", "LeonaEntityExtractor")]  # color is the CRF's, and the voucher was found
    assert ("voucher", "FALL-2040", "RegexEntityExtractor") in by_extractor(agent, "apply FALL-2040")


def test_annotated_roles_are_learned(tmp_path):
    pairs = [("Oslo", "Rome"), ("Lima", "Cairo"), ("Paris", "Tokyo"), ("Berlin", "Quito")]
    forms = ["from {a} to {b}", "get me to {b}, starting in {a}", "I leave {a} for {b}"]
    mark = '[{}]{{"entity": "city", "role": "{}"}}'.format
    intents = GREETINGS | {"trip": [form.format(a=mark(a, "p"), b=mark(b, "q")) for a, b in pairs for form in forms]}
    agent = load(train_nlu(make_bot(tmp_path, domain={}, intents=intents)))
    entities = parse(agent, "get me to Madrid, starting in Vienna")["entities"]
    assert [(entity["value"], entity.get("role")) for entity in entities] == [("Madrid", "q"), ("Vienna", "p")]


@pytest.fixture(scope="module")
def multi(tmp_path_factory):
    intents = {"order_food": FOOD, "book_taxi": TAXI, "weather": WEATHER}
    pipeline = [
        {"name": "WhitespaceTokenizer"},
        {"name": "CountVectorsFeaturizer"},
        {"name": "LogisticRegressionClassifier"},
        {"name": "rasa_leona.MultiIntentClassifier"},
        {"name": "FallbackClassifier", "threshold": 0.3},
        EXTRACTOR,
    ]
    domain = {
        "intents": [*intents, "order_food+book_taxi"],
        "entities": described(dish="a dish to order", destination="where the taxi should go"),
    }
    return load(train_nlu(make_bot(tmp_path_factory.mktemp("bot"), domain=domain, intents=intents, pipeline=pipeline)))


@pytest.mark.parametrize(
    ("text", "intent", "intents"),
    [
        ("order a salad and book a taxi", {"order_food+book_taxi"}, ["order_food", "book_taxi"]),
        ("call me a cab, then order a burger", {"order_food+book_taxi"}, ["book_taxi", "order_food"]),
        ("book a taxi and tell me the forecast", {"book_taxi", "weather", "nlu_fallback"}, ["book_taxi", "weather"]),
        ("order a pizza and a salad", {"order_food"}, ["order_food"]),
    ],
)
def test_only_a_declared_combination_becomes_the_intent(multi, text, intent, intents):
    parsed = parse(multi, text)
    assert parsed["intent"]["name"] in intent
    assert parsed["intent_ranking"][0]["name"] == parsed["intent"]["name"]
    assert [item["name"] for item in parsed["intents"]] == intents


def test_every_part_of_a_message_gets_its_entities(multi):
    assert values(multi, "order a caesar salad and book a taxi to Union Station") == [
        ("dish", "caesar salad"),
        ("destination", "Union Station"),
    ]


@pytest.mark.parametrize("text", ["", "and", "🎉", "a and " * 5000])
def test_odd_messages_are_not_split(multi, text):
    assert len(parse(multi, text)["intents"]) <= 1
