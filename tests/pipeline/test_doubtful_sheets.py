import pytest

# Round figures: that "Nordics" is the sum of the rest could be chance.
SHEET = "Land,Units\nNorway,100\nSweden,200\nFinland,300\nIceland,400\nNordics,1000\n"
SUM = {"table": {"query": {"columns": ["Land", "Units"], "total": True}}}


@pytest.fixture
def brief(tmp_path):
    (tmp_path / "units.csv").write_text(SHEET)
    return {"title": "Units", "sources": [str(tmp_path / "units.csv")], "outline": [SUM]}


def shaped(**shape):
    return lambda _: {"tables": [{"range": "A1:B6", "header_rows": 1, **shape}]}


def total_and_warnings(result):
    return result.document.sections[0].elements[0].rows[-1][1], [notice.message for notice in result.warnings]


@pytest.mark.parametrize(("total_rows", "total"), [([6], 1000), ([], 2000)])
def test_model_settles_a_total_that_arithmetic_only_guesses(total_rows, total, brief, server, generate):
    server.on["shape_sheets"] = shaped(total_rows=total_rows)
    assert total_and_warnings(generate(brief)) == (total, [])
    assert "A: Nordics | B: 1000" in server.asked("shape_sheets")[0].text


def test_stated_total_that_no_rows_add_up_to_is_a_warning(brief, server, generate):
    server.on["shape_sheets"] = shaped(total_rows=[3])
    assert any("row 3" in warning for warning in total_and_warnings(generate(brief))[1])


@pytest.mark.parametrize("shape", [{"range": "A1:B2"}, {"header_rows": 2}, {"total_rows": [9]}, {"range": "all"}])
def test_shape_that_does_not_fit_is_refused_and_the_doubt_stands(shape, brief, server, generate):
    server.on["shape_sheets"] = shaped(**shape)
    total, (warning,) = total_and_warnings(generate(brief))
    assert (total, "Nordics" in warning, len(server.asked("shape_sheets"))) == (1000, True, 2)


def test_shape_is_paid_for_once(brief, server, generate, tmp_path):
    server.on["shape_sheets"] = shaped()
    generate(brief, run_folder=tmp_path / "run")
    again = generate(brief | {"title": "Another"}, run_folder=tmp_path / "run")
    assert (total_and_warnings(again), len(server.asked("shape_sheets"))) == ((2000, []), 1)


def test_clean_sheet_costs_no_call(brief, generate, tmp_path):
    (tmp_path / "units.csv").write_text(SHEET.replace("Nordics", "Total"))
    assert generate(brief).usage.calls == 0
