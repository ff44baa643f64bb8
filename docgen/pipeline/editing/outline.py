"""A finished document as its reader sees it, for the model that plans edits."""

from docgen.document import Chart, Document
from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
from docgen.renderers.section_numbers import numbers_in
from docgen.roles.edits import EditingTask, OutlineLine
from docgen.roles.skeleton import Content, PlannedSection
from docgen.text import prose

_SHORTEST_LINE, _LONGEST_EXHIBIT = 15, 80  # tokens


def editing_task(instruction: str, document: Document, contents: Contents, job: Job) -> EditingTask:
    numbers = numbers_in(document)
    room = max(job.roles.writer.source_tokens // max(len(contents.sections), 1), _SHORTEST_LINE)

    def line(section: PlannedSection) -> OutlineLine:
        content = contents.finished[section.id]
        text = content.text or section.caption or section.image_prompt or section.generation_hint
        return OutlineLine(
            id=section.id,
            description=", ".join([*numbers.get(section.id, ()), _description(section, content)]),
            text=prose.shortened(
                " ".join(text.split()), min(room, _LONGEST_EXHIBIT) if section.content_kind.shows_data else room
            ),
        )

    return EditingTask(
        instruction=instruction,
        plan=contents.skeleton.plan,
        outline=list(map(line, contents.sections.values())),
        findings=contents.skeleton.findings,
        longest=job.inputs.brief.max_section_length,
    )


def _description(section: PlannedSection, content: Content) -> str:
    if section.level:
        return f"heading of level {section.level}"
    if content.elements and isinstance(chart := content.elements[0], Chart):
        return f"{chart.kind} chart"
    if section.content_kind.is_prose:
        return f"{section.content_type} of {prose.length(content.text)} words"
    return section.content_type
