import pytest
from reportlab.pdfgen.canvas import Canvas

import docgen
from docgen.builtin.selection import select
from docgen.roles.skeleton import Plan
from docgen.sources.library import Library, SourceFile
from docgen.sources.readers import extract
from tests.builders import texts

NOTES = """\
# Notes

## Assembly

The new hall opened in March.

| Line | Hours |
|---|---|
| A | 3 |
| B | 4 |

## Delivery

Customers waited eleven days.

Warranty claims fell.

## Risks

One supplier makes all our batteries.
"""
PROSE = ["The new hall opened", "Customers waited", "Warranty claims fell", "One supplier makes"]


@pytest.fixture
def ask(tmp_path):
    (tmp_path / "notes.md").write_text(NOTES)
    rows = (f"{2020 + n % 6},{'North' if n % 2 else 'South'},Shop {n},{n + 1},{100 + n}" for n in range(40))
    (tmp_path / "sales.csv").write_text("\n".join(["Year,Region,shopName,Units,Revenue", *rows]))
    return lambda prompt, *names: docgen.generate(
        {"prompt": prompt, "sources": [tmp_path / name for name in names or ("notes.md", "sales.csv")]}
    )


def printed(result):
    return [opening for opening in PROSE if opening in str(result.document.sections)]


def undone(result):
    (message,) = [warning.message for warning in result.warnings if warning.kind == "request"]
    assert "A model is needed" in message
    return message


def exhibits(result):
    return [s.elements[0] for s in result.document.sections if s.content_type in ("table", "chart")]


def test_summary_and_advice_are_named_in_one_warning(ask):
    result = ask("Summarise this and recommend three actions", "notes.md")
    assert '"Summarise this"' in undone(result) and '"recommend three actions"' in undone(result)
    assert printed(result) == PROSE and exhibits(result) == []


def test_figures_that_the_sources_lack_are_named_and_nothing_stands_in_for_them(ask):
    result = ask("A board report with revenue by region, a margin trend and the top ten customers")
    assert len(result.document.sections) == 1 and exhibits(result)[0].headers == ["Region", "Revenue"]
    assert '"a margin trend"' in undone(result) and '"the top ten customers"' in undone(result)
    assert "region" not in undone(result) and "board" not in undone(result)


def test_trend_and_ranking_are_computed(ask):
    result = ask("A report with a revenue trend and the top three shops")
    trend, ranking = exhibits(result)
    assert (trend.kind, trend.categories[0], len(trend.categories)) == ("line", "2020", 6)
    assert ranking.rows == [["Shop 39", 139], ["Shop 38", 138], ["Shop 37", 137]] and result.warnings == []


@pytest.mark.parametrize(
    ("prompt", "values"),
    [("Revenue by month", [30, 40]), ("A chart of revenue per month", [30, 40]), ("Average revenue by month", None)],
)
def test_amounts_are_summed_by_a_period_that_only_the_dates_give(ask, tmp_path, prompt, values):
    (tmp_path / "orders.csv").write_text("Date,Revenue\n2026-01-01,10\n2026-01-31,20\n2026-02-28,40\n")
    charts = exhibits(ask(f"{prompt}, and the risks", "orders.csv", "notes.md"))
    assert [chart.series[0].values for chart in charts] == ([values] if values else [])


def test_long_table_is_cut_to_its_largest_rows_with_a_warning(ask):
    result = ask("Revenue by shop")
    assert len(exhibits(result)[0].rows) == 25 and exhibits(result)[0].rows[0] == ["Shop 39", 139]
    assert ["left out" in warning.message for warning in result.warnings] == [True]


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("A briefing on delivery", PROSE[1:3]),
        ("What does the file say about warranty claims?", PROSE[2:3]),
        ("A report for the board on the main risks and assembly", [PROSE[0], PROSE[3]]),
    ],
)
def test_topic_brings_only_its_passages(prompt, expected, ask):
    result = ask(prompt)
    assert (printed(result), exhibits(result), result.warnings) == (expected, [], [])


@pytest.mark.parametrize("prompt", ["Translate this into German", "Translate to French", "Rewrite this for customers"])
def test_text_that_was_to_be_changed_is_said_to_be_unchanged(prompt, ask):
    result = ask(prompt, "notes.md")
    assert f'"{prompt}"' in undone(result) and printed(result) == PROSE


def test_letter_is_not_replaced_by_the_sources(ask):
    about = ask("Write a letter to our supplier about batteries")
    assert "Write a letter" in undone(about) and printed(about) == PROSE[3:]
    bare = ask("Write a letter to the board")
    assert "Write a letter" in undone(bare) and printed(bare) == []
    assert "needs a model" in bare.errors[0].message


@pytest.mark.parametrize("genre", ["letter", "invoice"])
def test_genre_that_is_sent_cannot_be_arranged(genre):
    library = Library([SourceFile("notes.md", extract("notes.md", NOTES.encode()))])
    selection = select(Plan(prompt="", title="", language="en", genre_name=genre), library)
    assert genre in selection.undone[0] and selection.passages == []


def test_tables_of_a_text_are_shown_only_when_asked_for(ask):
    plain = ask("A report", "notes.md")
    assert printed(plain) == PROSE and exhibits(plain) == []
    assert "tables are left out" in plain.warnings[0].message
    assert len(exhibits(ask("Everything", "notes.md"))) == len(exhibits(ask("A report with tables", "notes.md"))) == 1


def test_labels_of_a_chart_in_a_pdf_are_not_prose(ask, tmp_path):
    sentences = ["Sales rose in every month of the year.", "The autumn was the best season."]
    labels = ["0 10 20 30 40", "JAN FEB MAR APR MAY JUN JUL", "Units Sold", "Other goods sold in the shops 169"]
    canvas = Canvas(str(tmp_path / "chart.pdf"))
    for number, line in enumerate([sentences[0], *labels, sentences[1]]):
        canvas.drawString(72, 700 - 60 * number, line)
    canvas.save()
    result = ask("A report", "chart.pdf")
    assert [text.partition(" [@")[0] for text in texts(result)[0].split("\n\n")] == sentences
    assert "chart labels" in result.warnings[0].message
