"""A training example, and the ways in which its text is varied."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from rasa_leona.schema import Span, Utterance


class Question(NamedTuple):
    """A slot asked of an utterance. With no spans it is a negative example."""

    slot: str
    description: str
    spans: tuple[Span, ...] = ()


class Example(NamedTuple):
    utterance: Utterance
    questions: list[Question]


Sampler = Callable[[Random], Example]
EMOJI = "🙂😂🙏🔥😡✨"


def spans_of(utterance: Utterance, slot: str) -> tuple[Span, ...]:
    return tuple(span for span in utterance.spans if span.slot == slot)


def rewrite(utterance: Utterance, value: Callable[[str, str], str], between: Callable[[str], str] = str) -> Utterance:
    """Passes each value, with its slot, and the text between values through functions.

    Spans that share their offsets, as an entity and its role do, still share them afterwards.
    """
    spans: list[Span] = []
    text, last = "", Span(0, 0, "")
    for span in sorted(utterance.spans):
        if span[:2] == last[:2]:
            spans.append(spans[-1]._replace(slot=span.slot))
        elif span.start >= last.end:
            text += between(utterance.text[last.end : span.start])
            new = value(utterance.text[span.start : span.end], span.slot)
            spans.append(Span(len(text), len(text) + len(new), span.slot))
            text, last = text + new, span
    text += between(utterance.text[last.end :])
    return Utterance(text, tuple(spans), utterance.domain, utterance.intents, utterance.context)


def roughen(utterance: Utterance, rng: Random) -> Utterance:
    """Sometimes leaves out punctuation or a word, mistypes one or adds emoji, outside the values."""
    luck = rng.random()

    def between(text: str) -> str:
        if luck < 0.15:
            return re.sub(r"[.,!?]+(?=\s|$)", "", text)
        if luck < 0.25:
            return re.sub(r"(?<= )\w+ ", lambda word: "" if rng.random() < 0.15 else word[0], text)
        if luck < 0.32:
            return re.sub(r"(?<=[a-z]{2})[a-z]", lambda letter: "" if rng.random() < 0.06 else letter[0], text)
        return text

    roughened = rewrite(utterance, lambda value, _: value, between)
    if luck > 0.97:
        parts = [roughened, Utterance("".join(rng.choices(EMOJI, k=rng.randint(1, 3))))]
        roughened = replace(join(rng.sample(parts, 2), " "), domain=utterance.domain, context=utterance.context)
    return roughened if roughened.text.strip() else utterance


def join(utterances: Sequence[Utterance], separator: str) -> Utterance:
    text, spans = "", []
    for utterance in utterances:
        text += separator if text else ""
        spans += [Span(span.start + len(text), span.end + len(text), span.slot) for span in utterance.spans]
        text += utterance.text
    return Utterance(text, tuple(spans), utterances[0].domain)


def as_list(utterance: Utterance, span: Span, values: Sequence[str], separator: str, last: str) -> Utterance:
    """Puts more values of its slot before the value at `span`."""
    items = join([bare_answer(value, [span.slot]) for value in values], separator)
    shift = len(items.text) + len(last)
    spans = [s if s.start < span.start else Span(s.start + shift, s.end + shift, s.slot) for s in utterance.spans]
    spans += [Span(s.start + span.start, s.end + span.start, s.slot) for s in items.spans]
    text = utterance.text[: span.start] + items.text + last + utterance.text[span.start :]
    return replace(utterance, text=text, spans=tuple(sorted(spans)))


def bare_answer(value: str, slots: Sequence[str]) -> Utterance:
    return Utterance(value, tuple(Span(0, len(value), slot) for slot in slots))
