"""What the sources hold for each part of a request, and which parts are left undone."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from docgen.builtin.exhibits import Exhibit, exhibit_for, profile_of
from docgen.builtin.passages import is_usable, name_of, passages_about
from docgen.builtin.request import Part, parts_of
from docgen.roles.skeleton import Plan
from docgen.sources.library import Library, SourceFile
from docgen.sources.model import Passage, SourceTable

_MOST_UNNAMED_TABLES = 3
_MOST_PARTS = 100  # each is a search of all the sources


@dataclass
class Selection:
    passages: list[Passage] = field(default_factory=list)
    exhibits: list[Exhibit] = field(default_factory=list)
    has_all_prose: bool = False
    has_all_tables: bool = False
    undone: list[str] = field(default_factory=list)
    """Each part that was not done, and why."""


def select(plan: Plan, library: Library) -> Selection:
    parts = parts_of(plan.prompt) or [Part("", "")]
    parts, surplus = parts[:_MOST_PARTS], parts[_MOST_PARTS:]
    topical = [part for part in parts if library.index.terms(part.topic)]
    selection = Selection(undone=unwritable_genre(plan))
    for part in parts:
        is_found = True
        if part in topical:
            is_found = _add_topic(part, selection, plan.prompt, library)
        elif part.wants_figures:
            is_found = _add_tables(library.tables, selection, library) or bool(topical)
        elif _means_the_whole(part, plan, has_topics=bool(topical)):
            _add_whole(part, selection, library)
            is_found = bool(selection.passages or selection.exhibits or (selection.has_all_tables and library.tables))
        if part.needs_writing:
            selection.undone.append(f'"{part.text}" (it writes no text of its own)')
        elif not is_found:
            reason = "it found no table that gives this" if part.wants_figures else "it found nothing on this"
            selection.undone.append(f'"{part.text}" ({reason})')
    if surplus:
        selection.undone.append(f'"{surplus[0].text}" and all after it (the limit is {_MOST_PARTS} parts of a request)')
    return selection


def unwritable_genre(plan: Plan) -> list[str]:
    return [f"the {plan.genre.name} itself (it writes no text of its own)"] if plan.genre.is_sent else []


def _means_the_whole(part: Part, plan: Plan, *, has_topics: bool) -> bool:
    """True of "Summarise this" and of "A report". No amount of source text stands in for "A letter"."""
    if plan.genre.is_sent or (part.names_document and part.needs_writing):
        return False
    return not has_topics or part.wants_everything or part.needs_writing


def _add_whole(part: Part, selection: Selection, library: Library) -> None:
    selection.passages += filter(is_usable, library.passages)
    selection.has_all_prose = True
    if part.wants_everything:
        selection.has_all_tables = True
    else:
        _add_tables([table for file in library.files for table in _data_of(file)], selection, library)


def _add_topic(part: Part, selection: Selection, prompt: str, library: Library) -> bool:
    if exhibit := exhibit_for(part, prompt, library):
        _add_exhibit(exhibit, selection)
    if part.wants_figures:
        return exhibit is not None
    passages = passages_about(part.topic, library)
    selection.passages += passages
    wanted = set(library.index.terms(part.topic))
    named = [
        table
        for file in library.files
        for table in _data_of(file)
        if wanted <= set(library.index.terms(f"{name_of(file)} {table.name}"))
    ]
    return bool(exhibit or _add_tables(named, selection, library) or passages)


def _data_of(file: SourceFile) -> list[SourceTable]:
    """A spreadsheet's tables are all that it has to say. Those of a text are shown only if asked for."""
    is_sheet = any(passage.range for passage in file.extract.passages)
    has_prose = any(map(is_usable, file.extract.passages))
    return file.extract.tables if not file.background and (is_sheet or not has_prose) else []


def _add_tables(tables: Sequence[SourceTable], selection: Selection, library: Library) -> bool:
    exhibits = [exhibit for table in tables[:_MOST_UNNAMED_TABLES] for exhibit in profile_of(table, library)]
    for exhibit in exhibits:
        _add_exhibit(exhibit, selection)
    return bool(exhibits)


def _add_exhibit(exhibit: Exhibit, selection: Selection) -> None:
    shown = [(other.section.content_type, other.section.query) for other in selection.exhibits]
    if (exhibit.section.content_type, exhibit.section.query) not in shown:
        selection.exhibits.append(exhibit)
