"""Known tables, laid out in random ways, must give their known totals or a warning."""

import random
from dataclasses import dataclass

from docgen.sources.grid import GridReader, RawCell

PLACES = ["Alder", "Birch", "Cedar", "Dale", "Elm", "Fern", "Glen", "Heath", "Isle", "Juniper", "Kirk", "Larch"]
MEASURES = ["Sales", "Costs", "Staff", "Visits"]


@dataclass
class Laid:
    rows: list[list[object]]
    totals: list[float]


def sums(rows):
    return [round(sum(column), 2) for column in zip(*rows, strict=True)]


def header(rng, width):
    names = MEASURES[:width]
    styles = [
        [["Place", *names]],
        [[None, *names]],
        [["Place", *range(2020, 2020 + width)]],
        [["Place", *names], [None, *["EUR"] * width]],
        [["Place", *names], [f"({number})" for number in range(1, width + 2)]],
    ]
    if width == 4:
        years, halves = [None, 2024, None, 2025, None], ["Place", *["Plan", "Actual"] * 2]
        styles += [[years, halves], [[None, *["Results"] * 4], years, halves]] * 2
    return rng.choice(styles)


def messy_table(rng):
    width, decimals = rng.randint(1, 4), rng.choice([0, 0, 2])
    groups = [
        [[round(rng.uniform(10, 9000), decimals) for _ in range(width)] for _ in range(rng.randint(2, 5))]
        for _ in range(rng.randint(1, 3))
    ]
    subtotals = rng.choice(["none", "below", "named below", "indented", "sections"]) if len(groups) > 1 else "none"
    body = []
    for name, group in zip(["North", "South", "West"], groups, strict=False):
        indent = "  " if subtotals == "indented" else ""
        above = {"indented": [[name, *sums(group)]], "sections": [[name]]}.get(subtotals, [])
        below = {"below": [["Subtotal", *sums(group)]], "named below": [[f"{name} total", *sums(group)]]}
        parts = [[f"{indent}{place} {name}", *row] for place, row in zip(PLACES, group, strict=False)]
        body += [*above, *parts, *below.get(subtotals, []), *[[]] * (rng.random() < 0.2)]
    totals = sums([row for group in groups for row in group])
    label = rng.choice(["Total", "Grand total", "All places", *["Australia"] * (sum(map(len, groups)) > 3)])
    body = rng.choice([body, [*body, [label, *totals]], [[label, *totals], *body]])
    title = rng.choice([[], [["Yearly figures"]], [["Yearly figures"], ["Printed:", "today"], []]])
    notes = rng.choice([[], [["Source: ledger"]], [[], ["Figures are provisional."]]])
    return Laid([*title, *header(rng, width), *body, *notes], totals)


def messy_sheet(rng):
    tables = [messy_table(rng) for _ in range(rng.choice([1, 1, 2, 3]))]
    if len(tables) == 2 and rng.random() < 0.5:
        left, right = (table.rows for table in tables)
        height = max(len(left), len(right))
        left, right = ([*rows, *[[]] * (height - len(rows))] for rows in (left, right))
        rows = [[*a, *[None] * (6 - len(a)), *b] for a, b in zip(left, right, strict=True)]
    else:
        rows = [row for table in tables for row in (*table.rows, *[[]] * rng.randint(1, 2))]
    margin = [None] * rng.randint(0, 2)
    return [[*margin, *row] for row in rows], [table.totals for table in tables]


def total_of(table, column):
    return round(sum(value for row in table.data_rows if isinstance(value := row.values[column], float)), 2)


def read(rows):
    reader = GridReader("a.xlsx", "Sheet")
    tables = reader.tables([[RawCell(value) for value in row] for row in rows])
    totals = [[total_of(table, c) for c in sorted(table.numeric_columns)] for table in tables]
    return totals, reader.warnings


def test_nine_messy_sheets_in_ten_give_their_totals_and_the_rest_warn():
    right, silently_wrong = 0, []
    for seed in range(400):
        rows, expected = messy_sheet(random.Random(seed))
        totals, warnings = read(rows)
        right += totals == expected and not warnings
        silently_wrong += [seed] * (totals != expected and not warnings)
    assert silently_wrong == [] and right >= 360


def test_clean_table_keeps_every_row_and_never_warns():
    for seed in range(400):
        rng = random.Random(seed)
        width, most = rng.randint(1, 4), rng.choice([9, 100, 3000, 10**6])
        figures = [[rng.randint(0, most) for _ in range(width)] for _ in range(rng.randint(1, 12))]
        rows = [[place, *row] for place, row in zip(PLACES, figures, strict=False)]
        assert read([["Place", *MEASURES[:width]], *rows]) == ([sums(figures)], []), seed
