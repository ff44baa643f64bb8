"""A model looks at the edges of doubtful sheets and states where their tables stand."""

from collections.abc import Callable, Sequence

from docgen.calls import ModelCall, Reply, Tokens, bounded
from docgen.llm.asker import Asker, Question
from docgen.sources.model import DoubtfulSheet, TableShape

MOST_SHEETS = 5  # of one file


class _Table(Reply):
    sheet: str = ""
    title: str = ""
    range: str = bounded(maxLength=24)
    header_rows: int = 1
    total_rows: list[int] = bounded([], maxItems=60)


class _Tables(Reply):
    tables: list[_Table] = bounded([], maxItems=40)


# Its size is the number of sheets.
SHAPE_SHEETS = ModelCall(
    prompt="shape_sheets", reply=_Tables, limit=Tokens(200, 600), usual=Tokens(20, 80), instructions=250, most_asks=2
)


async def ask_for_shapes(
    asker: Asker, name: str, sheets: Sequence[DoubtfulSheet], check: Callable[[list[TableShape]], object]
) -> list[TableShape]:
    """`check` raises `ValueError` if the shapes do not fit."""
    shown = sheets[:MOST_SHEETS]
    names = [sheet.name for sheet in shown]

    def read(reply: _Tables) -> list[TableShape]:
        shapes = [TableShape(**table.model_dump()) for table in reply.tables]
        for shape in shapes:
            shape.sheet = names[0] if len(names) == 1 else shape.sheet
            if shape.sheet not in names:
                raise ValueError(f'no sheet called "{shape.sheet}" was shown')
        check(shapes)
        return shapes

    values, material = {"name": name}, {"sheets": shown}
    return await asker.ask(
        Question(SHAPE_SHEETS, f"sheets/{name}", values, read=read, size=len(shown), material=material)
    )
