"""`docgen check`."""

import argparse
import dataclasses
import json
from collections.abc import Iterator, Sequence

from docgen.claim import Claim, doubts_among, tally
from docgen.cli import FLAWED
from docgen.cli.options import settings_of, show_estimate, with_service
from docgen.cli.reporting import conclude, say
from docgen.files.names import stem_of
from docgen.files.output import RUN_SUFFIX, check_writable, save_files
from docgen.pipeline.check import check_draft, estimate_draft
from docgen.runs.store import FolderStore, MemoryStore

_NO_MODEL = "No model is set, so only the rules for figures are applied."


def check(arguments: argparse.Namespace) -> int:
    draft, sources, folder = arguments.draft, arguments.source, arguments.output
    if arguments.dry_run:
        return show_estimate(
            with_service(arguments, lambda service: estimate_draft(draft, sources, service), _NO_MODEL)
        )
    run_folder, is_paid_for = folder / f"{stem_of(draft)}-check{RUN_SUFFIX}", settings_of(arguments).writer is not None
    if is_paid_for or arguments.review:
        check_writable(folder)
    store = FolderStore(run_folder) if is_paid_for else MemoryStore()
    result = with_service(arguments, lambda service: check_draft(draft, sources, service, store), _NO_MODEL)
    paths, notices = save_files([result.review()] if arguments.review else [], folder, [draft], run_folder)
    if arguments.json:
        claims, warnings = [claim.model_dump() for claim in result.claims], map(dataclasses.asdict, result.warnings)
        print(json.dumps({"claims": claims, "warnings": list(warnings), "review": str(paths[0]) if paths else None}))
    else:
        print(*_lines(result.claims), sep="\n")
    status = conclude(arguments, [] if arguments.json else paths, [*result.warnings, *notices])
    if is_paid_for and not arguments.quiet:
        say(f"Used: {result.usage}")
    return FLAWED if any(claim.has_failed for claim in result.claims) else status


def _lines(claims: Sequence[Claim]) -> Iterator[str]:
    for claim in doubts_among(claims):
        yield f"{claim.verdict}: {claim.text}"
        if claim.has_failed:
            evidence = f"{claim.source}: {claim.evidence}" if claim.source and claim.evidence else claim.evidence
            yield from (f"    {line}" for line in (*claim.reason.splitlines(), *evidence.splitlines()))
    yield tally(claims)
