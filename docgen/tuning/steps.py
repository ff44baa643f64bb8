"""Tuning as a run like any other: journalled, estimated and capped."""

import random
from dataclasses import dataclass
from functools import cached_property, partial

from docgen.errors import CapReached, GenerationError, InputError
from docgen.kinds.paragraph import PARAGRAPH
from docgen.llm.asker import Asker
from docgen.llm.planner import estimate_plan
from docgen.llm.prompting import Tuned
from docgen.pipeline import estimate
from docgen.pipeline.job import Job, start_job
from docgen.pipeline.medium import medium_of
from docgen.pipeline.service import Emit, Service
from docgen.runs.budget import Spend
from docgen.runs.events import Progress
from docgen.runs.run import Run
from docgen.runs.store import MemoryStore, Store
from docgen.runs.tasks import gather
from docgen.tuning import simba
from docgen.tuning.adviser import ADVISE, Adviser
from docgen.tuning.examples import Example, Examples, Metric, Target, load_examples
from docgen.tuning.rollouts import DRAFT, MODULES, SAMPLED_SECTIONS, Exercise, picture_skeleton, writing_skeleton
from docgen.tuning.simba import Program, Simba
from docgen.tuning.trajectory import Lost, Rollout

_HELD_OUT = 0.3
_SMALLEST_GAIN = 0.005
_CALLS_PER_SECTION = 1.5


@dataclass(frozen=True)
class _Tuner:
    examples: list[Example]
    jobs: list[Job]
    target: Target
    run: Run

    @cached_property
    def _split(self) -> tuple[list[int], list[int]]:
        """The numbers of the examples to learn from, and of those to hold out."""
        shuffled = random.Random(self.run.seed).sample(range(len(self.examples)), len(self.examples))
        count = max(round(len(shuffled) * _HELD_OUT), 1)
        return sorted(shuffled[count:]), sorted(shuffled[:count])

    def expected(self, steps: int) -> Spend:
        models, (training, held_out) = self.jobs[0].models, self._split
        assert models.writer and models.judge and PARAGRAPH.call
        rollouts = simba.most_attempts(len(training), steps) + 2 * len(held_out)
        advice = models.judge.estimate(ADVISE) * (steps * simba.CANDIDATES)
        if self.target == "pictures":
            medium = medium_of(self.jobs[0].inputs.frame.genre.medium, self.jobs[0].settings, models)
            casting = estimate.estimate_cast(1, models, medium) * len(self.examples)
            return advice + casting + estimate.estimate_searches(rollouts, DRAFT, (1536, 1024), models, medium).worst
        material = max(min(job.library.size, job.roles.writer.source_tokens) for job in self.jobs)
        plans = sum((estimate_plan(models.writer, SAMPLED_SECTIONS, 0, job.library) for job in self.jobs), Spend())
        draft = models.writer.estimate(PARAGRAPH.call, PARAGRAPH.usual_words, material)
        return advice + plans + draft * (rollouts * SAMPLED_SECTIONS * _CALLS_PER_SECTION)

    async def _exercise(self, index: int, metric: Metric | None) -> Exercise:
        job = self.jobs[index]
        skeleton = await (
            picture_skeleton(job, f"example-{index}") if self.target == "pictures" else writing_skeleton(job)
        )
        return Exercise(self.examples[index], job, skeleton, self.target, metric)

    async def tune(self, steps: int, metric: Metric | None) -> Tuned:
        run, start, judge = self.run, self.jobs[0].inputs.prompts, self.jobs[0].models.judge
        assert judge
        training, held_out = self._split
        exercises = await gather(partial(self._exercise, index, metric) for index in range(len(self.examples)))
        adviser = Adviser(Asker(judge, start, run))

        async def roll_out(program: Program, index: int, sample: str, temperature: float | None) -> Rollout | Lost:
            return await exercises[index].roll_out(program, sample, temperature)

        async def advise(program: Program, index: int, better: Rollout, worse: Rollout, name: str) -> dict[str, str]:
            return await adviser.advise(MODULES[self.target], program, self.examples[index], better, worse, name)

        optimiser = Simba(training, MODULES[self.target], roll_out, advise, random.Random(run.seed), start.modules)
        for number in range(steps):
            run.report(Progress(f"Tuning step {number + 1}/{steps}...", 85 * number // steps, "content"))
            await optimiser.step(number)
        run.report(Progress("Validating...", 85, "integration"))
        best = await optimiser.best()
        programs = [start.modules] if best == start.modules else [start.modules, best]
        means = await optimiser.means(programs, held_out, "held-out")
        before, after = means[0], means[-1]
        if optimiser.lost:
            run.warn("tuning", f"{optimiser.losses} and were left out. {optimiser.lost[-1].cause}")
        run.report(Progress("Tuning finished", 100, "integration"))
        gained = after > before + _SMALLEST_GAIN
        report = {
            "target": self.target,
            "steps": steps,
            "seed": run.seed,
            "training_examples": len(training),
            "held_out_examples": len(held_out),
            "before": round(before, 4),
            "after": round(after, 4),
            "improved": gained,
            "lost_attempts": len(optimiser.lost),
        }
        return Tuned(modules=best if gained else start.modules, report=report)


async def _prepare(service: Service, source: Examples, store: Store, target: Target, emit: Emit | None) -> _Tuner:
    if target not in MODULES:
        raise InputError(f'The target is "pictures" or "writing", not "{target}".')
    examples = await service.pool.slow(load_examples, source)
    if service.settings.writer is None:
        raise InputError(
            "Tuning changes the prompts of a model, and none is set. Set OPENAI_API_KEY, or give --base-url."
        )
    all_inputs = [await service.read_inputs(example.brief, store) for example in examples]
    run = service.new_run(await service.open_journal(store), emit)
    jobs = [await start_job(inputs, service, run) for inputs in all_inputs]
    run.notices |= {notice: None for job in jobs for notice in job.library.notices}
    return _Tuner(examples, jobs, target, run)


async def estimate_tuning(service: Service, examples: Examples, *, target: Target, steps: int) -> Spend:
    return (await _prepare(service, examples, MemoryStore(), target, None)).expected(steps)


async def tune(
    service: Service,
    examples: Examples,
    store: Store,
    *,
    target: Target,
    steps: int,
    metric: Metric | None = None,
    emit: Emit | None = None,
) -> tuple[Tuned, Run]:
    tuner = await _prepare(service, examples, store, target, emit)
    estimate.check_affordable(tuner.expected(steps), service.settings.max_cost, await service.models())
    async with tuner.run.accounting():
        try:
            return await tuner.tune(steps, metric), tuner.run
        except CapReached as error:
            raise GenerationError(
                f"Tuning stopped: {str(error).rstrip('.')}. The same command goes on from here."
            ) from None
