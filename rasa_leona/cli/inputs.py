"""The model, the domain and the messages that a command is given."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from rasa_leona.bot.advice import NOTHING_TO_EMIT
from rasa_leona.bot.domain import default_domain_path, read_domain
from rasa_leona.bot.profile import PROFILE, Profile
from rasa_leona.errors import LeonaError
from rasa_leona.tagging.served import load_served
from rasa_leona.tagging.sources import open_served
from rasa_leona.tagging.tagger import Tagger


def load_model(options: Namespace) -> tuple[Tagger, Profile | None]:
    """The tagger, and what a Rasa archive knows about its bot."""
    with open_served(options.model) as folder:
        tagger = Tagger(load_served(folder, threads=1))
        tagger.threshold = options.threshold or tagger.threshold
        if not (folder / PROFILE).exists():
            return tagger, None
        profile, packaged = Profile.read(folder), folder / "domain.yml"
        return tagger, replace(profile, domain=profile.domain.replaced_by(packaged)) if packaged.exists() else profile


def domain_path(options: Namespace) -> Path:
    if not (path := options.domain or default_domain_path()):
        raise LeonaError("There is no domain.yml or domain/ here. Name the domain with --domain.")
    return path


def load_profile(options: Namespace, archived: Profile | None) -> Profile:
    if archived and not options.domain:
        return archived
    return replace(archived or Profile(), domain=read_domain(domain_path(options)))


def require_slots(profile: Profile) -> Profile:
    if not profile.slots:
        raise LeonaError(NOTHING_TO_EMIT)
    return profile


def read_lines(path: Path | None) -> Iterator[str]:
    """The lines of a file, or of standard input, as they arrive."""
    try:
        with open(path or sys.stdin.fileno(), encoding="utf-8-sig", closefd=path is not None) as lines:
            for line in lines:
                yield line.removesuffix("\n")
    except UnicodeDecodeError as error:
        raise LeonaError(f"{path or 'Standard input'} is not UTF-8 text. Save it as UTF-8.") from error
