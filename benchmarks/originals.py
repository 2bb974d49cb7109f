"""Checks the readers of the public originals against the converted corpora."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from benchmarks.results import Results, parser
from rasa_leona.corpora.jsonl import read_schema, read_split
from rasa_leona.corpora.originals import read_columns, read_dialogues, read_services, read_snips
from rasa_leona.schema import Context, Utterance


def agreement(read: Iterable[Utterance], converted: Iterable[Utterance]) -> dict:
    """Prompts are left aside, because the converted SGD keeps one line of those that differ only there."""
    ours, theirs = (
        [replace(u, context=Context("", tuple(sorted(u.context.requested)))) for u in us] for us in (read, converted)
    )
    known = set(theirs)
    return {"read": len(ours), "in the converted set": sum(utterance in known for utterance in ours)}


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--originals", type=Path, required=True)
    options = arguments.parse_args()
    results, data, originals = Results("originals", options), options.data, options.originals
    for name, domain in [("mixatis", "atis"), ("mixsnips", "snips")]:
        results.row(
            name, agreement, read_columns(originals / name / "test.txt", domain), read_split(data / name, "test")
        )
    snips = [u for file in sorted((originals / "snips").glob("*.json")) for u in read_snips(file)]
    results.row("snips", agreement, snips, read_split(data / "snips", "dev"))
    sgd = [u for split in ("train", "dev", "test") for u in read_split(data / "sgd", split)]
    results.row("sgd", agreement, read_dialogues(originals / "sgd/dialogues_001.json"), sgd)
    services, schema = read_services(originals / "sgd/schema.json"), read_schema(data / "sgd")
    results.row(
        "sgd schema",
        lambda: {"read": len(services), "in the converted set": sum(schema[s] == services[s] for s in services)},
    )


if __name__ == "__main__":
    main()
