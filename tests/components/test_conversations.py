"""Forms, roles and hints, in a trained bot that has no annotation."""

import asyncio

import pytest

from rasa_leona.bot.domain import BotDomain
from rasa_leona.components.conversation import context_of
from tests.bots import EXTRACTOR, converse, described, load, make_bot, parse, train, values


def slot(entity, form=None, kind=None, **mapping):
    conditions = {"conditions": [{"active_loop": form}]} if form else {}
    mappings = [{"type": "from_entity", "entity": entity, **mapping, **conditions}]
    return {"type": "text", "influence_conversation": False, "mappings": mappings, **(kind or {})}


ROLES = {"from": "city the trip starts in", "to": "city the trip ends in"}
DOMAIN = {
    "intents": ["stay", "trip", "inform"],
    "entities": [
        *described(guests="number of guests", nights="number of nights", priority="how urgent the request is"),
        *described(product="name of a product"),
        {
            "city": {
                "description": "a city",
                "roles": list(ROLES),
                "role_descriptions": ROLES,
                "influence_conversation": False,
            }
        },
    ],
    "slots": {
        "nights": slot("nights", "stay_form"),
        "guests": slot("guests", "stay_form"),
        "origin": slot("city", "trip_form", role="from"),
        "destination": slot("city", "trip_form", role="to"),
        "priority": slot("priority", kind={"type": "categorical", "values": ["Low", "High"]}),
    },
    "forms": {
        "stay_form": {"required_slots": ["nights", "guests"]},
        "trip_form": {"required_slots": ["origin", "destination"]},
    },
    "responses": {
        "utter_ask_nights": [{"text": "How many nights?"}],
        "utter_ask_guests": [{"text": "How many guests?"}],
        "utter_ask_origin": [{"text": "Where are you leaving from?"}],
        "utter_ask_destination": [{"text": "Where to?"}],
    },
}
RULES = [
    {"rule": name, "steps": [{"intent": name}, {"action": f"{name}_form"}, {"active_loop": f"{name}_form"}]}
    for name in ("stay", "trip")
]
HINTS = [
    {"synonym": "high", "examples": "- critical\n"},
    {"lookup": "product", "examples": "".join(f"- {name}\n" for name in ["Zentrix", "Quill Pro", "Nimbus"])},
]


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    intents = {"stay": ["a room"], "trip": ["a journey"], "inform": ["well"]}
    pipeline = [{"name": "KeywordIntentClassifier"}, EXTRACTOR]
    folder = tmp_path_factory.mktemp("bot")
    return load(
        train(make_bot(folder, domain=DOMAIN, intents=intents, pipeline=pipeline, rules=RULES, extra_nlu=HINTS))
    )


@pytest.mark.parametrize(
    ("texts", "slots"),
    [
        (["/stay", "4"], {"nights": "4"}),
        (["/stay", "4", "2"], {"nights": "4", "guests": "2"}),
        (["/stay", "3, and there will be 2 guests"], {"nights": "3", "guests": "2"}),
        (["I need a room for 5 nights"], {"nights": "5"}),
        (["/trip", "Porto"], {"origin": "Porto"}),
        (["/trip", "Porto", "Vienna"], {"origin": "Porto", "destination": "Vienna"}),
        (["/trip", "never mind"], {}),
        (["/trip", "no idea"], {}),
        (["/stay", "why do you ask?"], {}),
        (["the priority is HIGH"], {"priority": "High"}),
        (["this request is critical"], {"priority": "High"}),
    ],
    ids=str,
)
def test_a_conversation_fills_these_slots_only(agent, texts, slots):
    filled = converse(agent, str(texts), *texts)
    filled.pop("requested_slot", None)
    assert filled == slots


def test_roles_come_with_a_confidence(agent):
    entities = parse(agent, "I travel from Madrid to Vienna")["entities"]
    assert [(e["value"], e["role"], e["confidence_role"] > 0.5) for e in entities] == [
        ("Madrid", "from", True),
        ("Vienna", "to", True),
    ]


def test_a_lookup_helps_and_does_not_limit(agent):
    assert values(agent, "nimbus keeps crashing") == [("product", "nimbus")]
    assert values(agent, "I bought the Vortex Mini") == [("product", "Vortex Mini")]


def test_only_another_forms_entities_are_dormant(agent):
    domain = BotDomain(slots=DOMAIN["slots"])
    converse(agent, "in a form", "/trip")
    converse(agent, "in none", "well")
    in_form, outside = (
        context_of(asyncio.run(agent.processor.get_tracker(s)), domain) for s in ("in a form", "in none")
    )
    assert (in_form.prompt, in_form.requested) == ("Where are you leaving from?", ("city", "city:from"))
    assert (in_form.dormant, outside.dormant) == ({"nights", "guests"}, set())
