"""From examples to tensors."""

from collections.abc import Iterable, Sequence
from random import Random

import numpy as np
import torch

from rasa_leona.network.leona import Batch
from rasa_leona.schema import Span
from rasa_leona.tagging.pieces import WINDOW_WORDS, Passage, Vocabulary, pad, request_state
from rasa_leona.tagging.words import Word, split_words
from rasa_leona.tensors import BEGIN, INSIDE, OUTSIDE, Texts
from rasa_leona.training.examples import Example, Sampler

POOL = 8  # batches that are drawn together and sorted by length, so that each has little padding


def iob_tags(words: Sequence[Word], spans: Iterable[Span]) -> list[int]:
    tags = [OUTSIDE] * len(words)
    for span in sorted(spans):
        inside = [index for index, word in enumerate(words) if word.start < span.end and span.start < word.end]
        for index in inside:
            tags[index] = BEGIN if index == inside[0] else INSIDE
    return tags


def _passage(example: Example) -> Passage:
    """The whole of a message, or of a long one the window round its first value."""
    text, words = example.utterance.text, split_words(example.utterance.text)
    before = sum(word.end <= span.start for span in example.utterance.spans[:1] for word in words)
    first = max(0, min(before - WINDOW_WORDS // 4, len(words) - WINDOW_WORDS))
    return Passage(text, words[first : first + WINDOW_WORDS], prompt=example.utterance.context.prompt, first_word=first)


def _length(example: Example) -> int:
    description = max(len(question.description) for question in example.questions)
    return len(example.utterance.text) + len(example.utterance.context.prompt) + description


def make_batch(examples: Sequence[Example], vocabulary: Vocabulary) -> Batch:
    messages = [_passage(example) for example in examples]
    descriptions: dict[str, int] = {}
    pairs = [
        (
            row,
            descriptions.setdefault(question.description, len(descriptions)),
            request_state(question.slot, example.utterance.context),
            iob_tags(messages[row].words, question.spans),
        )
        for row, example in enumerate(examples)
        for question in example.questions
    ]
    *columns, tags = zip(*pairs, strict=True)
    any_slot = [iob_tags(m.words, example.utterance.spans) for m, example in zip(messages, examples, strict=True)]
    arrays = [pad(any_slot), *map(np.array, columns), pad(tags)]
    texts = [vocabulary.texts(messages), vocabulary.texts([Passage.of_description(text) for text in descriptions])]
    return Batch._make(
        [*(Texts(*map(torch.from_numpy, text)) for text in texts), *(torch.from_numpy(a).long() for a in arrays)]
    )


class Pools(torch.utils.data.Dataset):
    """Item i is POOL steps that depend only on the seed and i. A step has one batch a vocabulary."""

    def __init__(self, sampler: Sampler, vocabularies: Sequence[Vocabulary], batch_size: int, seed: str) -> None:
        self.sampler = sampler
        self.vocabularies = vocabularies
        self.batch_size = batch_size
        self.seed = seed

    def __getitem__(self, index: int) -> list[list[Batch]]:
        rng = Random(f"{self.seed}/{index}")
        examples = [self.sampler(rng) for _ in range(POOL * self.batch_size)]
        examples.sort(key=_length)
        groups = [examples[start : start + self.batch_size] for start in range(0, len(examples), self.batch_size)]
        rng.shuffle(groups)
        return [[make_batch(group, vocabulary) for vocabulary in self.vocabularies] for group in groups]
