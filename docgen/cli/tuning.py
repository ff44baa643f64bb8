"""`docgen tune`."""

import argparse
from pathlib import Path

from docgen.cli.options import show_estimate, with_service
from docgen.cli.reporting import conclude, progress_bar, say
from docgen.files.output import RUN_SUFFIX, File, check_writable, save_files
from docgen.pipeline.service import Service
from docgen.runs.store import FolderStore
from docgen.tuning import steps


def tune(arguments: argparse.Namespace) -> int:
    target: Path = arguments.output
    run_folder = target.with_name(target.stem + RUN_SUFFIX)
    wanted = {"target": arguments.target, "steps": arguments.steps}
    check_writable(target.parent)

    async def work(service: Service) -> int:
        if arguments.dry_run:
            return show_estimate(await steps.estimate_tuning(service, arguments.examples, **wanted))
        with progress_bar(arguments.quiet) as show:
            tuned, run = await steps.tune(service, arguments.examples, FolderStore(run_folder), **wanted, emit=show)
        report = tuned.report
        verdict = (
            "The tuned prompts are better." if report["improved"] else "No gain, so the prompts stay as they were."
        )
        say(
            f"On {report['held_out_examples']} held-out examples: {report['before']:.3f} "
            f"before, {report['after']:.3f} after. {verdict}"
        )
        say(f"Used: {await run.budget.usage()}")
        file = File(target.name, "application/json", tuned.to_json().encode())
        paths, notices = save_files([file], target.parent, [arguments.examples], run_folder)
        return conclude(arguments, paths, [*run.notices, *notices])

    return with_service(arguments, work)
