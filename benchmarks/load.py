"""Large inputs, and 10,000 mixed messages from 8 clients to `rasa run` on loopback."""

import subprocess
import sys
import tempfile
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil
import requests

from benchmarks.rasa_runs import TOKENIZER, leona, write_bot
from benchmarks.results import INPUTS, Results, parser, read_input
from rasa_leona import Tagger
from rasa_leona.bot.learning import build_served
from rasa_leona.corpora.jsonl import read_split
from rasa_leona.schema import Slot, Utterance
from rasa_leona.tagging.sources import model_folder

CLIENTS, MESSAGES, TURNS = 8, 10_000, 10
PORT = "5093"
SENTENCE = "Please send a mushroom risotto to my flat in Lisbon on Friday, and call me when it is on its way to me. "
DOMAIN = """
version: "3.1"
intents: [inform]
entities: [{order: {description: an order number, influence_conversation: false}}]
slots: {order: {type: text, influence_conversation: false, mappings: [{type: from_entity, entity: order}]}}
responses: {utter_order: [{text: "{order}"}], utter_default: [{text: "{order}"}]}
"""
RULES = 'version: "3.1"\nrules: [{rule: echo, steps: [{intent: inform}, {action: utter_order}]}]'


def _cost(tagger: Tagger, text: str, slots: list[Slot]) -> dict:
    tagger.tag(text, slots)
    times = []
    for _ in range(5):
        started = time.perf_counter()
        tagger.tag(text, slots)
        times.append(time.perf_counter() - started)
    tracemalloc.start()
    tagger.tag(text, slots)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {"ms": round(1000 * median(times), 1), "Python KB": peak >> 10}


def sizes() -> dict:
    tagger, slots = Tagger.load(), [Slot(*item) for item in read_input("everyday_slots").items()]
    lookup = Slot(slots[0].entity, slots[0].description, known_values=frozenset(f"a value {n}" for n in range(100_000)))
    costs = {f"{length} characters": _cost(tagger, (SENTENCE * 100)[:length], slots) for length in (100, 1000, 10_000)}
    return costs | {"100 characters, lookup of 100,000": _cost(tagger, SENTENCE[:100], [lookup, *slots[1:]])}


def large_bot(data: Path, steps: int) -> dict:
    """Adapting to 50,000 examples and to 2,000, with the same budget of steps."""
    utterances, timings = read_split(data / "topv2", "train") + read_split(data / "multidogo", "train"), {}
    for examples in (utterances[::25][:2000], utterances[:50_000]):
        slots = [Slot(name, name) for name in sorted({span.slot for u in examples for span in u.spans})]
        with tempfile.TemporaryDirectory() as scratch:
            started = time.perf_counter()
            build_served(
                model_folder("default"), examples, slots, Path(scratch, "model"), cache=Path(scratch), max_steps=steps
            )
            timings[f"{len(examples)} examples s"] = round(time.perf_counter() - started)
    return {"steps": steps, **timings}


def _client(number: int) -> tuple[int, int, int]:
    """Each conversation gives its own order number, and the bot echoes the slot. Counts lost, crossed and right."""
    others = [*(INPUTS / "small_talk.txt").read_text().splitlines()[::8], "🎉", " ", "/inform", SENTENCE * 3]
    lost = crossed = right = 0
    with requests.Session() as session:
        for turn in range(MESSAGES // CLIENTS):
            order = str(7_000_000 + 1000 * number + turn // TURNS)
            text = others[turn % len(others)] if turn % TURNS % 3 else f"my order number is {order}"
            replies = session.post(
                f"http://127.0.0.1:{PORT}/webhooks/rest/webhook", json={"sender": order, "message": text}, timeout=60
            ).json()
            lost += not replies
            right += any(reply["text"] == order for reply in replies)
            crossed += any(reply["text"].startswith("700") and reply["text"] != order for reply in replies)
    return lost, crossed, right


def soak() -> dict:
    with tempfile.TemporaryDirectory() as folder:
        write_bot(Path(folder), [*TOKENIZER, *leona()], [Utterance("hello")], {})
        Path(folder, "domain.yml").write_text(DOMAIN)
        Path(folder, "rules.yml").write_text(RULES)
        # In memory, Rasa keeps every conversation, which would hide a leak of ours.
        Path(folder, "endpoints.yml").write_text("tracker_store: {type: SQL, dialect: sqlite, db: trackers.db}")
        with Path(folder, "config.yml").open("a") as config:
            config.write("policies: [{name: RulePolicy}]\n")
        rasa = [sys.executable, "-m", "rasa"]
        subprocess.run([*rasa, "train", "--data", "nlu.yml", "rules.yml"], cwd=folder, check=True, capture_output=True)
        command = [*rasa, "run", "--interface", "127.0.0.1", "--port", PORT, "--quiet"]
        with (
            subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as server,
            ThreadPoolExecutor(CLIENTS) as pool,
        ):
            try:
                for _ in range(120):
                    with suppress(requests.ConnectionError):
                        requests.get(f"http://127.0.0.1:{PORT}", timeout=60)
                        break
                    time.sleep(1)
                clients, memory = [pool.submit(_client, number) for number in range(CLIENTS)], []
                while not all(client.done() for client in clients):
                    time.sleep(1)
                    memory.append(psutil.Process(server.pid).memory_info().rss >> 20)
            finally:
                server.kill()
    lost, crossed, right = map(sum, zip(*(client.result() for client in clients), strict=True))
    quarters = [memory[(len(memory) - 1) * quarter // 4] for quarter in range(1, 5)]
    return {
        "messages": MESSAGES,
        "lost": lost,
        "crossed": crossed,
        "own value echoed": right,
        "MB by quarter": quarters,
    }


def main() -> None:
    options = parser(__doc__).parse_args()
    results = Results("load", options)
    results.row("sizes", sizes, model="default")
    results.row("large bot", large_bot, options.data, 30, model="default")
    results.row("soak", soak, model="default")


if __name__ == "__main__":
    main()
