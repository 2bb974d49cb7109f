"""What the tracker says about the message to come."""

import re
from typing import Any

from rasa.shared.core.constants import REQUESTED_SLOT
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_leona.bot.domain import BotDomain
from rasa_leona.schema import Context, slot_name

PROMPT_CHARACTERS = 300


def is_payload(text: str) -> bool:
    """Whether a button sent this, as `/intent{...}`, which Rasa reads by itself."""
    return re.fullmatch(r"\s*/[^\s{]+\s*(\{.*)?", text, re.DOTALL) is not None


def _can_fill(mapping: dict[str, Any], form: str | None) -> bool:
    """With no form active, this very message may start one and fill its slots, unasked."""
    return any(
        condition.get("active_loop") == form or (form is None and not condition.get(REQUESTED_SLOT))
        for condition in mapping.get("conditions") or [{"active_loop": form}]
    )


def context_of(tracker: DialogueStateTracker | None, domain: BotDomain) -> Context:
    if tracker is None or not tracker.events:
        return Context()
    form = tracker.active_loop_name
    asked = tracker.get_slot(REQUESTED_SLOT) if form else None
    mappings = list(domain.entity_mappings())
    requested = [
        slot_name(mapping["entity"], role)
        for slot, mapping in mappings
        if slot == asked
        for role in (None, mapping.get("role"))
    ]
    awake = {mapping["entity"] for _, mapping in mappings if _can_fill(mapping, form)}
    said = (tracker.latest_bot_utterance.text if tracker.latest_bot_utterance else None) or ""
    return Context(
        said[-PROMPT_CHARACTERS:] if asked or "?" in said else "",
        tuple(dict.fromkeys(requested or ([asked] if asked else []))),
        frozenset(mapping["entity"] for _, mapping in mappings) - awake,
    )
