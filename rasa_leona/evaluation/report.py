"""The HTML report: one file, with no script and nothing to fetch."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from jinja2 import Environment

from rasa_leona.evaluation.results import NOTHING, EntityResult, confusion, table
from rasa_leona.schema import Span

ERRORS_SHOWN = 100
TEMPLATE = Path(__file__).with_name("report.html.j2")


def _stretches(text: str, spans: Iterable[Span], agreed: set[Span]) -> list[tuple[str, str, str]]:
    """The text in stretches, each with its style and its entity."""
    stretches, position = [], 0
    for span in sorted(spans):
        if span.start >= position:
            style = "right" if span in agreed else "wrong"
            stretches += [(text[position : span.start], "", ""), (text[span.start : span.end], style, span.slot)]
            position = span.end
    return [*stretches, (text[position:], "", "")]


def _errors(result: EntityResult) -> list[tuple[list, list]]:
    errors = []
    for utterance, expected, found, entities in result.outcomes:
        if expected != found:
            spans = [entity.span for entity in entities]
            agreed = set(utterance.spans) & set(spans)
            errors.append(
                (_stretches(utterance.text, utterance.spans, agreed), _stretches(utterance.text, spans, agreed))
            )
    return errors


def html_report(results: Sequence[EntityResult], method: str) -> str:
    counts = confusion(results)
    return (
        Environment(autoescape=True, trim_blocks=True)
        .from_string(TEMPLATE.read_text("utf-8"))
        .render(
            method=method,
            table=table(results),
            labels=[*sorted({label for pair in counts for label in pair} - {NOTHING}), NOTHING],
            confusion=counts,
            sections=[(result, _errors(result)) for result in results],
            shown=ERRORS_SHOWN,
        )
    )
