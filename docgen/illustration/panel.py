"""Several judges as one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean

from docgen.roles.pictures import PictureTask
from docgen.roles.protocols import Judge
from docgen.roles.search import Attempt, Drawing
from docgen.roles.verdict import PictureJudge, Verdict
from docgen.runs.run import Run
from docgen.runs.tasks import gather

NO_VISION = "No vision model is available, so no model checked the pictures."


@dataclass(frozen=True)
class Panel:
    """Each score is the mean of those that were given, but never above that of the judges that look."""

    judges: Sequence[Judge]
    run: Run

    @property
    def can_see(self) -> bool:
        return any(judge.can_see for judge in self.judges)

    @property
    def looks(self) -> bool:
        return any(judge.looks and judge.can_see for judge in self.judges)

    async def prepare(self, task: PictureTask) -> None:
        await gather(partial(judge.prepare, task) for judge in self.judges)

    async def assess(self, task: PictureTask, drawing: Drawing, attempt: Attempt) -> Verdict | None:
        if not self.judges:
            self.run.warn("model", f"{NO_VISION} Name one as the judge model.")
        looking = [judge for judge in self.judges if judge.looks]
        measuring = [judge for judge in self.judges if not judge.looks]
        seen = await gather(partial(judge.assess, task, drawing, attempt) for judge in looking)
        attempt = replace(attempt, is_checked=any(verdict.is_checked for verdict in seen if verdict))
        given = [*seen, *await gather(partial(judge.assess, task, drawing, attempt) for judge in measuring)]
        verdicts = [verdict for verdict in given if verdict]
        if not verdicts:
            return None

        def score(of: Callable[[Verdict], float | None]) -> float | None:
            groups = ([of(verdict) for verdict in group if verdict] for group in (given, seen))
            stated = ([value for value in group if value is not None] for group in groups)
            return min((fmean(values) for values in stated if values), default=None)

        advice = [verdict for verdict in seen if verdict and verdict.how_critique] or verdicts
        return Verdict(
            alignment=score(lambda verdict: verdict.alignment),
            aesthetic=score(lambda verdict: verdict.aesthetic),
            what_critique=[point for verdict in verdicts for point in verdict.what_critique],
            how_critique=" ".join(verdict.how_critique for verdict in advice).strip(),
            failures=[failure for verdict in verdicts for failure in verdict.failures],
            measures={name: value for verdict in verdicts for name, value in verdict.measures.items()},
            missing=[point for verdict in verdicts for point in verdict.missing],
            is_checked=attempt.is_checked,
            is_partial=None in seen,
        )

    async def prefers_second(self, task: PictureTask, first: bytes, second: bytes, attempt: Attempt) -> bool:
        return any(await gather(partial(judge.prefers_second, task, first, second, attempt) for judge in self.judges))


@dataclass(frozen=True)
class GuestJudge:
    """A user's own judge. If it fails, the picture goes without its verdict."""

    judge: PictureJudge
    run: Run
    can_see: bool = True
    looks: bool = True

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
