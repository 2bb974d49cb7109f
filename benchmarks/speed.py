"""Training, loading and parsing times of DIET and of the extractor, side by side. Run it on an idle machine."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median, quantiles

import yaml

from benchmarks.rasa_runs import SYNONYMS, TOKENIZER, Agent, diet, leona
from benchmarks.results import Results, parser, read_input
from rasa_leona.bot.nlu import read_nlu, utterances_of
from rasa_leona.tagging.sources import BUNDLED_NAMES

WORK = Path("runs/speed").absolute()
MESSAGES = 300
MULTI_INTENT = [{"name": "rasa_leona.MultiIntentClassifier"}]
SERVE = """
import asyncio, json, sys, time, psutil
from rasa.core.agent import Agent
import rasa.engine.recipes.default_components
started = time.perf_counter()
agent = Agent.load(sys.argv[1])
asyncio.run(agent.parse_message("pay my visa bill tomorrow"))
seconds, megabytes = time.perf_counter() - started, psutil.Process().memory_info().rss >> 20
print(json.dumps({"load s": round(seconds, 1), "MB": megabytes, "torch": "torch" in sys.modules}))
"""


def seconds(*command: object, **options: object) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", *map(str, command)], check=True, capture_output=True, **options)
    return round(time.perf_counter() - started, 2)


def slots(count: int) -> dict[str, str]:
    return dict(islice((read_input("everyday_slots") | read_input("unrelated_slots")).items(), count))


def write_domain(path: Path, descriptions: dict[str, str]) -> None:
    entities = [{name: {"description": text, "influence_conversation": False}} for name, text in descriptions.items()]
    path.write_text(yaml.safe_dump({"version": "3.1", "entities": entities}))


def train(name: str, pipeline: list[dict], nlu: Path, count: int = 20, cache: str | None = None) -> dict:
    """`rasa train nlu`, with a cold cache unless it is given another run's."""
    folder = WORK / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "config.yml").write_text(
        yaml.safe_dump({"recipe": "default.v1", "language": "en", "assistant_id": "speed", "pipeline": pipeline})
    )
    write_domain(folder / "domain.yml", slots(count))
    environment = os.environ | {"RASA_CACHE_DIRECTORY": str(WORK / (cache or name) / "cache")}
    command = ["rasa", "train", "nlu", "--nlu", nlu.absolute(), "--fixed-model-name", "model"]
    return {"s": seconds(*command, cwd=folder, env=environment)}


def archive(name: str) -> str:
    return str(WORK / name / "models/model.tar.gz")


def serve(name: str) -> dict:
    output = subprocess.run([sys.executable, "-c", SERVE, archive(name)], check=True, capture_output=True, text=True)
    return json.loads(output.stdout.splitlines()[-1])


def parse(names: list[str], texts: list[str], busy: bool = False) -> dict:
    """The median and the 95th percentile in ms. The pipelines take turns, so that all meet the same conditions."""
    agents = {name: Agent.load(archive(name)) for name in names}
    times: dict[str, list[float]] = {name: [] for name in names}

    async def run() -> None:
        for start in range(0, len(texts), 50):
            for name, agent in agents.items():
                await agent.parse_message("warm up")
                for text in texts[start : start + 50]:
                    started = time.perf_counter()
                    await agent.parse_message(text)
                    times[name].append(1000 * (time.perf_counter() - started))

    with ExitStack() as stack:
        if busy:
            stack.callback(subprocess.Popen([sys.executable, "-c", "while True: pass"]).kill)
        asyncio.run(run())
    return {name: [round(median(t), 1), round(quantiles(t, n=20)[-1], 1)] for name, t in times.items()}


def command_line(model: str, texts: list[str]) -> dict:
    write_domain(WORK / "domain.yml", slots(20))
    timings = {}
    for count in (1, 3000):
        (WORK / "messages.txt").write_text("\n".join(islice(cycle(texts), count)))
        timings[count] = seconds("rasa_leona", "tag", "--json", "--model", model, "messages.txt", cwd=WORK)
    rate = round(3000 / (timings[3000] - timings[1]))
    return {"help s": seconds("rasa_leona", "--help"), "first result s": timings[1], "messages a second": rate}


def main() -> None:
    options = parser(__doc__, "bots").parse_args()
    results, nlu = Results("speed", options), options.bots / "financial-demo/data/nlu"
    texts = Random(0).sample([u.text for u in utterances_of(read_nlu([nlu]))], MESSAGES)

    def row(name: str, measure: Callable[..., dict], *arguments: object) -> None:
        results.row(name, measure, *arguments, model=None if name.endswith(("diet", "empty")) else "default")

    row("train/empty", train, "empty", TOKENIZER, nlu)
    row("train/diet", train, "diet", diet() + SYNONYMS, nlu)
    names = ["empty", "diet"]
    for model in BUNDLED_NAMES:
        row(f"train/{model}", train, model, TOKENIZER + leona(model=model), nlu)
        for count in (100, 500):  # the cache is warm, so these show what a new description costs
            row(
                f"retrain/{model}-{count}", train, f"{model}-{count}", TOKENIZER + leona(model=model), nlu, count, model
            )
        names += [model, f"{model}-100", f"{model}-500"]
    if (learned := WORK / "default/cache/leona").exists():
        shutil.copytree(learned, WORK / "diet/cache/leona", dirs_exist_ok=True)
    row("retrain/together", train, "together", diet() + leona() + SYNONYMS, nlu, 20, "diet")
    row("train/multi-intent", train, "multi-intent", TOKENIZER + MULTI_INTENT, nlu)
    row("parse", parse, [*names, "together", "multi-intent"], texts)
    row("parse, one core busy", parse, ["diet", *BUNDLED_NAMES], texts, True)
    for name in ("empty", "diet", *BUNDLED_NAMES):
        row(f"serve/{name}", serve, name)
    for model in BUNDLED_NAMES:
        row(f"command line/{model}", command_line, model, texts)


if __name__ == "__main__":
    main()
