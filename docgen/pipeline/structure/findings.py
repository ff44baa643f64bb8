"""What the data say, found once before the plan, and put to use in it."""

from collections.abc import Sequence

from pydantic import BaseModel

from docgen.analysis.database import BadQuery
from docgen.analysis.findings import Finding
from docgen.document import Callout
from docgen.errors import Notice
from docgen.kinds import text_of
from docgen.pipeline.job import Job
from docgen.roles.skeleton import Plan, PlannedSection, Skeleton
from docgen.sources.library import Library
from docgen.text import prose
from docgen.text.inline import escape
from docgen.writing.tables import computed_draft


class _Record(BaseModel):
    findings: list[Finding]
    notices: list[Notice]


async def findings_for(plan: Plan, topics: Sequence[str], job: Job) -> list[Finding]:
    run = job.run
    if not (job.models.writer and job.library.has_data):
        return []
    key = await run.pool.slow(job.keys.findings)
    if record := await run.journal.recall(key, _Record.model_validate_json):
        await run.count_replay()
        for notice in record.notices:
            run.warn(notice.kind, notice.message)
        return record.findings
    with run.collecting() as notices:
        findings = await job.roles.planner.investigate(plan, topics, job.library)
    await run.journal.record(key, _Record(findings=findings, notices=list(notices)))
    for notice in notices:
        run.warn(notice.kind, notice.message)
    return findings


def show_findings(skeleton: Skeleton, library: Library) -> None:
    for section in skeleton.sections:
        if section.query and section.findings:
            try:
                section.words = prose.length(text_of(computed_draft(section, section.query, library).elements))
            except BadQuery:  # the finding does not fit the exhibit, so its writer asks for what does
                section.query = None


def note_gaps(skeleton: Skeleton) -> None:
    """What the data cannot answer, and no text takes up, is said in a note at the end. A deck has no room for one."""
    genre = skeleton.plan.genre
    texts = (section for section in skeleton.sections if section.content_kind.is_prose or section.has_talk)
    taken_up = {id for section in texts for id in section.findings}
    gaps = [finding.title for finding in skeleton.findings if not finding.query and finding.id not in taken_up]
    if gaps and not (genre.has_slides or genre.is_sent):
        skeleton.sections.append(PlannedSection(content_type="callout", given=Callout(text=escape(" ".join(gaps)))))
