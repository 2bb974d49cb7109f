import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.bots import described, write

MESSAGES = "I live in Lisbon\n\nthanks\n"


@pytest.fixture(autouse=True)
def domain(cli):
    write("domain.yml", {"entities": described(city="a city")})


@pytest.mark.parametrize("content", [MESSAGES, "\ufeff" + MESSAGES.replace("\n", "\r\n"), MESSAGES[:-1]])
def test_tag_prints_a_line_for_each_message(cli, content):
    Path("messages.txt").write_bytes(content.encode())
    assert cli("tag", "messages.txt")[:2] == (0, "I live in [Lisbon](city)\n\nthanks\n")
    rows = list(map(json.loads, cli("tag", "--json", "messages.txt")[1].splitlines()))
    assert [(row["text"], [e["start"] for e in row["entities"]]) for row in rows] == [
        ("I live in Lisbon", [10]),
        ("", []),
        ("thanks", []),
    ]


def test_an_escape_code_stays_text(cli):
    Path("messages.txt").write_text("\x1b[2Jhello\n")
    assert cli("tag", "messages.txt")[1] == "\\x1b[2Jhello\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone.txt"], "gone.txt"),
        (["utf16.txt"], "not UTF-8"),
        (["--domain", "gone.yml"], "no domain at gone.yml"),
        (["--domain", "bare.yml"], "No entity has a description"),
        (["--domain", "broken.yml"], "broken.yml cannot be read"),
        (["--model", "utf16.txt"], "incomplete or corrupt"),
    ],
)
def test_a_mistake_gets_one_message(cli, arguments, cause):
    Path("utf16.txt").write_text("hello", "utf-16")
    Path("broken.yml").write_text("entities: [")
    write("bare.yml", {"entities": ["city"]})
    status, _, error = cli("tag", *arguments)
    assert status == 2
    assert cause in error


@pytest.mark.parametrize("command", ["tag", "try", "check", "evaluate", "annotate", "pretrain"])
def test_help_has_an_example(cli, capfd, command):
    with pytest.raises(SystemExit):
        cli(command, "--help")
    assert f"example:\n  rasa-leona {command} " in capfd.readouterr().out


def test_try_follows_edits_and_survives_a_broken_one():
    command = [sys.executable, "-m", "rasa_leona", "try", "--json"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:

        def say(stream):
            print("a mushroom risotto in Lisbon", file=process.stdin, flush=True)
            return stream.readline()

        assert [entity["value"] for entity in json.loads(say(process.stdout))["entities"]] == ["Lisbon"]
        write("domain.yml", {"entities": described(dish=7)})
        assert "must be text" in say(process.stderr)
        write("domain.yml", {"entities": [{"dish": {"description": "a dish to order", "threshold": 1}}]})
        answer = json.loads(say(process.stdout))
        assert (answer["entities"], answer["near_misses"][0]["value"]) == ([], "mushroom risotto")
    assert process.returncode == 0
