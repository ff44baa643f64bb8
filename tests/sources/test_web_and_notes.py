import textwrap

import pytest

from docgen.sources.readers import extract


def texts(name, source):
    return [passage.text for passage in extract(name, source.encode()).passages]


def test_tags_that_are_never_closed_lose_nothing():
    assert texts("a.html", "".join(f"<div><font>Entry {n}." for n in range(3000))) == [
        f"Entry {n}." for n in range(3000)
    ]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>10<sup>6</sup> l of CO<sub>2</sub>", ["10⁶ l of CO₂"]),
        ('<p>10<span style="vertical-align: super">6</span>', ["10⁶"]),
        ("<p>Sales were <ix:figure>5</ix:figure> <b>million</b>.", ["Sales were 5 **million**."]),
        ("<p><math><mfrac><mn>1</mn><msqrt><mn>2</mn></msqrt></mfrac></math> of it", ["1/(√2) of it"]),
        ('<p>250<sup><a href="#n">1</a></sup>.<p>Next.<ol><li id="n">A guess ↩</ol>', ["250 (A guess).", "Next."]),
        ("<style>.a{font-size:.6em;position:relative;top:-.3em}</style><p>10<span class=a>6</span>", ["10⁶"]),
        ("<style>.a,.b{display:none} @media screen{.b{display:block}}</style><p class=a>No<p class=b>Yes", ["Yes"]),
        ("<body><p>One</p></body></html><p>Two", ["One", "Two"]),
        ("<p>One<br>two<ul><li>a<ul><li>b</ul><li>c</ul>", ["One two", "a\n  b\nc"]),
    ],
)
def test_page_reads_as_a_browser_shows_it(html, expected):
    assert texts("a.html", html) == expected


def test_hidden_parts_of_a_page_are_left_out_with_one_warning():
    found = extract(
        "a.html",
        b"<p>Fee <del>20</del>30<span hidden>x</span><table><tr><th>Item<th>Cost<tr><td>a<td>1"
        b'<tr style="display: none"><td>b<td>2</table>',
    )
    assert (found.passages[0].text, len(found.tables[0].rows), len(found.warnings)) == ("Fee 30", 1, 1)


def test_figure_struck_by_a_style_does_not_join_the_next():
    page = b"<style>.old { text-decoration: line-through }</style><p>The fee is <span class=old>40</span>35 a day."
    assert extract("a.html", page).passages[0].text == "The fee is ~~40~~35 a day."


def test_currency_and_bracket_in_cells_of_their_own_belong_to_the_figure():
    (table,) = extract(
        "a.html",
        b"<table><tr><td>Item<td colspan=2>2021<td><tr><td>Cash<td>$<td>1,200.50<td>"
        b"<tr><td>Interest<td><td>(48<td>)<tr><td>Rent<td colspan=2>7<td></table>",
    ).tables
    assert "2021" in table.headers[1]
    assert [row.values for row in table.rows] == [["Cash", 1200.5], ["Interest", -48], ["Rent", 7]]


PROSE = "The harbour was dredged in spring. Larger boats can now enter at any tide - and they do, most days. " * 4


@pytest.mark.parametrize(
    "notes",
    [
        "call Anna\nbudget 40k\nlaunch in May",
        "Call Anna.\nBuy rope.\nPay rent.",
        "budget is 40k but finance may still cut it by a tenth\nlaunch in May if the supplier delivers on time\nask Bo",
    ],
)
def test_notes_keep_their_lines(notes):
    assert texts("a.txt", notes) == [notes]


@pytest.mark.parametrize("width", [40, 60, 72, 100])
def test_wrapped_prose_is_joined(width):
    assert texts("a.txt", textwrap.fill(PROSE, width)) == [PROSE.strip()]


def test_list_may_follow_its_introduction_and_wrap():
    assert texts("a.txt", "To do:\n- buy rope\n  and nets\n- pay") == ["To do:", "buy rope and nets\npay"]


def test_line_in_lower_case_is_no_heading():
    found = extract("a.txt", f"Harbour\n\n{PROSE}\n\nbudget 40k\n\n{PROSE}".encode())
    assert {passage.headings for passage in found.passages} == {("Harbour",)}
    assert found.passages[1].text == "budget 40k"
