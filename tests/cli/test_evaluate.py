import json
from pathlib import Path

import pytest

from rasa_leona.evaluation.metrics import calibration_error
from rasa_leona.evaluation.results import EntityResult, confusion
from rasa_leona.evaluation.scored import Scored
from rasa_leona.schema import Slot, Span, Utterance
from rasa_leona.tagging.decoding import Candidate
from tests.bots import described, make_bot

EXAMPLES = {
    "live": ["I live in [Lisbon](city)", "I moved to [Oslo](city)", "I was born in Madrid <script>alert(1)</script>"],
    "chat": ["hello", "[thanks](city)"],
}


@pytest.mark.parametrize("options", [[], ["--hold-out"]])
def test_scores_false_fires_and_report(cli, tmp_path, options):
    make_bot(tmp_path, domain={"entities": described(city="a city")}, intents=EXAMPLES)
    status, output, _ = cli("evaluate", "--json", *options)
    expected = {"annotated": 3, "found": 3, "precision": 2 / 3, "recall": 2 / 3, "f1": 2 / 3, "false_fire_rate": 0.5}
    assert (status, json.loads(output)["entities"]) == (0, {"city": expected | {"suggested_threshold": None}})
    report = Path("leona-report.html").read_text()
    assert '<mark class="wrong">Madrid<small>city</small></mark> &lt;script&gt;' in report
    assert "<script" not in report


def test_the_report_never_replaces_the_data(cli, tmp_path):
    make_bot(tmp_path, domain={"entities": described(city="a city")}, intents=EXAMPLES)
    assert cli("evaluate", "--report", "data/nlu.yml")[0] == 2
    assert "Lisbon" in Path("data/nlu.yml").read_text()


def test_a_better_threshold_is_suggested_and_confusion_counted():
    city, name = Slot("city", ""), Slot("name", "")
    labelled = Utterance("Oslo", (Span(0, 4, "city"),))
    scored = [
        *[Scored(labelled, [Candidate(city, 0, 4, 0.9)])] * 10,
        *[Scored(Utterance("okay"), [Candidate(city, 0, 4, 0.57)])] * 5,
        Scored(labelled, [Candidate(name, 0, 4, 0.9)]),
    ]
    result = EntityResult("city", scored, 0.4)
    assert result.suggested_threshold == 0.6
    assert confusion([result]) == {("city", "city"): 10, ("(nothing)", "city"): 5, ("city", "name"): 1}


def test_calibration_error():
    assert calibration_error([0.95, 0.95, 0.25, 1.0], [True, False, False, True]) == pytest.approx((0.9 + 0.25) / 4)
