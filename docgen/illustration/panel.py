"""Several judges as one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from docgen.roles.pictures import Attempt, Drawing, PictureTask
from docgen.roles.protocols import Judge
from docgen.roles.verdict import PictureJudge, Verdict
from docgen.runs.run import Run
from docgen.runs.tasks import gather

NO_VISION = "No vision model is available, so pictures were not checked or scored."


@dataclass(frozen=True)
class Panel:
    """Each score is the mean of those that were given."""

    judges: Sequence[Judge]
    run: Run

    @property
    def can_see(self) -> bool:
        return any(judge.can_see for judge in self.judges)

    async def prepare(self, task: PictureTask) -> None:
        await gather(partial(judge.prepare, task) for judge in self.judges)

    async def assess(self, task: PictureTask, drawing: Drawing, attempt: Attempt) -> Verdict | None:
        if not self.judges:
            self.run.warn("model", f"{NO_VISION} Name one with --judge-model.")
        verdicts = [
            verdict
            for verdict in await gather(partial(j.assess, task, drawing, attempt) for j in self.judges)
            if verdict
        ]
        if not verdicts:
            return None
        alignments = [verdict.alignment for verdict in verdicts if verdict.alignment is not None]
        aesthetics = [verdict.aesthetic for verdict in verdicts if verdict.aesthetic is not None]
        return Verdict(
            alignment=fmean(alignments) if alignments else None,
            aesthetic=fmean(aesthetics) if aesthetics else None,
            what_critique=[point for verdict in verdicts for point in verdict.what_critique],
            how_critique=" ".join(verdict.how_critique for verdict in verdicts).strip(),
            failures=[failure for verdict in verdicts for failure in verdict.failures],
            measures={name: value for verdict in verdicts for name, value in verdict.measures.items()},
        )

    async def prefers_second(self, task: PictureTask, first: bytes, second: bytes, attempt: Attempt) -> bool:
        return any(await gather(partial(judge.prefers_second, task, first, second, attempt) for judge in self.judges))


@dataclass(frozen=True)
class GuestJudge:
    """A user's own judge. If it fails, the picture goes without its verdict."""

    judge: PictureJudge
    run: Run
    can_see: bool = True

    async def prepare(self, task: PictureTask) -> None:
        pass

    async def assess(self, task: PictureTask, drawing: Drawing, attempt: Attempt) -> Verdict | None:
        try:
            return Verdict.model_validate(await self.judge.assess(task.wish, drawing.data))
        except Exception as error:
            self.run.warn("picture", f"The judge {type(self.judge).__name__} failed: {error}", task.id)
            return None

    async def prefers_second(self, task: PictureTask, first: bytes, second: bytes, attempt: Attempt) -> bool:
        return False
