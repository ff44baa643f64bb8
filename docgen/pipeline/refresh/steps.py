"""Refreshing a document: its queries are put to new data, and only what has become untrue is rewritten."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from docgen.change import Change
from docgen.document import Chart, Document, Element, Table
from docgen.errors import InputError
from docgen.kinds import text_of
from docgen.pipeline.content.cells import with_references_moved
from docgen.pipeline.contents import Contents
from docgen.pipeline.delivery import render_files
from docgen.pipeline.estimate import check_affordable
from docgen.pipeline.generation import Generation, generation_of, record_folder
from docgen.pipeline.inputs import Formats
from docgen.pipeline.job import Job, start_job
from docgen.pipeline.refresh.affected import News, batches_of
from docgen.pipeline.refresh.answers import Answers, Rerun
from docgen.pipeline.refresh.highlights import settle_highlights
from docgen.pipeline.refresh.passages import follow_citations, uncited_differences, with_citations_followed
from docgen.pipeline.refresh.rewording import estimate_rewording, put_in_and_check, reword
from docgen.pipeline.refresh.sources import NewSources, earlier_library, new_sources
from docgen.pipeline.refresh.wording import FINDING, lines_of
from docgen.pipeline.service import Emit, Service
from docgen.pipeline.sheets import settle_sheets
from docgen.pipeline.stored import contents_of, with_changes
from docgen.renderers.rendering import check_formats
from docgen.roles.refreshing import Batch, Difference, Line
from docgen.runs.budget import Spend
from docgen.runs.result import Result
from docgen.runs.store import Store
from docgen.sources.library import Library
from docgen.sources.steps import stated_shapes
from docgen.writing.claims.sentences import as_read

_USUAL_SOURCE_TOKENS = 6000


@dataclass(frozen=True, kw_only=True)
class Refresh:
    """What the user asks for."""

    document: Document
    sources: Sequence[str] = ()
    """Files, folders or patterns that stand in for the old ones."""
    near: Path | None = None
    """The folder of the document's JSON."""
    formats: Formats | None = None
    stem: str | None = None


@dataclass(frozen=True, kw_only=True)
class _Opened:
    generation: Generation
    sources: NewSources
    before: Library | None
    job: Job

    @property
    def is_unchanged(self) -> bool:
        return self.job.inputs.sources == self.generation.sources


@dataclass(frozen=True, kw_only=True)
class _Recomputed:
    """The document with its new exhibits and its old wording."""

    document: Document
    news: News
    answers: Answers
    batches: list[Batch]


async def refresh(asked: Refresh, service: Service, store: Store, emit: Emit | None = None) -> Result:
    opened = await _open(asked, service, store, emit)
    job, document = opened.job, asked.document
    async with job.run.accounting():
        if opened.is_unchanged:
            return await render_files(document, await contents_of(document, opened.generation, job), job)
        opened = await _with_sheets_settled(opened)
        job, recomputed = opened.job, await _recompute(document, opened)
        check_affordable(estimate_rewording(recomputed.batches, job), service.settings.max_cost, job.models)
        rewording = await reword(recomputed.batches, recomputed.news, recomputed.answers.spans, job)
        document, contents, replacements = await put_in_and_check(rewording, recomputed.document, job)
        settle_highlights(document, asked.document, job.run)
        await job.run.pool.slow(record_folder, opened.sources.folder, job.inputs.sources, store)
        changes = [*_source_changes(opened), *_changes(recomputed.news, replacements)]
        return replace(await render_files(document, contents, job), changes=changes)


async def estimate_refresh(asked: Refresh, service: Service, store: Store) -> Spend:
    """Runs the queries, so it also tells whether the new data fit."""
    opened = await _open(asked, service, store, None)
    if opened.is_unchanged:
        return Spend()
    return estimate_rewording((await _recompute(asked.document, opened)).batches, opened.job)


async def _open(asked: Refresh, service: Service, store: Store, emit: Emit | None) -> _Opened:
    generation = await service.pool.slow(generation_of, asked.document)
    if not generation.sources:
        raise InputError("This document was made from no sources, so there is nothing to refresh.")
    formats = check_formats(generation.formats if asked.formats is None else asked.formats)
    run = service.new_run(await service.open_journal(store, may_start_over=False), emit)
    before = await earlier_library(generation, run)
    sources = await new_sources(generation, asked.sources, before, near=asked.near, settings=service.settings, run=run)
    inputs = sources.inputs
    inputs.formats, inputs.stem = formats, asked.stem or inputs.stem
    return _Opened(generation=generation, sources=sources, before=before, job=await start_job(inputs, service, run))


async def _with_sheets_settled(opened: _Opened) -> _Opened:
    """The queries were written for the tables as a model shaped them, if one did."""
    shapes = [await stated_shapes(source, opened.job.run) for source in opened.generation.sources]
    return replace(opened, job=await settle_sheets(opened.job)) if any(s and s.tables for s in shapes) else opened


async def _recompute(stored: Document, opened: _Opened) -> _Recomputed:
    job, before, heirs = opened.job, opened.before, opened.sources.heirs
    pool, tokens = job.run.pool, job.roles.writer.source_tokens or _USUAL_SOURCE_TOKENS
    citations = await pool.slow(follow_citations, stored.metadata.sources, heirs, before, job.library)
    document = await pool.slow(with_citations_followed, stored, citations)
    contents = await contents_of(document, generation_of(document), job)
    names = {old.casefold(): new.name for old, new in heirs.items()} | {o: n for o, n in citations.ids.items() if n}
    rerun = Rerun(contents=contents, queries=opened.generation.queries, before=before, now=job.library, names=names)
    answers = await pool.slow(rerun.answers)
    for notice in answers.notices:
        job.run.warn(notice.kind, notice.message, notice.section)
    changed = await pool.slow(with_references_moved, answers.exhibits, contents)
    earlier, document = document, await with_changes(document, changed, contents, job)
    document = await _with_new_record(document, contents, answers, job)

    def uncited(text: str) -> list[Difference]:
        """Where there are findings, rows are shown as their answers."""
        return uncited_differences(text, before, job.library, tokens, with_rows=not answers.findings) if before else []

    news = News(
        document=stored,
        contents=contents,
        findings=answers.differences,
        exhibits=await pool.slow(_changed_exhibits, earlier, document),
        cited=citations.differences,
        uncited=uncited,
    )
    if before is None and any(passage.kind != "rows" for passage in job.library.passages):
        job.run.warn("refresh", "The run's folder is not at hand, so of texts only the cited passages were compared.")
    batches = await pool.slow(lambda: batches_of(lines_of(document), news, tokens))
    return _Recomputed(document=document, news=news, answers=answers, batches=batches)


async def _with_new_record(document: Document, contents: Contents, answers: Answers, job: Job) -> Document:
    """Its `generation` block, for the next refresh or revision."""
    inputs, queries = job.inputs, {id: content.query for id, content in answers.exhibits.items() if content.query}
    sections = [
        section.model_copy(update={"query": queries[id]}) if section.query and id in queries else section
        for id, section in contents.sections.items()
    ]
    skeleton = contents.skeleton.model_copy(update={"sections": sections, "findings": answers.findings})
    record = {
        "brief": inputs.brief.model_dump(mode="json", exclude_defaults=True),
        "plan": skeleton.model_dump(mode="json", exclude_defaults=True, exclude={"notices"}),
        "sources": [source.model_dump(exclude_none=True) for source in inputs.sources],
        "folder": inputs.folder,
        "order": await job.run.store.put_blob(inputs.model_dump_json().encode()),
    }
    return document.model_copy(update={"generation": {**(document.generation or {}), **record}})


def _changed_exhibits(earlier: Document, later: Document) -> dict[str, Difference]:
    """Those whose formulas read a changed table are among them."""
    differences = {}
    for before, now in zip(earlier.sections, later.sections, strict=True):
        if now.id and (old := _shown(before.elements)) != (new := _shown(now.elements)):
            title = next((_caption(element) for element in before.elements), "") or now.generation_hint or now.id
            differences[now.id] = Difference(title=title, old=old, new=new, is_table=True)
    return differences


def _shown(elements: Sequence[Element]) -> str:
    bare = (e.model_copy(update={"caption": "", "title": ""}) if isinstance(e, Table | Chart) else e for e in elements)
    return text_of(bare)


def _caption(element: Element) -> str:
    return element.title if isinstance(element, Chart) else getattr(element, "caption", "")


def _source_changes(opened: _Opened) -> list[Change]:
    heirs = opened.sources.heirs
    followed = [
        Change("source", old.name, heirs[old.name].name if old.name in heirs else "")
        for old in opened.generation.sources
        if heirs.get(old.name) != old
    ]
    added = (source for source in opened.job.inputs.sources if source not in heirs.values())
    return [*followed, *(Change("source", "", source.name) for source in added)]


def _changes(news: News, replacements: Mapping[Line, str]) -> list[Change]:
    exhibits = (Change("exhibit", each.old, each.new, id) for id, each in news.exhibits.items())
    sentences = (
        Change("highlight" if line.role == "highlight" else "sentence", as_read(line.text), as_read(text), line.section)
        for line, text in replacements.items()
        if line.role != FINDING
    )
    return [*exhibits, *sentences]
