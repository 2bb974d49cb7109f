import numpy as np
import pytest

from rasa_leona.schema import Context, Slot
from rasa_leona.tagging.decoding import Candidate, confidences, resolve
from rasa_leona.tagging.lexicon import Lexicon
from rasa_leona.tagging.manifest import Calibration
from rasa_leona.tagging.windows import windows
from rasa_leona.tagging.words import name_in_words, split_words

TEXT = "to New York now"
CITY, NAME, TIME = Slot("city", ""), Slot("name", ""), Slot("time", "")
FROM, TO = Slot("city", "", "from"), Slot("city", "", "to")


def found(*candidates, **options):
    return [(e.entity, e.value) for e in resolve(TEXT, [Candidate(*c) for c in candidates], 0.4, **options)]


def test_the_likeliest_of_overlapping_spans_wins():
    assert found((TIME, 12, 15, 0.5), (NAME, 7, 11, 0.6), (CITY, 3, 11, 0.9)) == [("city", "New York"), ("time", "now")]


def test_a_tie_does_not_depend_on_order():
    tied = [(NAME, 3, 11, 0.9), (CITY, 3, 11, 0.9)]
    assert found(*tied) == found(*reversed(tied)) == [("city", "New York")]


def test_an_entitys_own_threshold_replaces_the_default():
    strict, lenient = Slot("city", "", threshold=0.95), Slot("time", "", threshold=0.1)
    assert found((strict, 3, 11, 0.9), (lenient, 12, 15, 0.2), (NAME, 0, 2, 0.39)) == [("time", "now")]


def test_a_requested_slot_wins_a_close_call_and_any_bare_answer():
    asked = Context(requested=("name",))
    assert found((CITY, 3, 11, 0.8), (NAME, 3, 11, 0.7), context=asked) == [("name", "New York")]
    assert found((CITY, 3, 11, 0.99), (NAME, 3, 11, 0.5), context=asked) == [("city", "New York")]
    [bare] = resolve("Paris.", [Candidate(CITY, 0, 5, 0.99), Candidate(NAME, 0, 5, 0.5)], 0.4, asked)
    assert bare.entity == "name"


def test_a_learned_slot_loses_a_close_call_but_keeps_its_confidence():
    assert found((NAME, 3, 11, 0.9, 0.0, True), (CITY, 3, 11, 0.8)) == [("city", "New York")]
    assert resolve(TEXT, [Candidate(NAME, 3, 11, 0.45, learned=True)], 0.4)[0].confidence == 0.45


def test_a_dormant_entity_gets_only_what_is_left():
    candidates = [(NAME, 3, 11, 0.99), (CITY, 3, 11, 0.5), (NAME, 12, 15, 0.5)]
    assert found(*candidates, context=Context(dormant=frozenset({"name"}))) == [("city", "New York"), ("name", "now")]


@pytest.mark.parametrize(
    ("origin", "destination", "role", "confidence"),
    [(0.1, 0.8, "to", 0.8), (0.9, 0.6, "from", 0.6), (0.2, 0.3, None, None)],
)
def test_roles(origin, destination, role, confidence):
    candidates = [Candidate(CITY, 3, 11, 0.95), Candidate(FROM, 3, 11, origin), Candidate(TO, 3, 11, destination)]
    [entity] = resolve(TEXT, candidates, 0.4)
    assert (entity.confidence, entity.role, entity.role_confidence) == (0.95, role, pytest.approx(confidence))


@pytest.mark.parametrize(
    ("text", "requested", "role"),
    [
        ("Porto", ("city", "city:from"), "from"),
        ("Porto", ("city",), None),
        ("Porto is my goal", ("city", "city:from"), "to"),
    ],
)
def test_a_bare_answer_has_the_role_that_was_asked_for(text, requested, role):
    [entity] = resolve(text, [Candidate(CITY, 0, 5, 0.9), Candidate(TO, 0, 5, 0.8)], 0.4, Context("", requested))
    assert entity.role == role


def test_calibration_and_known_values_shift_the_odds():
    shifted = confidences(np.array([[0.8, 0.5], [0.0, 0.5]]), [(1, 1)], Calibration(slope=0.5))
    assert shifted == pytest.approx(np.array([[2 / 3, 0.5], [0.0, 1 / (1 + np.exp(-2))]]))


def test_the_lexicon_matches_whole_words_in_any_case():
    lexicon = Lexicon([Slot("a", "", known_values=frozenset({"new york", "NO"})), Slot("b", "", examples=("York",))])
    assert sorted(lexicon.matches(split_words(TEXT))) == [(0, 1, 2), (1, 2, 2)]


@pytest.mark.parametrize("length", [1, 64, 65, 104, 105, 300])
def test_every_word_is_owned_by_one_window(length):
    cut = windows(" ".join(map(str, range(length))), "")
    owned = [
        word.text for window in cut for index, word in enumerate(window.passage.words) if window.owns(index, index)
    ]
    assert owned == list(map(str, range(length)))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("C++, 15%", ["C", "+", "+", ",", "15", "%"]),
        ("Oslo,Rome", ["Oslo", ",", "Rome"]),
        ("Tome\u0301's", ["Tome\u0301", "'", "s"]),
        ("👍🏽ok\u200b\u00a0x", ["👍🏽", "ok", "x"]),
        ("去北京a1", ["去", "北", "京", "a1"]),
    ],
)
def test_words(text, words):
    assert [text[word.start : word.end] for word in split_words(text)] == words


def test_a_name_becomes_words():
    assert name_in_words("pickUp_date.of-trip") == "pick up date of trip"
