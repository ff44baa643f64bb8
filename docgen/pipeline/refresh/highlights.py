"""Keeping the highlights of computed exhibits to what they now show."""

from collections.abc import Iterator

from docgen.document import Chart, Document, Table
from docgen.runs.run import Run
from docgen.writing.claims.sentences import as_read


def settle_highlights(document: Document, stored: Document, run: Run) -> None:
    """Each is spelt as its row or category is now, or dropped with a warning if that is gone."""
    earlier = dict(_highlighted(stored))
    for id, exhibit in _highlighted(document):
        shown, before = _names(exhibit), earlier.get(id)
        # A renderer may know a name that is not spelt out, such as that of a series or of a date.
        others = [name for name in before.highlight or () if _bare(name) not in _names(before)] if before else []
        known = {_bare(name): name for name in others} | shown
        names = exhibit.highlight or []
        exhibit.highlight = [known[_bare(name)] for name in names if _bare(name) in known] or None
        if lost := [name for name in names if _bare(name) not in known]:
            run.warn("refresh", f"It no longer shows what was highlighted: {', '.join(lost)}.", id)


def _highlighted(document: Document) -> Iterator[tuple[str | None, Table | Chart]]:
    for section in document.sections:
        for element in section.elements:
            if isinstance(element, Table | Chart) and element.origin and element.highlight:
                yield section.id, element


def _names(exhibit: Table | Chart) -> dict[str, str]:
    if isinstance(exhibit, Chart):
        return {_bare(name): name for name in exhibit.categories}
    spelt = {_bare(name): name for name in exhibit.highlight or ()}
    return {key: spelt.get(key, key) for row in exhibit.rows if row and (key := _bare(str(row[0])))}


def _bare(name: str) -> str:
    """Without the mark of a partial period."""
    return as_read(name).rstrip("*").casefold()
