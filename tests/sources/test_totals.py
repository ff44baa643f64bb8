import pytest

from docgen.sources.readers import extract
from tests.builders import document, rendered, table


@pytest.mark.parametrize(
    ("label", "language", "is_left_out", "is_set_apart"),
    [
        ("Grand Total:", "de", True, True),
        ("Gesamt", "de", True, True),
        ("Gesamt", "en", True, False),
        ("Subtotal", "en", True, False),
        ("Total Care", "en", False, False),
    ],
)
def test_any_total_is_left_out_of_the_data_but_only_a_grand_total_is_set_apart(
    label, language, is_left_out, is_set_apart
):
    (source,) = extract("a.csv", f"Name,Units\na,1\nb,2\n{label},9\n".encode()).tables
    shown = document(table(source.headers, [row.values for row in source.rows]), language=language)
    assert source.rows[-1].is_total == is_left_out
    assert (b"<tfoot>" in rendered(shown, "html")) == is_set_apart
