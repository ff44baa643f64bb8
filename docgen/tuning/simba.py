"""Stochastic introspective mini-batch ascent. It knows programs and scores, and nothing of documents."""

import json
import math
import random
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean

from docgen.errors import GenerationError
from docgen.llm.prompting import Demonstration, Lessons
from docgen.runs.tasks import gather
from docgen.text import prose
from docgen.tuning.trajectory import Lost, Rollout

Program = dict[str, Lessons]
Try = Callable[[Program, int, str, float | None], Awaitable[Rollout | Lost]]
"""A program, the number of an example, a name for the sample, and a temperature."""
Advise = Callable[[Program, int, Rollout, Rollout, str], Awaitable[dict[str, str]]]

BATCH_SIZE, CANDIDATES, FINALISTS = 4, 2, 2
TEMPERATURES = (0.5, 0.8, 1.1)
MOST_DEMONSTRATIONS, MOST_RULES = 2, 6
_SOFTMAX_TEMPERATURE = 0.2  # for scores from 0 to 1
_POOL = 4
_SMALLEST_GAP = 0.01
_MOST_LOST = 1 / 3  # of the tries so far
_LONGEST_DEMONSTRATION = 900  # tokens


def most_attempts(examples: int, steps: int) -> int:
    return steps * min(BATCH_SIZE, examples) * (len(TEMPERATURES) + CANDIDATES) + (FINALISTS + 1) * examples


@dataclass(eq=False)
class _Entrant:
    program: Program
    scores: list[float] = field(default_factory=list)

    @property
    def mean(self) -> float:
        return fmean(self.scores) if self.scores else 0


@dataclass
class Simba:
    examples: Sequence[int]
    modules: Collection[str]
    attempt: Try
    advise: Advise
    rng: random.Random
    start: Program
    tried: int = field(default=0, init=False)
    lost: list[Lost] = field(default_factory=list, init=False)
    _pool: list[_Entrant] = field(default_factory=list)
    _unseen: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._pool.append(_Entrant(self.start))

    async def step(self, number: int) -> None:
        batch = self._next_batch()
        tries = [(example, index, self._draw()) for example in batch for index in range(len(TEMPERATURES))]
        attempts = await self._try_all(
            partial(self.attempt, e.program, example, f"{number}.{i}", TEMPERATURES[i]) for example, i, e in tries
        )
        buckets: dict[int, list[Rollout]] = {example: [] for example in batch}
        for (example, _, entrant), attempt in zip(tries, attempts, strict=True):
            if attempt:
                entrant.scores.append(attempt.score)
                buckets[example].append(attempt)

        def spread(example: int) -> tuple[float, float, float]:
            scores = [attempt.score for attempt in buckets[example]]
            return max(scores) - min(scores), max(scores), max(scores) - fmean(scores)

        entrants: list[_Entrant] = []
        for example in sorted((example for example in batch if len(buckets[example]) > 1), key=spread, reverse=True):
            worse, *_, better = sorted(buckets[example], key=lambda attempt: attempt.score)
            # Equal attempts teach nothing, and an unchanged program is not worth scoring.
            if len(entrants) < CANDIDATES and better.score - worse.score >= _SMALLEST_GAP:
                program = await self._improved(
                    self._draw().program, example, better, worse, f"{number}.{example}", first=not entrants
                )
                entrants += (
                    [_Entrant(program)] if all(program != known.program for known in (*self._pool, *entrants)) else []
                )
        checks = await self._scores([entrant.program for entrant in entrants], batch, f"{number}.check")
        for entrant, scores in zip(entrants, checks, strict=True):
            entrant.scores += scores.values()
            self._pool.append(entrant)

    async def means(self, programs: Sequence[Program], examples: Sequence[int], sample: str) -> list[float]:
        """Over the examples on which every program has a score, so that they can be compared."""
        scores = await self._scores(programs, examples, sample)
        shared = [example for example in examples if all(example in scored for scored in scores)]
        if not shared:
            raise self._too_many_lost("no example is left on which to compare the prompts")
        return [fmean(scored[example] for example in shared) for scored in scores]

    async def _scores(
        self, programs: Sequence[Program], examples: Sequence[int], sample: str
    ) -> list[dict[int, float]]:
        """For each program, by example."""
        tries = (partial(self.attempt, program, example, sample, None) for program in programs for example in examples)
        rollouts = iter(await self._try_all(tries))
        return [{example: rollout.score for example in examples if (rollout := next(rollouts))} for _ in programs]

    async def _try_all(self, tries: Iterable[Callable[[], Awaitable[Rollout | Lost]]]) -> list[Rollout | None]:
        """Losses are counted only when all have ended, since a try that is cancelled may still be billed."""
        outcomes = await gather(tries)
        self.tried += len(outcomes)
        self.lost += [outcome for outcome in outcomes if isinstance(outcome, Lost)]
        if len(self.lost) > self.tried * _MOST_LOST:
            raise self._too_many_lost("the rest say too little")
        return [outcome if isinstance(outcome, Rollout) else None for outcome in outcomes]

    @property
    def losses(self) -> str:
        return f"{len(self.lost)} of {self.tried} attempts could not be scored"

    def _too_many_lost(self, consequence: str) -> GenerationError:
        return GenerationError(
            f"Tuning stopped: {self.losses}, and {consequence}. {self.lost[-1].cause} "
            "What was paid for is kept, and the same command goes on from here."
        )

    async def best(self) -> Program:
        """The best few meet the starting program on all the examples. It wins a tie."""
        finalists = [self._pool[0], *sorted(self._pool[1:], key=lambda entrant: -entrant.mean)[:FINALISTS]]
        if len(finalists) == 1:
            return self.start
        means = await self.means([entrant.program for entrant in finalists], self.examples, "final")
        return finalists[means.index(max(means))].program

    def _next_batch(self) -> list[int]:
        size = min(BATCH_SIZE, len(self.examples))
        if len(self._unseen) < size:
            self._unseen += self.rng.sample(
                [example for example in self.examples if example not in self._unseen],
                len(self.examples) - len(self._unseen),
            )
        batch, self._unseen = self._unseen[:size], self._unseen[size:]
        return batch

    def _draw(self) -> _Entrant:
        leaders = [self._pool[0], *sorted(self._pool[1:], key=lambda entrant: -entrant.mean)[:_POOL]]
        return self.rng.choices(leaders, [math.exp(entrant.mean / _SOFTMAX_TEMPERATURE) for entrant in leaders])[0]

    async def _improved(
        self, program: Program, example: int, better: Rollout, worse: Rollout, name: str, first: bool
    ) -> Program:
        """The example whose attempts differ most always gets a rule; for the others a coin decides."""
        changed = dict(program)
        if first or self.rng.random() < 0.5:
            for module, rule in (await self.advise(program, example, better, worse, name)).items():
                lessons = program.get(module, Lessons())
                changed[module] = lessons.model_copy(
                    update={"rules": tuple(dict.fromkeys([*lessons.rules, rule]))[-MOST_RULES:]}
                )
            return changed
        for module, step in {
            step.module: step for step in reversed(better.steps) if step.module in self.modules
        }.items():
            shown = Demonstration(
                request="\n".join(part for part in step.inputs if isinstance(part, str)),
                reply=json.dumps(step.outputs, ensure_ascii=False),
            )
            lessons = program.get(module, Lessons())
            if (
                prose.tokens(shown.request + shown.reply) <= _LONGEST_DEMONSTRATION
                and shown not in lessons.demonstrations
            ):
                kept = self.rng.sample(
                    lessons.demonstrations, min(len(lessons.demonstrations), MOST_DEMONSTRATIONS - 1)
                )
                changed[module] = lessons.model_copy(update={"demonstrations": (*kept, shown)})
        return changed
