"""The cells that a section can read, and the results that it is shown."""

from collections.abc import Mapping

from docgen.document import Table
from docgen.errors import GenerationError
from docgen.formulas.filling import fill, refers_to_cells
from docgen.formulas.moving import Move
from docgen.pipeline.contents import Contents
from docgen.roles.skeleton import Content


def tables_in(contents: Mapping[str, Content]) -> dict[str, Table]:
    firsts = {id: content.elements[0] for id, content in contents.items() if content.elements}
    return {id: element for id, element in firsts.items() if isinstance(element, Table)}


def tables_for(id: str, contents: Contents) -> dict[str, Table]:
    """Those that it waits for, and those that the plan holds. So none depends on what happened to finish first."""
    awaited: dict[str, None] = {}
    waiting = contents.graph.needs(id)
    while waiting:
        if (need := waiting.pop()) not in awaited and contents.sections[need].content_type == "table":
            awaited[need] = None
            waiting += contents.graph.needs(need)
    finished = tables_in({need: contents.finished[need] for need in awaited if need in contents.finished})
    return contents.graph.planned_tables | finished


def shown_to(id: str, contents: Contents) -> dict[str, Content]:
    """The finished sections that it needs, with their results."""
    needs = {need: contents.finished[need] for need in contents.graph.needs(id) if need in contents.finished}
    if not any(refers_to_cells(content.elements) for content in needs.values()):
        return needs
    tables = {need: table for need in (id, *needs) for need, table in tables_for(need, contents).items()}
    return _with_results(needs, tables, contents)


def with_results(contents: Contents) -> dict[str, Content]:
    """All finished sections."""
    if not any(refers_to_cells(content.elements) for content in contents.finished.values()):
        return dict(contents.finished)
    return _with_results(contents.finished, {}, contents)


def _with_results(wanted: Mapping[str, Content], tables: Mapping[str, Table], contents: Contents) -> dict[str, Content]:
    others = [(id, [table]) for id, table in tables.items() if id not in wanted]
    filled = fill([*((id, each.elements) for id, each in wanted.items()), *others], contents.skeleton.plan.language)
    return {
        id: content.model_copy(update={"elements": elements})
        for (id, content), elements in zip(wanted.items(), filled.elements, strict=False)
    }


def with_references_moved(revised: Mapping[str, Content], contents: Contents) -> dict[str, Content]:
    """The revised sections, and those whose references had to follow the rows of a revised table."""
    before, changed = tables_in(contents.finished), dict(revised)
    after = tables_in(_with_results(revised, before, contents))
    moves = [Move(id, before[id], table, list(before)) for id, table in after.items() if id in before]
    for id, content in contents.finished.items():
        if id in revised or not refers_to_cells(content.elements):
            continue
        elements = content.elements
        try:
            for move in moves:
                elements = list(map(move.applied_to, elements))
        except ValueError as error:
            raise GenerationError(
                f'The revision failed, and the document is unchanged: "{id}" needs a cell, but {error}. '
                "Revise that section first."
            ) from None
        if elements != content.elements:
            changed[id] = content.model_copy(update={"elements": elements})
    return changed
