"""Draws pre-training examples: an utterance, its context, and the slots to ask of it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from rasa_leona.corpora.chat import Domain, SlotType
from rasa_leona.schema import Context, Utterance, with_examples
from rasa_leona.tagging.words import name_in_words
from rasa_leona.training.examples import Example, Question, as_list, bare_answer, join, rewrite, roughen, spans_of
from rasa_leona.training.sources import Corpus

OWN_NEGATIVES = 2
# A value of these kinds fits any slot of its kind, in whichever bot.
INTERCHANGEABLE = {"person", "city", "country", "title", "org", "date", "time", "phone", "email", "address", "money"}
# Another bot's slot of these kinds nearly always means the same, so it is no negative.
UNIVERSAL = {"person", "namepart", "phone", "email", "url", "address", "color", "language", "country"}
# Kinds that can hide in one another, as a city does in an address.
FAMILIES = [
    {"person", "namepart"},
    {"city", "country", "region", "place", "address", "org"},
    {"date", "time", "duration"},
    {"count", "money", "measure", "percent", "duration", "code"},
]
LISTABLE = {"thing", "city", "country", "color", "language"}
SEPARATORS = [(", ", " and "), (", ", " or "), (", ", ", "), (",", ","), ("/", "/"), (" ", " and "), (" ", " ")]
OPENERS = ["How can I help?", "Anything else?", "What can I do for you today?", "Is that correct?", "Did that help?"]
JOINTS = [" and ", " and also ", ", then ", ". ", " ", ". Also ", " plus "]


def _family(kinds: set[str]) -> set[str]:
    return kinds.union(*(family for family in FAMILIES if family & kinds))


class Mixture:
    """A `Sampler` over weighted corpora. `generic` holds a domain-free slot, such as "a city", for some kinds."""

    def __init__(self, corpora: Sequence[Corpus], small_talk: Sequence[str], generic: dict[str, SlotType]) -> None:
        self.small_talk = small_talk
        self.generic = list(generic.values())
        corpora = [corpus for corpus in corpora if corpus.training]
        self.weights = [corpus.source.weight for corpus in corpora]
        self.corpora = [(list(corpus.training.values()), bool(corpus.source.chat)) for corpus in corpora]
        self.domains = [domain for domains, _ in self.corpora for domain in domains]
        self.slots = [slot for domain in self.domains for slot in domain.slots.values()]
        self.by_kind = defaultdict(list)
        for slot in self.slots:
            self.by_kind[slot.kind].append(slot)

    def __call__(self, rng: Random) -> Example:
        domains, fully_labelled = rng.choices(self.corpora, self.weights)[0]
        domain, luck = rng.choice(domains), rng.random()
        if luck < 0.08 and self.small_talk:
            return self._small_talk(rng)
        if luck < 0.18:
            return self._bare_answer(domain, rng)
        if luck < 0.26:
            return self._two_requests(domain, rng.choice(domains), rng)
        utterance = self._utterance(domain, rng)
        utterance = replace(utterance, context=self._context(utterance, domain, rng))
        questions = self._own(utterance, domain, rng) + self._foreign(utterance, domain, rng)
        if fully_labelled and self.generic and rng.random() < 0.3:
            questions += self._generic(utterance, domain, rng)
        return Example(utterance, questions)

    def _small_talk(self, rng: Random) -> Example:
        # Slots that take free text or any title are the ones that fire on small talk.
        kinds = rng.choices(sorted(self.by_kind), k=2) + rng.choices(["text", "title", "thing", "option", "person"])
        slots = [rng.choice(self.by_kind.get(kind) or self.slots) for kind in kinds]
        slots += rng.sample(self.generic, min(1, len(self.generic)))
        context = self._asking(rng.choice(slots), rng) if rng.random() < 0.5 else Context()
        utterance = roughen(Utterance(rng.choice(self.small_talk), context=context), rng)
        return Example(utterance, [Question(slot.name, self._wording(slot, rng)) for slot in slots])

    def _bare_answer(self, domain: Domain, rng: Random) -> Example:
        slot = rng.choice(list(domain.slots.values()))
        utterance = bare_answer(self._value(slot, rng), [slot.name])
        utterance = replace(utterance, text=utterance.text + rng.choice(["", "", "", "", ".", "!", " please"]))
        if rng.random() < 0.65:
            utterance = replace(utterance, context=self._asking(slot, rng))
        else:  # Unasked, "4" could be any number: only slots of other kinds are negatives.
            unlike = {name: s for name, s in domain.slots.items() if s is slot or s.kind != slot.kind}
            domain = Domain(unlike)
        return Example(utterance, self._own(utterance, domain, rng) + self._foreign(utterance, domain, rng))

    def _two_requests(self, first: Domain, second: Domain, rng: Random) -> Example:
        parts = [self._utterance(first, rng), self._utterance(second, rng)]
        alike = first.slots.keys() & second.slots.keys()
        if alike or self._kinds(parts[0], first) & self._kinds(parts[1], second) & UNIVERSAL:
            second, parts[1] = first, self._utterance(first, rng)
        utterance = join(parts, rng.choice(JOINTS))
        both = first.slots | second.slots
        # Across two bots, only the specific description tells one's date from the other's.
        present = [both[name] for name in dict.fromkeys(span.slot for span in utterance.spans) if name in both]
        absent = [s for s in both.values() if s not in present and s.kind not in UNIVERSAL]
        slots = present + rng.sample(absent, min(2, len(absent))) or list(both.values())[:1]
        return Example(utterance, [Question(s.name, s.description, spans_of(utterance, s.name)) for s in slots])

    def _utterance(self, domain: Domain, rng: Random) -> Utterance:
        utterance = rng.choice(domain.utterances)
        if not utterance.spans and rng.random() < 0.4:
            utterance = rng.choice(domain.utterances)

        def swap(value: str, name: str) -> str:
            return self._value(domain.slots[name], rng) if name in domain.slots and rng.random() < 0.5 else value

        utterance = rewrite(utterance, swap)
        listable = [s for s in utterance.spans if s.slot in domain.slots and domain.slots[s.slot].kind in LISTABLE]
        if listable and rng.random() < 0.08:
            span = rng.choice(listable)
            values = rng.choices(domain.slots[span.slot].values, k=rng.randint(1, 2))
            utterance = as_list(utterance, span, values, *rng.choice(SEPARATORS))
        return roughen(utterance, rng)

    def _value(self, slot: SlotType, rng: Random) -> str:
        if slot.kind in INTERCHANGEABLE and rng.random() < 0.25:
            slot = rng.choice(self.by_kind[slot.kind])
        value = rng.choice(slot.values)
        if slot.kind in {"code", "phone"}:
            return re.sub(r"\d", lambda _: str(rng.randrange(10)), value)
        return value

    def _asking(self, slot: SlotType, rng: Random) -> Context:
        luck = rng.random()
        if luck < 0.12 and slot.question:
            return Context(slot.question)
        return Context(slot.question if luck < 0.75 else "", (slot.name,))

    def _context(self, utterance: Utterance, domain: Domain, rng: Random) -> Context:
        """The utterance's own context, part of it or none; else now and then one that it ignores."""
        context, luck = utterance.context, rng.random()
        if context.prompt or context.requested:
            options = [context, Context(context.prompt), Context("", context.requested), Context()]
            return rng.choices(options, [4, 1, 2, 3])[0]
        if luck < 0.05:
            return Context(rng.choice(OPENERS))
        return self._asking(rng.choice(list(domain.slots.values())), rng) if luck < 0.15 else context

    def _wording(self, slot: SlotType, rng: Random, present: Sequence[str] = ()) -> str:
        options = [
            slot.description,
            rng.choice(slot.wordings or [slot.description]),
            name_in_words(slot.name),
            slot.question,
        ]
        wording = rng.choices(options, [35, 45, 12, 8])[0] or slot.description
        if rng.random() < 0.15 and slot.values:
            examples = rng.sample(slot.values, min(rng.randint(1, 3), len(slot.values)))
            if present and rng.random() < 0.1:
                examples[rng.randrange(len(examples))] = rng.choice(present)
            return with_examples(wording, examples)
        return wording

    @staticmethod
    def _kinds(utterance: Utterance, domain: Domain) -> set[str]:
        return {domain.slots[span.slot].kind for span in utterance.spans if span.slot in domain.slots}

    def _own(self, utterance: Utterance, domain: Domain, rng: Random) -> list[Question]:
        """Every slot that is present or asked for, and a few absent ones, look-alikes first."""
        wanted = {span.slot for span in utterance.spans} | set(utterance.context.requested)
        alike = _family(self._kinds(utterance, domain))
        absent = [slot for slot in domain.slots.values() if slot.name not in wanted]
        absent.sort(key=lambda slot: rng.random() - 0.5 * (slot.kind in alike))
        questions = []
        for slot in [s for s in domain.slots.values() if s.name in wanted] + absent[:OWN_NEGATIVES]:
            spans = spans_of(utterance, slot.name)
            values = [utterance.text[span.start : span.end] for span in spans]
            questions.append(Question(slot.name, self._wording(slot, rng, values), spans))
        return questions

    def _foreign(self, utterance: Utterance, domain: Domain, rng: Random) -> list[Question]:
        """Other bots' slots, as negatives. One of a kind that is present gets its specific description."""
        kinds = self._kinds(utterance, domain)
        slots = [rng.choice(self.slots)]
        if kinds and rng.random() < 0.7:
            slots.append(rng.choice(self.by_kind[rng.choice(sorted(kinds))]))
        value_length = sum(span.end - span.start for span in utterance.spans)
        says_why = len(utterance.text) - value_length > 20 or utterance.context.requested
        values = {utterance.text[span.start : span.end] for span in utterance.spans}
        questions = []
        for slot in slots:
            if slot.name in domain.slots or not values.isdisjoint(slot.values[:50]):
                continue
            if slot.kind not in _family(kinds):
                questions.append(Question(slot.name, self._wording(slot, rng)))
            elif slot.kind not in UNIVERSAL and (says_why or slot.kind in {"thing", "option"}):
                questions.append(Question(slot.name, slot.description))
        return questions

    def _generic(self, utterance: Utterance, domain: Domain, rng: Random) -> list[Question]:
        """A slot such as "a city", which takes every value of its kind, whatever its role."""
        kinds = self._kinds(utterance, domain)
        present = [slot for slot in self.generic if slot.kind in kinds]
        slot = rng.choice(present if present and rng.random() < 0.6 else self.generic)
        spans = tuple(span for span in utterance.spans if domain.slots[span.slot].kind == slot.kind)
        if utterance.context.requested or (not spans and slot.kind in _family(kinds)):
            return []
        return [Question(slot.name, self._wording(slot, rng), spans)]
