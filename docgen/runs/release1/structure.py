"""From an outline or the model's plan to the skeleton that the release filled."""

import math
import re
from graphlib import CycleError, TopologicalSorter
from itertools import count, takewhile
from pathlib import PurePath

from docgen.files.names import slug
from docgen.runs.release1 import sizing
from docgen.runs.release1.brief import plan_of
from docgen.runs.release1.elements import strings_in
from docgen.runs.release1.pictures import refer_to_first_pictures
from docgen.runs.release1.planner import PREVIOUS, Planner
from docgen.runs.release1.request import Request
from docgen.runs.release1.shapes import EVERYTHING, PROSE_TYPES, Section, Skeleton

_SUMS_UP = re.compile(
    r"(executive |management )?summary|conclusions?|abstract|zusammenfassung|fazit|résumé|resumen", re.I
)


def skeleton_of(request: Request, planner: Planner) -> Skeleton | None:
    brief, picture_book = planner.brief, request.picture_book
    plan = plan_of(brief, request.stem, picture_book)
    words, pictures = sizing.words_wanted(brief, picture_book), sizing.pictures_wanted(brief, picture_book)
    outlined = Skeleton(plan=plan, sections=[entry.planned() for entry in brief.outline])
    skeleton = outlined if brief.outline else planner.plan(plan, words, pictures)
    if skeleton is None:
        return None
    sections = sizing.with_pictures(skeleton.sections, pictures, skeleton.plan)
    for name in () if brief.outline else request.pictures:
        caption = re.sub(r"[-_]+", " ", PurePath(name).stem).capitalize()
        sections.append(Section(content_type="image", file=name, caption=caption))
    _name(sections)
    sizing.share_words(sections, words, picture_book)
    all_known = _resolve_dependencies(sections, has_tables=bool(planner.library.tables))
    had_cycle = _break_cycles(sections)
    if brief.outline and (had_cycle or not all_known):  # the release refused such an outline
        return None
    skeleton.sections = _divided(sections, skeleton, planner)
    if request.painter:
        refer_to_first_pictures(skeleton)
    for number, section in enumerate(skeleton.sections, 1):
        section.order = number
        if section.is_drawn or section.words > brief.max_section_length / 2:
            section.complexity = "complex"
    return skeleton


def _name(sections: list[Section]) -> None:
    taken = {EVERYTHING}
    for section in sorted(sections, key=lambda section: not section.id):
        base = section.id
        if not re.fullmatch(r"[\w-]{1,80}", base):
            subject = base or section.generation_hint or section.image_prompt or section.caption
            subject = subject or " ".join(strings_in(section.given))
            base = slug(" ".join(subject.split()[:5]), section.content_type, 40)
        section.id = next(id for n in count(1) if (id := f"{base}_{n}" if n > 1 else base) not in taken)
        taken.add(section.id)
    above: list[Section] = []
    for section in sections:
        above = [heading for heading in above if not section.level or heading.level < section.level]
        section.heading, section.parent_id = (above[-1].generation_hint, above[-1].id) if above else ("", None)
        above += [section] if section.level else []


def _meant_by(named: Section, sections: list[Section]) -> list[Section]:
    """A heading stands for all that is under it."""
    if not named.level:
        return [named]
    return list(takewhile(lambda s: not 0 < s.level <= named.level, sections[sections.index(named) + 1 :]))


def _resolve_dependencies(sections: list[Section], has_tables: bool) -> bool:
    """Turns names into ids, and returns whether all of them were known."""
    known = {s.generation_hint.casefold(): s for s in sections if s.level} | {s.id.casefold(): s for s in sections}
    figures: dict[str | None, list[str]] = {}
    for section in sections:
        if section.content_type in ("table", "chart") and (has_tables or section.given):
            figures.setdefault(section.parent_id, []).append(section.id)
    all_known = True
    for section in sections:
        needs: list[str] = []
        for name in section.depends_on if section.is_written else ():
            if name == EVERYTHING:
                needs.append(name)
            elif named := known.get(name.casefold()):
                needs += [meant.id for meant in _meant_by(named, sections)]
            else:
                all_known = False
        if section.is_written and section.content_type in PROSE_TYPES:
            needs += [EVERYTHING] if not needs and _SUMS_UP.fullmatch(section.heading.strip("0123456789. ")) else []
            needs += figures.get(section.parent_id, [])[:4]
        section.depends_on = [
            id
            for id in dict.fromkeys(needs)
            if id != section.id and (id == EVERYTHING or known[id.casefold()].content_type not in ("image", "heading"))
        ]
    return all_known


def _break_cycles(sections: list[Section]) -> bool:
    """Returns whether there were any."""
    graph, had_cycle = {section.id: section.depends_on for section in sections}, False
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return had_cycle
        except CycleError as error:
            needed, needing, *_ = error.args[1]
            graph[needing].remove(needed)
            had_cycle = True


def _divided(sections: list[Section], skeleton: Skeleton, planner: Planner) -> list[Section]:
    longest, taken = planner.brief.max_section_length, {section.id for section in sections}
    parts_of: dict[str, list[Section]] = {}
    for section in sections:
        if section.is_written and section.content_type == "paragraph" and section.words > longest:
            parts = parts_of[section.id] = planner.divide(skeleton.plan, section, math.ceil(section.words / longest))
            for index, part in enumerate(parts):
                part.words, part.complexity = section.words // len(parts), "complex"
                if index:
                    part.id, part.parent_id = f"{section.id}-{index + 1}", section.id
                    part.id += "_part" if part.id in taken else ""
                    part.depends_on = [parts[index - 1].id if id == PREVIOUS else id for id in part.depends_on]
    ids_of = {id: [part.id for part in parts] for id, parts in parts_of.items()}
    sections = [part for section in sections for part in parts_of.get(section.id, [section])]
    for section in sections:
        if section.parent_id not in parts_of:
            section.depends_on = [part for id in section.depends_on for part in ids_of.get(id, [id])]
    return sections
