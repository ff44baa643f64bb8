"""Scenes composed from the kit of props, and the judge that reads their pixels."""

import random
from dataclasses import dataclass, replace
from typing import Literal

from docgen.roles.pictures import Attempt, Candidate, Dimension, Drawing, PictureTask, Refinement
from docgen.roles.verdict import Verdict
from docgen.runs.events import BatchBuilt, SceneBuilt
from docgen.runs.run import Run
from docgen.scenes import composer, critic, kit, studio
from docgen.scenes.built import members_of
from docgen.scenes.reading import Mention, Request, read, read_cast
from docgen.scenes.schema import Layout, Look, Scene

_WIDTH_TO_LOOK_AT = 768  # in a preview, a face is a few pixels


def cast_of(task: PictureTask) -> dict[str, Mention]:
    """A look that is given as data needs no reading."""
    return read_cast(task.cast) | members_of(task.looks, task.props)


def request_of(task: PictureTask) -> Request:
    """The document's style sets the light where the prompt itself does not."""
    request, style = read(task.plain_wish, cast_of(task)), read(task.style)
    wishes = style.wishes | read(task.wish).wishes
    return replace(request, named_time=request.time or style.named_time, wishes=wishes)


@dataclass(frozen=True)
class KitIllustrator:
    run: Run

    @property
    def name(self) -> Literal["scenes"]:
        return "scenes"

    @property
    def props(self) -> list[str]:
        return list(kit.props())

    def _dice(self, task: PictureTask, dimension: Dimension, attempt: Attempt) -> random.Random:
        return random.Random(f"{self.run.seed} {task.prompt} {attempt.path} {dimension}")

    async def prepare(self, task: PictureTask) -> None:
        pass

    async def expand(self, task: PictureTask, dimension: Dimension, attempt: Attempt) -> str:
        def sample() -> str:
            request, rng = request_of(task), self._dice(task, dimension, attempt)
            half = composer.sample_layout(request, rng) if dimension == "what" else composer.sample_look(request, rng)
            return half.model_dump_json(exclude_defaults=True)

        return await self.run.pool.slow(sample)

    async def refine(self, task: PictureTask, dimension: Dimension, parent: Candidate, attempt: Attempt) -> Refinement:
        def mend() -> Layout | Look:
            request, rng, note = request_of(task), self._dice(task, dimension, attempt), read(attempt.note)
            measures = parent.verdict.measures if parent.verdict and not attempt.note else {}
            moves_things = bool(note.mentions or note.named_setting or note.named_time or note.unwanted)
            if attempt.note and not (moves_things or note.wishes):
                self.run.warn(
                    "scene",
                    f'The built-in engine does not understand "{attempt.note}", so it tried other arrangements.',
                    task.id,
                )
            if dimension == "how":
                return composer.mend_look(note.applied_to(Look.model_validate_json(parent.how)), measures, rng)
            layout = Layout.model_validate_json(parent.what)
            return layout if note.wishes and not moves_things else composer.mend_layout(layout, request, measures, rng)

        return Refinement((await self.run.pool.slow(mend)).model_dump_json(exclude_defaults=True))

    async def combine(self, task: PictureTask, what: str, how: str, attempt: Attempt) -> str:
        return f'{{"layout": {what}, "look": {how}}}'

    async def draw(self, task: PictureTask, prompt: str, attempt: Attempt) -> Drawing:
        picture, survey = await self._preview(task, prompt)
        if attempt.is_looked_at:
            scene, cast = Scene.model_validate_json(prompt), await self.run.pool.slow(read_cast, task.cast)
            size = _WIDTH_TO_LOOK_AT, round(_WIDTH_TO_LOOK_AT * task.size[1] / task.size[0])
            picture = await self.run.pool.stoppable(studio.draw, scene, cast, size)
        return Drawing(picture, survey)

    async def _preview(self, task: PictureTask, prompt: str) -> tuple[bytes, studio.Survey]:
        cast = await self.run.pool.slow(cast_of, task)
        return await self.run.pool.stoppable(
            studio.preview, Scene.model_validate_json(prompt), cast, task.size[0] / task.size[1]
        )

    async def finish(self, task: PictureTask, winner: Candidate, drawn: bytes) -> bytes:
        _, survey = await self._preview(task, winner.prompt)
        for batch in survey.batches:
            self.run.emit(BatchBuilt(task.id, *batch))
            if batch.error:
                self.run.warn("scene", f'The batch "{batch.name}" was left out: {batch.error}.', task.id)
        self.run.emit(SceneBuilt(task.id, sum(not batch.error for batch in survey.batches), len(survey.sightings)))
        request = request_of(task)
        if missing := critic.undrawn(request, survey):
            self.run.warn("scene", f"The kit of props cannot draw: {', '.join(missing)}.", task.id)
        elif not request.named_setting and not any(sighting.layer != "background" for sighting in survey.sightings):
            self.run.warn(
                "scene",
                "The prompt names nothing that the kit of props has, so the picture is only a landscape.",
                task.id,
            )
        return await self.run.pool.stoppable(
            studio.draw, Scene.model_validate_json(winner.prompt), cast_of(task), task.size
        )


@dataclass(frozen=True)
class PixelJudge:
    run: Run
    can_see: bool = True
    looks: bool = False

    async def prepare(self, task: PictureTask) -> None:
        pass

    async def assess(self, task: PictureTask, drawing: Drawing, attempt: Attempt) -> Verdict | None:
        asked = task.model_copy(update={"notes": [*task.notes, task.expected]}) if task.expected else task
        return await self.run.pool.slow(lambda: critic.judge_pixels(drawing.data, request_of(asked), drawing.survey))

    async def prefers_second(self, task: PictureTask, first: bytes, second: bytes, attempt: Attempt) -> bool:
        return False  # its scores are measurements, so a second look would say the same
