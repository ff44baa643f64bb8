import io
import subprocess
from typing import NamedTuple

import pypdf
import pytest

import docgen
from tests.builders import ROOT, chart, document, heading, image, paragraph, program, rendered, section, table
from tests.stand_in import png, prose

SOURCES = [{"id": "s1", "source": "notes.txt", "text": "A fact."}]
BLOCKS = (
    heading("Deep first", 3),
    paragraph(
        "See [the web](https://example.org/ü), [a file](./docs/a.md) and [](#rows).[^a] A fact [@s1].\n\n[^a]: Why."
    ),
    heading("Top[^b] $x^2$"),
    heading("Skips a level", 4),
    paragraph("- one\n  1. two\n\n     ```py\n     x = 1\n     ```\n- [x] done\n\n> Said.\n>\n> - listed"),
    paragraph(prose(1, 900) + "\n\n[^b]: More."),
    table(["Row", "Amount"], [[f"r{n}", n or ""] for n in range(70)], "Rows") | {"id": "rows"},
    table([f"Column{n}" for n in range(30)], [["cell0x10"] * 30] * 2),
    table([], [["tall", prose(2, 300)]]),
    image(alt="", caption="Field"),
    section("image", altText="Never drawn"),
    chart("pie", (4, 2)),
    paragraph("A glyph that no font has: \U000f0000, and क्षि."),
)
ARABIC = (
    heading("مقدمة"),
    paragraph("سلام $x^2$ عليكم [Atlas](https://example.org)[^1]\n\n- واحد\n\n> [!NOTE]\n> اثنان\n\n[^1]: ثلاثة"),
    table(["اسم", "عدد"], [["واحد", 1]]),
)


class Node(NamedTuple):
    role: str
    entries: dict
    children: list["Node"]

    def find(self, role):
        return [node for child in self.children for node in [child] * (child.role == role) + child.find(role)]

    @property
    def roles(self):
        return [child.role for child in self.children]


def tree_of(data):
    def node(entries):
        kids = [kid.get_object() for kid in entries["/K"]]
        return Node(entries["/S"][1:], entries, [node(kid) for kid in kids if isinstance(kid, dict) and "/S" in kid])

    return node(pypdf.PdfReader(io.BytesIO(data)).root_object["/StructTreeRoot"]["/K"])


def assert_pdf_ua(files, folder):
    for name, data in files.items():
        (folder / f"{name}.pdf").write_bytes(data)
    command = [program("verapdf"), "-f", "ua1", "--format", "text", "-v", *sorted(folder.glob("*.pdf"))]
    verdicts = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    assert verdicts.count("PASS ") == len(files), verdicts


@pytest.fixture(scope="module")
def report():
    return rendered(document(*BLOCKS, sources=SOURCES, pages=8, author="A <b> & Co", format_version=2), "pdf")


@pytest.fixture(scope="module")
def tree(report):
    return tree_of(report)


def test_every_kind_of_pdf_passes_verapdf(report, tmp_path):
    story = document(heading("One"), image(png(size=(800, 600)), caption="Look"), paragraph("Hi.[^1]\n\n[^1]: Ho."))
    files = {
        "report": report,
        "blocks": docgen.render(ROOT / "samples/blocks.json", "pdf")[0].data,
        "story": rendered(story, "pdf", theme="storybook"),
        "dark": rendered(document(heading("One"), image(), heading("Two"), pages=8), "pdf", theme="midnight"),
        "arabic": rendered(document(*ARABIC, language="ar", pages=8), "pdf"),
        "empty": rendered(document(title="", genre="article"), "pdf"),
    }
    assert_pdf_ua(files, tmp_path)


def test_tags_follow_the_reading_order_and_skip_no_heading_level(tree):
    assert tree.roles[:11] == ["Title", "P", "H1", "TOC", "H2", "P", "H1", "H2", "L", "BlockQuote", "P"]


def test_paragraph_that_spans_pages_is_one_element(tree):
    long = tree.children[10].entries
    assert any(isinstance(kid, dict) and kid.raw_get("/Pg") != long.raw_get("/Pg") for kid in long["/K"])


def test_deeper_list_stands_in_the_body_of_its_item(tree):
    first, _ = tree.children[8].children
    assert first.roles == ["Lbl", "LBody"] and first.children[1].roles == ["P", "L"]
    assert first.find("L")[0].find("Code")


def test_table_has_its_header_once_and_every_cell_even_if_empty(tree):
    rows = tree.find("Table")[0]
    assert rows.roles == ["Caption", *["TR"] * 71]
    assert [cell.entries["/A"]["/Scope"] for cell in rows.find("TH")] == ["/Column"] * 2
    assert len(rows.find("TD")) == 140


def test_figures_and_formulas_have_text_alternatives(tree):
    picture, placeholder, pie = (figure.entries["/Alt"] for figure in tree.find("Figure"))
    assert picture == "Field" and "Never drawn" in placeholder and "North 4, South 2" in pie
    assert {formula.entries["/Alt"] for formula in tree.find("Formula")} == {"x^2"}


def test_links_hold_their_annotations_and_a_note_follows_its_mark(tree):
    text = tree.children[5]
    assert text.roles == ["Link", "Link", "Link", "Reference", "Note", "Reference"]
    web, file, inside = (link.entries["/K"][-1]["/Obj"] for link in text.children[:3])
    assert (web["/A"]["/URI"], web["/Contents"]) == ("https://example.org/%C3%BC", "the web")
    assert file["/A"]["/URI"] == "docs/a.md"
    assert inside["/Contents"] == "Table 1"
    assert inside["/Dest"][0] == tree.find("Caption")[0].entries.raw_get("/Pg")


def test_text_of_a_panel_is_tagged_as_paragraphs():
    cards = section("cards", items=[{"title": "Air", "text": "Cheap.", "icon": "wind"}])
    assert tree_of(rendered(document(cards), "pdf")).find("Div")[0].roles == ["P", "P"]
