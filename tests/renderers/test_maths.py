"""Formulas as outlines and as Office's equations."""

from concurrent.futures import ThreadPoolExecutor

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from openxml_audit import OpenXmlValidator

from docgen.renderers.layout.formula import formula
from docgen.renderers.office.equations import MATH, omml
from docgen.text import latex

FORMULAS = [
    r"x = \frac{-b \pm \sqrt{b^2-4ac}}{2a} + \sqrt[3]{y} + \binom{n}{k}",
    r"\sum_{\substack{i<j \\ i \ne k}}^n a_{ij}^2 + \int f'(x)\,dx + \bigcup_i A_i",
    r"\lim_{x\to 0} \frac{\sin^2 x}{\operatorname{rank}(A)} \quad \text{if } \textbf{so}",
    r"\hat{x} \vec{v} \widehat{ABC} \overline{z} \underbrace{a+b}_{n} \overbrace{c}^{m} \xrightarrow[a]{b} y",
    r"\left[ \sum_k x_k \middle| y \right. \Big| \boxed{E} \cancel{x} \phantom{y} {}^{14}\mathrm{C}",
    r"\begin{pmatrix} a & b \\ c \end{pmatrix} \begin{cases} 1 & x \\ 0 & y \end{cases}",
    r"\begin{array}{|l|r|} \hline 1 & 2 \\ \hline \end{array}",
    r"\begin{aligned} a &= \mathbb{R} \\ &= \mathcal{L} \mathbf{v} \end{aligned}",
    r"a = 1 \\ b = 2",
]


def texts(source: str, path: str, display: bool = True) -> list[str]:
    found = omml(source, display).xpath(path, namespaces={"m": MATH})
    return [part if isinstance(part, str) else "".join(part.itertext()).replace("\u200b", "") for part in found]


def test_a_letter_stands_on_the_baseline():
    x, y, fraction = (formula(source, True) for source in ("x", "y", r"\frac{x}{x}"))
    assert 0.4 < x.ascent < 0.55 and x.descent < 0.02
    assert y.descent > 0.15
    assert fraction.ascent > 1 and fraction.descent > 0.5


@pytest.mark.parametrize("display", [True, False])
@pytest.mark.parametrize("source", FORMULAS)
def test_the_outlines_keep_within_the_measures(source, display):
    drawn = formula(source, display)
    xs, ys = zip(*(points[-1] for _, points in drawn.segments if points), strict=True)
    assert min(xs) > -0.1 and max(xs) < drawn.width + 0.1
    assert min(ys) > -drawn.ascent - 0.02 and max(ys) < drawn.descent + 0.02


@pytest.mark.parametrize("body", [r"\sum_k x_k", r"\begin{matrix}" + r"1\\" * 12 + r"\end{matrix}"])
def test_brackets_grow_to_about_the_height_of_what_they_hold(body):
    bare, fenced = formula(body, True), formula(rf"\left[ \phantom{{{body}}} \right]", True)
    ys = [y for _, points in fenced.segments for _, y in points]
    assert max(ys) - min(ys) == pytest.approx(bare.ascent + bare.descent, abs=0.7)


def test_a_formula_in_a_line_is_lower_than_a_displayed_one():
    assert formula(r"\sum_i^n \frac12", False).ascent < 0.8 * formula(r"\sum_i^n \frac12", True).ascent


def test_words_that_the_maths_font_lacks_come_from_another():
    assert formula(r"\text{מהירות}", False).width > 2


def test_a_character_without_a_font_is_refused():
    with pytest.raises(ValueError, match="no font has"):
        formula("\\text{\U0010fffd}", False)


def test_threads_draw_alike():
    draw = formula.__wrapped__  # past the cache
    with ThreadPoolExecutor(4) as pool:
        drawn = list(pool.map(lambda source: draw(source, True), FORMULAS * 3))
    assert drawn == [draw(source, True) for source in FORMULAS] * 3


def test_equations_pass_the_schema_check(tmp_path):
    document = docx.Document()
    for source in FORMULAS:
        document.add_paragraph()._p.extend([omml(source, True), omml(source, False)])
    document.save(tmp_path / "maths.docx")
    errors = OpenXmlValidator().validate(tmp_path / "maths.docx").errors
    assert [str(error) for error in errors if error.part_uri == "/word/document.xml"] == []


def test_a_sum_holds_its_limits_and_its_term_alone():
    source = r"\sum_{i=1}^n (a+b) c + d = e"
    assert texts(source, "m:nary/m:sub | m:nary/m:sup | m:nary/m:e") == ["i=1", "n", "a+bc"]
    assert texts(source, "//m:limLoc/@m:val") == ["undOvr"]
    assert texts(source, "//m:limLoc/@m:val", display=False) == ["subSup"]


def test_a_function_holds_its_argument():
    assert texts(r"\sin 2x \cos(y) z", "m:func/*") == ["sin", "2x", "cos", "y"]
    assert texts(r"\lim_{n} a", "m:func/m:fName/m:limLow/*") == ["lim", "n"]


def test_brackets_pair_up_and_carry_their_scripts():
    assert texts("(a+b)^2", "m:sSup/m:e/m:d/m:e") == ["a+b"]
    assert texts("P(A|B) + [0,1)", "m:d/m:dPr/*/@m:val") == ["(", ")", "[", ")"]


def test_words_stay_text_in_an_equation():
    assert texts(r"\text{<b> & c }", "m:r[m:rPr/m:nor]/m:t") == ["<b> & c "]


@pytest.mark.parametrize("source", ["(" * 2000 + ")" * 2000, r"\sum" * 1000, r"\sqrt{(\sin(" * 20 + "))}" * 20])
def test_long_chains_stay_shallow_enough_to_be_read_back(source):
    etree.fromstring(etree.tostring(omml(source, True)))


PIECES = r"""{ } {} ^ _ ' & \\ ( ) [ ] | x 1 - = \, \! \frac \sqrt \sum \sin \limits \left( \right. \middle| \hat
\underbrace \text{} \text{$x$} \begin{cases} \end{cases} \substack \not \big. \over \hline \mathbf \overset""".split()


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join), st.booleans())
def test_every_format_typesets_whatever_passes_the_check(source, display):
    try:
        latex.check(source)
    except ValueError:
        return
    etree.fromstring(latex.mathml(source, display))
    latex.as_text(source)
    omml(source, display)
    formula(source, display)
