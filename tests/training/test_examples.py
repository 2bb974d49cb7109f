from random import Random

import pytest

from rasa_leona.corpora.chat import read_chat
from rasa_leona.schema import Slot, Span, Utterance
from rasa_leona.tagging.words import split_words
from rasa_leona.tensors import BEGIN, INSIDE, OUTSIDE
from rasa_leona.training.annotated import Annotated
from rasa_leona.training.batches import iob_tags
from rasa_leona.training.examples import as_list, rewrite
from rasa_leona.training.mixture import Mixture
from rasa_leona.training.recipe import read_recipe
from rasa_leona.training.sources import read_corpus
from tests.conftest import ROOT

RECIPE = read_recipe(ROOT / "corpus/recipe.yml")


def test_neighbouring_values_each_begin():
    tags = iob_tags(split_words("add red onion capers"), [Span(4, 13, "topping"), Span(14, 20, "topping")])
    assert tags == [OUTSIDE, BEGIN, INSIDE, BEGIN]


def test_a_new_value_moves_later_spans_and_keeps_its_role():
    spans = (Span(3, 7, "city"), Span(3, 7, "city:to"), Span(8, 11, "time"))
    changed = rewrite(Utterance("to Oslo now", spans), lambda value, slot: "New York" if slot == "city" else value)
    assert changed == Utterance("to New York now", (Span(3, 11, "city"), Span(3, 11, "city:to"), Span(12, 15, "time")))


def test_a_value_becomes_a_list():
    spans = (Span(4, 7, "topping"), Span(8, 11, "time"))
    listed = as_list(Utterance("add ham now", spans), spans[0], ["red onion", "egg"], ",", " and ")
    assert listed.text == "add red onion,egg and ham now"
    assert [listed.text[span.start : span.end] for span in listed.spans] == ["red onion", "egg", "ham", "now"]


def test_an_entity_left_to_duckling_is_no_negative_where_it_may_be_present():
    utterances = [Utterance("pay at 5", (Span(7, 8, "time"),)), Utterance("pay Bo at noon", (Span(4, 6, "payee"),))]
    sampler = Annotated(
        utterances, {"": [Slot("time", "time"), Slot("payee", "payee")]}, 2, {"pay Bo at noon": {"time"}}
    )
    questions = [question for seed in range(200) for question in sampler(Random(seed)).questions]
    assert {(q.slot, bool(q.spans)) for q in questions} == {("time", True), ("payee", True), ("payee", False)}


def test_the_mixture_draws_positives_negatives_and_context_from_training_domains_only():
    corpus = read_corpus(RECIPE, "chat", ROOT)
    mixture = Mixture([corpus], ["thanks"], read_chat(ROOT / "corpus/descriptions/kinds.txt")["*"].slots)
    examples = [mixture(Random(seed)) for seed in range(500)]
    assert corpus.held_out.keys().isdisjoint(example.utterance.domain for example in examples)
    assert {bool(q.spans) for example in examples for q in example.questions} == {True, False}
    assert {bool(example.utterance.context.requested) for example in examples} == {True, False}
    assert all(set(q.spans) <= set(example.utterance.spans) for example in examples for q in example.questions)


@pytest.mark.parametrize("name", ["snips", "xsid", "atis", "mix", "restaurants8k", "m2m"])
def test_the_recipe_leaves_out_the_benchmarks(name):
    assert [corpus for corpus in RECIPE.corpora if corpus.startswith(name)] == []
