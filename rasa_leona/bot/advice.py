"""What is worth telling a bot's developer, at training time and in `rasa-leona check`."""

from rasa_leona.bot.profile import Profile
from rasa_leona.schema import slot_name

NOTHING_TO_EMIT = """No entity has a description, so LeonaEntityExtractor has nothing to add. Write in the domain:
entities:
  - cuisine:
      description: style of food that the guest wants"""


def dialogue_feature_warnings(profile: Profile) -> dict[str, str]:
    """For each new entity that stories have never seen and that policies will take as a feature."""
    return {
        name: f"The entity '{name}' has no annotation and is a dialogue feature, so finding it can take a "
        f"conversation off its story. Write `influence_conversation: false` under it, or `true` if that is meant."
        for name in profile.domain.described
        if name not in profile.nlu.annotated and "influence_conversation" not in profile.domain.entities[name]
    }


def unfillable_mapping_warnings(profile: Profile) -> dict[str, str]:
    """For each described entity with a mapping that asks for a role or group that the extractor never gives."""
    names, described, warnings = {slot.name for slot in profile.slots}, profile.domain.described, {}
    for slot, mapping in profile.domain.entity_mappings():
        entity, role = mapping.get("entity", ""), mapping.get("role")
        if entity in described and mapping.get("group"):
            warnings[entity] = f"The slot '{slot}' needs a group, and LeonaEntityExtractor gives none. DIET does."
        elif entity in described and slot_name(entity, role) not in names:
            warnings[entity] = (
                f"The slot '{slot}' needs the role '{role}', which has no description and no annotation. "
                f"Write `role_descriptions: {{{role}: what it means}}` under '{entity}'."
            )
    return warnings


def language_warning(language: str | None, trained_for: list[str]) -> str | None:
    if not language or language.replace("_", "-").split("-")[0].lower() in trained_for:
        return None
    return (
        f"The bot's language is '{language}', and this Leona model was trained only for {', '.join(trained_for)}. "
        "Expect poor results. Set `model` to a folder that `rasa-leona pretrain` made with an encoder for the language."
    )
