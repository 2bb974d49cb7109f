"""The baseline of the unseen suite: an extractive question-answering model, asked one question a slot."""

from statistics import mean

import torch
from tqdm import tqdm
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

from benchmarks.results import Results, parser, percent
from benchmarks.suite import descriptions
from benchmarks.unseen import SAMPLE, read_sample
from rasa_leona.evaluation.scored import Scored, score_at
from rasa_leona.schema import Slot
from rasa_leona.tagging.decoding import Candidate

MODEL = "deepset/roberta-base-squad2"
THRESHOLDS = [1e-6, 1e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9]


class Answerer:
    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self.model = AutoModelForQuestionAnswering.from_pretrained(MODEL).eval()

    @torch.no_grad()
    def __call__(self, text: str, slots: dict[str, dict]) -> list[Candidate]:
        """Each slot's best span, with its odds against "no answer"."""
        questions = [entry["description"] for entry in slots.values()]
        inputs = self.tokenizer(questions, [text] * len(questions), padding=True, return_tensors="pt")
        output, found = self.model(**inputs), []
        for row, slot in enumerate(slots):
            scores = output.start_logits[row, :, None] + output.end_logits[row]
            inside = torch.tensor([part == 1 for part in inputs.sequence_ids(row)])
            best = scores.masked_fill(~(inside[:, None] & inside).triu(), -1e4)
            first, last = divmod(int(best.argmax()), len(inside))
            offsets, confidence = inputs.encodings[row].offsets, float((best.max() - scores[0, 0]).sigmoid())
            found.append(Candidate(Slot(slot, ""), offsets[first][0], offsets[last][1], confidence))
        return found


def main() -> None:
    options = parser(__doc__).parse_args()

    def measure() -> dict:
        answer, scored = Answerer(), {}
        for name, test_set in read_sample(options.data).items():
            questions = descriptions(options.data, name, "question")
            scored[name] = [Scored(u, answer(u.text, questions[u.domain])) for u in tqdm(test_set.utterances, name)]
        # The baseline gets its best threshold on the test data, which favours it.
        best = max(THRESHOLDS, key=lambda t: mean(score_at(items, t).f1 for items in scored.values()))
        scores = {name: percent(score_at(items, best).f1) for name, items in scored.items()}
        return {
            "mean": round(mean(scores.values()), 1),
            **scores,
            "utterances": SAMPLE * len(scored),
            "threshold": best,
        }

    Results("unseen", options).row("baseline/sample", measure)


if __name__ == "__main__":
    main()
