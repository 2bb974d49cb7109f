"""What the descriptions say, and what the model makes of them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from tqdm import tqdm

from rasa_leona.bot.advice import dialogue_feature_warnings, unfillable_mapping_warnings
from rasa_leona.bot.profile import Profile
from rasa_leona.lint.findings import Finding
from rasa_leona.schema import Slot, Utterance
from rasa_leona.tagging.tagger import MAX_MESSAGE_CHARACTERS, Tagger
from rasa_leona.tagging.words import name_in_words, split_words

ALIKE = 0.98
EXAMPLES_TRIED = 2000
FILLER = {*"a an the of that which is s name".split(), *".,?'’"}

Report = Callable[[str, str, str], Finding]  # an entity, a code and a message make a warning


def unfillable_slots(
    profile: Profile, responses: dict[str, Any], extracted: set[str], report: Report
) -> Iterator[Finding]:
    """`extracted` are the entities that other extractors find with no annotation."""
    known = {slot.entity for slot in profile.slots} | extracted
    for slot, mapping in profile.domain.entity_mappings():
        entity = mapping.get("entity", slot)
        if entity in known:
            continue
        known.add(entity)
        asks = [v for name, v in responses.items() if name.startswith("utter_ask_") and name.endswith(f"_{slot}")]
        question = next((variant["text"] for variants in asks for variant in variants if variant.get("text")), None)
        suggestion = " ".join((question or name_in_words(slot)).replace('"', "'").split())
        yield report(
            entity,
            "undescribed",
            f"Nothing extracts '{entity}', which the slot '{slot}' needs: it has no description and no annotation. "
            f'Write `- {entity}: {{description: "{suggestion}"}}`.',
        )


def training_warnings(profile: Profile, report: Report) -> Iterator[Finding]:
    for entity, message in dialogue_feature_warnings(profile).items():
        yield report(entity, "dialogue-feature", message)
    for entity, message in unfillable_mapping_warnings(profile).items():
        yield report(entity, "unfillable-mapping", message)


def _content(slot: Slot) -> list[str]:
    return sorted(word.text for word in split_words(slot.wording) if word.text not in FILLER)


def alike_descriptions(profile: Profile, tagger: Tagger, report: Report) -> Iterator[Finding]:
    """Two slots with the same words, or that ask the gate nearly the same. Annotations tell slots apart too."""
    slots, annotated = profile.slots, {slot.name for slot in profile.annotated_slots}
    queries = np.array([tagger.describe(slot.wording).query[0] for slot in slots])
    queries /= np.linalg.norm(queries, axis=-1, keepdims=True)
    cosines, contents = queries @ queries.T, list(map(_content, slots))
    for (i, first), (j, second) in combinations(enumerate(slots), 2):
        is_own_role = first.entity == second.entity and not (first.role and second.role)
        if (
            not is_own_role
            and not {first.name, second.name} <= annotated
            and (contents[i] == contents[j] or cosines[i, j] >= ALIKE)
        ):
            message = (
                f"The descriptions of '{first.name}' ({first.description}) and '{second.name}' ({second.description}) "
                "are too alike to tell apart. Say what each is for, or use one entity for both slots."
            )
            yield report(second.entity, "alike", message)


def _place(text: str, files: Sequence[Path]) -> str:
    lines = ((file, *line) for file in files for line in enumerate(file.read_text("utf-8", "replace").split("\n"), 1))
    return next((f" ({file}:{number})" for file, number, line in lines if line.strip(" -") == text), "")


def false_fires(
    profile: Profile, tagger: Tagger, utterances: Sequence[Utterance], files: Sequence[Path], report: Report
) -> Iterator[Finding]:
    new = profile.domain.described.keys() - profile.nlu.annotated.keys()
    texts = sorted({u.text for u in utterances if new and not u.spans and len(u.text) <= MAX_MESSAGE_CHARACTERS})
    texts = Random(0).sample(texts, min(len(texts), EXAMPLES_TRIED))
    fires = defaultdict(list)
    for text in tqdm(texts, "Trying the examples", delay=2, disable=None, leave=False):
        for entity in {entity.entity: entity for entity in tagger.tag(text, profile.slots)}.values():
            fires[entity.entity].append((entity.confidence, entity.value, text))
    for name in new & fires.keys():
        shown = "; ".join(
            f"'{value}' in '{text}'{_place(text, files)}" for _, value, text in sorted(fires[name], reverse=True)[:3]
        )
        message = (
            f"'{name}' fires on {len(fires[name])} of {len(texts)} examples that have no entity, such as {shown}. "
            "If those are not its values, make the description more specific or give it a higher `threshold`."
        )
        yield report(name, "fires-on-examples", message)
