"""The last step of a run with sources: its claims are checked, and a sentence that fails is corrected once."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise

import anyio

from docgen.analysis.findings import Finding
from docgen.errors import FORESEEN, unexpected
from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
from docgen.roles.claims import Judgement, Material, Stretch
from docgen.roles.protocols import Checker
from docgen.roles.skeleton import Content, Plan, PlannedSection
from docgen.runs.tasks import gather
from docgen.text import prose
from docgen.writing.claims.checking import judge_stretches
from docgen.writing.claims.corrections import proposed, to_check_again, with_claims, with_corrections
from docgen.writing.claims.material import Gatherer
from docgen.writing.claims.sentences import as_read, sentences_in
from docgen.writing.claims.statements import statements_of, titles_of_statements
from docgen.writing.derived import used_in
from docgen.writing.groundwork import Groundwork, citations_for

WAS_FINISHED = "@was-finished"
"""Among the steps that are over, if an earlier run finished all the text, or an earlier release any."""
_NOT_FOUND = ("unsupported", "model")


def makes_claims(plan: Plan, job: Job) -> bool:
    """The built-in engine only quotes, and a letter or a story rests on no source."""
    return job.roles.writer.invents and plan.genre.cites and job.library.has_facts


async def check_all_claims(contents: Contents, job: Job) -> dict[str, Content]:
    """Text that was finished before claims were checked costs no call. A check that was dropped is made up for."""
    due = [id for id, content in contents.finished.items() if content.checked_by != "model"]
    kept = [id for id in due if WAS_FINISHED in contents.reviewed and not contents.finished[id].checked_by]
    changed = await _Check(contents, job, None).of(kept)
    changed = {id: content.model_copy(update={"checked_by": None}) for id, content in changed.items()}
    checker, due = None if contents.missing else job.roles.checker, [id for id in due if id not in kept]
    with anyio.CancelScope(deadline=job.run.deadline):
        return changed | await _Check(contents, job, checker).of(due)
    job.run.warn("unchecked", "The claims were checked by rules alone, as the deadline had passed.")
    return changed | await _Check(contents, job, None).of(due)


async def check_claims(
    ids: Sequence[str], contents: Contents, job: Job, *, only: Mapping[str | None, Sequence[str]] | None = None
) -> dict[str, Content]:
    """Those of the sections that state anything, each with its claims and their warnings.

    `only` names the new sentences of each section, and under None those of the title. The others are approved.
    """
    return await _Check(contents, job, job.roles.checker, only).of(ids)


@dataclass(frozen=True)
class _Check:
    contents: Contents
    job: Job
    checker: Checker | None
    only: Mapping[str | None, Sequence[str]] | None = None

    async def of(self, ids: Sequence[str]) -> dict[str, Content]:
        if not (ids and makes_claims(self.contents.skeleton.plan, self.job)):
            return {}
        try:
            return await self._together(ids)
        except FORESEEN:
            raise
        except Exception as error:
            if len(ids) == 1:
                self.job.run.warn("unchecked", f"Its claims were not checked, after {unexpected(error)}.", ids[0])
                return {}
        halves = ids[: len(ids) // 2], ids[len(ids) // 2 :]
        return await self.of(halves[0]) | await self.of(halves[1])

    async def _together(self, ids: Sequence[str]) -> dict[str, Content]:
        run, wanted = self.job.run, set(ids)
        ordered = [id for id in self.contents.sections if id in wanted]
        stretches = await run.pool.slow(lambda: [one for id in ordered if (one := self._stretch(id))])
        recalled = await gather(partial(self._recall, stretch.section) for stretch in stretches)
        checked = {one.section: kept for one, kept in zip(stretches, recalled, strict=True) if kept}
        fresh = await self._checked([stretch for stretch in stretches if stretch.section not in checked])
        for id, content in fresh.items():
            if content.checked_by == "model" and self.only is None:
                await run.journal.record(self._key(id), content)
        return checked | fresh

    def _key(self, id: str) -> str:
        return self.job.keys.check(id, self.contents.finished[id])

    async def _recall(self, id: str) -> Content | None:
        read, content = partial(Content.read, section=self.contents.sections[id]), self.contents.finished[id]
        if not self.checker or self.only is not None:
            return None
        if not (kept := await self.job.run.journal.recall(self._key(id), lambda data: read(json.loads(data)))):
            return None
        await self.job.run.count_replay()
        return with_claims(content.with_draft(kept.draft), kept.claims, is_by_model=True)

    @cached_property
    def _gatherer(self) -> Gatherer:
        """A computed exhibit is evidence like a finding, and the user's own words like a source."""
        skeleton, finished = self.contents.skeleton, self.contents.finished
        asked = {finding.query.sql for finding in skeleton.findings if finding.query}
        exhibits = [
            Finding(id=f"#{id}", title=section.caption or section.generation_hint, query=query)
            for id, section in self.contents.sections.items()
            if id in finished
            and (query := finished[id].query or section.query)
            and not (query.sql and query.sql in asked)
        ]
        by_the_user = (s for s in skeleton.sections if s.from_user and not s.level and s.id not in (self.only or ()))
        own = (s.given_text or s.generation_hint for s in by_the_user)
        gaps = (f"The data cannot answer: {finding.title}" for finding in skeleton.findings if not finding.query)
        today = skeleton.plan.today and f"Today is {skeleton.plan.today}."
        files = (file for file in self.job.library.files if file.extract.author)
        authors = (f"The source {file.name} was saved by {file.extract.author}." for file in files)
        request = prose.shortened("\n".join(filter(None, [today, skeleton.plan.prompt, *own, *gaps, *authors])), 3000)
        tokens = self.job.roles.writer.source_tokens // 2
        return Gatherer(self.job.library, [*skeleton.findings, *exhibits], request, tokens)

    @cached_property
    def _groundwork(self) -> Groundwork:
        return Groundwork(self.contents.finished, self.contents.skeleton.calculations, self.job.library.language)

    def _stretch(self, id: str) -> Stretch | None:
        section, content = self.contents.sections[id], self.contents.finished[id]
        sentences = [] if content.error else _by_a_model(statements_of(content), section)
        if id == self._first and not self.job.inputs.asked.title:
            plan = self.contents.skeleton.plan
            sentences = [*(text for text in (plan.title, plan.subtitle) if _has_a_figure(text)), *sentences]
        if self.only is not None:
            new = [one for one in statements_of(content) if any(text in one for text in self.only.get(id, ()))]
            sentences = [*filter(_has_a_figure, self.only.get(None, ()) if id == self._first else ()), *new]
        if not sentences:
            return None
        basis = self._groundwork.basis(sentences, self.contents.graph.needs(id))
        calculations = [*content.calculations, *basis.calculations]
        material = self._gatherer.material_for("\n".join(sentences), calculations, basis.citations)
        before = titles_of_statements(content)
        return Stretch(section=id, heading=section.heading, sentences=sentences, material=material, before=before)

    @cached_property
    def _first(self) -> str | None:
        return next((id for id, section in self.contents.sections.items() if section.is_written), None)

    async def _checked(self, stretches: Sequence[Stretch]) -> dict[str, Content]:
        run = self.job.run
        first = await judge_stretches(stretches, self.checker, run, corrects=True)
        stretches, first = await self._searched_further(stretches, first)
        texts = [self.contents.finished[stretch.section] for stretch in stretches]
        corrections = await run.pool.slow(lambda: list(map(proposed, texts, stretches, first)))
        mended = {as_read(old): as_read(new) for each in corrections for old, new in each.items()}
        again = await run.pool.slow(lambda: list(map(partial(self._to_confirm, mended), stretches, first, corrections)))
        second = await judge_stretches(again, self.checker, run, corrects=False)
        anew = [dict(zip(one.sentences, judged, strict=True)) for one, judged in zip(again, second, strict=True)]
        checked = await run.pool.slow(lambda: list(map(with_corrections, texts, stretches, first, corrections, anew)))
        return {stretch.section: content for stretch, content in zip(stretches, checked, strict=True)}

    async def _searched_further(
        self, stretches: Sequence[Stretch], judged: list[list[Judgement]]
    ) -> tuple[list[Stretch], list[list[Judgement]]]:
        """A sentence is not given up as unsupported before the sources have been searched for it alone."""
        run = self.job.run
        looks = await run.pool.slow(lambda: list(map(self._second_look, stretches, judged)))
        doubted = [doubt for doubt, _ in looks]
        anew = await judge_stretches(doubted, self.checker, run, corrects=True)
        merged = []
        for stretch, earlier, doubt, later in zip(stretches, judged, doubted, anew, strict=True):
            better = {text: one for text, one in zip(doubt.sentences, later, strict=True) if not one.is_by_rules_alone}
            merged.append([better.get(text, one) for text, one in zip(stretch.sentences, earlier, strict=True)])
        return [replace(one, material=widened) for one, (_, widened) in zip(stretches, looks, strict=True)], merged

    def _second_look(self, stretch: Stretch, judged: Sequence[Judgement]) -> tuple[Stretch, Material]:
        """The sentences that the model found no support for, if there is more to show it, and all that was found."""
        claims = zip(stretch.sentences, (one.claim for one in judged), strict=True)
        doubted = [text for text, claim in claims if claim and (claim.verdict, claim.checked_by) == _NOT_FOUND]
        section = self.contents.sections[stretch.section]
        topic = f"{section.generation_hint} {section.search_terms}"
        widened = stretch.material
        if doubted:
            basis = self._groundwork.basis(doubted, self.contents.graph.needs(stretch.section))
            widened = self._gatherer.further(widened, doubted, topic, basis.calculations, basis.citations)
        if widened is stretch.material:
            return replace(stretch, sentences=[]), widened
        new = widened.places.keys() - stretch.material.places.keys()
        material = _with_only(widened, new | self._bearing_on(doubted, stretch, judged))
        before = {later: earlier for earlier, later in pairwise(stretch.sentences) if earlier not in doubted}
        return replace(stretch, sentences=doubted, material=material, before={**before, **stretch.before}), widened

    def _to_confirm(
        self, mended: Mapping[str, str], stretch: Stretch, judged: Sequence[Judgement], corrections: Mapping[str, str]
    ) -> Stretch:
        again = to_check_again(stretch, corrections, mended)
        if not again.sentences:
            return again
        sentences = [*(old for old, new in corrections.items() if new), *again.sentences]
        return replace(again, material=_with_only(stretch.material, self._bearing_on(sentences, stretch, judged)))

    def _bearing_on(self, sentences: Sequence[str], stretch: Stretch, judged: Sequence[Judgement]) -> set[str]:
        """The passages that they cite, take over or match, and those that the model has quoted for them."""
        own = citations_for(sentences) | citations_for(stretch.sentences)
        basis = self._groundwork.basis(sentences, self.contents.graph.needs(stretch.section))
        cited = [*(id for sentence in sentences for id in own[sentence]), *basis.citations]
        stated = used_in("\n".join(map(as_read, sentences)), stretch.material.calculations, stretch.material.language)
        claims = (one.claim for text, one in zip(stretch.sentences, judged, strict=True) if text in sentences)
        quoted = "\n".join(claim.evidence for claim in claims if claim)
        return self._gatherer.bearing_on(stretch.material, sentences, cited, [*stated, *basis.calculations], quoted)


def _with_only(material: Material, ids: Collection[str]) -> Material:
    return replace(material, passages=[passage for passage in material.passages if passage.id in ids])


def _has_a_figure(text: str) -> bool:
    return any(map(str.isdigit, text))


def _by_a_model(statements: list[str], section: PlannedSection) -> list[str]:
    """What the user wrote stands as it is."""
    if not section.from_user:
        return statements
    caption = section.caption or (section.generation_hint if section.content_kind.is_exhibit else "")
    own = (caption, section.takeaway, section.notes)
    theirs = {sentence for text in own for sentence in sentences_in(text)}
    return (
        [] if section.given else [one for one in statements if not any(one.startswith(s.rstrip(".")) for s in theirs)]
    )
