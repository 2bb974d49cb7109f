"""LEONA's experiments: leave one domain out, train on a share of the domains, and cross from one data set to another.

A row is named EXPERIMENT/DATA SET/SYSTEM/TARGET. Choose rows with --only.
"""

import tempfile
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from benchmarks.concept_tagger import concept_tagger
from benchmarks.protocols import Group, read_groups, span_f1
from benchmarks.results import Results, parser
from rasa_leona import Tagger
from rasa_leona.bot.learning import build_served
from rasa_leona.corpora.jsonl import read_split
from rasa_leona.evaluation.scored import score_utterances
from rasa_leona.network.settings import PAPER, Settings
from rasa_leona.schema import Slot, Span, Utterance
from rasa_leona.tagging.served import load_served
from rasa_leona.tagging.sources import model_folder
from rasa_leona.training.annotated import Annotated
from rasa_leona.training.calibration import UNPRUNED
from rasa_leona.training.loop import Schedule, train
from rasa_leona.training.torch_model import torch_model
from rasa_leona.training.weights import from_encoder

DATA_SETS = ["snips", "atis", "multiwoz", "sgd"]
PLAIN = Settings(cues="spacy")  # with no pre-training, nothing has taught the network to guess the cues
NETWORKS = {
    "paper": PAPER,
    "plain": PLAIN,
    "no cues": replace(PLAIN, cues="none"),
    "no slot-independent crf": replace(PLAIN, slot_independent=False),
    "no similarity": replace(PLAIN, similarity=False),
    "no contextualization": replace(PLAIN, contextualization=False),
}
EVERYWHERE = ["plain", "ct", "rzs"]
SHOTS = 50


def _found(tagger: Tagger, utterances: Sequence[Utterance], slots: dict[str, list[Slot]]) -> list[list[Span]]:
    return [[e.span for e in item.entities(tagger.threshold)] for item in score_utterances(tagger, utterances, slots)]


def _slots_of(groups: Sequence[Group]) -> dict[str, list[Slot]]:
    return {domain: asked for group in groups for domain, asked in group.slots.items()}


def _with_values(group: Group) -> Group:
    """Gives each slot two example values from the validation part, as RZS needs."""

    def values(slot: Slot) -> tuple[str, ...]:
        return tuple(
            dict.fromkeys(u.text[s.start : s.end] for u in group.validation for s in u.spans if s.slot == slot.name)
        )[:2]

    return group._replace(
        slots={domain: [replace(s, examples=values(s)) for s in slots] for domain, slots in group.slots.items()}
    )


def adapted(training: list[Utterance], slots: dict[str, list[Slot]], steps: int) -> Tagger:
    """The bundled model, as `rasa train` would adapt it to a bot with all these slots."""
    named = list({slot.name: slot for domain in slots.values() for slot in domain}.values())
    with tempfile.TemporaryDirectory() as scratch:
        build_served(
            model_folder("default"),
            training,
            named,
            Path(scratch, "model"),
            cache=Path("runs/adapted"),
            max_steps=steps,
        )
        return Tagger(load_served(Path(scratch, "model"), threads=1))


def _from_scratch(
    system: str, training: list[Utterance], slots: dict, validation: list[Utterance], options: Namespace
) -> Tagger:
    trainee = from_encoder(options.encoder, NETWORKS[system]) if system in NETWORKS else concept_tagger(options.encoder)
    tagger = lambda: Tagger(torch_model(trainee, UNPRUNED))  # noqa: E731 - each new tagger encodes the descriptions anew
    schedule = Schedule(options.steps, 32, check_every=100, patience=3 if system == "paper" else None)
    train(
        trainee,
        Annotated(training, slots, 3),
        schedule,
        validate=lambda: span_f1(validation, _found(tagger(), validation, slots)),
    )
    return tagger()


def measure(system: str, sources: list[Group], targets: list[Group], shots: int, options: Namespace) -> dict:
    if system == "rzs":
        sources, targets = list(map(_with_values, sources)), list(map(_with_values, targets))
    training = [u for group in sources for u in group.utterances] + [
        u for group in targets for u in group.validation[:shots]
    ]
    slots = _slots_of(sources + targets)
    seen = {span.slot for utterance in training for span in utterance.spans}
    if system == "bundled":
        tagger = adapted(training, slots, options.steps)
    else:
        validation = [u for group in targets for u in group.validation[shots:]]
        tagger = _from_scratch(system, training, slots, validation, options)
    test = [u for group in targets for u in group.test]
    test = Random(0).sample(test, min(options.sample, len(test)))
    found, every = _found(tagger, test, slots), {slot.name for asked in slots.values() for slot in asked}
    return {
        "f1": span_f1(test, found),
        "seen slots": span_f1(test, found, seen),
        "unseen slots": span_f1(test, found, every - seen),
        "utterances": len(test),
        "steps": options.steps,
    }


def in_mixed_messages(sources: list[Group], name: str, target: Group, options: Namespace) -> dict:
    """The held-out domain's slots, asked of the MixSNIPS messages that hold that intent."""
    slots = _slots_of([*sources, target])
    tagger = adapted([u for group in sources for u in group.utterances], slots, options.steps)
    asked = {slot.name for slot in target.slots[name]}
    mixed = [
        replace(u, domain=name, spans=tuple(span for span in u.spans if span.slot in asked))
        for u in read_split(options.data / "mixsnips", "test")
        if name in u.intents and len(u.intents) > 1
    ][: options.sample]
    return {"f1": span_f1(mixed, _found(tagger, mixed, slots)), "utterances": len(mixed), "steps": options.steps}


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--encoder", default="sentence-transformers/all-MiniLM-L12-v2")
    arguments.add_argument("--steps", type=int, default=1000)
    arguments.add_argument("--sample", type=int, default=1000, help="test utterances a row")
    options = arguments.parse_args()
    results, groups = Results("transfer", options), cache(lambda name: read_groups(options.data, name))

    def row(name: str, system: str, sources: list[Group], targets: list[Group], shots: int = 0) -> None:
        results.row(
            name, measure, system, sources, targets, shots, options, model="default" if system == "bundled" else None
        )

    for name in [*DATA_SETS, "snips-written"]:
        systems = {"snips": ["bundled", *NETWORKS, "ct", "rzs"], "snips-written": ["bundled"]}.get(name, EVERYWHERE)
        for target, group in groups(name).items():
            rest = [other for other in groups(name).values() if other is not group]
            for system in systems:
                row(f"leave one out/{name}/{system}/{target}", system, rest, [group])
            if name == "snips":
                results.row(
                    f"mixed/{name}/bundled/{target}", in_mixed_messages, rest, target, group, options, model="default"
                )
                row(f"{SHOTS} examples/{name}/bundled/{target}", "bundled", rest, [group], SHOTS)
    for name in DATA_SETS:
        shuffled = Random(0).sample(list(groups(name).values()), len(groups(name)))
        for system in EVERYWHERE:
            for share in (25, 50, 75):
                cut = max(1, round(len(shuffled) * share / 100))
                row(f"share/{name}/{system}/{share}", system, shuffled[:cut], shuffled[cut:])
            for other in DATA_SETS:
                if other != name:
                    row(f"cross/{name}/{system}/{other}", system, shuffled, list(groups(other).values()))


if __name__ == "__main__":
    main()
