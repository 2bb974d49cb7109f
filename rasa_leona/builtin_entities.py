"""The entities that Rasa's pre-trained extractors find."""

from rasa_leona.tensors import NER_TAGS

DUCKLING = frozenset(
    "amount-of-money credit-card-number distance duration email number ordinal phone-number "
    "quantity temperature time url volume".split()
)
SPACY = frozenset(NER_TAGS[1:])
