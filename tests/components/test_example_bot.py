"""The example bot, through Rasa's own commands."""

import json
import shutil
import socket
import subprocess
import sys
import time

import pytest
import requests

from tests.bots import EXTRACTOR, GREETINGS, described, make_bot
from tests.conftest import ROOT


def python(folder, *arguments, **options):
    return subprocess.run(
        [sys.executable, *arguments], cwd=folder, capture_output=True, text=True, timeout=600, **options
    )


def rasa(folder, *arguments):
    done = python(folder, "-m", "rasa", *arguments)
    assert done.returncode == 0, done.stdout + done.stderr


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return str(server.getsockname()[1])


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example") / "bot"
    shutil.copytree(ROOT / "example_bot", folder, ignore=shutil.ignore_patterns(".rasa", "models", "results"))
    rasa(folder, "train")
    return folder


def test_the_demo_is_the_readmes_transcript(bot):
    transcript = (ROOT / "README.md").read_text().split("```text\n")[1].split("```")[0]
    assert "[treatment = " in transcript
    assert transcript in python(bot, "demo.py").stdout


def test_the_test_conversations_pass(bot):
    rasa(bot, "test", "--no-plot")
    report = json.loads((bot / "results/story_report.json").read_text())
    assert report["conversation_accuracy"]["accuracy"] == 1
    assert json.loads((bot / "results/LeonaEntityExtractor_report.json").read_text())["dish"]["f1-score"] > 0.9


def test_the_server_never_loses_a_turn(bot):
    port = free_port()
    command = [sys.executable, "-m", "rasa", "run", "--enable-api", "--interface", "127.0.0.1", "--port", port]
    with subprocess.Popen(command, cwd=bot, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            url = f"http://127.0.0.1:{port}"
            for _ in range(120):
                try:
                    requests.get(url, timeout=60)
                    break
                except requests.ConnectionError:
                    time.sleep(1)
            parsed = requests.post(f"{url}/model/parse", json={"text": "book a foot massage"}, timeout=60).json()
            assert [(e["entity"], e["value"]) for e in parsed["entities"]] == [("treatment", "foot massage")]
            for sender, text in enumerate(["🎉", "hello " * 3000, '/order_food{"dish": "soup"}']):
                message = {"sender": str(sender), "message": text}
                replies = requests.post(f"{url}/webhooks/rest/webhook", json=message, timeout=60).json()
                assert replies
            assert "soup" in replies[0]["text"]
        finally:
            server.kill()


def test_the_toolkit_reads_the_archive(bot, cli, tmp_path):
    [archive] = (bot / "models").iterdir()
    (tmp_path / "messages.txt").write_text("send up two fish tacos\n")
    assert cli("tag", "--model", archive, "messages.txt")[1] == "send up [two](quantity) [fish tacos](dish)\n"
    status, output, _ = cli("check", bot, "--json")
    assert (status, json.loads(output)["errors"]) == (0, 0)


def test_cross_validation(tmp_path):
    cities = ["Oslo", "Lima", "Cairo", "Paris", "Tokyo", "Berlin"]
    intents = GREETINGS | {"live": [f"I live in [{city}](city)" for city in cities]}
    pipeline = [{"name": "WhitespaceTokenizer"}, {"name": "KeywordIntentClassifier"}, EXTRACTOR | {"max_steps": 2}]
    make_bot(tmp_path, domain={"entities": described(city="a city")}, intents=intents, pipeline=pipeline)
    rasa(tmp_path, "test", "nlu", "--cross-validation", "--folds", "2", "--no-plot")
    assert json.loads((tmp_path / "results/LeonaEntityExtractor_report.json").read_text())["city"]["f1-score"] == 1
