"""`rasa-leona evaluate`"""

import tempfile
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from rasa_leona.bot.domain import yaml_files
from rasa_leona.bot.learning import build_served
from rasa_leona.bot.nlu import facts_of, read_nlu, utterances_of
from rasa_leona.bot.profile import Profile
from rasa_leona.cli.inputs import load_model, load_profile, require_slots
from rasa_leona.cli.output import BOLD, print_json, printable, styled
from rasa_leona.errors import LeonaError
from rasa_leona.evaluation.report import html_report
from rasa_leona.evaluation.results import EntityResult, overall, table
from rasa_leona.evaluation.scored import Scored
from rasa_leona.files import check_output, write_atomically
from rasa_leona.schema import Context, Utterance
from rasa_leona.tagging.served import load_served
from rasa_leona.tagging.sources import model_folder
from rasa_leona.tagging.tagger import Tagger


def _scored(tagger: Tagger, profile: Profile, utterances: Sequence[Utterance]) -> list[Scored]:
    return [
        Scored(utterance, tagger.candidates([(utterance.text, Context())], profile.slots)[0])
        for utterance in tqdm(utterances, "Tagging", delay=2, disable=None, leave=False)
    ]


def _held_out(model: Path, profile: Profile, data: Any, threshold: float) -> Iterator[EntityResult]:
    """Each entity, by a model that has learned only from the examples that do not annotate it."""
    for entity in profile.nlu.annotated:
        rest = [u for u in utterances_of(data) if all(span.slot != entity for span in u.spans)]
        values = {value.lower() for value in profile.nlu.annotated_values[entity]}
        synonyms = {text: value for text, value in profile.nlu.synonyms.items() if text.lower() not in values}
        others = {**profile.nlu.annotated_values, entity: []}
        hidden = replace(profile, nlu=replace(profile.nlu, synonyms=synonyms, annotated_values=others))
        with tempfile.TemporaryDirectory() as scratch:
            build_served(model, rest, hidden.annotated_slots, Path(scratch, "model"), cache=Path(scratch))
            tagger = Tagger(load_served(Path(scratch, "model"), threads=1))
        yield EntityResult(entity, _scored(tagger, hidden, utterances_of(data, roles=False)), threshold)


def _print_table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        line = "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        print(styled(line, BOLD) if row is rows[0] or row is rows[-1] else printable(line))


def run(options: Namespace) -> int:
    check_output(
        options.report, [file for path in [*options.data, options.domain] if path for file in yaml_files(path)]
    )
    data = read_nlu(options.data)
    utterances, facts = utterances_of(data, roles=False), facts_of(data)
    if not utterances or (options.hold_out and not facts.annotated):
        raise LeonaError(
            f"There is no {'annotated ' * options.hold_out}NLU example in {', '.join(map(str, options.data))}."
        )
    tagger, archived = load_model(options)
    profile = load_profile(options, archived)
    if options.hold_out:
        if archived:
            raise LeonaError(
                "An archive has already learned its annotations. Use --hold-out with default, fast or a folder."
            )
        results = list(_held_out(model_folder(options.model), replace(profile, nlu=facts), data, tagger.threshold))
        method = f"{len(utterances)} examples, with each entity hidden from training in turn."
    else:
        # Test data says which entities to score. Its values are never hints.
        profile = require_slots(
            replace(profile, nlu=replace(profile.nlu, annotated=facts.annotated | profile.nlu.annotated))
        )
        scored = _scored(tagger, profile, utterances)
        results = [
            EntityResult(name, scored, tagger.threshold) for name in sorted({slot.entity for slot in profile.slots})
        ]
        method = f"{len(utterances)} examples, tagged by {'a trained bot' if archived else 'descriptions alone'}."
    write_atomically(options.report, html_report(results, method))
    if options.json:
        total = overall(results)
        scores = {"precision": total.precision, "recall": total.recall, "f1": total.f1}
        entities = {result.entity: result.summary() for result in results}
        print_json({"examples": len(utterances), **scores, "entities": entities, "report": str(options.report)})
    else:
        print(method)
        _print_table(table(results))
        print(f"Wrote {options.report}.")
    return 0
