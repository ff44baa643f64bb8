"""Scenes composed from the kit of props.

The scenes' modules bring NumPy with them, so each is imported where it is first used, off the event loop.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from docgen.builtin.scene_request import cast_of, demands_of, request_of
from docgen.roles.pictures import PictureTask
from docgen.roles.search import Attempt, Candidate, Dimension, Drawing, Refinement
from docgen.runs.events import BatchBuilt, SceneBuilt
from docgen.runs.run import Run
from docgen.scenes.schema import Layout, Look, Scene

if TYPE_CHECKING:
    from docgen.scenes.studio import Survey

_WIDTH_TO_LOOK_AT = 768  # in a preview, a face is a few pixels


def _before_last_note(task: PictureTask) -> PictureTask:
    return task.model_copy(update={"notes": task.notes[:-1]})


def _preview(task: PictureTask, scene: str, checkpoint: Callable[[], None]) -> "tuple[bytes, Survey]":
    from docgen.scenes import studio

    return studio.preview(Scene.model_validate_json(scene), cast_of(task), task.size[0] / task.size[1], checkpoint)


def _draw(task: PictureTask, scene: str, size: tuple[int, int], checkpoint: Callable[[], None]) -> bytes:
    from docgen.scenes import studio

    return studio.draw(Scene.model_validate_json(scene), cast_of(task), size, checkpoint)


def _misses(task: PictureTask, survey: "Survey") -> list[str]:
    from docgen.scenes.checks import checks_of

    return list(dict.fromkeys(check.complaint for check in checks_of(demands_of(task), survey) if check.is_missed))


@dataclass(frozen=True)
class KitIllustrator:
    run: Run

    @property
    def name(self) -> Literal["scenes"]:
        return "scenes"

    @property
    def props(self) -> list[str]:
        from docgen.scenes import kit

        return list(kit.props())

    def _rng(self, task: PictureTask, dimension: Dimension, attempt: Attempt) -> random.Random:
        return random.Random(f"{self.run.seed} {task.prompt} {attempt.path} {dimension}")

    async def prepare(self, task: PictureTask) -> None:
        pass

    async def expand(self, task: PictureTask, dimension: Dimension, attempt: Attempt) -> str:
        def sample() -> str:
            from docgen.scenes import composer, framing

            request, rng = request_of(task), self._rng(task, dimension, attempt)
            half = composer.sample_layout(request, rng) if dimension == "what" else framing.sample_look(request, rng)
            return half.model_dump_json(exclude_defaults=True)

        return await self.run.pool.slow(sample)

    async def refine(self, task: PictureTask, dimension: Dimension, parent: Candidate, attempt: Attempt) -> Refinement:
        def mend() -> Layout | Look:
            from docgen.scenes import composer, framing
            from docgen.scenes.reading import read

            request, rng, note = request_of(task), self._rng(task, dimension, attempt), read(attempt.note)
            measures = parent.verdict.measures if parent.verdict and not attempt.note else {}
            changes_act = bool(attempt.note) and request.deeds != request_of(_before_last_note(task)).deeds
            moves_things = changes_act or any(
                (note.mentions, note.named_setting, note.time, note.weather, note.unwanted)
            )
            moves_camera = bool(note.wishes or note.shot)
            if attempt.note and not (moves_things or moves_camera):
                self.run.warn(
                    "scene",
                    f'The built-in engine does not understand "{attempt.note}", so it tried other arrangements.',
                    task.id,
                )
            if dimension == "how":
                return framing.mend_look(note.applied_to(Look.model_validate_json(parent.how)), measures, rng)
            layout = Layout.model_validate_json(parent.what)
            return layout if moves_camera and not moves_things else composer.mend_layout(layout, request, measures, rng)

        return Refinement((await self.run.pool.slow(mend)).model_dump_json(exclude_defaults=True))

    async def combine(self, task: PictureTask, what: str, how: str, attempt: Attempt) -> str:
        return f'{{"layout": {what}, "look": {how}}}'

    async def draw(self, task: PictureTask, prompt: str, attempt: Attempt) -> Drawing:
        picture, survey = await self.run.pool.stoppable(_preview, task, prompt)
        if attempt.is_looked_at:
            size = _WIDTH_TO_LOOK_AT, round(_WIDTH_TO_LOOK_AT * task.size[1] / task.size[0])
            picture = await self.run.pool.stoppable(_draw, task, prompt, size)
        return Drawing(picture, survey)

    async def finish(self, task: PictureTask, winner: Candidate, drawn: bytes) -> bytes:
        _, survey = await self.run.pool.stoppable(_preview, task, winner.prompt)
        for batch in survey.batches:
            self.run.emit(BatchBuilt(task.id, *batch))
            if batch.error:
                self.run.warn("scene", f'The batch "{batch.name}" was left out: {batch.error}.', task.id)
        self.run.emit(SceneBuilt(task.id, sum(not batch.error for batch in survey.batches), len(survey.sightings)))
        if misses := survey.unshown if winner.is_checked else await self.run.pool.slow(_misses, task, survey):
            self.run.warn("scene", " ".join(misses), task.id)
        return await self.run.pool.stoppable(_draw, task, winner.prompt, task.size)
