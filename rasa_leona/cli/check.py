"""`rasa-leona check`"""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from rasa_leona.bot.domain import (
    default_domain_path,
    entity_entries,
    load_domain,
    read_domain,
    yaml_files,
)
from rasa_leona.bot.nlu import facts_of, read_nlu, utterances_of
from rasa_leona.bot.profile import Profile
from rasa_leona.cli.inputs import load_model
from rasa_leona.cli.output import BOLD, RED, YELLOW, print_json, printable, styled
from rasa_leona.errors import LeonaError
from rasa_leona.lint import descriptions, pipeline, placement
from rasa_leona.lint.findings import Document, Finding
from rasa_leona.tagging.slots import check_threshold
from rasa_leona.tagging.sources import BUNDLED_NAMES


def _configured(options: Namespace, config: Document) -> Namespace:
    """The command's options, and where none is given, the extractor's own."""
    own = dict(pipeline.components(config)).get(pipeline.EXTRACTOR, {})
    domain = options.folder / str(own["domain_path"]) if own.get("domain_path") else default_domain_path(options.folder)
    if not (domain := options.domain or domain):
        raise LeonaError(f"There is no domain.yml or domain/ in {options.folder}. Name the domain with --domain.")
    model = own.get("model", "default")
    if options.model != "default" or model not in BUNDLED_NAMES:
        model = options.folder / str(model) if options.model == "default" else options.model
    threshold = options.threshold or check_threshold("the component", own.get("threshold"))
    return Namespace(folder=options.folder, domain=domain, model=model, threshold=threshold)


def _findings(options: Namespace) -> Iterator[Finding]:
    if not options.folder.is_dir():
        raise LeonaError(f"There is no folder {options.folder}.")
    config = Document(options.folder / "config.yml")
    if config.path.exists():
        yield from pipeline.pipeline_order(config)
    else:
        config.content = {}
        yield Finding(str(config.path), 1, "warning", "no-config", "There is no config.yml to check.")
    options = _configured(options, config)
    documents = [Document(file) for file in yaml_files(options.domain)]
    errors = list(placement.lost_in_merge(documents))
    for document in documents:
        errors += [*placement.misplaced_descriptions(document), *placement.bad_entries(document)]
    yield from errors
    can_be_loaded = {"description-on-slot", "bad-entity"}.isdisjoint(finding.code for finding in errors)
    if can_be_loaded:
        yield from _warnings(options, config, options.domain, documents)


def _warnings(options: Namespace, config: Document, path: Path, documents: list[Document]) -> Iterator[Finding]:
    def report(entity: str, code: str, message: str) -> Finding:
        document = max(
            documents,
            key=lambda d: len(entity_entries(d.content).get(entity, ())) + (entity in entity_entries(d.content)),
        )
        return document.finding(["entities", entity], "warning", code, message)

    folders = [folder for folder in [options.folder / "data"] if folder.exists()]
    data = read_nlu(folders)
    profile = Profile(read_domain(path), facts_of(data))
    yield from descriptions.unfillable_slots(
        profile, load_domain(path).responses, pipeline.built_in_entities(config), report
    )
    yield from descriptions.training_warnings(profile, report)
    if profile.domain.described:
        tagger, _ = load_model(options)
        files = [file for folder in folders for file in yaml_files(folder)]
        yield from descriptions.alike_descriptions(profile, tagger, report)
        yield from descriptions.false_fires(profile, tagger, utterances_of(data), files, report)


def run(options: Namespace) -> int:
    findings = sorted(_findings(options))
    errors = sum(finding.level == "error" for finding in findings)
    if options.json:
        print_json({"errors": errors, "warnings": len(findings) - errors, "findings": list(map(asdict, findings))})
    else:
        for finding in findings:
            level = styled(finding.level, RED if finding.level == "error" else YELLOW)
            print(
                styled(f"{finding.file}:{finding.line}:", BOLD),
                f"{level}:",
                printable(finding.message),
                f"[{finding.code}]",
            )
        print(f"Errors: {errors}. Warnings: {len(findings) - errors}.")
    return 1 if errors else 0
