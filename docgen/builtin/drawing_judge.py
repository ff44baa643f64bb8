"""The judge that measures a drawing."""

from dataclasses import dataclass

from docgen.drawings import critic
from docgen.roles.pictures import PictureTask
from docgen.roles.search import Attempt, Drawing
from docgen.roles.verdict import Verdict


@dataclass(frozen=True)
class DrawingJudge:
    can_see: bool = True
    looks: bool = False

    async def prepare(self, task: PictureTask) -> None:
        pass

    async def assess(self, task: PictureTask, drawing: Drawing, attempt: Attempt) -> Verdict | None:
        return critic.verdict_on(critic.faults_in(drawing.survey, task))

    async def prefers_second(self, task: PictureTask, first: bytes, second: bytes, attempt: Attempt) -> bool:
        return False
