"""The steps that find a picture, and that let the user steer."""

from contextlib import suppress
from itertools import zip_longest

from docgen.brief.search import Search
from docgen.errors import CapReached, InputError, ModelError, SectionError
from docgen.illustration.beam import BeamSearch
from docgen.illustration.record import save_record
from docgen.roles.casting import Casting, Member
from docgen.roles.pictures import PictureTask
from docgen.roles.protocols import Roles
from docgen.roles.search import SearchRecord
from docgen.roles.transport import ImagePart
from docgen.runs.run import Run

_MADE_BY = {"drawings": "drawings by the text model", "scenes": "ray-traced scenes"}


async def will_draw_scenes(task: PictureTask, roles: Roles) -> bool:
    for illustrator, _ in roles.illustrators_for(task):
        with suppress(ModelError, CapReached):  # the search reports it
            await illustrator.prepare(task)
            return illustrator.name == "scenes"
    return False


async def cast_alone(task: PictureTask, roles: Roles) -> Casting:
    """For a picture that belongs to no document."""
    members = {name: Member(look=look) for name, look in task.looks.items()}
    known = Casting(members=members, props=task.props)
    return (
        await roles.planner.cast_scenes(task.cast, [task.wish], known) if await will_draw_scenes(task, roles) else known
    )


async def search_picture(task: PictureTask, plan: Search, folder: str | None, roles: Roles, run: Run) -> SearchRecord:
    illustrators = roles.illustrators_for(task)
    for (illustrator, judge), fallback in zip_longest(illustrators, illustrators[1:]):
        record = SearchRecord(task=task, plan=plan, illustrator=illustrator.name)
        try:
            await illustrator.prepare(task)
            await judge.prepare(task)
            await BeamSearch(record, illustrator, judge, run).search()
        except ModelError as error:  # any other fault costs only its candidate
            if not fallback:
                raise
            run.warn("model", f"The pictures are {_MADE_BY[fallback[0].name]}. {error}")
        except SectionError as error:
            if not fallback or illustrator.name != "drawings" or isinstance(error, CapReached):
                raise
            run.warn("drawing", f"It is a ray-traced scene in place of a drawing, as {error}.", task.id)
        else:
            break
    return await _keep(record, folder, run)


async def steer(
    record: SearchRecord, folder: str, roles: Roles, run: Run, *, pick: str | None, note: str | None, casting: Casting
) -> SearchRecord:
    pair = next((pair for pair in roles.illustrators if pair[0].name == record.illustrator), None)
    if pair is None:
        maker = {"painter": "an image model", "drawings": "a text model", "scenes": "the ray tracer"}
        origin = maker.get(record.illustrator, "a newer docgen")
        raise InputError(f"This picture came from {origin}. Name the same server and model to go on with it.")
    search = BeamSearch(record, *pair, run)
    if pick:
        if (candidate := record.find(pick)) is None:
            raise InputError(
                f'There is no candidate "{pick}". There are: {", ".join(c.id for c in record.candidates)}.'
            )
        await search.pick(candidate)
    if note:
        await search.continue_with(note, casting)
    return await _keep(record, folder, run)


async def _keep(record: SearchRecord, folder: str | None, run: Run) -> SearchRecord:
    if folder and run.store.persistent:
        await run.pool.slow(save_record, record, folder, run.store)
    if run.trajectory is not None:
        seen = {
            "picture": ImagePart(await run.store.blob(record.winner.picture)),
            "verdict": record.winner.verdict,
        }
        run.trace("picture", record.task.prompt, seen)
    return record
