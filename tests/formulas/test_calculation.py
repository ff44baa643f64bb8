import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen.document import Chart, Table, Text
from docgen.formulas import calculation
from docgen.formulas.filling import fill
from docgen.formulas.notation import read_table, written_table
from docgen.kinds import KINDS, text_of


def table(text):
    return KINDS["table"].reply_in(text).as_draft([]).elements[0]


INPUTS = table("""1: | Input | Value
2: | Loan | 200000 {EUR 0}
3: | Rate | 6%
4: | Months | 360
5: | Start | 2027-01-31 {date}
6: | Bank | North
7: | Fee | [fee]""")


def calculated(*formulas, id="inputs"):
    own = Table(headers=["Result"], rows=[[{"formula": formula, "value": None}] for formula in formulas])
    filled = fill([("own", [own]), (id, [INPUTS])], "en")
    return [cell.value for (cell,) in filled.elements[0][0].rows], [str(fault) for fault in filled.faults]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("=ROUND(-PMT(inputs!B3/12,inputs!B4,inputs!B2),2)", 1199.10),
        ("=round(1.005,2)", 1.01),
        ("=0.1+0.2", 0.3),
        ("=-2^2", 4),
        ("=EDATE(inputs!B5,1)", "2027-02-28"),
        ('=VLOOKUP("Months",inputs!A2:B6,2,FALSE)', 360),
        ('=inputs!B6&" bank"', "North bank"),
        ("=COUNT(inputs!B2:B6)", 4),
        ("='INPUTS'!$B$4*10%", 36),
    ],
)
def test_formula_gives_what_a_spreadsheet_gives(formula, value):
    assert calculated(formula) == ([value], [])


def test_hyphen_in_an_id_is_no_minus():
    assert calculated("=400-loan-terms!B4", id="loan-terms") == ([40], [])


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("=1/0", "divides by zero"),
        ("=XNPV(MAX(1,2),inputs!B2:B4)", "XNPV needs 3 arguments"),
        ("=inputs!B6*2", "calculates with text"),
        ("=A2+1", "depends on itself: A2 → A2"),
        ("=input!B2", 'Did you mean "inputs"'),
        ("=inputs!C9", "ends at B7"),
        ("=TODAY()", "not one of the functions allowed"),
        ('=INDIRECT("A1")', "not one of the functions allowed"),
        ("=[other.xlsx]Sheet1!A1", "cannot be read"),
        ("=SUM(1;2)", "cannot be read"),
        ("=SUM(1,2", "bracket is not closed"),
        ("=1+", "value is missing"),
        ("=inputs!B2:B4*2", "where one value is needed"),
        ("=" + "(" * 30 + "1" + ")" * 30, "nested deeper"),
        ("=" + "1+" * 600 + "1", "longer than the limit"),
    ],
)
def test_fault_names_its_cell_and_its_cause(formula, cause):
    (value,), (fault,) = calculated(formula)
    assert value.startswith("#") and fault.startswith('In "own", A2') and cause in fault


def test_circle_is_one_fault_and_spares_what_does_not_hang_on_it():
    values, (fault,) = calculated("=A3", "=A2", "=A2+1", "=7")
    assert values == ["#REF!", "#REF!", "#REF!", 7] and "depends on itself" in fault


def test_error_is_reported_where_it_starts_and_once_for_a_column():
    (fault,) = calculated("=1/0", "=2/0", "=A2+A3")[1]
    assert "A2 (=1/0) and 1 more" in fault


def test_sum_with_a_blank_to_fill_in_is_a_blank_too():
    values, faults = calculated("=SUM(inputs!B2,inputs!B7)", "=A2*2")
    assert all("…" in value for value in values) and not faults


def test_formulas_past_the_limit_are_refused(monkeypatch):
    monkeypatch.setattr(calculation, "MOST_FORMULAS", 2)
    values, (fault,) = calculated("=1", "=2", "=3")
    assert values == [1, 2, "#NAME?"] and "limit of 2 formulas" in fault


def test_longest_table_calculates_each_row_from_the_one_above():
    filled = fill([("count", [table("1: | n\n2: | 1\n3-5000: | =A2+1")])], "en")
    assert filled.elements[0][0].rows[-1][0].value == 4999


@given(
    st.lists(st.sampled_from([*'+-*/^&=<(),:!$%"', "A2", "A3", "inputs!B2", "inputs!B2:B7", "SUM(", "IF(", "1", "0"]))
)
def test_any_formula_gives_a_value_or_a_fault(pieces):
    (value, _), faults = calculated("=" + "".join(pieces), "=2")
    assert bool(faults) == str(value).startswith("#")


def test_result_takes_its_unit_from_what_it_reads():
    own = table("1: | a | b | c\n2: | =inputs!B2*inputs!B3 | =A2/inputs!B2 | =inputs!B4/12")
    shown = text_of(fill([("own", [own]), ("inputs", [INPUTS])], "en").elements[0])
    assert "€12000 | 6.0% | 30" in shown


def test_text_and_charts_show_cells_but_code_does_not():
    text = Text(text="Borrow [stale](#inputs!B2), not `[](#inputs!B2)`.")
    chart = Chart(category_range="inputs!A2:A3", series=[{"range": "inputs!B2:B3"}])
    text, chart = fill([("a", [text, chart]), ("inputs", [INPUTS])], "en").elements[0]
    assert text.text == "Borrow [€200,000](#inputs!B2), not `[](#inputs!B2)`."
    assert (chart.categories, chart.series[0].values) == (["Loan", "Rate"], [200000, 0.06])


def test_run_of_rows_is_filled_down_and_written_back_as_one():
    text = '1: | n | Sum {EUR 2}\n2: | 1 | 5\n3-9: | =A2+1 | =SUM(B$2:B2)*q1!$B$2+q1!B2&"A1"'
    read = table(text)
    assert read.rows[-1][1].formula == '=SUM(B$2:B8)*q1!$B$2+q1!B8&"A1"'
    assert written_table(read) == text


@pytest.mark.parametrize(
    ("row", "message"),
    [(["3:", "1"], "should start at 2"), (["2-9999:", "1"], "at most 5,000"), (["2:", "1", "2"], "2 cells under 1")],
)
def test_rows_that_are_numbered_wrongly_are_refused(row, message):
    with pytest.raises(ValueError, match=message):
        read_table(["1:", "n"], [row], "")


def test_sign_that_starts_an_ordinary_cell_is_no_formula():
    assert table("Operator | Means\n== | equal\n=> | arrow").rows == [["==", "equal"], ["=>", "arrow"]]


def test_quantities_keep_their_own_decimals_and_an_items_number_stays_as_typed():
    shown = text_of([table("1: | No. | Quantity\n2: | 1.9 | 2.5\n3: | 1.10 | 3")])
    assert shown.splitlines()[1:] == ["1.9 | 2.5", "1.10 | 3"]


def test_balance_that_is_paid_off_is_zero_and_not_just_below():
    balance = table("1: | Left {EUR 2}\n2: | 100.1\n3-1003: | =A2-0.1")
    assert fill([("balance", [balance])], "en").elements[0][0].rows[-1][0].value == 0


def test_an_empty_cell_in_a_summed_range_is_no_input():
    costs = table("1: | Cost | Buy | Lease\n2: | Payments | | 489\n3: | Total | | =SUM(B2:C2)")
    assert [place[1:] for place in fill([("costs", [costs])], "en").calculation.inputs()] == [(2, 3)]


def test_an_empty_cell_among_nothing_but_formulas_is_no_input():
    costs = table("1: | Cost | Buy | Lease | Gap\n2: | Payments | | =inputs!B2 | =B2-C2")
    assert {place.table for place in fill([("costs", [costs]), ("inputs", [INPUTS])], "en").calculation.inputs()} == {
        "inputs"
    }


@pytest.mark.parametrize(
    ("written", "value", "limits"),
    [
        ("5 {number 0, 1 to 10}", 5, (1, 10)),
        ("6% {percent 1, -2.5% to 50%}", 0.06, (-0.025, 0.5)),
        ("3 {0 to 7}", 3, (0, 7)),
    ],
)
def test_limits_of_an_input_are_read_and_written_back(written, value, limits):
    read = table(f"1: | Input | Value\n2: | Term | {written}")
    assert (read.rows[0][1].value, read.rows[0][1].limits) == (value, limits)
    assert table(written_table(read)) == read


@pytest.mark.parametrize("text", ["Ages {5 to 10}", "The set {0, 2 to 4}"])
def test_text_keeps_what_would_be_the_limits_of_a_number(text):
    assert table(f"1: | Input | Value\n2: | Term | {text}").rows[0][1] == text


def test_input_outside_its_limits_is_refused():
    with pytest.raises(ValueError, match="12 lies outside its limits, 1 to 10"):
        table("1: | Input | Value\n2: | Term | 12 {number 0, 1 to 10}")


def test_formula_of_constants_calculates_in_rows_that_are_not_numbered():
    rows = [["=3", "=2000*0.25", "=900-B2"], ["=3", "=(10 - 4) / 2", "=900-B3"]]
    filled = fill([("own", [read_table(["Rank", "Lost", "Left"], rows, "")])], "en")
    values = [[rank, lost.value, left.value] for rank, lost, left in filled.elements[0][0].rows]
    assert (values, filled.faults) == ([["=3", 500, 400], ["=3", 3, 897]], [])


def test_fault_of_calculating_with_text_names_the_cell_that_holds_it():
    assert 'B6 holds "North"' in calculated("=inputs!B2*inputs!B6")[1][0]
