import pytest

from docgen.renderers.book.minus_signs import signed
from docgen.text.inline import parse, plain
from tests.builders import document, heading, paragraph, rendered, section, table, text_of, workbook

RESULTS = document(
    heading("Results"),
    section("key_figures", items=[{"value": "-$4.2M", "label": "Net income", "change": "-7% on 2024"}]),
    table(["Unit", "Result"], [["North", -434], ["South", "-1.5%"], ["A-1", 12]]),
    paragraph("> | Unit | Result |\n> |---|---|\n> | West | -697 |"),
)
FIGURES = ("$4.2M", "7%", "434", "1.5%", "697")


@pytest.mark.parametrize("format", ["pdf", "docx", "html", "pptx"])
def test_negative_figures_have_a_minus_sign_on_pages_and_slides(format):
    text = text_of(rendered(RESULTS, format), format)
    assert [figure for figure in FIGURES if f"−{figure}" not in text] == [] and "A-1" in text


@pytest.mark.parametrize("format", ["txt", "md"])
def test_text_keeps_the_hyphen_that_programs_parse(format):
    text = text_of(rendered(RESULTS, format), format)
    assert "-434" in text and "−" not in text


def test_workbook_keeps_numbers():
    values = [cell.value for sheet in workbook(rendered(RESULTS, "xlsx")) for row in sheet for cell in row]
    assert -434 in values and -0.015 in values and not any("−" in str(value) for value in values)


@pytest.mark.parametrize("typed", ["-5", "-.5", "-1.234,50 €", "-CHF 3m", "$-5", "EUR -5", "12 (-4%)", "-5 to -3"])
def test_sign_of_a_figure_becomes_a_minus(typed):
    assert plain(signed(parse(typed))) == typed.replace("-", "−")


@pytest.mark.parametrize(
    "typed", ["-", "10-20", "10 -20", "5%-9%", "5 €-9 €", "2026-01-05", "ABC-1", "+49 30-1234", "-v2", "ls -1", "`-1`"]
)
def test_hyphen_of_a_range_or_a_code_stays(typed):
    assert signed(parse(typed)) == parse(typed)
