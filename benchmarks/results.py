"""Arguments, and a results file that lets a benchmark resume."""

import argparse
import json
import os
import platform
import re
from collections.abc import Callable
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from rasa_leona.files import write_atomically
from rasa_leona.tagging.sources import model_digest, model_folder

INPUTS = Path(__file__).parent / "inputs"
RESULTS = Path(__file__).parent / "results"


def read_input(name: str) -> Any:
    return json.loads((INPUTS / f"{name}.json").read_bytes())


def parser(description: str | None, folder: str = "data") -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument(f"--{folder}", type=Path, required=True, help=f"the folder of {folder}")
    arguments.add_argument("--only", nargs="+", default=["*"], help="patterns of the rows to run")
    arguments.add_argument("--results", type=Path, default=RESULTS)
    return arguments


def _hardware() -> str:
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return f"{name[1] if name else platform.processor()}, {os.cpu_count()} cores"


def percent(share: float) -> float:
    return round(100 * share, 1)


class Results:
    """Rows by name. A row is measured again only if it is deleted or its model has changed."""

    def __init__(self, name: str, options: argparse.Namespace) -> None:
        self.path = options.results / f"{name}.json"
        self.only = options.only

    def read(self) -> dict[str, Any]:
        return json.loads(self.path.read_bytes()) if self.path.exists() else {}

    def row(self, name: str, measure: Callable[..., dict[str, Any]], *arguments: Any, model: str | None = None) -> None:
        weights = model and model_digest(model_folder(model))
        done = self.read().get(name)
        if not any(fnmatch(name, pattern) for pattern in self.only) or (done and done.get("weights") == weights):
            return
        row = measure(*arguments)
        print(name, json.dumps(row), flush=True)
        rows = self.read() | {name: {**row, "weights": weights, "hardware": _hardware()}}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(rows[key])}" for key in sorted(rows))
        write_atomically(self.path, f"{{\n{lines}\n}}\n")
