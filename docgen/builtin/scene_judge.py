"""The judge that measures a scene."""

from dataclasses import dataclass

from docgen.builtin.scene_request import demands_of
from docgen.roles.pictures import PictureTask
from docgen.roles.search import Attempt, Drawing
from docgen.roles.verdict import Verdict
from docgen.runs.run import Run


def _judge(task: PictureTask, drawing: Drawing, attempt: Attempt) -> Verdict:
    from docgen.scenes.critic import judge_pixels  # it brings NumPy

    verdict = judge_pixels(drawing.data, demands_of(task), drawing.survey, is_looked_at=attempt.is_looked_at)
    if attempt.is_checked and not task.expected:  # what could not be built is the one finding that is no inference
        unbuilt = drawing.survey.unshown if drawing.survey else []
        return verdict.model_copy(update={"alignment": None, "what_critique": unbuilt})
    return verdict


@dataclass(frozen=True)
class PixelJudge:
    run: Run
    can_see: bool = True
    looks: bool = False

    async def prepare(self, task: PictureTask) -> None:
        pass

    async def assess(self, task: PictureTask, drawing: Drawing, attempt: Attempt) -> Verdict | None:
        asked = task.model_copy(update={"notes": [*task.notes, task.expected]}) if task.expected else task
        return await self.run.pool.slow(_judge, asked, drawing, attempt)

    async def prefers_second(self, task: PictureTask, first: bytes, second: bytes, attempt: Attempt) -> bool:
        return False  # its scores are measurements, so a second look would say the same
