"""What other sections still need of one that an edit removed or renamed."""

import re

from docgen.formulas.filling import fill
from docgen.pipeline.content.references import ids_named_in, with_links_moved, without_links_to
from docgen.pipeline.contents import Contents
from docgen.roles.skeleton import Content, PlannedSection
from docgen.runs.run import Run
from docgen.text import inline


def check_no_cell_is_lost(before: Contents, contents: Contents) -> None:
    """Raises `ValueError` if a formula or a chart reads a removed table. Text can do without its cells."""
    gone = dict.fromkeys(before.sections.keys() - contents.sections.keys(), "")

    def faults(version: Contents) -> dict[str | None, str]:
        sections = [(id, without_links_to(gone, content).elements) for id, content in version.finished.items()]
        return {fault.section: str(fault) for fault in fill(sections, version.skeleton.plan.language).faults}

    if any(before.sections[id].content_type == "table" for id in gone):
        known = faults(before)
        if lost := [id for id in faults(contents) if id not in known]:
            raise ValueError(f'"{lost[0]}" is calculated from a table that would be removed; remove it too, or neither')


def follow_headings(before: Contents, contents: Contents) -> None:
    """A link that names a heading by its text names it by its id, once that text is gone."""
    slugs = {_slug(section) for section in contents.sections.values() if section.level}
    lost = {_slug(s): s.id for s in reversed(before.skeleton.sections) if s.level and _slug(s) not in slugs}
    lost = {slug: id for slug, id in lost.items() if slug not in before.sections}
    for id, content in contents.finished.items():
        contents.finished[id] = with_links_moved(lost, content)


def _slug(heading: PlannedSection) -> str:
    return re.sub(r"[^\w -]", "", heading.generation_hint.lower()).replace(" ", "-")


def unlink_removed(before: Contents, contents: Contents, run: Run) -> None:
    """For references that no writer has taken out."""
    gone = before.sections.keys() - contents.sections.keys()
    names = {id: _name(before.sections[id], before.finished.get(id, Content())) for id in gone}
    for id, content in contents.finished.items():
        for removed in sorted(ids_named_in(content) & gone):
            run.warn("revision", f'It still speaks of "{names[removed]}", which was removed.', id)
            contents.finished[id] = without_links_to(names, content)


def _name(section: PlannedSection, content: Content) -> str:
    captions = (getattr(element, key, "") for element in content.elements for key in ("caption", "title"))
    return next(filter(None, captions), "") or inline.escape(section.generation_hint or section.id)
