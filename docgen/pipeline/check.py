"""Checking any draft against its sources. Nothing is corrected."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Self

from docgen.analysis.database import BadQuery
from docgen.analysis.findings import Finding, finding_of
from docgen.brief import Brief
from docgen.brief.query import TableQuery
from docgen.claim import Claim
from docgen.document import CITATION, Origin
from docgen.errors import InputError
from docgen.files.attachments import Files
from docgen.llm.analyst import estimate_analysis, findings_size
from docgen.llm.checker import estimate_check
from docgen.pipeline.drafts import DraftSource, ReadDraft, read_draft
from docgen.pipeline.estimate import check_affordable
from docgen.pipeline.generation import Generation, generation_of
from docgen.pipeline.job import Job, start_job
from docgen.pipeline.service import Service
from docgen.pipeline.structure.outline import plan_of
from docgen.roles.claims import Stretch
from docgen.runs.budget import Spend
from docgen.runs.result import CheckResult
from docgen.runs.store import MemoryStore, Store
from docgen.sources.library import MOST_ROWS_READ
from docgen.sources.numbering import cited_text
from docgen.text import prose
from docgen.writing.citations import citations_in
from docgen.writing.claims.checking import check_stretches
from docgen.writing.claims.material import Gatherer
from docgen.writing.claims.sentences import as_read
from docgen.writing.derived import Derived, used_in
from docgen.writing.facts import Evidence

Sources = str | Path | Sequence[str | Path]

_PURPOSE = "A check of a draft. Compute every figure that its text states, and nothing else."
_LONGEST_STRETCH = 15  # sentences; more would crowd each other's passages out
_PASSAGE_TOKENS = 3000


async def check_draft(
    source: DraftSource,
    sources: Sources,
    service: Service,
    store: Store,
    *,
    files: Files | None = None,
    queries: Sequence[str] = (),
) -> CheckResult:
    """`queries` are the SQL behind figures that no exhibit of the draft shows."""
    check = replace(await _DraftCheck.start(source, sources, service, store, files), queries=queries)
    job, run = check.job, check.job.run
    check_affordable(await run.pool.slow(check.estimate), service.settings.max_cost, job.models)
    async with run.accounting():
        stretches = await run.pool.slow(check.stretches, await check.findings())
        checked = await check_stretches(stretches, job.roles.checker, run)
    claims = [
        check.concluded(claim, one) for one, found in zip(stretches, checked, strict=True) for claim in found if claim
    ]
    if unchecked := sum(claim.verdict == "unchecked" for claim in claims):
        advice = "" if job.roles.checker else " Rules check only figures; a model checks the rest."
        run.warn("unchecked", f"{unchecked} of {len(claims)} sentences stayed unchecked.{advice}")
    warnings = [*check.draft.notices, *job.inputs.notices, *job.library.notices, *run.notices]
    usage, draft = await run.budget.usage(), check.draft
    return CheckResult(claims, list(dict.fromkeys(warnings)), usage, title=draft.title, stem=f"{draft.stem}-check")


async def estimate_draft(source: DraftSource, sources: Sources, service: Service) -> Spend:
    return await service.pool.slow((await _DraftCheck.start(source, sources, service, MemoryStore())).estimate)


@dataclass(frozen=True)
class _DraftCheck:
    draft: ReadDraft
    generation: Generation | None
    job: Job
    queries: Sequence[str] = ()

    @classmethod
    async def start(
        cls, source: DraftSource, sources: Sources, service: Service, store: Store, files: Files | None = None
    ) -> Self:
        draft = await service.pool.slow(read_draft, source)
        generation = generation_of(draft.document) if draft.document and draft.document.generation else None
        paths = [str(path) for path in ([sources] if isinstance(sources, str | Path) else sources)]
        brief = Brief.load({"prompt": _PURPOSE, "genre": "report", "language": draft.language, "sources": paths})
        inputs = await service.read_inputs(brief, store, files=files)
        # A draft that lies among its sources would bear itself out.
        others = [attachment for attachment in inputs.sources if attachment.sha256 != draft.sha256]
        if not others:
            raise InputError("There is nothing to check the draft against. Give a source other than the draft.")
        # Stored queries know a table by its file's place among the sources.
        places = {known.name: place for place, known in enumerate(generation.sources if generation else ())}
        inputs.sources = sorted(others, key=lambda attachment: places.get(attachment.name, len(places)))
        return cls(
            draft, generation, await start_job(inputs, service, service.new_run(await service.open_journal(store)))
        )

    @cached_property
    def _has_long_tables(self) -> bool:
        library = self.job.library
        return library.has_data and any(table.data_row_count > MOST_ROWS_READ for table in library.tables)

    @cached_property
    def _topics(self) -> list[str]:
        """For a model to ask the data about, unless the draft brings its own queries."""
        if not (self.job.roles.checker and self._has_long_tables) or self._stored_queries:
            return []
        read = list(dict.fromkeys(map(as_read, self.draft.sentences)))
        return [sentence for sentence in read if any(map(str.isdigit, sentence))] or read

    @cached_property
    def _stored_queries(self) -> list[tuple[str, TableQuery]]:
        plan, document = self.generation and self.generation.plan, self.draft.document
        found = [(finding.title, finding.query) for finding in plan.findings if finding.query] if plan else []
        found += [(s.caption or s.generation_hint, s.query) for s in plan.sections if s.query] if plan else []
        for section in document.sections if document else ():
            for origin in (getattr(element, "origin", None) for element in section.elements):
                if isinstance(origin, Origin) and origin.sql:
                    found.append((section.generation_hint or origin.source, TableQuery(sql=origin.sql, total=True)))
        found += [(f"Query {number}", TableQuery(sql=sql, total=True)) for number, sql in enumerate(self.queries, 1)]
        distinct: dict[str, tuple[str, TableQuery]] = {}
        for title, query in found:
            distinct.setdefault(query.sql or query.model_dump_json(), (title, query))
        return list(distinct.values())

    def estimate(self) -> Spend:
        models, library = self.job.models, self.job.library
        judge = models.judge or models.writer
        if not (judge and self.job.roles.checker):
            return Spend()
        material = min(library.size, _PASSAGE_TOKENS * 3) + findings_size(judge) * self._has_long_tables
        checking = estimate_check(judge, sum(map(prose.length, self.draft.sentences)), material)
        return checking + (estimate_analysis(models.writer, library) if models.writer and self._topics else Spend())

    async def findings(self) -> list[Finding]:
        job, findings = self.job, []
        if topics := await job.run.pool.slow(lambda: self._topics):
            return await job.roles.planner.investigate(plan_of(job.inputs), topics, job.library)
        for number, (title, query) in enumerate(self._stored_queries):
            try:
                findings.append(await job.run.pool.stoppable(finding_of, f"f{number}", title, query, job.library))
            except BadQuery as error:
                job.run.warn("data", f'"{title}" cannot be computed from these sources: {error}.')
        return findings

    def stretches(self, findings: Sequence[Finding]) -> list[Stretch]:
        library, plan = self.job.library, self.generation and self.generation.plan
        request = plan.plan.prompt if plan else ""
        gatherer, calculations = Gatherer(library, findings, request, _PASSAGE_TOKENS), []
        if plan and plan.calculations:
            shown = [request, *(item.text for items in (library.passages, findings) for item in items)]
            calculations = Derived(plan.calculations, Evidence(shown, library.language), library.language).sound
        stretches = []
        for number, (heading, sentences) in enumerate(self._parts(), 1):
            text = "\n".join(sentences)
            material = gatherer.material_for(text, calculations=used_in(text, calculations, library.language))
            stretches.append(Stretch(section=f"part-{number}", heading=heading, sentences=sentences, material=material))
        return stretches

    def _parts(self) -> Iterator[tuple[str, list[str]]]:
        for heading, sentences in self.draft.chapters:
            cited = list(map(partial(CITATION.sub, self._recited), sentences))
            for start in range(0, len(cited), _LONGEST_STRETCH):
                yield heading, cited[start : start + _LONGEST_STRETCH]

    @cached_property
    def _present_ids(self) -> dict[str, str]:
        """A citation counts only if the sources still hold its passage, under whatever number."""
        now = {cited_text(passage): passage.id for passage in self.job.library.passages}
        cited = self.draft.document.metadata.sources if self.draft.document else ()
        return {passage.id: now[passage.text] for passage in cited if passage.text in now}

    def _recited(self, citation: re.Match[str]) -> str:
        ids = [f"@{self._present_ids[id]}" for id in citations_in(citation[0]) if id in self._present_ids]
        return f" [{', '.join(ids)}]" if ids else ""

    def concluded(self, claim: Claim, stretch: Stretch) -> Claim:
        claim = claim.model_copy(update={"section": stretch.heading})
        if (
            (claim.verdict, claim.checked_by) == ("unsupported", "code")
            and self._has_long_tables
            and not self._stored_queries
        ):
            reason = f"{claim.reason} It may sum up a long table, which rules cannot tell.".strip()
            return claim.model_copy(update={"verdict": "unchecked", "checked_by": None, "reason": reason})
        return claim
