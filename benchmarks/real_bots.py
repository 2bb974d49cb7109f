"""The extractor on real bots: against DIET on their own entities, on a new entity, and beside other components."""

import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.rasa_runs import SYNONYMS, TOKENIZER, archive_of, diet, leona, parse_all, spans_in, trained
from benchmarks.results import Results, parser, percent, read_input
from benchmarks.unseen import f1, read_sample
from rasa_leona import Tagger
from rasa_leona.bot.nlu import read_nlu, utterances_of
from rasa_leona.evaluation.metrics import Score, score
from rasa_leona.schema import Span, Utterance

FOLDS = 2
ENTITY_FREE = 300  # examples without an entity that are kept of each bot, to bound DIET's time
NEW_ENTITIES = {
    "vendor_name": {"description": "name of a shop or company that the user paid"},
    "credit_card": {"description": "name of a credit card"},
}


def read_bot(folder: Path) -> list[Utterance]:
    """In a fixed random order, with each text once."""
    utterances = list({u.text.lower(): u for u in utterances_of(read_nlu([folder / "data"]))}.values())
    return Random(0).sample(utterances, len(utterances))


def folds(utterances: list[Utterance]) -> list[tuple[list[Utterance], list[Utterance]]]:
    kept = [u for u in utterances if u.spans] + [u for u in utterances if not u.spans][:ENTITY_FREE]
    return [([u for i, u in enumerate(kept) if i % FOLDS != fold], kept[fold::FOLDS]) for fold in range(FOLDS)]


def _gold(utterance: Utterance) -> list[Span]:
    return [span for span in utterance.spans if ":" not in span.slot]


def cross_validate(pipeline: list[dict], utterances: list[Utterance]) -> dict:
    """Counts of right, found and expected spans: all, those whose text training never annotated, and roles."""
    totals = dict.fromkeys(["all", "new values", "roles"], Score())
    for training, test in folds(utterances):
        parses = parse_all(trained(pipeline, training, {}), test)
        known = {u.text[s.start : s.end].lower() for u in training for s in u.spans}
        for u, parse in zip(test, parses, strict=True):
            expected, found = _gold(u), spans_in(parse)
            new = ([s for s in spans if u.text[s.start : s.end].lower() not in known] for spans in (expected, found))
            roles = [
                Span(e["start"], e["end"], f"{e['entity']}:{e['role']}") for e in parse["entities"] if e.get("role")
            ]
            totals["all"] += score([expected], [found])
            totals["new values"] += score([next(new)], [next(new)])
            totals["roles"] += score([set(u.spans) - set(expected)], [roles])
    return {name: [total.right, total.found, total.expected] for name, total in totals.items()}


def new_entities(pipeline: list[dict], utterances: list[Utterance]) -> dict:
    """Trains without the utterances that annotate the two entities, and parses those."""
    taken_out = [u for u in utterances if any(span.slot in NEW_ENTITIES for span in u.spans)]
    started = time.perf_counter()
    agent = trained(pipeline, [u for u in utterances if u not in taken_out], NEW_ENTITIES)
    seconds, times, found = time.perf_counter() - started, [], []
    for utterance in taken_out:
        started = time.perf_counter()
        found.append(spans_in(parse_all(agent, [utterance])[0]))
        times.append(time.perf_counter() - started)
    expected = [[span for span in u.spans if span.slot in NEW_ENTITIES] for u in taken_out]
    stolen = [
        any(
            s.slot not in NEW_ENTITIES and s not in u.spans and s.start < value.end and value.start < s.end
            for s in spans
        )
        for u, values, spans in zip(taken_out, expected, found, strict=True)
        for value in values
    ]
    return {
        "f1": percent(score(expected, ([s for s in spans if s.slot in NEW_ENTITIES] for spans in found)).f1),
        "taken for an old entity": percent(sum(stolen) / len(stolen)),
        "utterances": len(taken_out),
        "values": len(stolen),
        "train and load s": round(seconds),
        "median ms": round(1000 * median(times), 1),
    }


def beside_others(utterances: list[Utterance]) -> dict:
    """With 20 new entities described and the old ones too, so that there is every chance to double one."""
    training, test = folds(utterances)[0]
    old = {span.slot: {"description": span.slot} for u in training for span in _gold(u)}
    entities = {name: {"description": text} for name, text in read_input("everyday_slots").items()} | old
    others = [*diet(), {"name": "RegexEntityExtractor"}]
    without, together = (parse_all(trained(p + SYNONYMS, training, entities), test) for p in (others, others + leona()))
    counts = Counter({"utterances": len(test)})
    for before, after in zip(without, together, strict=True):
        ours = [e for e in after["entities"] if e["extractor"] == "LeonaEntityExtractor"]
        counts["intents changed"] += before["intent"] != after["intent"]
        counts["entities changed"] += before["entities"] != [e for e in after["entities"] if e not in ours]
        counts["added"] += len(ours)
        counts["doubled"] += sum(
            e is not other
            and e["entity"] == other["entity"]
            and e["start"] < other["end"]
            and other["start"] < e["end"]
            for e in ours
            for other in after["entities"]
        )
    return dict(counts)


def after_training(utterances: list[Utterance], data: Path) -> dict:
    """The sample of the unseen suite, by the archive of a trained bot."""
    with archive_of(TOKENIZER + leona(), folds(utterances)[0][0], {}) as archive:
        tagger = Tagger.load(archive)
    return f1(tagger, read_sample(data))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--bots", type=Path, required=True)
    options = arguments.parse_args()
    results = Results("real_bots", options)
    bots = {folder.name: read_bot(folder) for folder in sorted(options.bots.iterdir())}
    financial = bots["financial-demo"]
    results.row("new entities/leona alone", new_entities, TOKENIZER + leona(), financial, model="default")
    for name, utterances in bots.items():
        results.row(f"cross-validation/diet/{name}", cross_validate, diet(), utterances)
        results.row(f"cross-validation/leona/{name}", cross_validate, TOKENIZER + leona(), utterances, model="default")
        results.row(f"unseen suite after/{name}", after_training, utterances, options.data, model="default")
        results.row(f"beside others/{name}", beside_others, utterances, model="default")
    results.row("new entities/diet alone", new_entities, diet(), financial)
    results.row("new entities/leona after diet", new_entities, diet() + leona(), financial, model="default")


if __name__ == "__main__":
    main()
