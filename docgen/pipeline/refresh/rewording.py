"""The paid part of a refresh: a model replaces the lines that have become untrue, and the new ones are checked."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from docgen.document import Document
from docgen.errors import GenerationError, ModelError, Notice, SectionError
from docgen.llm.asker import Asker
from docgen.llm.checker import estimate_check
from docgen.llm.refresher import ask_for_replacements, estimate_replacements
from docgen.pipeline.content.claims import check_claims
from docgen.pipeline.contents import Contents
from docgen.pipeline.generation import generation_of
from docgen.pipeline.job import Job
from docgen.pipeline.refresh.affected import News, may_be_stale, outdated_figures
from docgen.pipeline.refresh.wording import FINDING, with_corrections_in_plan, with_replacements
from docgen.pipeline.stored import contents_of, with_changes
from docgen.roles.refreshing import Batch, Line, Rewording
from docgen.runs.budget import Spend
from docgen.runs.tasks import gather
from docgen.sources.library import Library
from docgen.text import prose
from docgen.writing.claims.sentences import as_read

_REPLACED = 0.7  # the usual share of the words shown


class Reworded(NamedTuple):
    document: Document
    contents: Contents
    replacements: dict[Line, str]
    """As the check left them."""


def estimate_rewording(batches: Sequence[Batch], job: Job) -> Spend:
    writer, judge = job.models.writer, job.models.judge
    if not (writer and batches):
        return Spend()
    total = sum((estimate_replacements(writer, batch) for batch in batches), Spend())
    if judge and job.roles.checker:
        words = sum(prose.length(line.text) for batch in batches for line in batch.lines)
        news = {difference.new for batch in batches for difference in batch.differences}
        total += estimate_check(judge, int(words * _REPLACED), sum(map(prose.tokens, news)))
    return total


async def reword(batches: Sequence[Batch], news: News, spans: Sequence[str], job: Job) -> Rewording:
    """With no model nothing is replaced, and what may be stale is warned of."""
    if not job.models.writer:
        for notice in await job.run.pool.slow(_stale, batches, news, job.library):
            job.run.warn(notice.kind, notice.message, notice.section)
        return Rewording({}, [])
    asker, plan = Asker(job.models.writer, job.inputs.prompts, job.run), news.contents.skeleton.plan

    async def ask(batch: Batch) -> Rewording | str:
        try:
            return await ask_for_replacements(asker, plan, batch, spans, f"{batch.lines[0].section or 'title'}/refresh")
        except (ModelError, SectionError) as error:  # the other calls go on, and are kept for the next try
            return str(error)

    whole = Rewording({}, [])
    for reply in await gather(partial(ask, batch) for batch in batches):
        if isinstance(reply, str):
            raise GenerationError(f"The refresh failed, and the document is unchanged: {reply}.")
        whole.replacements.update(reply.replacements)
        whole.calculations.extend(reply.calculations)
    return whole


def _stale(batches: Sequence[Batch], news: News, library: Library) -> list[Notice]:
    """Those with outdated figures come first, as they are most likely wrong."""
    sure, doubtful = [], []
    for line in (line for batch in batches for line in batch.lines if may_be_stale(line, news, library)):
        if figures := outdated_figures(line, news, library.language):
            message = f'These figures seem outdated ({"; ".join(figures)}): "{as_read(line.text)}"'
            sure.append(Notice("stale", message, line.section))
        else:
            doubtful.append(Notice("stale", f'This may no longer hold: "{as_read(line.text)}"', line.section))
    return [*sure, *doubtful]


async def put_in_and_check(rewording: Rewording, document: Document, job: Job) -> Reworded:
    """Only new sentences are checked, so that no approved one is corrected."""
    document = await job.run.pool.slow(with_replacements, document, rewording)
    generation = generation_of(document)
    contents = await contents_of(document, generation, job)
    for id, content in contents.finished.items():
        known = {"query": generation.queries.get(id), "calculations": rewording.calculations}
        contents.finished[id] = content.model_copy(update=known)
    new: dict[str | None, list[str]] = {}
    for line, text in rewording.replacements.items():
        if text and line.role not in (FINDING, "highlight"):
            new.setdefault(line.section, []).append(text)
    checked = await check_claims(list(contents.finished) if new else [], contents, job, only=new)
    changed = {id: content for id, content in checked.items() if content.draft != contents.finished[id].draft}
    contents.finished |= checked
    document = await with_changes(document, changed, contents, job)
    corrected = {claim.corrected_from: claim.text for claim in contents.claims if claim.corrected_from}
    final = {line: corrected.get(as_read(text), text) for line, text in rewording.replacements.items()}
    again = {
        replace(line, text=text): final[line] for line, text in rewording.replacements.items() if final[line] != text
    }
    return Reworded(await job.run.pool.slow(with_corrections_in_plan, document, again), contents, final)
