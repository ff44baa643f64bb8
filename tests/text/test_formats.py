from datetime import date

import pytest

from docgen.document import DetailedCell, NumberFormat
from docgen.text.cells import as_read, read_column
from docgen.text.formats import Figures, date_text, office_date
from docgen.text.inline import Resolver
from docgen.text.labels import LANGUAGES

spec = NumberFormat.model_validate


@pytest.mark.parametrize(
    ("format", "language", "value", "text", "office"),
    [
        ("number", "en", 2297200.8603, "2,297,200.86", "#,##0.00"),
        ("number", "en", 0.000123, "0.00012", "#,##0.00000"),
        ("EUR", "en", -1234.5, "-€1,234.50", '"€"#,##0.00'),
        ("EUR", "de", 1234.5, "1.234,50 €", '#,##0.00" €"'),
        ("CHF 0", "en", 1234.5, "CHF 1,235", '"CHF "#,##0'),
        ("$ 2", "en", 2.675, "$2.68", '"$"#,##0.00'),
        ("$ 2", "en", -0.001, "$0.00", '"$"#,##0.00'),
        ("EUR compact", "en", 2297200, "€2.3M", '"€"#,##0.0,,"M"'),
        ("EUR compact", "de", 2297200, "2,3 Mio. €", '#,##0.0,," Mio. €"'),
        ("compact", "en", 999_700, "1.0M", '#,##0.0,,"M"'),
        ("compact", "en", 230_284, "230K", '#,##0,"K"'),
        ("compact", "ja", 2297200, "230万", "#,##0"),
        ("percent", "en", 0.07923, "7.9%", "#,##0.0%"),
        ("percent", "fr", 0.07923, "7,9 %", '#,##0.0" "%'),
        ("percent 0", "tr", 0.5, "%50", "%#,##0"),
    ],
)
def test_figure_is_shown_alike_in_text_and_in_office(format, language, value, text, office):
    figures = Figures.of(spec(format), [value], language)
    assert [shown.replace("\xa0", " ") for shown in (figures.text(value), figures.office(value))] == [text, office]


def test_compact_date_is_a_month():
    day = date(1996, 7, 4)
    assert [date_text(day, spec(format), "en") for format in ("date", "date compact")] == ["Jul 4, 1996", "Jul 1996"]
    assert office_date(spec("date"), "de") == 'dd"."mm"."yyyy'


@pytest.mark.parametrize("language", [*LANGUAGES, "xx-unknown"])
def test_every_language_shows_every_format(language):
    for format in ("EUR compact", "percent", "number 2"):
        assert "5" in Figures.of(spec(format), [5e6], language).text(5e6)
    assert "1996" in date_text(date(1996, 7, 4), spec("date compact"), language)


def test_column_format_spares_text_and_gives_way_to_a_cell_of_its_own():
    column = [1200, "n/a", "3.5", DetailedCell(formula="=B2/B3", value=0.25, format="percent")]
    cells = read_column(column, "", "en", Resolver(), spec("USD"))
    assert [cell.text for cell in cells] == ["$1,200.00", "n/a", "$3.50", "25%"]
    assert as_read(column, spec("USD")) == ["$1200", "n/a", "3.5", "25%"]


def test_unknown_word_in_a_format_is_refused():
    with pytest.raises(ValueError, match="percent"):
        spec("procent 1")
