"""The part of a list of edits that needs no writing. It spends nothing, so a list is tried here before it is taken."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import assert_never

from docgen.document import CITATION, Chart, Heading
from docgen.errors import suggestion
from docgen.pipeline import sizing
from docgen.pipeline.contents import Contents
from docgen.pipeline.graph import SectionGraph
from docgen.pipeline.structure.links import link_sections, name_sections, under
from docgen.roles.edits import (
    Add,
    Edit,
    Move,
    Place,
    Remove,
    Retitle,
    Rewrite,
    SetCaption,
    SetChartKind,
    SetTitle,
)
from docgen.roles.length import Length
from docgen.roles.skeleton import EVERYTHING, Content, PlannedSection, Skeleton
from docgen.text import prose

_CAPTION_KEYS = {"chart": "title", "table": "caption", "image": "caption", "diagram": "caption"}


@dataclass
class Rearranged:
    contents: Contents
    """Added sections are not yet finished."""
    rewrites: dict[str, Rewrite] = field(default_factory=dict)
    descriptions: list[str] = field(default_factory=list)
    """Of each edit, for the user."""


def rearranged(contents: Contents, edits: Sequence[Edit], *, has_tables: bool) -> Rearranged:
    """Raises `ValueError` for an edit that cannot be carried out."""
    editor = _Editor(contents.skeleton.model_copy(deep=True), dict(contents.finished), set(contents.sections))
    descriptions = list(map(editor.carry_out, edits))
    skeleton = editor.skeleton
    if all(section.level for section in skeleton.sections):
        raise ValueError("nothing would be left of the document")
    if any(isinstance(edit, Add | Move | Remove | Retitle) for edit in edits):
        _relink(skeleton.sections, contents, has_tables)
        _keep_in_order(skeleton.sections)
        _count_slides(skeleton, contents.skeleton)
    graph = SectionGraph(skeleton, contents.graph.parallel)
    finished = {id: content for id, content in editor.finished.items() if id in graph.sections}
    rewrites = {id: rewrite for id, rewrite in editor.rewrites.items() if id in finished}
    return Rearranged(Contents(graph, finished), rewrites, descriptions)


def texts_meant_by(section: PlannedSection, sections: Sequence[PlannedSection]) -> list[PlannedSection]:
    """A heading stands for the text that was written under it."""
    if not section.level:
        return [] if section.file or section.figure else [section]
    below = under(section, sections)
    texts = [s for s in below if s.is_written and not s.content_kind.shows_data]
    return texts or [s for s in below if not s.needs_no_work]


@dataclass
class _Editor:
    skeleton: Skeleton
    finished: dict[str, Content]
    taken_ids: set[str]
    rewrites: dict[str, Rewrite] = field(default_factory=dict)

    def carry_out(self, edit: Edit) -> str:
        """Returns what it does, in words."""
        match edit:
            case Remove():
                return self._remove(edit)
            case Add():
                return self._add(edit)
            case Move():
                return self._move(edit)
            case Rewrite():
                return self._rewrite(edit)
            case Retitle():
                return self._retitle(edit)
            case SetCaption():
                return self._set_caption(edit)
            case SetChartKind():
                return self._set_chart_kind(edit)
            case SetTitle():
                self.skeleton.plan.title = edit.title
                return f'Change the title to "{edit.title}"'
            case _:
                assert_never(edit)

    def _remove(self, edit: Remove) -> str:
        if edit.id in self.taken_ids and all(section.id != edit.id for section in self.skeleton.sections):
            return f'Remove "{edit.id}", which went with its heading'
        first, *others = self._take_out(edit.id)
        return f"Remove {self._name(first)}{_with_sections(others)}"

    def _add(self, edit: Add) -> str:
        added = [section.model_copy(deep=True) for section in edit.sections]
        # A removed section's id is not given again, since text may still refer to it.
        name_sections([*(PlannedSection(id=id, content_type="paragraph") for id in self.taken_ids), *added])
        self.taken_ids |= {section.id for section in added}
        sizing.share_words(added, Length(), self.skeleton.plan)
        where = self._put(added, edit.place)
        return f"Add {self._name(added[0])}{_with_sections(added[1:])} {where}"

    def _move(self, edit: Move) -> str:
        first, *others = moved = self._take_out(edit.id)
        if any(section.id == edit.place.beside for section in moved):
            raise ValueError(f'"{edit.id}" cannot move beside "{edit.place.beside}", which moves with it')
        deeper = edit.level - first.level if edit.level and first.level else 0
        for section in moved:
            section.order = 0
            if deeper and section.level:
                self._change_heading(section, level=min(section.level + deeper, 6))
        return f"Move {self._name(first)}{_with_sections(others)} {self._put(moved, edit.place)}"

    def _rewrite(self, edit: Rewrite) -> str:
        section = self._section(edit.id)
        meant = texts_meant_by(section, self.skeleton.sections)
        if section.level and not meant:  # the author's own words, which the instruction is about
            meant = [s for s in under(section, self.skeleton.sections) if s.content_kind.is_prose]
        if not meant or any(s.id not in self.finished for s in meant):
            raise ValueError(f'"{edit.id}" holds nothing that can be rewritten')
        for id in (s.id for s in meant):
            earlier = f"{self.rewrites[id].instruction}\n" if id in self.rewrites else ""
            self.rewrites[id] = Rewrite(id, earlier + edit.instruction, edit.pick)
        return f"{'Redraw' if section.is_drawn else 'Rewrite'} {self._name(section)}: {edit.instruction}"

    def _retitle(self, edit: Retitle) -> str:
        if not (section := self._section(edit.id)).level:
            raise ValueError(f'"{edit.id}" is no heading')
        description = f'Retitle {self._name(section)} as "{edit.heading}"'
        section.generation_hint = edit.heading
        self._change_heading(section, text=edit.heading)
        return description

    def _set_caption(self, edit: SetCaption) -> str:
        section = self._section(edit.id)
        if not (key := _CAPTION_KEYS.get(section.content_type)):
            raise ValueError(f'"{edit.id}" is a {section.content_type}, which has no caption')
        description = f'Caption {self._name(section)} as "{edit.caption}"'
        cited = "".join(marker[0] for marker in CITATION.finditer(self._caption(section)))
        section.caption = edit.caption
        self._change_element(section, **{key: edit.caption + ("" if CITATION.search(edit.caption) else cited)})
        return description

    def _set_chart_kind(self, edit: SetChartKind) -> str:
        section = self._section(edit.id)
        if not isinstance(chart := next(iter(self.finished.get(edit.id, Content()).elements), None), Chart):
            raise ValueError(f'"{edit.id}" is no finished chart')
        if edit.kind not in ("combo", "scatter") and chart.kind == "combo" and any(s.format for s in chart.series):
            raise ValueError(f'"{edit.id}" shows two units, so it must be rewritten to show one as a {edit.kind} chart')
        section.kind = edit.kind
        self._change_element(section, kind=edit.kind)
        return f"Draw {self._name(section)} as a {edit.kind.replace('_', ' ')} chart"

    def _change_heading(self, section: PlannedSection, **changes: object) -> None:
        assert isinstance(section.given, Heading)
        section.given = section.given.model_copy(update=changes)
        if section.id in self.finished:
            self._change_element(section, **changes)

    def _change_element(self, section: PlannedSection, **changes: object) -> None:
        if not (content := self.finished.get(section.id)) or not content.elements:
            raise ValueError(f'"{section.id}" is not finished, so it can only be rewritten, moved or removed')
        first, *others = content.elements
        self.finished[section.id] = content.model_copy(update={"elements": [first.model_copy(update=changes), *others]})

    def _section(self, id: str) -> PlannedSection:
        sections = {section.id: section for section in self.skeleton.sections}
        if id not in sections:
            raise ValueError(f'no section has the id "{id}".{suggestion(id, sections)}'.rstrip("."))
        return sections[id]

    def _part(self, id: str) -> list[PlannedSection]:
        section = self._section(id)
        return [section, *(under(section, self.skeleton.sections) if section.level else ())]

    def _take_out(self, id: str) -> list[PlannedSection]:
        part = self._part(id)
        start = self.skeleton.sections.index(part[0])
        del self.skeleton.sections[start : start + len(part)]
        return part

    def _put(self, sections: list[PlannedSection], place: Place) -> str:
        part = self._part(place.beside)
        index = self.skeleton.sections.index(part[0]) + len(part) * place.is_after
        self.skeleton.sections[index:index] = sections
        return f"{'after' if place.is_after else 'before'} {self._name(part[0])}"

    def _caption(self, section: PlannedSection) -> str:
        elements = self.finished.get(section.id, Content()).elements
        key = _CAPTION_KEYS.get(section.content_type)
        return str(getattr(elements[0], key)) if key and elements else section.caption

    def _name(self, section: PlannedSection) -> str:
        if section.level:
            return f'"{section.generation_hint}"'
        text = self._caption(section) or self.finished.get(section.id, Content()).text or section.generation_hint
        return f'the {section.content_type.replace("_", " ")} "{prose.shortened(" ".join(text.split()), 16)}"'


def _with_sections(sections: Sequence[PlannedSection]) -> str:
    return f" ({', '.join(section.content_type.replace('_', ' ') for section in sections)})" if sections else ""


def _relink(sections: Sequence[PlannedSection], before: Contents, has_tables: bool) -> None:
    """Only added sections get needs. The others lose those that are gone."""
    parts = {
        s.id: s.parent_id for s in sections if s.parent_id in before.sections and not _is_heading(s.parent_id, before)
    }
    needs = {section.id: section.depends_on for section in sections if section.id in before.sections}
    name_sections(sections)
    link_sections(sections, strict=False, has_tables=has_tables)
    known = {EVERYTHING, *(section.id for section in sections)}
    for section in sections:
        if parts.get(section.id) in known:  # a part of a divided section names the first part
            section.parent_id = parts[section.id]
        if section.id in needs:
            section.depends_on = [need for need in needs[section.id] if need in known]


def _is_heading(id: str | None, contents: Contents) -> bool:
    return bool(contents.sections[id or ""].level)


def _keep_in_order(sections: Sequence[PlannedSection]) -> None:
    """An added or moved section takes a number between its neighbours', so that no other changes."""
    last, waiting = 0.0, list[PlannedSection]()
    for section in sections:
        if not section.order:
            waiting.append(section)
            continue
        for number, placed in enumerate(waiting, 1):
            placed.order = round(last + (section.order - last) * number / (len(waiting) + 1), 10)
        last, waiting = section.order, []
    for number, placed in enumerate(waiting, 1):
        placed.order = int(last) + number


def _count_slides(skeleton: Skeleton, before: Skeleton) -> None:
    if (length := skeleton.plan.length) and length.slides:
        now, earlier = (sum(bool(section.level) for section in each.sections) for each in (skeleton, before))
        skeleton.plan.length = length.model_copy(update={"slides": max(length.slides + now - earlier, 2)})
