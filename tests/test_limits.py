"""Small inputs that stand for something huge are refused, and what users really bring is not."""

import base64
import gzip
import io
import json
import zipfile

import openpyxl
import pytest
from PIL import Image

import docgen
from docgen.files import pictures
from docgen.formulas.notation import read_table
from docgen.scenes.schema import Layout
from docgen.scenes.stage import build
from docgen.sources.numbers import is_figure
from docgen.sources.readers import extract
from docgen.text import inline
from tests.builders import document, heading, paragraph, rendered, section, table, texts
from tests.sources.test_more_kinds import open_document
from tests.sources.test_office import cells, edited, run, saved, word
from tests.sources.test_office import table as word_table
from tests.stand_in import Raw, element, said

TOO_MANY_CELLS = "too many merged, repeated or empty cells in {}.*250,000"


def workbook(values, *merged, sheets=1):
    book = openpyxl.Workbook()
    for sheet in (book.active, *(book.create_sheet() for _ in range(sheets - 1))):
        for address, value in values.items():
            sheet[address] = value
    ranges = "".join(f'<mergeCell ref="{area}"/>' for area in merged).encode()

    def merge(parts):
        name = "xl/worksheets/sheet1.xml"
        parts[name] = parts[name].replace(b"</sheetData>", b"</sheetData><mergeCells>%b</mergeCells>" % ranges)

    return edited(saved(book), merge)


def repeated(rows, columns, text="x"):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}"><text:p>{text}</text:p></table:table-cell>'
    return f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'


def as_text_document(spreadsheet):
    return edited(spreadsheet, lambda parts: parts.update(mimetype=b"application/vnd.oasis.opendocument.text"))


def with_part(data, name, content):
    with zipfile.ZipFile(out := io.BytesIO(data), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return out.getvalue()


SPANNING = f'<w:tc><w:tcPr><w:gridSpan w:val="1000"/></w:tcPr><w:p>{run("x")}</w:p></w:tc>'
RAGGED_MARKDOWN = "Text.\n\n" + "|h" * 700 + "\n" + "|-" * 700 + "\n" + "|x\n" * 700
REFUSED = {
    "merged.xlsx": (
        lambda: workbook({"A1": "x", "CV99999": "y"}, "A1:CU99999"),
        TOO_MANY_CELLS.format('the range A1:CU99999 of sheet "Sheet"'),
    ),
    "overlapping.xlsx": (lambda: workbook({"A1": 1, "Z3000": 2}, *["A1:Y3000"] * 50), TOO_MANY_CELLS.format("the")),
    "sheets.xlsx": (
        lambda: workbook({f"XFD{row}": 1 for row in range(1, 7)}, sheets=9),
        TOO_MANY_CELLS.format("sheet"),
    ),
    "label.xlsx": (lambda: workbook({"A1": "word " * 6000, "Z300": "y"}, "A1:Y300"), "repeats too much text"),
    "repeats.ods": (lambda: open_document(repeated(9000, 1000)), TOO_MANY_CELLS.format('row 1 of sheet "Stock"')),
    "repeats.odt": (lambda: as_text_document(open_document(repeated(900, 900))), TOO_MANY_CELLS.format("table 1")),
    "spans.docx": (lambda: word(word_table(*[SPANNING * 50] * 9)), TOO_MANY_CELLS.format("table 1")),
    "ragged.docx": (lambda: word(word_table(cells(*"h" * 700), *[cells("x")] * 700)), TOO_MANY_CELLS.format("table 1")),
    "packed.docx": (lambda: with_part(word(""), "word/more.xml", "<w:p/>" * 2**21), "200 times.*word/more.xml"),
    "spans.html": (
        lambda: "<table><tr>" + "<td colspan=99 rowspan=999>x" * 100 + "<tr>" * 999,
        TOO_MANY_CELLS.format("table 1"),
    ),
    "ragged.html": (lambda: "<table><tr>" + "<td>h" * 700 + "<tr><td>1" * 700, TOO_MANY_CELLS.format("table 1")),
    "ragged.csv": (lambda: "h," * 900 + "h\n" + "1,2\n" * 900, TOO_MANY_CELLS.format("its table")),
    "sparse.json": (lambda: json.dumps([{f"key {n}": 1} for n in range(700)]), TOO_MANY_CELLS.format("table 1")),
    "ragged.md": (lambda: RAGGED_MARKDOWN, "table in line 3 is too ragged.*490,700 cells of 1,400"),
    "notes.md": (lambda: "a[^1] " * 2000 + "\n\n[^1]: " + "word " * 2000, "repeats too much text"),
    "links.md": (lambda: "[a] " * 2000 + "\n\n[a]: http://a.example/" + "w" * 6000, "repeat their addresses"),
    "emphasis.md": (lambda: "*a **a " * 300 + "b" + " a** a*" * 300, "emphasis is nested deeper than the limit of 64"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_source_that_would_expand_too_far_is_refused_with_place_and_limit(name):
    make, message = REFUSED[name]
    data = make()
    with pytest.raises(docgen.InputError, match=f"{name} .*{message}"):
        extract(name, data.encode() if isinstance(data, str) else data)


def test_stray_cell_in_the_last_corner_and_a_merge_of_whole_columns_cost_nothing():
    values = {"A1": "Port", "B1": "Ships", "A2": "Oslo", "B2": 4, "A3": "Riga", "B3": 7, "XFD1048576": "stray"}
    found = extract("a.xlsx", workbook(values))
    assert [row.values for row in found.tables[0].rows] == [["Oslo", 4], ["Riga", 7]]
    assert found.passages[-1].range == "Sheet!1048576:1048576"
    assert [passage.text for passage in extract("a.xlsx", workbook({"A1": "x"}, "A:XFD")).passages] == ["x"]


def test_long_run_of_equal_rows_is_read_whole():
    (found,) = extract("a.ods", open_document(repeated(500, 20, "12"))).tables
    assert [row.values for row in found.rows] == [[12] * 20] * 500


def test_bitmap_may_unpack_to_many_times_its_size():
    data = with_part(word(f"<w:p>{run('Hello.')}</w:p>"), "word/media/scan.bmp", b"BM" + b"\xff" * 2**24)
    assert [passage.text for passage in extract("a.docx", data).passages] == ["Hello."]


def test_template_that_unpacks_too_far_is_refused(tmp_path):
    (template := tmp_path / "brand.docx").write_bytes(with_part(word(""), "word/more.xml", "<w:p/>" * 2**21))
    with pytest.raises(docgen.InputError, match=r"brand\.docx cannot be used as a template: it unpacks"):
        docgen.render(document(paragraph("Hello.")), "docx", templates=[template])


def test_ragged_table_or_chart_is_refused_in_a_brief_and_in_a_document():
    ragged = {"headers": ["h"] * 700, "rows": [["x"]] * 700}
    with pytest.raises(docgen.InputError, match=r"outline\[0\].*too ragged.*limit of 2,500 and 50"):
        docgen.Brief.load({"outline": [{"table": ragged}]})
    sparse = section("chart", categories=["c"] * 700, series=[{"values": [1]}] * 700)
    for given in (section("table", **ragged), sparse):
        with pytest.raises(docgen.InputError, match=r"sections\[0\].*too ragged"):
            docgen.render(document(given), "txt")


def test_register_with_a_column_for_each_day_and_only_names_in_it_is_shown():
    register = table(["Name", *range(1, 32)], [[f"Pupil {number}"] for number in range(300)])
    assert b"Pupil 299" in rendered(document(register), "md")


def test_ragged_table_in_a_paragraph_stays_text_with_a_warning():
    files = docgen.render(document(paragraph(RAGGED_MARKDOWN)), "html")
    assert b"<td" not in files[0].data and "too ragged" in files.warnings[0].message


def test_references_do_not_repeat_a_long_text_or_range_without_end():
    series = [{"range": "data!A2:A1001"}] * 30
    files = docgen.render(
        document(
            heading("word " * 2000) | {"id": "long"},
            table(["a", "b"], [[1, "word " * 2000], *[[1, ""]] * 999]) | {"id": "data"},
            paragraph("[](#long) [](#data!B2) " * 100),
            section("chart", categoryRange="data!A2:A1001", series=series),
        ),
        "md",
    )
    said = " ".join(warning.message for warning in files.warnings)
    assert "limit of 300 characters" in said and "limit of 25,000" in said
    assert max(map(len, files[0].data.splitlines())) < 100 * 700


@pytest.mark.parametrize("row", [["1"] * 500, ["word " * 200]])
def test_run_of_rows_in_a_reply_is_counted_before_it_is_filled_down(row):
    with pytest.raises(ValueError, match="at most 100,000 cells and 2,000,000 characters"):
        read_table(["1:", *"h" * len(row)], [["2-5000:", *row]], "")


def test_reply_far_past_its_token_limit_is_asked_for_again(server, generate):
    replies = iter([said(json.dumps({"text": "word " * 50_000}))])
    server.on["write_paragraph"] = lambda request: next(replies, None)
    result = generate({"outline": [{"paragraph": "Tides"}]})
    assert len(texts(result)[0]) < 5000
    assert "longer than the limit of 100,000" in server.asked("write_paragraph")[1].text


def test_reply_that_unpacks_past_the_limit_costs_only_its_section(server, generate):
    server.on["write_quote"] = lambda request: Raw(200, gzip.compress(b" " * 2**27, 1), {"Content-Encoding": "gzip"})
    result = generate({"outline": [{"quote": "On tides"}, {"paragraph": "Tides"}]})
    assert len(result.errors) == 1 and "larger than the limit of 64 MB" in result.errors[0].message


@pytest.mark.parametrize(
    ("brief", "message"),
    [
        ({"outline": [{"image": "a fox"}] * 501}, "501 pictures; the limit is 500"),
        ({"outline": [{"paragraph": "Tides", "words": 100_000}] * 6}, "600,000 words; the limit is 500,000"),
        (
            {"outline": [{"paragraph": "Tides", "words": 100_000}] * 2, "max_section_length": 20},
            "10,000 sections of up to 20 words; the limit is 5,000",
        ),
        (
            {"outline": [{"image": "a fox"}], "search": {"beams": 8, "batch_size": 32, "max_iterations": 20}},
            "5,376 candidates for one picture.*1,000",
        ),
        (
            {"outline": [{"image": "a fox"}] * 400, "search": {"batch_size": 32}},
            "38,400 candidates for 400 pictures.*30,000",
        ),
    ],
)
def test_outline_whose_entries_add_up_to_too_much_is_refused_before_any_call(server, generate, brief, message):
    with pytest.raises(docgen.InputError, match=f"The outline asks for {message}"):
        generate(brief)
    assert server.requests == []


def test_prompt_of_hundreds_of_parts_is_answered_up_to_a_limit_with_no_model(tmp_path):
    (source := tmp_path / "tides.md").write_text("The tides rise twice a day.")
    prompt = "; ".join(["The tides", *(f"topic {number}" for number in range(500))])
    result = docgen.generate({"prompt": prompt, "sources": [source]}, formats=["txt"], settings=docgen.Settings())
    assert b"twice a day" in result.files[0].data
    assert any('"topic 99" and all after it' in warning.message for warning in result.warnings)


def test_sentence_of_thousands_of_figures_is_left_unchecked(cli, tmp_path):
    (tmp_path / "tides.md").write_text("The tide rose by 4 metres.")
    (tmp_path / "draft.md").write_text(f"The tide rose by {', '.join(map(str, range(20, 1500)))} metres.")
    _, out, _ = cli("check", "draft.md", "--source", "tides.md", "--json")
    assert {claim["verdict"] for claim in json.loads(out)["claims"]} == {"unchecked"}


def test_figure_wears_one_of_each_garment():
    def shapes(hats):
        fox = element("fox", wears=[{"prop": "hat"}] * hats)
        layout = Layout.model_validate({"batches": [{"batch_name": "cast", "elements": [fox]}]})
        return len(build(layout, {}).things[0].shapes)

    assert shapes(0) < shapes(1) == shapes(1000)


def test_huge_picture_is_scaled_down_before_it_is_converted_and_an_endless_strip_is_refused():
    def bitmap(*size):
        Image.new("1", size).save(out := io.BytesIO(), "PNG")
        return base64.b64encode(out.getvalue()).decode()

    assert pictures.from_base64(bitmap(20_000, 1250)).width == 16_000
    with pytest.raises(pictures.BrokenPicture, match="more than 65,500 pixels"):
        pictures.from_base64(bitmap(100_000, 1))


@pytest.mark.parametrize("mark", ["`", "[", "![", "[^", "<", " ", "$", "\\("])
def test_long_run_of_one_mark_stays_text_beside_real_markup(mark):
    spans = inline.parse(f"**bold** a {mark * 6000} b")
    assert spans[0] == inline.Span("bold", bold=True)
    assert inline.plain(spans).replace("\\", "") == f"bold a {mark * 6000} b".replace("\\", "")


def test_link_after_a_few_brackets_that_never_close_is_a_link():
    spans = inline.parse("In [0, 1), [1, 2) and [2, 3), see [the *notes* [1]](https://a.example).")
    assert "".join(span.text for span in spans if span.link) == "the notes [1]"


def test_figure_has_a_few_marks_of_notes_but_not_dozens():
    assert is_figure("4.2***†") and not is_figure("4" + "*" * 60 + "x")
