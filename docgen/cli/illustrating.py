"""`docgen illustrate`: one search alone."""

import argparse
from datetime import datetime
from pathlib import Path

from docgen.brief import Brief
from docgen.brief.search import Search
from docgen.cli.options import show_estimate, with_service
from docgen.cli.reporting import conclude, say
from docgen.errors import GenerationError, InputError, SectionError
from docgen.files import pictures
from docgen.files.attachments import DiskFiles
from docgen.files.names import slug
from docgen.files.output import RUN_SUFFIX, File, check_writable, save_files
from docgen.illustration.record import load_record
from docgen.illustration.steps import search_picture, steer
from docgen.pipeline import estimate
from docgen.pipeline.inputs import load_prompts
from docgen.pipeline.service import Service
from docgen.roles.pictures import PictureTask
from docgen.runs.store import FolderStore


def illustrate(arguments: argparse.Namespace) -> int:
    brief = Brief.load({"prompt": arguments.prompt})
    task, stem = (
        PictureTask(id="picture", prompt=brief.prompt, style=arguments.style),
        slug(brief.prompt, "picture"),
    )
    run_folder: Path = arguments.output / f"{stem}{RUN_SUFFIX}"
    check_writable(arguments.output)

    async def work(service: Service) -> int:
        prompts, plan = (
            load_prompts(brief, DiskFiles(), service.settings),
            service.settings.search or Search(),
        )
        expected = estimate.estimate_search(plan.most_pictures, task.size, await service.models())
        if arguments.dry_run:
            return show_estimate(expected)
        estimate.check_affordable(expected, service.settings.max_cost, await service.models())
        store = FolderStore(run_folder)
        run = service.new_run(await service.open_journal(store))
        await service.cast_roles(run, prompts)
        try:
            if arguments.pick or arguments.note:
                folder = max(
                    (
                        path.parent.relative_to(run_folder).as_posix()
                        for path in run_folder.glob("*/session-*/search.json")
                    ),
                    default="",
                )
                if not folder or (earlier := load_record(folder, store)) is None:
                    raise InputError(
                        f"{arguments.output} holds no search for this prompt. Run it first without --pick and --note."
                    )
                record = await run.accounted(steer(earlier, folder, run, pick=arguments.pick, note=arguments.note))
            else:
                folder = f"{datetime.now():%Y-%m-%d/session-%H%M%S}"
                record = await run.accounted(search_picture(task, plan, folder, run))
        except SectionError as error:
            raise GenerationError(f"{str(error).capitalize()}.") from None
        picture = pictures.load(await store.blob(record.picture))
        paths, notices = save_files(
            [File(f"{stem}.{picture.extension}", picture.mime_type, picture.data)],
            arguments.output,
            (),
            run_folder,
        )
        if not arguments.quiet:
            score = "not scored" if record.winner.total is None else f"score {record.winner.total:.1f}"
            say(
                f"Candidate {record.winner_id} of {len(record.candidates)} ({score}).\nUsed: {await run.budget.usage()}"
            )
        return conclude(arguments, [*paths, run_folder / folder / "index.html"], [*run.notices, *notices])

    return with_service(arguments, work)
