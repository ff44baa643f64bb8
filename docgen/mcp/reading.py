"""The tools that look at sources."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time
from typing import Annotated

from pydantic import Field

from docgen.analysis.answers import answer
from docgen.analysis.database import BadQuery, Datum, NoRows, database_of
from docgen.analysis.profile import ColumnProfile
from docgen.analysis.schema import FULL_TABLE_ADDS, SqlTable, quoted, table_names
from docgen.brief.query import TableQuery
from docgen.errors import InputError
from docgen.mcp.paging import clipped, page_of, remarks
from docgen.mcp.parameters import Language, Offset, SourcePaths
from docgen.mcp.workspace import Workspace, summary_of
from docgen.runs.tasks import Checkpoint
from docgen.sources.library import MOST_ROWS_READ, Library
from docgen.sources.model import Passage
from docgen.sources.readers import SUFFIXES

_MOST_HITS = 8
_MOST_PROFILED = 240  # columns, of all tables together
_FEW_VALUES, _LONGEST_VALUE, _LONGEST_LIST = 4, 60, 400


@dataclass(frozen=True)
class Reading:
    workspace: Workspace

    async def list_files(
        self,
        path: Annotated[str, Field(description='A folder, or a pattern such as "data/**/*.csv".')] = ".",
        offset: Offset = 0,
    ) -> str:
        """List the files that can be read as sources, with their sizes. Subfolders count; docgen's output does not."""
        files = self.workspace.root.files_in()

        def lines() -> list[str]:
            names = files.matching(path, SUFFIXES)
            if not files.locate(names[0]).is_file():
                raise InputError(f'There is no file or folder "{path}". List "." to see what there is.')
            readable = [f"{name} ({files.locate(name).stat().st_size:,} bytes)" for name in names]
            return [*readable, *(f"cannot be read: {name}" for name in dict.fromkeys(files.skipped))]

        return page_of(await self.workspace.service.pool.slow(lines), offset)

    async def read_sources(self, sources: SourcePaths, offset: Offset = 0, language: Language = "en") -> str:
        """Read PDF, Word, PowerPoint, Excel, OpenDocument, CSV, HTML, Markdown, text, EPUB, e-mail or JSON files.

        First come their tables, each with its name in SQL and its columns. Then comes the text, in
        passages that open with an id such as [@3fa9c1-p4]. Put that id after a sentence of your draft to cite the
        passage. A long table is summed up and not listed: use `query`.
        """
        library, notices = await self.workspace.sources(sources, language)
        if not library.files:
            raise InputError("These are pictures, and hold no text. Look at one with `preview`.")
        entries = await self.workspace.service.pool.stoppable(_contents, library)
        return page_of(entries, offset, head=() if offset else remarks("warning", notices))

    async def search(
        self,
        words: Annotated[str, Field(description="Keywords in the sources' language.", max_length=2000)],
        sources: SourcePaths,
        offset: Offset = 0,
        language: Language = "en",
    ) -> str:
        """Find the passages that match keywords best, each with the id to cite it by. For data, use `query`."""
        library, notices = await self.workspace.sources(sources, language)

        def hits() -> list[str]:
            return [_passage(library.passages[number], library) for number in library.index.ranked(words)]

        found = await self.workspace.service.pool.slow(hits) or ["No passage has any of these words. Try others."]
        return page_of(found, offset, head=() if offset else summary_of(notices), most=_MOST_HITS)

    async def query(
        self,
        sql: Annotated[str, Field(description="One DuckDB SELECT. `read_sources` names the tables and columns.")],
        sources: SourcePaths,
        offset: Offset = 0,
        language: Language = "en",
    ) -> str:
        """Run SQL on the sources' tables, for up to 500 rows.

        A table is named after its file (order-details.csv is order_details), or after its sheet. The sources' own
        total rows are left out, and 12% is 0.12. To show a result in a document, do not copy it: give the same SQL to
        a table, chart or key_figures block of `render`.
        """
        library, _ = await self.workspace.sources(sources, language)
        if not sql.strip():
            raise InputError('"sql" is empty. Give one SELECT.')
        try:
            found = await self.workspace.service.pool.stoppable(answer, TableQuery(sql=sql), library)
        except NoRows:
            return "The query gives no rows."
        except BadQuery as error:
            raise InputError(f"The query failed: {error}\n{tables_of(library)}") from None
        head = remarks("warning", filter(None, [found.note, *found.warnings]))
        head.append(" | ".join(field.header for field in found.fields))
        rows = [*found.rows, *filter(None, [found.total])]
        return page_of((" | ".join(map(_shown, row)) for row in rows), offset, head=head)


def tables_of(library: Library) -> str:
    """Said after a failed query, whose unknown table is mostly in a file that `sources` lacks."""
    if names := ", ".join(table_names(library).values()):
        return f"The tables in `sources` are {clipped(names, _LONGEST_LIST)}."
    return "List the files that hold the tables in `sources`."


def _contents(library: Library, checkpoint: Checkpoint) -> list[str]:
    database, entries, columns = database_of(library), [], 0
    for table in database.tables:
        entries.append(_table(table, library))
        if table.row_count > MOST_ROWS_READ and (columns := columns + len(table.columns)) <= _MOST_PROFILED:
            entries += map(_column, database.profile(table, checkpoint))
        else:
            entries.append("  " + ", ".join(f"{quoted(column.name)} {column.type}" for column in table.columns))
        if table.full:
            entries.append(f"  Also as {table.full.name}, with {FULL_TABLE_ADDS}")
    return [*entries, *(_passage(passage, library) for passage in library.readable_passages)]


def _table(table: SqlTable, library: Library) -> str:
    title = "" if table.source.name in table.source.source else f' "{table.source.name}"'
    return f"Table {table.name}:{title} {table.row_count:,} rows. Cite as {_cited(table.source.id, library)}"


def _column(profile: ColumnProfile) -> str:
    def facts() -> Iterator[str]:
        column = profile.column
        yield from filter(None, (column.type, column.currency, "shown in percent" if column.is_percent else ""))
        yield from [f"{profile.missing:,} missing"] if profile.missing else ()
        values = [clipped(_shown(value), _LONGEST_VALUE) for value, _ in profile.frequent]
        if len(values) == profile.distinct:
            yield from [f"values {' | '.join(values)}"] if values else ()
        elif column.type == "text":
            yield f"{profile.distinct:,} distinct, such as {' | '.join(values[:_FEW_VALUES])}"
        else:
            yield f"{profile.distinct:,} distinct, {_shown(profile.least)} to {_shown(profile.greatest)}"

    return f"  {quoted(profile.column.name)} {', '.join(facts())}"


def _passage(passage: Passage, library: Library) -> str:
    return f"\n{_cited(passage.id, library)}\n{passage.text}"


def _cited(id: str, library: Library) -> str:
    cited = library.citation(id)
    assert cited
    return f"[@{id}] ({', '.join(filter(None, (cited.source, cited.location)))})"


def _shown(value: Datum) -> str:
    match value:
        case None:
            return "NULL"
        case float():
            return f"{value:.12g}"
        case datetime() if value.time() == time():
            return value.date().isoformat()
    return " ".join(str(value).split())
