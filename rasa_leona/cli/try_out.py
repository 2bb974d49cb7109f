"""`rasa-leona try`"""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress

from rasa_leona.bot.domain import default_domain_path, yaml_files
from rasa_leona.bot.profile import Profile
from rasa_leona.cli.inputs import load_model, load_profile, read_lines, require_slots
from rasa_leona.cli.output import DIM, GREEN, marked, print_json, styled
from rasa_leona.errors import LeonaError
from rasa_leona.schema import Context, Entity, slot_name
from rasa_leona.tagging.decoding import resolve
from rasa_leona.tagging.tagger import Tagger

NEAR_MISSES = 5


def _typed() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 - gives input() its history and editing keys
    print("Type a message. Edits of the domain apply at once. Ctrl-D leaves.", file=sys.stderr)
    with suppress(EOFError):
        while True:
            yield input("> ")


def _row(entity: Entity, note: str = "") -> str:
    return f"  {entity.confidence:.2f}  {slot_name(entity.entity, entity.role)}: {entity.value}{note}"


def _show(text: str, tagger: Tagger, profile: Profile, as_json: bool) -> None:
    [candidates] = tagger.candidates([(text, Context())], profile.slots)
    entities = list(map(profile.accepted, resolve(text, candidates, tagger.threshold)))
    found = {entity.span for entity in entities}
    ranked = [c.entity(text, c.slot.role) for c in sorted(candidates, key=lambda c: -c.confidence)]
    misses = [entity for entity in ranked if entity.span not in found][:NEAR_MISSES]
    if as_json:
        print_json(
            {"text": text, "entities": [e.as_rasa() for e in entities], "near_misses": [e.as_rasa() for e in misses]}
        )
        return
    rows = [styled(_row(entity), GREEN) for entity in entities] or [styled("  no entity", DIM)]
    print(
        marked(text, entities),
        *rows,
        *(styled(_row(miss, "  (near miss)"), DIM) for miss in misses),
        sep="\n",
        flush=True,
    )


def run(options: Namespace) -> int:
    tagger, archived = load_model(options)
    options.domain = options.domain or default_domain_path()  # edits show even with an archive

    def contents() -> list[bytes]:
        return [file.read_bytes() for file in yaml_files(options.domain)] if options.domain else []

    profile, seen = require_slots(load_profile(options, archived)), contents()
    for text in _typed() if sys.stdin.isatty() else read_lines(None):
        try:
            if (current := contents()) != seen:
                profile, seen = require_slots(load_profile(options, archived)), current
                print("Read the domain again.", file=sys.stderr)
            _show(text, tagger, profile, options.json)
        except (LeonaError, OSError) as error:
            print(f"error: {error}", file=sys.stderr)
    return 0
