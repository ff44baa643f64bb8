"""Beam search over pairs of WHAT and HOW."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from docgen.errors import CapReached, ModelError, SectionError
from docgen.roles.casting import Casting
from docgen.roles.protocols import Illustrator, Judge
from docgen.roles.search import Attempt, Candidate, Dimension, SearchRecord
from docgen.runs.budget import Priority
from docgen.runs.run import Run
from docgen.runs.tasks import gather

_CLOSE = 3.0  # finalists within this many points are compared side by side
_PROGRESS = 0.5  # a smaller gain counts as none
_SETTLED = 1.5  # children this alike have nothing more to find


def best(candidates: Sequence[Candidate], count: int) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: candidate.rank, reverse=True)[:count]


@dataclass
class BeamSearch:
    record: SearchRecord
    illustrator: Illustrator
    judge: Judge
    run: Run
    _errors: list[Exception] = field(default_factory=list)

    @property
    def _edits(self) -> bool:
        """Whether a later round is one edit of the leader. Only an image model's pictures cost enough for that."""
        return self.record.plan.frugal and self.illustrator.name == "painter"

    async def search(self) -> None:
        beams = await gather(partial(self._beam, index) for index in range(self.record.plan.beams))
        await self._choose([candidate for beam in beams for candidate in beam])

    async def continue_with(self, note: str, casting: Casting) -> None:
        """The old pictures were not what the user wanted, so only the new ones compete."""
        record = self.record
        record.task = record.task.with_note(note).cast_from(casting)
        iteration = max(candidate.iteration for candidate in record.candidates) + 1
        await self._choose(await self._round(iteration, 0, [record.winner], ("what", "how"), note))

    async def pick(self, candidate: Candidate) -> None:
        full = await self.illustrator.finish(self.record.task, candidate, await self.run.store.blob(candidate.picture))
        self.record.winner_id, self.record.picture = candidate.id, await self.run.store.put_blob(full)

    async def _beam(self, index: int) -> list[Candidate]:
        plan = self.record.plan
        width, stuck = plan.beam_width, 0
        pool = await self._round(0, index, [], ())
        for iteration in range(1, (plan.edits if self._edits else plan.max_iterations) + 1):
            beam = best(pool, width)
            if not beam or self._should_stop(beam[0]):
                break
            in_turn: Dimension = "what" if iteration % 2 else "how"
            dimensions: tuple[Dimension, ...] = ("what", "how") if plan.refine_both or self._edits else (in_turn,)
            children = await self._round(iteration, index, beam, dimensions)
            pool += children
            if plan.adaptive:
                stuck = 0 if best(pool, 1)[0].rank[2] > beam[0].rank[2] + _PROGRESS else stuck + 1
                totals = [candidate.total or 0 for candidate in (beam[0], *children)]
                if stuck >= 2 and max(totals) - min(totals) < _SETTLED:
                    break
                width = min(width + 1, plan.batch_size) if stuck else max(width - 1, 1)
        return best(pool, max(width, 2))

    @property
    def _is_capped(self) -> bool:
        return any(isinstance(error, CapReached) for error in self._errors)

    def _should_stop(self, leader: Candidate) -> bool:
        sound, scored, _ = leader.rank
        return self._is_capped or not scored or (sound and (leader.total or 0) >= self.record.plan.good_enough)

    async def _round(
        self,
        iteration: int,
        beam: int,
        parents: Sequence[Candidate],
        dimensions: Sequence[Dimension],
        note: str = "",
    ) -> list[Candidate]:
        """Children go to the parents in turn, so none is lost where the batch does not divide evenly."""
        size, is_edit = self.record.plan.batch_size, self._edits and bool(parents)
        paints_anew = self.illustrator.name == "painter" and not is_edit
        candidates: list[Candidate] = []

        async def draw(index: int, *, is_needed: bool) -> None:
            number, parent = beam * size + index, parents[index % len(parents)] if parents else None
            sibling = index // max(len(parents), 1)
            # Only where they are drawn in turn is it certain which of this round are there already.
            drawn = candidates if self.record.plan.frugal else []
            if parent and len(parents) == 1 and not note:
                parent = best([parent, *drawn], 1)[0]
            earlier = [*self.record.candidates, *drawn] if parent and not note else drawn
            tried = tuple(other for other in earlier if other.parent == (parent.id if parent else None))
            first = is_needed and beam == 0 and (iteration == 0 or bool(note))
            attempt = Attempt(
                f"{self.record.task.id}/{iteration}.{number}",
                number + iteration * size,
                0 if parent in drawn and not tried else sibling,
                Priority.FIRST_PICTURE if first else Priority.SEARCH,
                note,
                is_looked_at=self.judge.looks,
                original=None if paints_anew else parent,
                tried=tried,
            )
            if candidate := await self._try(iteration, number, parent, dimensions, attempt):
                candidates.append(candidate)

        count = size if self.judge.can_see else int(beam == 0)
        if self.record.plan.frugal:
            for index in range(min(count, 1) if is_edit else count):
                await draw(index, is_needed=not candidates)
                if self._is_capped or (candidates and self._should_stop(best(candidates, 1)[0])):
                    break
        else:
            await gather(partial(draw, index, is_needed=index == 0) for index in range(count))
        candidates.sort(key=lambda candidate: candidate.number)
        self.record.candidates = sorted([*self.record.candidates, *candidates], key=lambda c: (c.iteration, c.number))
        return candidates

    async def _try(
        self,
        iteration: int,
        number: int,
        parent: Candidate | None,
        dimensions: Sequence[Dimension],
        attempt: Attempt,
    ) -> Candidate | None:
        task, illustrator = self.record.task, self.illustrator
        try:
            if parent is None:
                halves: tuple[Dimension, ...] = ("what", "how")
                what, how = await gather(partial(illustrator.expand, task, half, attempt) for half in halves)
                candidate = Candidate(iteration=iteration, number=number, what=what, how=how)
            else:
                candidate = await self._child(iteration, number, parent, dimensions, attempt)
            candidate.prompt = await illustrator.combine(task, candidate.what, candidate.how, attempt)
            drawing = await illustrator.draw(task, candidate.prompt, attempt)
        except (ModelError, SectionError) as error:
            if isinstance(error, ModelError) and error.fault == "unsupported":
                raise
            self._errors.append(error)
            self.record.dropped[f"{iteration}.{number}"] = str(error)
            return None
        candidate.picture = await self.run.store.put_blob(drawing.data)
        try:
            judging = replace(attempt, priority=Priority.SEARCH)
            candidate.verdict = await self.judge.assess(task, replace(drawing, prompt=candidate.prompt), judging)
        except CapReached as error:
            self._errors.append(error)
        if candidate.verdict:
            candidate.total = candidate.verdict.total(self.record.plan.alpha, self.record.plan.beta)
        return candidate

    async def _child(
        self,
        iteration: int,
        number: int,
        parent: Candidate,
        dimensions: Sequence[Dimension],
        attempt: Attempt,
    ) -> Candidate:
        child = Candidate(
            iteration=iteration,
            number=number,
            parent=parent.id,
            what=parent.what,
            how=parent.how,
            dimension=dimensions[0] if len(dimensions) == 1 else "both",
            history=parent.history,
        )
        for dimension in dimensions:
            inherited = parent.model_copy(update={"history": child.history})
            refinement = await self.illustrator.refine(self.record.task, dimension, inherited, attempt)
            setattr(child, dimension, refinement.text)
            child.repairs = "\n".join(filter(None, (child.repairs, refinement.payload)))
            child.history = refinement.history or child.history
        return child

    async def _choose(self, finalists: Sequence[Candidate]) -> None:
        if not finalists:
            kind = CapReached if isinstance(self._errors[0], CapReached) else SectionError
            raise kind(f"no picture could be drawn: {self._errors[0]}")
        task, (winner, *others) = self.record.task, best(finalists, 2)
        if (
            others
            and winner.rank[:2] == others[0].rank[:2]
            and winner.rank[1]
            and winner.rank[2] - others[0].rank[2] <= _CLOSE
        ):
            first, second = [await self.run.store.blob(finalist.picture) for finalist in (winner, others[0])]
            try:
                if first != second and await self.judge.prefers_second(
                    task, first, second, Attempt(f"{task.id}/{winner.id}-{others[0].id}")
                ):
                    winner = others[0]
            except CapReached as error:
                self._errors.append(error)
        self._warn_about(winner)
        await self.pick(winner)

    def _warn_about(self, winner: Candidate) -> None:
        id = self.record.task.id
        if capped := next((error for error in self._errors if isinstance(error, CapReached)), None):
            self.run.warn("cap", f"The search for this picture was cut short: {capped}.", id)
        elif winner.total is None and self.judge.can_see:  # one that cannot has said so
            self.run.warn("picture", "The judge gave no usable verdict, so this picture was not checked.", id)
        if winner.verdict and winner.verdict.missing:
            missing = " ".join(f'"{point}"' for point in winner.verdict.missing)
            self.run.warn("picture", f"The picture misses part of its prompt. It fails on: {missing}", id)
        if winner.verdict and winner.verdict.is_critical:
            worst = next(failure for failure in winner.verdict.failures if failure.severity == "CRITICAL")
            self.run.warn(
                "picture",
                "Every candidate had a critical failure; the best is kept "
                f"({worst.error_type}: {worst.visual_evidence}).",
                id,
            )
