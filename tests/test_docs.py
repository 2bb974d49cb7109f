"""Runs the snippets of the README and the manual."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.bots import converse, load, make_bot, train_nlu, values
from tests.conftest import ROOT


def snippets(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def test_the_readmes_two_snippets_fill_a_slot(tmp_path):
    config, domain = map(yaml.safe_load, snippets("README.md", "yaml"))
    pipeline = [item | {"epochs": 1} if item["name"] == "DIETClassifier" else item for item in config["pipeline"]]
    agent = load(train_nlu(make_bot(tmp_path, domain=domain, pipeline=pipeline)))
    assert values(agent, "book it for Lena Fischer") == [("guest_name", "Lena Fischer")]


def test_the_tutorial(tmp_path):
    (tmp_path / "data").mkdir()
    for snippet in snippets("docs/tutorial.md", "yaml"):
        (tmp_path / snippet.split()[1]).write_text(snippet)
    script = "".join(snippets("docs/tutorial.md", "sh"))
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "send this to [Maria Santos](recipient) in [Lisbon](delivery_city)" in done.stdout
    assert "[Tom Okafor](recipient)" in (tmp_path / "labelled.yml").read_text()
    slots = converse(load(tmp_path / "models"), "user", "ship a box to Anna Berg in Oslo")
    assert slots == {"recipient": "Anna Berg", "delivery_city": "Oslo"}


def test_the_python_example():
    [snippet] = snippets("docs/command-line.md", "python")
    exec(snippet)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([\w./-]+\.\w+)(?:#[\w-]+)?\)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
