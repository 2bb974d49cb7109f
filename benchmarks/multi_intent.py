"""Messages with several intents: MixATIS and MixSNIPS in a real Rasa pipeline, and false splits on real bots."""

from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.protocols import bio_tags, plain_descriptions, span_f1
from benchmarks.rasa_runs import diet, leona, parse_all, spans_in, trained
from benchmarks.real_bots import read_bot
from benchmarks.results import Results, parser, percent
from rasa_leona.corpora.jsonl import read_split
from rasa_leona.intents.learning import train_splitter
from rasa_leona.intents.splitter import THRESHOLD
from rasa_leona.schema import Utterance

FOLDS = 4
MULTI_INTENT = [{"name": "rasa_leona.MultiIntentClassifier"}]


def _read(folder: Path, split: str) -> list[Utterance]:
    return [replace(u, intents=tuple(sorted(set(u.intents)))) for u in read_split(folder, split)]


def _token_f1(test: list[Utterance], found: list) -> float:
    pairs = [
        (gold[2:], guess[2:])
        for u, spans in zip(test, found, strict=True)
        for gold, guess in zip(bio_tags(u.text, u.spans), bio_tags(u.text, spans), strict=True)
    ]
    return percent(
        2 * sum(gold == guess != "" for gold, guess in pairs) / sum(bool(tag) for pair in pairs for tag in pair)
    )


def supervised(folder: Path, pipeline: list[dict], split: str, budget: dict) -> dict:
    """The domain declares the combinations that the training split has. Others show only in `intents`."""
    corpus = "atis" if "atis" in folder.name else "snips"
    entities = {
        slot: {"description": text} for slots in plain_descriptions(corpus).values() for slot, text in slots.items()
    }
    test = _read(folder, split)
    parses = parse_all(trained(pipeline, _read(folder, "train"), entities), test)
    found = list(map(spans_in, parses))
    declared = [set(p["intent"]["name"].split("+")) == set(u.intents) for u, p in zip(test, parses, strict=True)]
    intents = [
        {intent["name"] for intent in parse["intents"]} == set(u.intents) if "intents" in parse else right
        for u, parse, right in zip(test, parses, declared, strict=True)
    ]
    slots = [set(spans) == set(u.spans) for u, spans in zip(test, found, strict=True)]
    return {
        "intent accuracy": percent(mean(intents)),
        "by the intent field alone": percent(mean(declared)),
        "slot f1": span_f1(test, found),
        "token f1": _token_f1(test, found),
        "overall accuracy": percent(mean(map(all, zip(intents, slots, strict=True)))),
        "utterances": len(test),
        **budget,
    }


def splits(utterances: list[Utterance]) -> dict:
    """Cross-validated. A split changes the intent only to a declared combination, so this is a ceiling."""
    rng, false, joined = Random(0), [], []
    for fold in range(FOLDS):
        splitter, test = (
            train_splitter([u for i, u in enumerate(utterances) if i % FOLDS != fold]),
            utterances[fold::FOLDS],
        )
        false += [bool(splitter(u.text, THRESHOLD)) for u in test]
        sentences = [u for u in test if len(u.text.split()) >= 4]
        for first, second in (rng.sample(sentences, 2) for _ in range(100)):
            if first.intents != second.intents:
                found = splitter(f"{first.text} and {second.text}", THRESHOLD)
                joined.append({intent.name for intent in found} == {*first.intents, *second.intents})
    return {
        "single split": percent(mean(false)),
        "utterances": len(false),
        "pairs right": percent(mean(joined)),
        "pairs": len(joined),
    }


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--bots", type=Path, required=True)
    arguments.add_argument("--split", default="test")
    arguments.add_argument("--epochs", type=int, default=20, help="DIET's")
    arguments.add_argument("--steps", type=int, default=4000, help="the extractor's")
    options = arguments.parse_args()
    results, budget = Results("multi_intent", options), {"epochs": options.epochs, "steps": options.steps}
    for folder in sorted(options.bots.iterdir()):
        results.row(f"bots/{folder.name}", splits, [u for u in read_bot(folder) if u.intents])
    ours = diet(epochs=options.epochs, entity_recognition=False) + MULTI_INTENT + leona(max_steps=options.steps)
    for name in ("mixatis", "mixsnips"):
        results.row(
            f"{name}/{options.split}/diet",
            supervised,
            options.data / name,
            diet(epochs=options.epochs),
            options.split,
            budget,
        )
        results.row(
            f"{name}/{options.split}/leona",
            supervised,
            options.data / name,
            ours,
            options.split,
            budget,
            model="default",
        )


if __name__ == "__main__":
    main()
