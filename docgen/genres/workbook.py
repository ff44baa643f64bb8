"""A spreadsheet."""

from docgen.genres.genre import Genre

WORKBOOK = Genre(
    name="workbook",
    theme="report",
    purpose="a spreadsheet, such as a budget, a schedule or a tracker",
    guidance="It is its tables, each of which becomes a sheet. Add at most a short note on how to use them.",
    cover="never",
    has_contents=False,
    is_calculated=True,
    marks_inputs=True,
    numbers_captions=False,
)
