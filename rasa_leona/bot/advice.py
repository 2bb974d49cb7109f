"""What is worth telling a bot's developer, at training time and in `rasa-leona check`."""

from rasa_leona.bot.profile import Profile

NOTHING_TO_EMIT = """No entity has a description, so LeonaEntityExtractor has nothing to add. Write in the domain:
entities:
  - cuisine:
      description: style of food that the guest wants"""


def dialogue_feature_warnings(profile: Profile) -> dict[str, str]:
    """For each new entity that stories have never seen and that policies will take as a feature."""
    return {
        name: f"The entity '{name}' has no annotation and is a dialogue feature, so finding it can take a "
        f"conversation off its story. Write `influence_conversation: false` under it, or `true` if that is meant."
        for name, entry in profile.domain.described.items()
        if name not in profile.nlu.annotated and "influence_conversation" not in entry
    }


def language_warning(language: str | None, trained_for: list[str]) -> str | None:
    if not language or language.replace("_", "-").split("-")[0].lower() in trained_for:
        return None
    return (
        f"The bot's language is '{language}', and this Leona model was trained only for {', '.join(trained_for)}. "
        "Expect poor results. Set `model` to a folder that `rasa-leona pretrain` made with an encoder for the language."
    )
