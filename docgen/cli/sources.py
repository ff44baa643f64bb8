"""`docgen sources`."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docgen.analysis.schema import FULL_TABLE_ADDS, full_table_names, table_names
from docgen.cli import DONE
from docgen.files.attachments import DiskFiles
from docgen.files.names import as_text
from docgen.sources import readers
from docgen.sources.bulk.loading import all_rows
from docgen.sources.library import Library, SourceFile
from docgen.sources.model import SourceTable
from docgen.text import prose
from docgen.text.inline import one_line

_SHOWN_OF_A_PASSAGE = 25  # tokens


def show(arguments: argparse.Namespace) -> int:
    disk = DiskFiles()
    names = dict.fromkeys(as_text(name) for path in arguments.paths for name in disk.matching(path, readers.SUFFIXES))
    files = [
        SourceFile(Path(name).name, readers.read_file(Path(name).name, disk.read(name), arguments.encoding))
        for name in names
        if readers.suffix_of(name) not in readers.PICTURE_SUFFIXES
    ]
    library = Library(files)
    sql_names = table_names(library)
    if arguments.json:
        print(json.dumps({"sources": [_described(file, sql_names) for file in files]}))
    else:
        full_names = full_table_names(library)
        print(*(line for file in files for line in _lines(file, sql_names, full_names)), sep="\n")
    return DONE


def _described(file: SourceFile, sql_names: dict[str, str]) -> dict[str, Any]:
    def table(found: SourceTable) -> dict[str, Any]:
        rows = [{"values": row.values, "is_data": not row.is_total} for row in all_rows(found)]
        place = found.model_dump(include={"sheet", "page", "headers"})
        return {"name": sql_names[found.id], "title": found.name, **place, "rows": rows}

    return {
        "name": file.name,
        "title": file.extract.title,
        "warnings": file.warnings,
        "passages": [passage.model_dump(include={"id", "text", "headings"}) for passage in file.extract.passages],
        "tables": list(map(table, file.extract.tables)),
    }


def _lines(file: SourceFile, sql_names: dict[str, str], full_names: dict[str, str]) -> Iterator[str]:
    yield one_line(": ".join(filter(None, (file.name, file.extract.title))))
    for passage in file.extract.passages:
        if passage.kind != "rows":
            yield f"  {passage.id}  {one_line(prose.shortened(passage.text, _SHOWN_OF_A_PASSAGE))}"
    for table in file.extract.tables:
        totals = ", ".join(str(row.number) for row in table.rows if row.is_total) or "none"
        yield f'  {table.id}  table "{one_line(table.name)}" at {one_line(table.range)}'
        yield f"      name in SQL: {sql_names[table.id]}"
        if table.id in full_names:
            yield f"      also in SQL: {full_names[table.id]}, with {FULL_TABLE_ADDS}"
        yield f"      columns: {one_line(' | '.join(table.headers))}"
        yield f"      rows of data: {table.data_row_count:,}; rows not counted: {totals}"
    yield from (f"  {figure.id}  figure: {figure.caption}" for figure in file.extract.figures)
    yield from (f"  warning: {one_line(warning)}" for warning in file.warnings)
