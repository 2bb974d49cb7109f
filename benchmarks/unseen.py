"""A bundled model on the unseen suite, and how it holds up when the input changes."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.results import INPUTS, Results, parser, percent, read_input
from benchmarks.suite import TestSet, descriptions, read_suite
from rasa_leona import Context, Tagger
from rasa_leona.corpora.jsonl import read_split
from rasa_leona.evaluation.metrics import calibration_error
from rasa_leona.evaluation.scored import Scored, score_at, score_utterances
from rasa_leona.schema import Utterance
from rasa_leona.tagging.sources import model_folder

SAMPLE = 200  # of each set, for every row that compares two conditions

Suite = dict[str, TestSet]


def changed(suite: Suite, change: Callable[[Utterance], Utterance]) -> Suite:
    return {name: TestSet(list(map(change, s.utterances)), s.slots) for name, s in suite.items()}


def with_slots(suite: Suite, slots: Callable[[str], dict]) -> Suite:
    return {name: TestSet(s.utterances, slots(name)) for name, s in suite.items()}


def without_context(suite: Suite) -> Suite:
    return changed(suite, lambda utterance: replace(utterance, context=Context()))


def read_sample(data: Path) -> Suite:
    return without_context({name: TestSet(s.utterances[:SAMPLE], s.slots) for name, s in read_suite(data).items()})


def _scored(tagger: Tagger, suite: Suite) -> dict[str, list[Scored]]:
    return {name: score_utterances(tagger, s.utterances, s.slots) for name, s in suite.items()}


def _f1(scored: dict[str, list[Scored]], threshold: float) -> dict:
    scores = {name: percent(score_at(items, threshold).f1) for name, items in scored.items()}
    return {"mean": round(mean(scores.values()), 1), **scores, "utterances": sum(map(len, scored.values()))}


def f1(tagger: Tagger, suite: Suite) -> dict:
    return _f1(_scored(tagger, suite), tagger.threshold)


def whole_suite(tagger: Tagger, suite: Suite) -> dict:
    scored = _scored(tagger, suite)
    payment = [item for item in scored["sgd"] if item.utterance.domain == "Payment_1"]
    found = [
        (entity.confidence, entity.span in item.utterance.spans)
        for items in scored.values()
        for item in items
        for entity in item.entities(tagger.threshold)
    ]
    return _f1(scored, tagger.threshold) | {
        "sgd Payment": percent(score_at(payment, tagger.threshold).f1),
        "calibration error": round(calibration_error(*zip(*found, strict=True)), 3),
    }


def small_talk(tagger: Tagger) -> dict:
    """Lines that the training corpus also holds are left out."""
    trained = Path(__file__).parents[1].joinpath("corpus/small_talk.txt").read_text().lower().splitlines()
    seen = {line.strip(".!? ") for line in trained}
    lines = [
        line for line in (INPUTS / "small_talk.txt").read_text().splitlines() if line.lower().strip(".!? ") not in seen
    ]
    slots = read_input("everyday_slots")
    return {"fires": percent(mean(bool(tagger.tag(line, slots)) for line in lines)), "utterances": len(lines)}


def slot_order(tagger: Tagger, suite: Suite) -> dict:
    backwards = with_slots(suite, lambda name: {d: dict(reversed(s.items())) for d, s in suite[name].slots.items()})
    first, second = ([item for items in _scored(tagger, s).values() for item in items] for s in (suite, backwards))
    return {"different": sum(a != b for a, b in zip(first, second, strict=True)), "utterances": len(first)}


def with_examples(data: Path, suite: Suite, whole: Suite) -> Suite:
    """Three values a slot, from the training split. SGD has none for these domains: there, from outside the sample."""

    def slots(name: str) -> dict:
        source = whole[name].utterances[SAMPLE:] if name == "sgd" else read_split(data / name, "train")
        values: dict[tuple[str, str], dict[str, None]] = {}
        for u in Random(0).sample(source, len(source)):
            for span in u.spans:
                values.setdefault((u.domain, span.slot), {})[u.text[span.start : span.end]] = None
        return {
            domain: {
                slot: {**entry, "examples": list(values.get((domain, slot), ()))[:3]} for slot, entry in entries.items()
            }
            for domain, entries in suite[name].slots.items()
        }

    return with_slots(suite, slots)


def unquantised(model: str, suite: Suite, spacy: bool = False) -> dict:
    from rasa_leona.tagging.cues import spacy_cues
    from rasa_leona.tagging.manifest import Manifest
    from rasa_leona.training.torch_model import torch_model
    from rasa_leona.training.weights import load_model

    folder = model_folder(model)
    trainee = load_model(folder)
    trainee.vocabulary.cues = spacy_cues if spacy else None
    for cue in trainee.network.encoder.embedding.cues:
        cue.given = spacy
    return f1(Tagger(torch_model(trainee, Manifest.read(folder).calibration)), suite)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--model", default="default")
    options = arguments.parse_args()
    results, tagger, in_context = (Results("unseen", options), Tagger.load(options.model), read_suite(options.data))
    whole, sample = without_context(in_context), read_sample(options.data)
    unrelated = dict(list(read_input("unrelated_slots").items())[:40])
    unpruned = Tagger(replace(tagger.model, calibration=replace(tagger.model.calibration, gate=-99.0, slots_read=1000)))

    def row(name: str, measure: Callable[..., dict], *given: object) -> None:
        results.row(f"{Path(options.model).name}/{name}", measure, *given, model=options.model)

    def worded(style: str, suite: Suite = sample) -> Suite:
        return with_slots(suite, lambda name: descriptions(options.data, name, style))

    row("whole suite", whole_suite, tagger, whole)
    row("small talk", small_talk, tagger)
    row("sample", f1, tagger, sample)
    for case in (str.lower, str.upper):
        row(
            f"sample, {case.__name__} case",
            f1,
            tagger,
            changed(sample, lambda u, case=case: replace(u, text=case(u.text))),
        )
    for style in ("question", "long", "name"):
        row(f"sample, {style} descriptions", f1, tagger, worded(style))
    sgd = {"sgd": TestSet(whole["sgd"].utterances[: 4 * SAMPLE], whole["sgd"].slots)}
    for style in ("schema", *(f"schema_x{level}" for level in range(1, 6))):
        row(f"sgd, {style}", f1, tagger, worded(style, sgd))
    crowded = with_slots(sample, lambda name: {d: unrelated | own for d, own in sample[name].slots.items()})
    row("sample, 40 unrelated slots", f1, tagger, crowded)
    row("sample, slots reversed", slot_order, tagger, sample)
    row("sample, three examples", lambda: f1(tagger, with_examples(options.data, sample, whole)))
    row("sample, no pruning", f1, unpruned, sample)
    row("sample, torch", unquantised, options.model, sample)
    row("sample, torch with spaCy's tags", unquantised, options.model, sample, True)
    row("with context", f1, tagger, {name: in_context[name] for name in ("restaurants8k", "sgd")})


if __name__ == "__main__":
    main()
