"""Tuning as a run like any other: journalled, estimated and capped."""

import inspect
import math
import random
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean

from docgen.brief.search import Search
from docgen.errors import CapReached, GenerationError, InputError
from docgen.files.names import digest
from docgen.illustration.steps import search_picture
from docgen.llm.asker import Asker
from docgen.llm.prompting import Tuned
from docgen.pipeline import estimate
from docgen.pipeline.content.graph import Work
from docgen.pipeline.content.section import attempted, picture_content, picture_element
from docgen.pipeline.inputs import Inputs
from docgen.pipeline.integrator import integrate
from docgen.pipeline.service import Emit, Service, files_of
from docgen.pipeline.structure import generate_structure, plan_of
from docgen.roles.skeleton import PROSE_TYPES, Content, PlannedSection, Skeleton
from docgen.runs.budget import Spend
from docgen.runs.run import Run, Step
from docgen.runs.store import Store
from docgen.runs.tasks import gather
from docgen.sources.library import Library
from docgen.tuning import simba
from docgen.tuning.adviser import Adviser
from docgen.tuning.examples import Example, Examples, Metric, Target, load_examples, score_writing
from docgen.tuning.simba import Program, Simba
from docgen.tuning.trajectory import Rollout
from docgen.writing.section import write_section

MODULES = {
    "pictures": ("expand_what", "expand_how", "combine", "design_scene", "light_scene"),
    "writing": ("write_paragraph", "write_list"),
}
_HELD_OUT = 0.3
_SAMPLED_SECTIONS = 3  # of a document, so that an attempt stays cheap
_SMALLEST_GAIN = 0.005
_DRAFT = Search.model_validate("draft")


@dataclass
class _Tuner:
    service: Service
    examples: list[Example]
    orders: list[Inputs]
    libraries: list[Library]
    target: Target
    metric: Metric | None
    run: Run

    def __post_init__(self) -> None:
        self.skeletons: list[Skeleton] = []
        shuffled = random.Random(self.run.seed).sample(range(len(self.examples)), len(self.examples))
        count = max(round(len(shuffled) * _HELD_OUT), 1)
        self.held_out, self.training = sorted(shuffled[:count]), sorted(shuffled[count:])

    def expected(self, steps: int) -> Spend:
        models = self.run.roles.models
        assert models.writer and models.judge
        attempts = simba.most_attempts(len(self.training), steps) + 2 * len(self.held_out)
        advice = models.judge.spend(6000, 400) * (steps * simba.CANDIDATES)
        if self.target == "pictures":
            return advice + estimate.estimate_search(1, (1536, 1024), models) * attempts
        read = 600 + min(max(library.size for library in self.libraries), self.run.roles.writer.source_tokens)
        return advice + models.writer.spend(read, 400) * math.ceil(
            attempts * _SAMPLED_SECTIONS * 1.5 + len(self.examples)
        )

    async def skeleton(self, index: int) -> Skeleton:
        """Planned once, so that attempts differ only in what is being tuned."""
        order, example = self.orders[index], self.examples[index]
        if self.target == "pictures":
            prompt = next(
                (entry.hint for entry in order.brief.outline if entry.content_type == "image" and entry.hint),
                order.brief.prompt,
            )
            return Skeleton(
                plan=plan_of(order),
                sections=[PlannedSection(id=f"example-{index}", content_type="image", image_prompt=prompt)],
            )
        skeleton = await generate_structure(order, self.libraries[index], self.run)
        texts = [own for own in skeleton.sections if own.is_written and own.content_type in PROSE_TYPES][
            :_SAMPLED_SECTIONS
        ]
        if not texts:
            raise InputError(f'The example "{example.brief.prompt[:60]}" has no text to write.')
        # Corrections would hide how good the prompt's first draft is.
        return Skeleton(
            plan=skeleton.plan,
            sections=[own.model_copy(update={"binding": False, "depends_on": []}) for own in texts],
        )

    async def attempt(self, program: Program, index: int, sample: str, temperature: float | None) -> Rollout:
        order, example = self.orders[index], self.examples[index]
        steps: list[Step] = []
        run = replace(
            self.run,
            seed=int(digest(self.run.seed, sample)[:8], 16),
            trajectory=steps,
            notices={},
            emit=lambda _: None,
        )
        await self.service.cast_roles(run, order.prompts.model_copy(update={"modules": program}), temperature)
        work = Work(order, self.skeletons[index], self.libraries[index])
        score, feedback = await (self._draw if self.target == "pictures" else self._write)(example, work, run)
        notices = [notice for content in work.finished.values() for notice in content.notices]
        errors = [content.error for content in work.finished.values() if content.error]
        if any(content.capped for content in work.finished.values()):  # it would pass for a bad prompt
            raise CapReached(next(iter(errors), None) or next(own.message for own in notices if own.kind == "cap"))
        self.run.notices |= {notice: None for notice in notices if notice.kind == "model"}
        if self.metric:
            score = await self._own_metric(self.metric, example, work, run)
        wanted = [step for step in steps if step.module in (*MODULES[self.target], "picture")]
        # Calls finish in any order, and the advice call must be the same when it is replayed.
        ordered = sorted(
            wanted, key=lambda step: ((*MODULES[self.target], "picture").index(step.module), str(step.inputs))
        )
        return Rollout(score, " ".join([feedback, *errors]), ordered)

    async def _own_metric(self, metric: Metric, example: Example, work: Work, run: Run) -> float:
        document = await integrate(work, run)
        try:
            outcome = await run.pool.slow(metric, example, document)
            score = float(await outcome if inspect.isawaitable(outcome) else outcome)
        except Exception as error:  # scoring it 0 would tune towards whatever makes the metric work
            raise GenerationError(f"The metric failed: {type(error).__name__}: {error}") from error
        if not 0 <= score <= 1:
            raise InputError(f"The metric gave {score}; it must score from 0 to 1.")
        return score

    async def _draw(self, example: Example, work: Work, run: Run) -> tuple[float, str]:
        section = work.skeleton.sections[0]
        task = work.picture_task(section.id).model_copy(
            update={"expected": " ".join(filter(None, (example.expected, example.notes)))}
        )
        totals: list[float | None] = []

        async def draw() -> Content:
            record = await search_picture(task, _DRAFT, None, run)
            totals.append(record.winner.total)
            return picture_content(record, None).model_copy(update={"elements": [picture_element(section)]})

        work.finished[section.id] = await attempted(section, draw, run)
        if totals == [None] and not self.metric and not run.roles.illustrators[0][1].can_see:
            raise GenerationError(
                "Pictures cannot be tuned without a judge that sees them. Name one with --judge-model."
            )
        return (totals[0] or 0) / 100 if totals else 0, ""

    async def _write(self, example: Example, work: Work, run: Run) -> tuple[float, str]:
        async def write(section: PlannedSection) -> None:
            task = await run.pool.quick(work.writing_task, section.id, run.roles.writer.source_tokens)
            work.finished[section.id] = await attempted(section, partial(write_section, task, work.library, run), run)

        await gather(partial(write, section) for section in work.skeleton.sections)
        return await run.pool.quick(score_writing, example, work)

    async def tune(self, steps: int) -> Tuned:
        run, start, judge = self.run, self.orders[0].prompts, self.run.roles.models.judge
        assert judge
        self.skeletons = await gather(partial(self.skeleton, index) for index in range(len(self.examples)))
        adviser = Adviser(Asker(judge, start, run))

        async def advise(program: Program, index: int, better: Rollout, worse: Rollout, name: str) -> dict[str, str]:
            return await adviser.advise(MODULES[self.target], program, self.examples[index], better, worse, name)

        optimiser = Simba(
            self.training, MODULES[self.target], self.attempt, advise, random.Random(run.seed), start.modules
        )
        for number in range(steps):
            run.report(f"Tuning step {number + 1}/{steps}...", 85 * number / steps, "content")
            await optimiser.step(number)
        run.report("Validating...", 85, "integration")
        best = await optimiser.best()
        before = fmean(await optimiser.scores(start.modules, self.held_out, "held-out"))
        after = before if best == start.modules else fmean(await optimiser.scores(best, self.held_out, "held-out"))
        run.report("Tuning finished", 100, "integration")
        gained = after > before + _SMALLEST_GAIN
        report = {
            "target": self.target,
            "steps": steps,
            "seed": run.seed,
            "training_examples": len(self.training),
            "held_out_examples": len(self.held_out),
            "before": round(before, 4),
            "after": round(after, 4),
            "improved": gained,
        }
        return Tuned(modules=best if gained else start.modules, report=report)


async def _prepare(
    service: Service, source: Examples, store: Store, target: Target, metric: Metric | None, emit: Emit | None
) -> _Tuner:
    if target not in MODULES:
        raise InputError(f'The target is "pictures" or "writing", not "{target}".')
    examples = await service.pool.slow(load_examples, source)
    if service.settings.writer is None:
        raise InputError(
            "Tuning changes the prompts of a model, and none is set. Set OPENAI_API_KEY, or give --base-url."
        )
    orders = [await service.read_inputs(example.brief, files_of(example.brief), store) for example in examples]
    run = service.new_run(await service.open_journal(store), emit)
    return _Tuner(service, examples, orders, [await service.start(order, run) for order in orders], target, metric, run)


async def estimate_tuning(service: Service, examples: Examples, store: Store, target: Target, steps: int) -> Spend:
    return (await _prepare(service, examples, store, target, None, None)).expected(steps)


async def tune(
    service: Service,
    examples: Examples,
    store: Store,
    target: Target,
    steps: int,
    metric: Metric | None = None,
    emit: Emit | None = None,
) -> tuple[Tuned, Run]:
    tuner = await _prepare(service, examples, store, target, metric, emit)
    estimate.check_affordable(tuner.expected(steps), service.settings.max_cost, tuner.run.roles.models)

    async def within_caps() -> Tuned:
        try:
            return await tuner.tune(steps)
        except CapReached as error:
            raise GenerationError(
                f"Tuning stopped: {str(error).rstrip('.')}. The same command goes on from here."
            ) from None

    return await tuner.run.accounted(within_caps()), tuner.run
