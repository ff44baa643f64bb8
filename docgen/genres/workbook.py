"""A spreadsheet."""

from docgen.genres.genre import Genre

WORKBOOK = Genre(
    name="workbook",
    theme="report",
    purpose="a spreadsheet, such as a budget, a schedule or a tracker",
    guidance="Each level-1 heading starts a sheet and is its short name. First a summary: key figures that quote "
    "cells, one small table that breaks them down, with its total, and a chart of cells. Then the inputs: a line "
    "that quotes the result, so that it is seen to change, and every figure that a user may change, each once, with a "
    "label, its limits and a brief note, which says so if you assumed it. Then the calculations, a sheet for each "
    "table, with periods running down and options side by side: only formulas, with no figure typed into them, which "
    "stay right when an input changes. Where the term is an input, a schedule has rows for the longest and no total "
    "row, and past the term every amount is 0: such rows are hidden, so chart something else. A chart starts at zero, "
    "so where options are close, chart their difference; its title says what runs along its foot, and it has at most "
    "40 periods. No prose but a line of notes. "
    "Write all of it yourself.",
    cites=False,
    cover="never",
    has_contents=False,
    is_calculated=True,
    marks_inputs=True,
    numbers_captions=False,
)
