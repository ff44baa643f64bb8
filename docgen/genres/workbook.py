"""A spreadsheet."""

from docgen.genres.genre import Genre

WORKBOOK = Genre(
    name="workbook",
    theme="report",
    purpose="a spreadsheet, such as a budget, a schedule or a tracker",
    guidance="Each level-1 heading starts a sheet and is its short name. First a summary: key figures that quote "
    "cells, a chart of cells and perhaps a small table. Then the inputs: every figure that a user may change, each "
    "once and with a label; mark those that you assumed. Then the calculations, a sheet for each long table, with "
    "periods running down: only formulas, with no figure typed into them, which stay right when an input changes. A "
    "chart has at most 40 periods, so sum up a longer schedule by year for it. No prose but a line of notes. "
    "Write all of it yourself.",
    cites=False,
    cover="never",
    has_contents=False,
    is_calculated=True,
    marks_inputs=True,
    numbers_captions=False,
)
