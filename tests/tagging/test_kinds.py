"""Kinds of value that taggers are known to get wrong. None of these sentences is in the training corpus."""

import pytest

KINDS = {
    "lower-case name": ("name of the guest", "book it for imogen vantongeren thanks", ["imogen vantongeren"]),
    "symbols": ("a programming language", "do you teach C# or C++?", ["C#", "C++"]),
    "per cent": ("size of the discount", "can I get 15% off", ["15%"]),
    "possessive": ("name of a company", "show me Harwell Logistics's open orders", ["Harwell Logistics"]),
    "ampersand": ("name of a restaurant", "a table at The Pig & Whistle Tavern tonight", ["The Pig & Whistle Tavern"]),
    "plus and hyphen": ("name of a shop", "is Smith-Jones + Daughters still open?", ["Smith-Jones + Daughters"]),
    "list": ("a vegetable", "I need carrots, leeks and sweet potatoes", ["carrots", "leeks", "sweet potatoes"]),
    "list without separators": ("a fruit", "buy apples bananas and lemons", ["apples", "bananas", "lemons"]),
    "commas without spaces": ("a country", "rates for Peru,Chile,Kenya", ["Peru", "Chile", "Kenya"]),
    "address": (
        "the delivery address",
        "send it to 14 Mill Lane, Flat 3, Ashford today",
        ["14 Mill Lane, Flat 3, Ashford"],
    ),
    "code": ("an order reference", "where is order ZK-4471-B right now", ["ZK-4471-B"]),
    "two numbers": ("number of children", "we are 2 adults and 3 children", ["3"]),
    "from and to": ("city to travel from", "to Hamburg from Seville please", ["Seville"]),
    "label word": ("name of the user's dentist", "should I ask my dentist first?", []),
    "small talk": ("a dish to order", "brilliant, thanks for all that", []),
    "combining marks": ("a city", "I moved to Bogota\u0301 in May", ["Bogota\u0301"]),
}
RIVALS = {"two numbers": {"rival": "number of adults"}, "from and to": {"rival": "city to travel to"}}
UNSOLVED = ["per cent", "list without separators"]  # the model card lists these
KNOWN = pytest.mark.xfail(reason="a known weakness of the bundled model")


@pytest.mark.parametrize("kind", [pytest.param(kind, marks=[KNOWN] * (kind in UNSOLVED)) for kind in KINDS])
def test_the_right_values(tagger, kind):
    description, text, expected = KINDS[kind]
    entities = tagger.tag(text, {"slot": description, **RIVALS.get(kind, {})})
    assert [entity.value for entity in entities if entity.entity == "slot"] == expected
