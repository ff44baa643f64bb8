"""`docgen illustrate`: one search alone."""

import argparse
from datetime import datetime
from pathlib import Path

from docgen.brief import Brief
from docgen.brief.search import Search
from docgen.cli.options import show_estimate, with_service
from docgen.cli.reporting import conclude, say
from docgen.document import without_surrogates
from docgen.drawings.canvas import canvas_for
from docgen.errors import GenerationError, InputError, SectionError
from docgen.files import pictures
from docgen.files.attachments import DiskFiles
from docgen.files.names import slug
from docgen.files.output import RUN_SUFFIX, File, check_writable, save_files
from docgen.genres import genre_asked_for
from docgen.illustration.record import load_record
from docgen.illustration.steps import cast_alone, search_picture, steer
from docgen.pipeline import estimate
from docgen.pipeline.inputs import load_prompts
from docgen.pipeline.job import assign_roles
from docgen.pipeline.medium import medium_of
from docgen.pipeline.service import Service
from docgen.renderers.themes.loading import load_theme, theme_of
from docgen.roles.casting import Casting
from docgen.roles.pictures import PictureTask
from docgen.roles.search import SearchRecord
from docgen.runs.store import FolderStore
from docgen.text.languages import detect_language


def illustrate(arguments: argparse.Namespace) -> int:
    brief = Brief.load({"prompt": arguments.prompt, "style": arguments.style, "theme": arguments.theme})
    note = without_surrogates(arguments.note)
    task, stem = PictureTask(id="picture", prompt=brief.prompt, style=brief.style), slug(brief.prompt, "picture")
    genre = genre_asked_for(brief.prompt)
    theme = theme_of(load_theme(brief.theme or genre.theme, DiskFiles()))
    run_folder: Path = arguments.output / f"{stem}{RUN_SUFFIX}"
    check_writable(arguments.output)

    async def work(service: Service) -> int:
        settings = service.settings
        prompts, search = load_prompts(brief, DiskFiles(), settings), settings.search or Search()
        models = await service.models()
        medium = medium_of(genre.medium, settings, models)
        cast = estimate.estimate_cast(1, models, medium)
        expected = estimate.estimate_searches(1, search, task.size, models, medium).plus(cast)
        if arguments.dry_run:
            return show_estimate(expected)
        estimate.check_affordable(expected.likely, settings.max_cost, models)
        store = FolderStore(run_folder)
        run = service.new_run(await service.open_journal(store))
        if run.journal.holds_release_1:  # its calls were for a scene, and for a search that was not frugal
            medium = medium_of("scenes", settings, models)
            search = Search(frugal=False) if search == Search() else search
        if medium == "drawings":
            task.canvas = canvas_for(theme, detect_language(brief.prompt), task.size)
        roles = assign_roles(models, settings, prompts, run)
        try:
            async with run.accounting():
                if arguments.pick or note:
                    folder, earlier = _last_search(store)
                    casting = await cast_alone(earlier.task.with_note(note), roles) if note else Casting()
                    record = await steer(earlier, folder, roles, run, pick=arguments.pick, note=note, casting=casting)
                else:
                    folder = f"{datetime.now():%Y-%m-%d/session-%H%M%S}"
                    record = await search_picture(
                        task.cast_from(await cast_alone(task, roles)), search, folder, roles, run
                    )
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


def _last_search(store: FolderStore) -> tuple[str, SearchRecord]:
    searches = store.folder.glob("*/session-*/search.json")
    folder = max((path.parent.relative_to(store.folder).as_posix() for path in searches), default="")
    if not folder or (record := load_record(folder, store)) is None:
        raise InputError(
            f"{store.folder.parent} holds no whole search for this prompt. Run it first without --pick and --note."
        )
    return folder, record
