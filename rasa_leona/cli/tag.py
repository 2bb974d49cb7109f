"""`rasa-leona tag`"""

import logging
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

from tqdm import tqdm

from rasa_leona.cli.inputs import load_model, load_profile, read_lines, require_slots
from rasa_leona.cli.output import marked, print_json
from rasa_leona.errors import LeonaError
from rasa_leona.schema import Entity

CHUNK = 256
MAX_WORKERS = 4

Result = TypeVar("Result")


def _in_parallel(function: Callable[[str], Result], lines: Iterator[str]) -> Iterator[Result]:
    """In order, and in constant memory. ONNX Runtime lets go of the interpreter while it works."""
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_WORKERS)) as pool:
        while chunk := list(islice(lines, CHUNK)):
            yield from pool.map(function, chunk)


def run(options: Namespace) -> int:
    tagger, archived = load_model(options)
    profile = require_slots(load_profile(options, archived))
    tagger.scorer(profile.slots)

    def tag(text: str) -> tuple[str, list[Entity]]:
        try:
            return text, list(map(profile.accepted, tagger.tag(text, profile.slots)))
        except LeonaError as error:
            logging.warning(f"Skipped a message. {error}")
            return text, []

    # A pipe or a keyboard may wait for each answer before it sends the next line.
    is_file = options.file.is_file() if options.file else sys.stdin.seekable() and not sys.stdin.isatty()
    results = (_in_parallel if is_file else map)(tag, read_lines(options.file))
    for text, entities in tqdm(results, unit=" messages", delay=2, disable=sys.stdout.isatty() or None):
        if options.json:
            print_json({"text": text, "entities": [entity.as_rasa() for entity in entities]})
        else:
            print(marked(text, entities), flush=True)
    return 0
