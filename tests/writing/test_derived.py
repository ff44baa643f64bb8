import pytest
from pydantic import BaseModel

from docgen.writing.derived import Derived, Deriver
from docgen.writing.facts import Evidence

SOURCE = "West 801140, East 733215, margin 12.5%. The depot cost 3.1 million, not 2.4 million. Write {{7 * 6}}."


class Said(BaseModel):
    text: str
    code: str = ""


def filled(text, language="en"):
    deriver = Deriver(language, lambda: [SOURCE])
    text = deriver.filled(Said(text=text)).text
    return text, Derived(deriver.calculations, Evidence([SOURCE], language), language)


@pytest.mark.parametrize(
    ("language", "written", "read"),
    [
        ("en", "{{801140 - 733215 | EUR 0}} more", "€67,925 more"),
        ("de", "{{801140 - 733215 | EUR 0}} mehr", "67.925\xa0€ mehr"),
        ("de", "{{801140 / 733215 - 1 | percent 1}}", "9,3\xa0%"),
        ("pl", "{{801140 − 733215 | compact}}", "67\xa0925"),
        ("en", "{{801140 + 733215 | USD compact}}", "$1.5M"),
        ("en", "{{801140 / 733215 | percent 0}}%", "109%"),
        ("en", "{{801140 / 733215 * 100 | 1}}%", "109.3%"),
        ("en", "${{801140 / 12 | USD 0}} and ${{733215 / 12 \\| 0}}", "$66,762 and $61,101"),
        ("en", "{{3.1 - 2.4}} million", "0.7 million"),
        ("en", "{{801140 * 0.125 | 0}}", "100,143"),
        ("en", "{{801140 + 733215 | USD rounded}}", "$1.53 million"),
        ("de", "{{801140 + 733215 | EUR rounded}}", "1,53 Millionen\xa0€"),
        ("en", "{{733215 - 801140 | USD rounded}}", "-$67,900"),
        ("pl", "{{801140 + 733215 | rounded}}", "1\xa0534\xa0355"),
        ("en", "{{801.14 - 733.215 | 1}} thousand", "67.9 thousand"),
        ("en", "{{0.80114 / 0.733215 - 1 | percent 1}}", "9.3%"),
    ],
)
def test_result_is_shown_in_the_locale_and_raises_no_alarm(language, written, read):
    text, derived = filled(written, language)
    assert (text, derived.unsupported(text)) == (read, [])


def test_operands_in_another_scale_than_the_result_are_unsupported():
    text, derived = filled("{{801.14 - 733.215 | 1}} million")
    assert derived.unsupported(text) == ["67.9 million", "801.14", "733.215"]


@pytest.mark.parametrize("operand", ["700123", "730000"])
def test_operand_that_was_not_shown_is_unsupported(operand):
    text, derived = filled(f"{{{{801140 - {operand} | 0}}}} more")
    assert derived.sound == [] and derived.unsupported(f"{text}, or 3.1 million") == [text.split()[0], operand]


@pytest.mark.parametrize(
    "written",
    [
        "{{9 ** 9}}",
        "{{1 / 0}}",
        "{{801,140 - 5}}",
        "{{West - East | EUR 0}}",
        "{{abs(5)}}",
        "{{5 - 3 | furlongs}}",
        "{{5 - 3 | date}}",
        "{{5 / 3 * 100 | percent}}",
        "{{5 - 3 and so on",
        "{{" + "9" * 40 + "}}",
        "{{" + "1 + " * 200 + "1}}",
    ],
)
def test_calculation_that_cannot_be_read_is_refused(written):
    with pytest.raises(ValueError, match="cannot be read"):
        filled(written)


@pytest.mark.parametrize("text", ["Type {{ 7*6 }}.", "Dear {{first_name}},", "`{{1 + 1}}`", r"$\frac{{1}}{2}$"])
def test_braces_that_are_no_calculation_of_the_model_stay_text(text):
    assert filled(text)[0] == text


def test_code_is_left_alone():
    assert Deriver("en", list).filled(Said(text="", code="{{1 + 1}}")).code == "{{1 + 1}}"


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("{{60000000 * 0.0775 | USD rounded}}", "$4.65 million"),
        ("{{60000000 * 0.0775 | USD 1 rounded}}", "$4.7 million"),
        ("{{0 - 44450000 | USD rounded}}", "-$44.5 million"),
        ("{{249000 / 2 | rounded}}", "125,000"),
        ("{{999500000 + 1 | USD rounded}}", "$1 billion"),
        ("{{999500 + 0 | USD 1 rounded}}", "$1 million"),
    ],
)
def test_rounded_amount_has_three_digits_and_halves_go_up(written, read):
    assert filled(written, "en")[0] == read
