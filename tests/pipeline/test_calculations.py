import pytest

import docgen
from tests.builders import kinds, text_of
from tests.stand_in import planned

ITEMS = """1: | Item | Days | Rate {EUR 2} | Amount {EUR 2}
2: | Advice | 2 | 600 | =B2*C2
3: | Travel | 1 | 85.5 | =B3*C3
4: | Subtotal | | | =SUM(D2:D3)
5: | VAT 19% | | | =D4*19%
6: | Total | | | =D4+D5"""
TERMS = "Please pay [](#items!D6)."
COSTS = "1: | Item | Cost {EUR 0}\n2: | Hall | 900\n3: | Band | 400\n4: | Total | =SUM(B2:B3)"


def plan(genre, **sections):
    entries = [planned(kind, f"The {id}", id=id, text=text) for id, (kind, text) in sections.items()]
    return lambda _: {"genre": genre, "title": "T", "sections": entries}


def written(**texts):
    return lambda _: {"sections": [{"id": id, "text": text} for id, text in texts.items()]}


def shown(result):
    return " ".join(text_of(result.files[0].data, "txt").split())


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("=D4+D5", "1500", "D6 should be calculated"),
        ("=D4*19%", "244.25", "D5 should be calculated"),
        ("=B3*C3", "85.5", "D3 should be calculated"),
        ("=SUM(D2:D3)", "=SUM(D2:D6)", "depends on itself"),
        ("=B2*C2", "=A2*C2", "D2 (=A2*C2) cannot be calculated"),
        ("4: |", "7: |", "should start at 4"),
        ("[](#items!D6)", "€1,500.00", "€1,500.00 is typed"),
        ("items!D6", "items!D9", "lies outside its table"),
    ],
)
def test_fault_or_typed_sum_goes_back_to_the_model(right, wrong, fault, server, generate):
    items, terms = ITEMS.replace(right, wrong), TERMS.replace(right, wrong)
    server.on["plan"] = plan("invoice", items=("table", items), terms=("paragraph", terms))
    server.on["write_calculations"] = written(items=ITEMS, terms=TERMS)
    result = generate({"prompt": "An invoice"}, ["txt"])
    (request,) = server.asked("write_calculations")
    assert fault in request.text and not result.warnings and "Total €1,529.75" in shown(result)
    assert "Please pay €1,529.75." in shown(result)


def test_fault_that_the_model_does_not_mend_is_one_warning(server, generate):
    server.on["plan"] = plan("invoice", items=("table", ITEMS.replace("=D4*19%", "=D4/0")))
    (warning,) = generate({"prompt": "An invoice"}, ["txt", "xlsx"]).warnings
    assert warning.kind == "formula" and "D5" in warning.message


def test_workbook_that_is_only_planned_is_written_in_one_piece(server, generate):
    server.on["plan"] = plan("workbook", top=("key_figures", ""), bars=("chart", ""), costs=("table", ""))
    bars = "# Costs\nbar | costs!A2:A3\nCost | costs!B2:B3"
    server.on["write_calculations"] = written(top="[](#costs!B4) | In all", bars=bars, costs=COSTS)
    result = generate({"prompt": "A party's budget"})
    top, bars, costs = (section.elements[0] for section in result.document.sections)
    assert (result.usage.calls, result.warnings, costs.rows[-1][1].value) == (2, [], 1300)
    assert "€1,300" in top.items[0].value and bars.series[0].values == [900, 400]


def test_formula_reads_a_table_that_a_query_computes(server, generate, tmp_path):
    (data := tmp_path / "sales.csv").write_text("Region,Sales\nNorth,120\nSouth,80\nNorth,50\n")
    sql = "SELECT Region, sum(Sales) AS Sales FROM sales GROUP BY 1 ORDER BY 1"
    outline = [{"id": "goals", "table": "A goal of a tenth more"}, {"id": "actual", "table": {"sql": sql}}]
    server.on["write_calculations"] = written(goals="1: | Region | Goal\n2-3: | =actual!A2 | =actual!B2*1.1")
    result = generate({"genre": "workbook", "sources": [data], "outline": outline}, ["txt"])
    assert "2: | North | 170" in server.asked("write_calculations")[0].text
    assert "North 187 South 88" in shown(result) and not result.warnings


@pytest.mark.parametrize("genre", ["workbook", "report"])
def test_result_is_not_sought_in_the_sources(genre, server, generate, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("The hall costs €900 and the band €400.")
    server.on["plan"] = plan(genre, costs_27=("table", COSTS), note=("paragraph", "It takes [](#costs_27!B4)."))
    result = generate({"prompt": "A party's budget", "sources": [notes]}, ["txt"])
    assert (result.usage.calls - len(server.asked("check_claims")), result.warnings) == (
        1,
        [],
    ) and "It takes €1,300." in shown(result)


@pytest.mark.parametrize(
    ("rows", "total", "warned"),
    [
        ([["Hall", "950"], ["Band", "400"], ["Total", "=SUM(B2:B3)"]], "€1,350", set()),
        ([["Band", "400"], ["Total", "=B2"]], "€1,300", {"unsupported"}),
    ],
)
def test_correcting_a_figure_keeps_the_formulas_in_their_places(rows, total, warned, server, generate, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("The hall costs €950 and the band €400.")
    server.on["plan"] = plan("report", costs=("table", COSTS))
    server.on["write_table"] = lambda _: {"headers": ["Item", "Cost {EUR 0}"], "rows": rows}
    result = generate({"prompt": "A party's costs", "sources": [notes]}, ["txt"])
    assert f"Total {total}" in shown(result) and kinds(result) == warned
    assert "4: | Total | =SUM(B2:B3)" in server.asked("write_table")[0].text


def test_writer_is_shown_results_and_its_own_fault(server, generate):
    replies = iter(["=SUM(B2:B4)", "=SUM(B2:B3)"])
    rows = [["Hall", "900"], ["Band", "450"]]
    server.on["write_table"] = lambda _: {"headers": ["Item", "Cost"], "rows": [*rows, ["Total", next(replies)]]}
    outline = [{"id": "costs", "table": "Costs"}, {"paragraph": "What it comes to", "depends_on": ["costs"]}]
    assert not generate({"outline": outline}).warnings
    assert "depends on itself" in server.asked("write_table")[1].text
    assert "Total | 1350" in server.asked("write_paragraph")[0].text


def test_given_formulas_need_no_model_and_a_fault_in_them_is_a_warning():
    rows = [["Hall", 900], ["Twice", {"formula": "=B2*2"}], ["Round", {"formula": "=B4"}]]
    outline = [{"table": {"headers": ["Item", "Cost"], "rows": rows, "columnFormats": [None, "EUR 0"]}}]
    result = docgen.generate({"genre": "workbook", "title": "T", "outline": outline}, formats=["txt"])
    assert "Twice €1,800 Round #REF!" in shown(result) and kinds(result) == {"formula"}


@pytest.mark.anyio
async def test_references_follow_the_rows_of_a_revised_table(server, client):
    server.on["plan"] = plan("workbook", note=("paragraph", "It takes [](#costs!B4)."), costs=("table", COSTS))
    first = await client.generate({"prompt": "A party's budget"}, formats=[])
    rows = [["2:", "Hall", "900"], ["3:", "Band", "400"], ["4:", "Cake", "75"], ["5:", "Total", "=SUM(B2:B4)"]]
    server.on["write_table"] = lambda _: {"headers": ["1:", "Item", "Cost {EUR 0}"], "rows": rows}
    server.on["amend"] = lambda _: {"replacements": []}
    revised = await client.revise(first.document, "costs", "Add a cake for 75", formats=["txt"])
    assert "It takes €1,375." in shown(revised)
    server.on["write_table"] = lambda _: {"headers": ["1:", "Item", "Cost"], "rows": rows[:2]}
    with pytest.raises(docgen.GenerationError, match='"note" needs a cell'):
        await client.revise(first.document, "costs", "Drop the total")
