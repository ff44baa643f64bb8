"""Sheets to work in: how they line up, and what they do when an input changes."""

import pytest
from openxml_audit import OpenXmlValidator, ValidationSeverity

from docgen.kinds import KINDS
from tests.builders import document, heading, rendered, section, workbook

INPUTS = """1: | Input | Value
2: | Term | 3 {number 0, 1 to 6}
3: | Rate | 5% {percent 1, 0% to 20%}
4: | Rent | 90 {EUR 0}"""
SCHEDULE = """1: | Year | Rent {EUR 0} | Factor
2: | 1 | =IF(A2<=inputs!$B$2,inputs!$B$4,0) | =1/(1+inputs!$B$3)^A2
3-7: | =A2+1 | =IF(A3<=inputs!$B$2,inputs!$B$4,0) | =1/(1+inputs!$B$3)^A3"""


def table(id, text):
    (element,) = KINDS["table"].reply_in(text).as_draft([]).elements
    return section("table", **element.model_dump(exclude_none=True)) | {"id": id}


def spreadsheet(*sections):
    return rendered(document(*sections, genre="workbook"), "xlsx")


def with_schedule(inputs=INPUTS, schedule=SCHEDULE):
    return spreadsheet(heading("Inputs"), table("inputs", inputs), heading("Years"), table("years", schedule))


def test_inputs_refuse_values_outside_their_limits():
    sheet = workbook(with_schedule())["Inputs"]
    rules = sheet.data_validations.dataValidation
    assert [(sheet[str(rule.sqref)].value, rule.type, rule.formula1, rule.formula2, rule.error) for rule in rules] == [
        (3, "whole", "1", "6", "1 – 6"),
        (0.05, "decimal", "0", "0.2", "0% – 20%"),
    ]


@pytest.mark.parametrize("total", ["", "\n8: | **Total** | =SUM(B2:B7) |"])
def test_rows_past_the_term_step_back_by_a_rule_that_follows_the_inputs(total, tmp_path):
    (path := tmp_path / "rent.xlsx").write_bytes(with_schedule(schedule=SCHEDULE + total))
    (cells,) = workbook(path.read_bytes())["Years"].conditional_formatting
    assert (str(cells.sqref), cells.rules[0].formula) == ("A5:D9", ["SUMSQ($B5:$B$9)=0"])
    assert bool(cells.rules[0].dxf.numFmt) is not bool(total)
    assert [str(e) for e in OpenXmlValidator().validate(path).errors if e.severity is ValidationSeverity.ERROR] == []


def test_schedule_that_runs_to_its_end_hides_nothing():
    assert not workbook(with_schedule(INPUTS.replace("| 3 {", "| 6 {")))["Years"].conditional_formatting


@pytest.mark.parametrize("count", [2, 3, 4])
@pytest.mark.parametrize("label", ["Rent", "Break-even resale value, of price"])
def test_tiles_are_equal_and_tables_end_where_they_end(count, label):
    tiles = section("key_figures", items=[{"value": f"Tile {n}", "label": "Cost"} for n in range(count)])
    wide, narrow = (
        table("a", f"1: | Item | Buy | Lease\n2: | {label} | 1 | 2"),
        table("b", "1: | Measure | Result\n2: | Gap | 1"),
    )
    sheet = workbook(spreadsheet(heading("Summary"), tiles, wide, narrow)).active

    def columns_of(text):
        cell = next(cell for row in sheet.rows for cell in row if cell.value == text)
        merged = next((cells for cells in sheet.merged_cells.ranges if cell.coordinate in cells), None)
        return range(cell.column, (merged.max_col if merged else cell.column) + 1)

    widths = [dimension.width for dimension in sheet.column_dimensions.values()]
    assert len({round(sum(widths[at - 1] for at in columns_of(f"Tile {n}")), 3) for n in range(count)}) == 1
    assert columns_of("Lease")[-1] == columns_of("Result")[-1] == columns_of(f"Tile {count - 1}")[-1]
