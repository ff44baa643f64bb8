"""Trying one program of prompts on one example, and scoring what comes of it."""

import inspect
from dataclasses import dataclass, replace
from functools import partial

from docgen.brief.search import Search
from docgen.errors import CapReached, GenerationError, InputError, ModelError
from docgen.files.names import digest
from docgen.illustration.steps import search_picture, will_draw_scenes
from docgen.kinds import KINDS
from docgen.llm import painter, scene_replies, vector_artist
from docgen.pipeline.content.section import attempted, picture_content
from docgen.pipeline.content.tasks import picture_task, writing_task
from docgen.pipeline.contents import Contents
from docgen.pipeline.graph import SectionGraph
from docgen.pipeline.integrator import integrate
from docgen.pipeline.job import Job
from docgen.pipeline.structure.generator import generate_structure
from docgen.pipeline.structure.outline import plan_of
from docgen.roles.pictures import PictureTask
from docgen.roles.search import Candidate
from docgen.roles.skeleton import Content, PlannedSection, Skeleton
from docgen.roles.tasks import WritingTask
from docgen.runs.run import Step
from docgen.runs.tasks import gather
from docgen.tuning.examples import Example, Metric, Target, score_writing
from docgen.tuning.simba import Program
from docgen.tuning.trajectory import Lost, Rollout
from docgen.writing.section import write_section

_PICTURE_CALLS = (
    *painter.EXPAND.values(),
    painter.COMBINE,
    scene_replies.DESIGN_SCENE,
    scene_replies.LIGHT_SCENE,
    vector_artist.DRAW,
)
MODULES = {
    "pictures": tuple(call.prompt for call in _PICTURE_CALLS),
    "writing": tuple({kind.call.prompt: None for kind in KINDS.values() if kind.call and kind.is_prose}),
}
SAMPLED_SECTIONS = 3  # of a document, so that a rollout stays cheap
DRAFT = Search.model_validate("draft")


@dataclass(frozen=True)
class Exercise:
    """An example, planned once, so that its rollouts differ only in what is being tuned."""

    example: Example
    job: Job
    skeleton: Skeleton
    target: Target
    metric: Metric | None

    async def roll_out(self, program: Program, sample: str, temperature: float | None) -> Rollout | Lost:
        inputs, whole = self.job.inputs, self.job.run
        steps: list[Step] = []
        seed = int(digest(whole.seed, sample)[:8], 16)
        job = replace(
            self.job,
            inputs=inputs.model_copy(update={"prompts": inputs.prompts.model_copy(update={"modules": program})}),
            run=replace(whole, seed=seed, trajectory=steps, emit=lambda _: None),
            temperature=temperature,
        )
        contents = Contents(SectionGraph(self.skeleton, inputs.brief.parallel))
        outcome = await (self._draw if self.target == "pictures" else self._write)(contents, job)
        errors = [content.error for content in contents.finished.values() if content.error]
        if any(content.capped for content in contents.finished.values()):  # it would pass for a bad prompt
            raise CapReached([*errors, *(notice.message for notice in contents.notices if notice.kind == "cap")][0])
        whole.notices |= {notice: None for notice in contents.notices if notice.kind == "model"}
        if isinstance(outcome, Lost):
            return outcome
        score, feedback = outcome
        if self.metric:
            score = await self._users_score(self.metric, contents, job)
        shown = (*MODULES[self.target], "picture")
        # Calls finish in any order, and the advice call must be the same when it is replayed.
        ordered = sorted(
            (step for step in steps if step.module in shown),
            key=lambda step: (shown.index(step.module), str(step.inputs)),
        )
        return Rollout(score, " ".join([feedback, *errors]), ordered)

    async def _users_score(self, metric: Metric, contents: Contents, job: Job) -> float:
        document = await integrate(contents, job)
        try:
            outcome = await job.run.pool.slow(metric, self.example, document)
            score = float(await outcome if inspect.isawaitable(outcome) else outcome)
        except Exception as error:  # scoring it 0 would tune towards whatever makes the metric work
            raise GenerationError(f"The metric failed: {type(error).__name__}: {error}") from error
        if not 0 <= score <= 1:
            raise InputError(f"The metric gave {score}; it must score from 0 to 1.")
        return score

    async def _draw(self, contents: Contents, job: Job) -> tuple[float, str] | Lost:
        (section,) = self.skeleton.sections
        expected = " ".join(filter(None, (self.example.expected, self.example.notes)))
        task = picture_task(section.id, contents, job).model_copy(update={"expected": expected})
        winners: list[Candidate] = []

        async def draw() -> Content:
            record = await search_picture(task, DRAFT, None, job.roles, job.run)
            winners.append(record.winner)
            return picture_content(section, record, None)

        content = contents.finished[section.id] = await attempted(draw, job.run)
        if not winners:
            return Lost(f"A picture failed: {content.error}.")
        (winner,) = winners
        if self.metric or winner.is_fully_judged:
            return (winner.total or 0) / 100, ""
        if winner.total is None and job.models.judge and job.models.judge.lacks_pictures:
            raise GenerationError(
                "Pictures cannot be tuned without a judge that sees them. Name one with --judge-model."
            )
        of_the_judge = [notice.message for notice in content.notices if notice.kind == "judge"]
        return Lost(" ".join(of_the_judge or [notice.message for notice in content.notices]))

    async def _write(self, contents: Contents, job: Job) -> tuple[float, str] | Lost:
        """A reply that cannot be used counts against its prompt. A call that the server fails does not."""
        outages: list[str] = []

        async def draft(task: WritingTask) -> Content:
            try:
                return await write_section(task, job.roles.writer, job.library, job.run)
            except ModelError as error:
                outages.extend([str(error)] if error.__cause__ else [])
                raise

        async def write(id: str) -> None:
            contents.finished[id] = await attempted(partial(draft, await writing_task(id, contents, job)), job.run)

        await gather(partial(write, id) for id in contents.sections)
        errors = [content.error for content in contents.finished.values() if content.error]
        if outages or len(errors) == len(contents.sections):
            return Lost(f"A section failed: {(outages or errors)[0]}.")
        return await job.run.pool.quick(score_writing, self.example, contents, job.library)


async def picture_skeleton(job: Job, id: str) -> Skeleton:
    brief = job.inputs.brief
    hints = (entry.hint for entry in brief.outline if entry.content_type == "image" and entry.hint)
    section = PlannedSection(id=id, content_type="image", image_prompt=next(hints, brief.prompt))
    skeleton = Skeleton(plan=plan_of(job.inputs), sections=[section])
    task = PictureTask(id=id, prompt=section.image_prompt)
    if not job.draws(skeleton.plan) and await will_draw_scenes(task, job.roles):
        skeleton.casting = await job.roles.planner.cast_scenes(brief.cast, [section.image_prompt], skeleton.casting)
    return skeleton


async def writing_skeleton(job: Job) -> Skeleton:
    skeleton = await generate_structure(replace(job, run=replace(job.run, emit=lambda _: None)))
    texts = [section for section in skeleton.sections if section.is_written and section.content_kind.is_prose]
    if not texts:
        raise InputError(f'The example "{job.inputs.brief.prompt[:60]}" has no text to write.')
    # It is the writer's prompt that is tuned, so the writer writes each, and from that alone.
    drafts = [section.model_copy(update={"text": "", "depends_on": []}) for section in texts[:SAMPLED_SECTIONS]]
    return Skeleton(plan=skeleton.plan, sections=drafts)
