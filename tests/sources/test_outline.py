"""Documents whose headings are only bold or capital lines."""

import io

import docx
import pytest

from docgen.llm.material import planning_material
from docgen.sources.library import Library, SourceFile
from docgen.sources.readers import extract

PROSE = "The ferries sailed on most days of the year, and the board has no reason to expect anything else of them."
BOLD, CENTRED = '<p style="font-weight:bold">{}</p>', '<p style="font-weight:700;text-align:center">{}</p>'
RUNNING_HEAD = CENTRED.format("SOUND FERRIES PLC")
FILING = "".join(
    [
        CENTRED.format("PART I"),
        BOLD.format("ITEM 1. BUSINESS"),
        RUNNING_HEAD,
        CENTRED.format("OUR ROUTES"),
        f"<p>Routes. {PROSE}</p>",
        BOLD.format("ITEM 1A. [RESERVED]"),
        BOLD.format("ITEM 2. ACCOUNTS"),
        RUNNING_HEAD,
        CENTRED.format("BALANCE SHEET"),
        CENTRED.format("December 31, 2025"),
        "<table><tr><td><td>2025<tr><td>Cash<td>$1,200<tr><td>Ships<td>9,100</table>",
        RUNNING_HEAD,
        BOLD.format("NOTE 1. DEBT"),
        f"<p>Debt. {PROSE}</p>",
        BOLD.format("We have never missed a payment."),
        CENTRED.format("PART II"),
        BOLD.format("ITEM 3. DIRECTORS"),
        f"<p>Directors. {PROSE}</p>",
    ]
)


def library_of(name, data):
    return Library([SourceFile(name, extract(name, data if isinstance(data, bytes) else data.encode()))])


def passage_with(words, library):
    return next(passage for passage in library.passages if words in passage.text)


@pytest.mark.parametrize(
    ("words", "headings", "location"),
    [
        ("Routes.", ("PART I", "ITEM 1. BUSINESS", "OUR ROUTES"), "Item 1, Our Routes"),
        ("Ships", ("PART I", "ITEM 2. ACCOUNTS", "BALANCE SHEET"), "Item 2, Balance Sheet"),
        ("December 31", ("PART I", "ITEM 2. ACCOUNTS", "BALANCE SHEET"), "Item 2, Balance Sheet"),
        ("never missed", ("PART I", "ITEM 2. ACCOUNTS", "NOTE 1. DEBT"), "Note 1"),
        ("Directors.", ("PART II", "ITEM 3. DIRECTORS"), "Item 3"),
    ],
)
def test_filing_is_cited_by_its_items_and_notes(words, headings, location):
    library = library_of("filing.html", FILING)
    passage = passage_with(words, library)
    assert (passage.headings, library.citation(passage.id).location) == (headings, location)


def test_table_takes_the_name_of_the_heading_that_was_found_above_it():
    library = library_of("filing.html", FILING)
    (table,) = library.tables
    assert (table.name, library.citation(table.id).location) == ("BALANCE SHEET", "Item 2, Balance Sheet")
    assert library.passages[table.position].text.startswith("BALANCE SHEET\n")


def test_heading_with_nothing_under_it_stays_text():
    assert passage_with("RESERVED", library_of("filing.html", FILING))


def test_bold_lines_of_a_word_file_nest_by_their_numbers():
    contract, data = docx.Document(), io.BytesIO()
    for line in ("1. Scope", "1.1 Ships", PROSE, "1.2 Crews", PROSE, "2. Price", PROSE):
        contract.add_paragraph().add_run(line).bold = line != PROSE
    contract.save(data)
    assert [passage.headings for passage in library_of("contract.docx", data.getvalue()).passages] == [
        ("1. Scope", "1.1 Ships"),
        ("1. Scope", "1.2 Crews"),
        ("2. Price",),
    ]


def test_bold_lines_are_text_in_a_file_that_marks_its_headings():
    notes = "".join(f"# Day {day}\n\n**Late again**\n\n{PROSE}\n\n" for day in range(1, 5))
    assert {len(passage.headings) for passage in library_of("log.md", notes).passages} == {1}


@pytest.mark.parametrize(
    "lines",
    [
        ("ALICE", "BOB", "ALICE", "CAROL", "BOB"),
        ("TOTAL DUE: EUR 4,200", "**Revenue rose 12%**", "**A loss of €4m**"),
        ("本年度のGDPは増加した", "أعلنت شركة IBM عن نتائجها", "API를 사용하여 처리한다"),
        ("“WE WILL NOT PAY.”", '**"Never again!"**', "**He said «no.»**"),
    ],
    ids=["speakers", "amounts", "scripts without capitals", "quotations"],
)
def test_lines_that_only_look_like_headings_stay_text(lines):
    passages = extract("notes.md", "".join(f"{line}\n\n{PROSE}\n\n" for line in lines).encode()).passages
    assert [(passage.text, passage.headings) for passage in passages[::2]] == [(line, ()) for line in lines]


def test_short_line_of_plain_text_that_states_an_amount_is_no_heading():
    passages = extract("bill.txt", f"Terms\n\n{PROSE}\n\nTotal due: EUR 4,200\n\n{PROSE}".encode()).passages
    assert (passages[1].text, passages[-1].headings) == ("Total due: EUR 4,200", ("Terms",))


def test_heading_may_recur_under_each_numbered_one():
    minutes = "".join(f"ITEM {n}\n\nDEBATE\n\n{PROSE}\n\nDECISION\n\n{PROSE}\n\n" for n in (1, 2))
    assert extract("minutes.md", minutes.encode()).passages[-1].headings == ("ITEM 2", "DECISION")


def test_page_made_for_print_loses_its_page_numbers_and_keeps_its_lists():
    pages = "".join(f"<p>Page about {word}.</p><p>{n}</p><hr>" for n, word in enumerate("abcd", 2))
    items = "".join(f"<table><tr><td><td>{mark}<td>{text}</table>" for mark, text in ("•x", "•y", ("(1)", "z")))
    found = extract("a.html", f"<div hidden><ix:header>0001</ix:header></div>{pages}{items}<p>42</p><hr>".encode())
    assert [passage.text for passage in found.passages][3:] == ["Page about d.", "x\ny", "(1) z", "42"]
    assert not found.warnings


@pytest.mark.parametrize(("given", "title"), [("ferry-10k_2025.htm", ""), ("Learning Node.js", "Learning Node.js")])
def test_name_of_a_file_is_no_title(given, title):
    assert extract("a.html", f"<title>{given}</title><p>{PROSE}".encode()).title == title


def test_planner_sees_the_outline_and_the_opening_of_sections_that_the_request_does_not_name():
    subjects = ("Fleet", "Debt", "Lawsuits", "Signatures of this report")
    sections = (
        BOLD.format(subject) + "".join(f"<p>{subject} {n}. {PROSE} {PROSE}</p>" for n in range(40))
        for subject in subjects
    )
    material = planning_material(library_of("a.html", "".join(sections)), "A report", 3000, survey=True)
    assert material["headings"] == ["a.html", *(f"  {subject}" for subject in subjects)]
    assert {f"{subject} 0" for subject in subjects} <= {p.text.partition(".")[0] for p in material["passages"]}
