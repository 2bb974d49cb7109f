"""`rasa-leona check`"""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from rasa_leona.bot.domain import (
    default_domain_path,
    domain_files,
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


def _domain_path(options: Namespace, config: Document) -> Path:
    configured = next((item["domain_path"] for _, item in pipeline.components(config) if item.get("domain_path")), None)
    path = options.domain or (options.folder / str(configured) if configured else default_domain_path(options.folder))
    if not path:
        raise LeonaError(f"There is no domain.yml or domain/ in {options.folder}. Name the domain with --domain.")
    return path


def _findings(options: Namespace) -> Iterator[Finding]:
    if not options.folder.is_dir():
        raise LeonaError(f"There is no folder {options.folder}.")
    config = Document(options.folder / "config.yml")
    if config.path.exists():
        yield from pipeline.pipeline_order(config)
    else:
        config.content = {}
        yield Finding(
            str(config.path),
            1,
            "warning",
            "no-config",
            "There is no config.yml, so the pipeline was not checked.",
        )
    path = _domain_path(options, config)
    documents = [Document(file) for file in domain_files(path)]
    errors = [
        *placement.lost_in_merge(documents),
        *(
            finding
            for d in documents
            for check in (placement.misplaced_descriptions, placement.bad_entries)
            for finding in check(d)
        ),
    ]
    yield from errors
    if not {"description-on-slot", "bad-entity"} & {
        finding.code for finding in errors
    }:  # or nothing can load the domain
        yield from _warnings(options, config, path, documents)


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
    yield from descriptions.dialogue_features(profile, report)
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
