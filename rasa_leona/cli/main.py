"""The arguments of every subcommand, and the one place where errors become messages."""

import argparse
import io
import logging
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import cast

from rasa_leona import __version__
from rasa_leona.errors import LeonaError

EXIT_STATUS = "exit status: 0 on success, 1 if check finds an error, 2 for bad input"


def _probability(text: str) -> float:
    try:
        if 0 < (value := float(text)) <= 1:
            return value
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0 and at most 1")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "rasa-leona",
        description="Fill a Rasa bot's slots from one-line descriptions.",
        epilog=f'example:\n  echo "one lentil soup, please" | rasa-leona tag --domain domain.yml\n\n{EXIT_STATUS}',
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, module: str, summary: str, example: str, tags: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=f"example:\n  rasa-leona {name} {example}\n\n{EXIT_STATUS}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        sub.set_defaults(module=module)
        sub.add_argument("--json", action="store_true", help="print JSON")
        if tags:
            sub.add_argument(
                "--domain",
                type=Path,
                help="a domain file or directory (default: the archive's, else domain.yml or domain/)",
            )
            sub.add_argument(
                "--model", default="default", help="default, fast, a model folder or a trained Rasa archive"
            )
            sub.add_argument(
                "--threshold", type=_probability, help="the least confidence of an entity (default: the model's)"
            )
        return sub

    sub = command("tag", "tag", "find the entities of messages, one a line", "--domain domain.yml --json messages.txt")
    sub.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: standard input")

    command("try", "try_out", "type messages and see their entities while you edit the domain", "--domain domain.yml")

    sub = command("check", "check", "lint a bot's descriptions and pipeline", "my_bot")
    sub.add_argument("folder", nargs="?", type=Path, default=Path(), metavar="FOLDER", help="default: the current one")

    sub = command(
        "evaluate", "evaluate", "score each entity on annotated NLU data", "tests/nlu.yml --report report.html"
    )
    sub.add_argument(
        "data",
        nargs="*",
        type=Path,
        default=[Path("data")],
        metavar="DATA",
        help="NLU files or folders (default: data)",
    )
    sub.add_argument(
        "--hold-out", action="store_true", help="hide each annotated entity in turn, and train on the rest"
    )
    sub.add_argument("--report", type=Path, default=Path("leona-report.html"), help="default: %(default)s")

    sub = command(
        "annotate",
        "annotate",
        "write messages as NLU data with model-labelled entities",
        "messages.txt --out labelled.yml",
    )
    sub.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="NLU files (.yml), or text with one message a line"
    )
    sub.add_argument("--out", type=Path, help="the file to write (default: standard output)")
    sub.add_argument("--intent", default="unlabelled", help="the intent of raw messages (default: %(default)s)")

    sub = command(
        "pretrain",
        "pretrain",
        "train the models of a recipe, or resume",
        "corpus/recipe.yml --data corpora --out runs",
        tags=False,
    )
    sub.add_argument("recipe", type=Path, metavar="RECIPE")
    sub.add_argument("--data", type=Path, required=True, help="the folder that holds one folder a corpus")
    sub.add_argument("--out", type=Path, default=Path("runs"), help="for models and checkpoints (default: %(default)s)")
    sub.add_argument("--only", nargs="+", metavar="MODEL", help="train only these models of the recipe")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    os.environ.setdefault("USE_TF", "0")  # or transformers would load Rasa's TensorFlow
    cast(io.TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")  # as the input is, whatever the locale
    logging.basicConfig(format="%(message)s")
    for category in (FutureWarning, DeprecationWarning):
        warnings.simplefilter("ignore", category)
    try:
        return import_module(f"rasa_leona.cli.{options.module}").run(options)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except (LeonaError, OSError) as error:
        print(f"rasa-leona: error: {error}", file=sys.stderr)
        return 2
