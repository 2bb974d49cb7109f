"""F1 on a new domain against the number of annotated utterances, beside DIET and CRFEntityExtractor."""

from dataclasses import replace
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.rasa_runs import CRF, TOKENIZER, diet, leona, parse_all, spans_in, trained
from benchmarks.results import Results, parser, percent
from benchmarks.suite import SPLITS, read_set
from rasa_leona.evaluation.metrics import score
from rasa_leona.schema import Utterance

DOMAINS = {"GetWeather": "snips", "restaurant_booking": "restaurants8k", "movie": "m2m"}
SIZES = [0, 5, 10, 20, 50, 200]
NAMES = {"leona": "Leona", "diet": "DIET", "crf": "CRFEntityExtractor"}
TESTED = 300
SMALL_TALK = [Utterance(text, intents=("chat",)) for text in ("hello", "thanks", "yes", "no", "goodbye")]


def measure(pipeline: list[dict], training: list[Utterance], test: list[Utterance], slots: dict) -> dict:
    parses = parse_all(trained(pipeline, training + SMALL_TALK, slots), test)
    return {"f1": percent(score((u.spans for u in test), map(spans_in, parses)).f1), "utterances": len(test)}


def plot(rows: dict, path: Path) -> None:
    figure = Figure(figsize=(10, 3.2), constrained_layout=True)
    for axes, domain in zip(figure.subplots(1, len(DOMAINS), sharey=True), DOMAINS, strict=True):
        for system, label in NAMES.items():
            scores = [rows.get(f"{system}/{domain}/{size}", {}).get("f1", float("nan")) for size in SIZES]
            axes.plot(list(map(str, SIZES)), scores, marker="o", label=label)
        axes.set(title=f"{DOMAINS[domain]}: {domain}", xlabel="annotated utterances", ylim=(0, 100))
        axes.grid(alpha=0.3)
    figure.axes[0].set_ylabel("exact-span F1")
    figure.axes[-1].legend(loc="lower right")
    figure.savefig(path, dpi=100)


def main() -> None:
    options = parser(__doc__).parse_args()
    results = Results("learning_curve", options)
    systems = {"leona": TOKENIZER + leona(), "diet": diet(intent_classification=False), "crf": CRF}
    for domain, corpus in DOMAINS.items():
        training, test = (read_set(options.data, corpus, split) for split in ("train", SPLITS[corpus]))
        annotated = [replace(u, intents=()) for u in training.utterances if u.domain == domain and u.spans]
        tested = [u for u in test.utterances if u.domain == domain][:TESTED]
        for system, pipeline in systems.items():
            model = "default" if system == "leona" else None
            for size in SIZES if model else SIZES[1:]:
                results.row(
                    f"{system}/{domain}/{size}",
                    measure,
                    pipeline,
                    annotated[:size],
                    tested,
                    test.slots[domain],
                    model=model,
                )
    plot(results.read(), results.path.with_suffix(".png"))


if __name__ == "__main__":
    main()
