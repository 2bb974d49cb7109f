"""Faults that Rasa users have reported, one model-written case for each kind."""

import json
from pathlib import Path

from benchmarks.results import Results, parser
from rasa_leona import Context, Tagger


def is_right(tagger: Tagger, case: dict) -> bool:
    """A description named `entity.role` is a role's. A leading "the" may be in the span or not."""
    slots: dict[str, dict] = {}
    for name, description in case["descriptions"].items():
        entity, _, role = name.partition(".")
        if role:
            slots.setdefault(entity, {}).setdefault("role_descriptions", {})[role] = description
        else:
            slots[entity] = {"description": description}
    given, [first, *_] = case.get("context", {}), [*case["entities"], {}]
    asked = (first["entity"], f"{first['entity']}:{first['role']}") if "role" in first else (first.get("entity"),)
    context = Context(given["bot"], asked) if "requested_slot" in given else Context()
    found = [
        (e.entity, e.role, e.value.removeprefix("the "), e.end)
        for e in tagger.tag(case["text"], slots, context=context)
    ]
    return found == [(e["entity"], e.get("role"), e["value"].removeprefix("the "), e["end"]) for e in case["entities"]]


def measure(cases: Path) -> dict:
    tagger, listed = Tagger.load(), json.loads((cases / "reported.json").read_bytes())
    wrong = [case["kind"] for case in listed if not is_right(tagger, case)]
    return {"right": len(listed) - len(wrong), "cases": len(listed), "wrong": wrong}


if __name__ == "__main__":
    options = parser(__doc__, "cases").parse_args()
    Results("unseen", options).row("default/reported cases", measure, options.cases, model="default")
