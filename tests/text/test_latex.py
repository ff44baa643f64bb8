"""Reading LaTeX, and writing it as MathML and as text."""

import re

import pytest
from lxml import etree

from docgen.text import latex


def mathml(source: str, display: bool = True):
    return etree.fromstring(re.sub(' xmlns="[^"]*"', "", latex.mathml(source, display), count=1))


def matrix(rows: int, columns: int) -> str:
    return r"\begin{matrix}" + ("&".join("1" * columns) + r"\\") * rows + r"\end{matrix}"


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (r"\alpah + 1", r'Did you mean "\alpha"?'),
        (r"\frac{a}{b", "never closed"),
        ("a}", "closes nothing"),
        (r"\frac{a}", r"\frac lacks an argument"),
        ("x^", "^ lacks an argument"),
        ("x^a^b", "stands twice"),
        (r"\left( x", r"has no \right"),
        (r"x \right)", r"has no \left"),
        (r"\left x \right)", "needs a delimiter"),
        (r"\sqrt[3{x}", "add its ]"),
        (r"\begin{cases} x \end{matrix}", r"has no \end{cases}"),
        (r"\begin{tikzpicture}\end{tikzpicture}", "no known environment"),
        ("R & D", r"write \&"),
        ("50% of x", r"write \%"),
        (r"\newcommand{\a}{b}", "macros cannot be defined"),
        (r"\def\a{\a\a}\a", "macros cannot be defined"),
        (r"\href{notes.html}{x}", "cannot hold links"),
        (r"\includegraphics{a.png}", "cannot hold links, files"),
        (r"\input{a.tex}", "cannot hold links, files"),
        (r"\text{a \input{a.tex}}", "cannot stand inside"),
        (r"\hspace{900em}", "from -1em to 20em"),
        ("\frac{a}{b}", "double each backslash"),
        (" ", "empty"),
        ("x" * 4001, "4,000 characters"),
        ("{" * 1000 + "}" * 1000, "20 levels"),
        (r"\sqrt" * 700 + " x", "20 levels"),
        (r"a\over " * 500, "20 levels"),
        (matrix(41, 1), "40 rows"),
        (matrix(1, 21), "20 columns"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_would_come_out_wrong_is_refused_with_advice(source, advice):
    with pytest.raises(ValueError, match=re.escape(advice)):
        latex.check(source)


def test_a_formula_at_the_limits_passes():
    for source in ("x" * 4000, "{" * 20 + "x" + "}" * 20, matrix(40, 20)):
        latex.check(source)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"x = \frac{-b \pm \sqrt{b^2-4ac}}{2a}", "x = (−b ± √(b² − 4ac))/(2a)"),
        (r"\frac12 x", "(1/2)x"),
        ("x^23", "x²3"),
        (r"\sum_{i=1}^n x_i", "∑ᵢ₌₁ⁿ xᵢ"),
        (r"e^{i\pi} \not= 90^\circ", "e^(iπ) ≠ 90°"),
        (r"x \sim \mathcal{N}, y \in \mathbb{R}", "x ∼ 𝒩, y ∈ ℝ"),
        (r"\text{if $x>0$ and 5\% {more}}", "if x > 0 and 5% more"),
        (r"\begin{pmatrix} a & b \\ c & d \\ \end{pmatrix}", "(a, b; c, d)"),
        (r"a &= 1 \\[4pt] b &= 2 \label{two}", "a = 1; b = 2"),
        (r"\nonsense{", r"\nonsense{"),
    ],
)
def test_a_formula_reads_as_one_line_of_text(source, text):
    assert latex.as_text(source) == text


def test_markup_in_a_formula_stays_text():
    source = r"\text{</math><b a='1'> & &lt;} < \operatorname{<i>}"
    math = mathml(source)
    assert {element.tag for element in math.iter()} <= {"math", "semantics", "annotation", "mrow", "mtext", "mo", "mi"}
    assert math.findtext(".//mtext").replace("\xa0", " ") == "</math><b a='1'> & &lt;"
    assert math.findtext(".//annotation") == source


def test_alphabets_are_characters_since_browsers_ignore_mathvariant():
    math = mathml(r"\mathbb{R} \mathbf{v} \boldsymbol{\beta} \mathfrak{C} \Gamma x")
    assert [(mi.text, mi.get("mathvariant")) for mi in math.iter("mi")] == [
        *((letter, "normal") for letter in "ℝ𝐯𝜷ℭΓ"),
        ("x", None),
    ]


def test_limits_stand_below_only_when_displayed():
    source = r"\sum_i \lim_n \int_a"
    assert [e.tag for e in mathml(source).iter("munder", "msub")] == ["munder", "munder", "msub"]
    assert [e.tag for e in mathml(source, display=False).iter("munder", "msub")] == ["msub"] * 3


def test_only_brackets_that_are_asked_to_grow():
    assert [mo.get("stretchy") for mo in mathml(r"(\left[ x \right])").iter("mo")] == ["false", "true", "true", "false"]


def test_aligned_equations_meet_at_their_relation_and_get_no_numbers():
    math = mathml(r"\begin{align} a &= b \\ &= c \end{align}")
    assert [cell.get("columnalign") for cell in math.iter("mtd")] == ["right", "left"] * 2
    assert "".join(math.find(".//mtable").itertext()) == "a=b=c"


@pytest.mark.parametrize("marked", ["$x$", "$$ x $$", r"\[x\]", " x "])
def test_the_signs_around_a_formula_are_taken_off(marked):
    assert latex.bare(marked) == "x"
