"""`rasa-leona annotate`"""

import sys
from argparse import Namespace
from typing import Any

from tqdm import tqdm

from rasa_leona.bot.annotation import Labelled, annotate, label, raw_block, read_document
from rasa_leona.bot.domain import default_domain_path, yaml_files
from rasa_leona.cli.inputs import load_model, load_profile, read_lines, require_slots
from rasa_leona.cli.output import print_json
from rasa_leona.errors import LeonaError
from rasa_leona.files import check_output, write_atomically


def _merged(options: Namespace) -> dict[str, Any]:
    merged: dict[str, Any] = {"version": "3.1", "nlu": []}
    for path in options.files:
        if path.suffix.lower() in {".yml", ".yaml", ".json"}:
            document = read_document(path)
        else:
            document = {"nlu": [raw_block(options.intent, read_lines(path))]}
        for key, value in document.items():
            if isinstance(value, list):
                merged[key] = merged.get(key, []) + value
            elif isinstance(value, dict):
                merged[key] = merged.get(key, {}) | value
    if not any(block.get("examples") for block in merged["nlu"]):
        raise LeonaError(f"There is no message in {', '.join(map(str, options.files))}.")
    return merged


def run(options: Namespace) -> int:
    if options.out:
        domain = options.domain or default_domain_path()
        check_output(options.out, [*options.files, *(yaml_files(domain) if domain else [])])
    document = _merged(options)
    tagger, archived = load_model(options)
    profile = require_slots(load_profile(options, archived))
    total = sum(len(block.get("examples") or []) for block in document["nlu"] if "intent" in block)
    with tqdm(desc="Labelling", total=total, delay=2, disable=None, leave=False) as progress:

        def labeller(example: dict[str, Any]) -> Labelled:
            progress.update()
            return label(example, tagger, profile)

        text, labelled = annotate(document, labeller)
    if options.out:
        write_atomically(options.out, text)
    added = sum(len(item.added) for item in labelled)
    if options.json:
        result = {"file": str(options.out)} if options.out else {"yaml": text}
        print_json({"examples": len(labelled), "entities_added": added, **result})
    elif options.out:
        print(f"Wrote {options.out}: {len(labelled)} examples, with {added} model-labelled entities to review.")
    else:
        sys.stdout.write(text)
    return 0
