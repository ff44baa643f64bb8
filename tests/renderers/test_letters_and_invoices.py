import json

import docx
import pypdfium2
import pytest

from tests.builders import (
    FORMATS,
    SAMPLES,
    document,
    paragraph,
    pdf_pages,
    printed_by_libreoffice,
    rendered,
    table,
    text_of,
    word,
    workbook,
)
from tests.stand_in import planned

LETTER, INVOICE = (json.loads((SAMPLES / f"{name}.json").read_text("utf-8")) for name in ("letter", "invoice"))


def group(*items, title=""):
    pairs = (item if isinstance(item, tuple) else ("", item) for item in items)
    return {"title": title, "items": [{"label": label, "value": value} for label, value in pairs]}


def fields(*groups):
    return {"content_type": "fields", "elements": list(groups)}


def box_of(text, pdf):
    """Left, top, right and bottom of its first occurrence, in millimetres from the first page's corner."""
    page = pypdfium2.PdfDocument(pdf)[0]
    characters = page.get_textpage()
    characters.count_rects(*characters.search(text).get_next())
    left, bottom, right, top = characters.get_rect(0)
    return [points * 25.4 / 72 for points in (left, page.get_height() - top, right, page.get_height() - bottom)]


def printed(source, format, folder, **options):
    data = rendered(source, format, **options)
    return data if format == "pdf" else printed_by_libreoffice(data, format, folder)


@pytest.mark.parametrize("format", ["pdf", "docx"])
def test_letter_has_its_address_in_the_window_room_to_sign_and_no_page_number(format, tmp_path):
    pdf = printed(LETTER, format, tmp_path)
    first, last = box_of("Ms Priya Raman", pdf), box_of("WB9 2LD", pdf)
    assert first[0] > 20 and last[2] < 105 and first[1] > 60 and last[3] < 90
    assert box_of("Tom Alder", pdf)[1] - box_of("Yours sincerely", pdf)[3] > 11
    (page,) = pdf_pages(pdf)
    assert "1" not in page.split() and page.count("9 March 2026") == 1


def test_long_address_still_fits_the_window_of_a_us_envelope(tmp_path):
    (theme := tmp_path / "us.yaml").write_text("page: {size: Letter}")
    source = document(fields(group(*(f"Line {letter}" for letter in "ABCDEFG"))), genre="letter")
    pdf = rendered(source, "pdf", theme=theme)
    assert box_of("Line A", pdf)[1] > 52 and box_of("Line G", pdf)[3] < 81


@pytest.mark.parametrize("format", FORMATS)
def test_letter_that_departs_from_the_pattern_loses_no_word(format):
    groups = (
        group("Bert", title="To"),
        group("Anna", ("Fax", "Seven"), title="Acme Tools"),
        group("Third", title="Copy"),
    )
    source = document(
        fields(*groups), fields(group(("Account", r"**\[number\]**"))), paragraph("Body"),
        genre="letter", author="Zoe", subtitle="Second", date="Monday",
    )  # fmt: skip
    text = text_of(rendered(source, format), format)
    for expected in ("To", "Bert", "Anna", "Seven", "Acme", "Third", "Copy", "[number]", "Zoe", "Second", "Monday"):
        assert expected in text
    assert "A Title" in text and "Body" in text


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("genre", ["letter", "invoice"])
def test_genre_needs_none_of_its_parts(genre, format):
    assert rendered(document(genre=genre, title=""), format)
    assert "Alone" in text_of(rendered(document(fields(group(title="Alone")), genre=genre), format), format)


def test_sign_off_is_never_split_or_alone_on_a_page():
    for count in range(20, 28):
        lines = [paragraph(f"Point {number}.") for number in range(count)]
        source = document(fields(group("Bert")), *lines, paragraph("Yours,\nAnna\nChair"), genre="letter")
        last = pdf_pages(rendered(source, "pdf"))[-1]
        assert "Point" in last and "Yours" in last and "Chair" in last


def test_header_of_a_template_is_the_letterhead_and_the_sender_is_kept(tmp_path):
    template = docx.Document()
    template.sections[0].different_first_page_header_footer = True
    template.sections[0].first_page_header.paragraphs[0].text = "House paper"
    template.save(path := tmp_path / "house.docx")
    data = rendered(LETTER, "docx", templates=[path])
    assert "LetterheadName" not in word(data).element.body.xpath(".//w:pStyle/@w:val")
    assert "office@alderfinch.example" in text_of(data, "docx")
    assert word(data).sections[0].first_page_header.paragraphs[0].text == "House paper"


@pytest.mark.parametrize("format", ["pdf", "docx"])
def test_totals_stand_under_the_amounts(format, tmp_path):
    pdf = printed(INVOICE, format, tmp_path)
    assert box_of("£6,357.60", pdf)[2] == pytest.approx(box_of("£768.00", pdf)[2], abs=0.6)
    assert box_of("Total due", pdf)[0] > 105
    assert pdf_pages(pdf)[0].count("15 April 2026") == 1


def test_totals_stay_with_the_last_item():
    for count in range(24, 31):
        items = table(["Item", "Amount"], [[f"Part {number}", "1.00"] for number in range(count)])
        source = document(items, fields(group(("Net", "9.00"), ("Gross", "10.00"))), genre="invoice")
        last = pdf_pages(rendered(source, "pdf"))[-1]
        assert f"Part {count - 1}" in last and "Net" in last and "Gross" in last


def test_invoice_is_one_sheet_whose_totals_are_formulas_under_the_items():
    (sheet,) = workbook(rendered(INVOICE, "xlsx"))
    amounts = [cell for cell in sheet["D"] if cell.data_type == "f"]
    first = amounts[0].row
    assert [cell.value for cell in amounts[-3:-1]] == [f"=SUM(D{first}:D{first + 3})", f"=ROUND(D{first + 4}*20%,2)"]
    stored = workbook(rendered(INVOICE, "xlsx"), data_only=True).active
    assert [stored[cell.coordinate].value for cell in amounts] == [3850, 540, 768, 140, 5298, 1059.6, 6357.6]


@pytest.mark.parametrize("format", FORMATS)
def test_blanks_survive_in_cells_and_totals(format):
    items = table(["Item", "Amount"], [["Work", r"**\[price\]**"]])
    source = document(items, fields(group(("Total", r"**\[sum\]**"))), genre="invoice")
    text = text_of(rendered(source, format), format)
    assert "[price]" in text and "[sum]" in text


def test_bank_details_after_a_table_are_not_its_totals():
    source = document(table(["Item", "Amount"], [["Work", 5]]), fields(group(("Bank", "Westbridge"))), genre="invoice")
    assert "Bank: Westbridge" in text_of(rendered(source, "txt"), "txt")


@pytest.mark.parametrize(
    ("stated", "is_shown"), [("9 March 2026", False), ("19 March 2026", True), ("9 May 2026", True)]
)
def test_date_is_left_out_only_if_the_fields_hold_that_day(stated, is_shown):
    source = document(fields(group(("Date", stated))), genre="invoice", date="2026-03-09", language="en")
    assert ("2026-03-09" in text_of(rendered(source, "txt"), "txt")) == is_shown


def test_stationery_is_shown_to_the_planner_and_not_printed_twice(tmp_path, server, generate):
    template = docx.Document()
    template.sections[0].header.paragraphs[0].text = "House paper"
    template.sections[0].footer.paragraphs[0].text = "Write to\toffice@alderfinch.example"
    template.save(path := tmp_path / "house.docx")
    body = "".join(word(rendered(LETTER, "docx", templates=[path])).element.body.xpath(".//w:t/text()"))
    assert "Alder" in body and "office@alderfinch.example" not in body
    text = "Write to office@alderfinch.example, not to nobody@else.example."
    server.on["plan"] = lambda _: {
        "genre": "letter",
        "title": "Rent",
        "sections": [planned("paragraph", "", text=text)],
    }
    result = generate({"prompt": "A letter to a tenant", "templates": [str(path)]}, ["txt"])
    assert b"office@alderfinch.example" in result.files[0].data and b"nobody@" not in result.files[0].data
    assert "Write to office@alderfinch.example" in str(server.asked("plan")[0].body)


def in_language(language):
    return LETTER | {"metadata": LETTER["metadata"] | {"language": language}}


@pytest.mark.parametrize("format", ["pdf", "docx"])
def test_letter_opens_by_the_custom_of_its_language(format, tmp_path):
    english, german, french = (printed(in_language(tag), format, tmp_path) for tag in ("en-GB", "de", "fr"))
    assert box_of("9 March 2026", english)[0] < 30 < 150 < box_of("9 March 2026", german)[0]
    assert box_of("Dear Ms", english)[1] < box_of("Your new staircase", english)[1]
    assert box_of("Dear Ms", german)[1] > box_of("Your new staircase", german)[1]
    assert [pdf_pages(pdf)[0].count("Tannery Lane") for pdf in (english, german)] == [1, 2]
    assert box_of("Our reference", french)[0] < 30 < 110 < box_of("Ms Priya Raman", french)[0]


POSTED = document(
    fields(group("Acme Tools", "1 Mill Lane", "VAT 123456789"), group("Bert Stone", "Quay"), group(("Number", "A-7"))),
    table(["Item", "Amount"], [["Work", 5]]),
    genre="invoice", title="Invoice", language="de",
)  # fmt: skip


@pytest.mark.parametrize("format", ["pdf", "docx"])
def test_invoice_with_untitled_parties_has_a_letterhead_and_a_window_address(format, tmp_path):
    pdf = printed(POSTED, format, tmp_path)
    left, top, right, bottom = box_of("Bert Stone", pdf)
    assert left > 20 and right < 105 and top > 45 and bottom < 90 < box_of("Invoice", pdf)[1]
    assert box_of("Acme Tools", pdf)[3] < 45 and box_of("A-7", pdf)[0] > 105


@pytest.mark.parametrize("format", FORMATS)
def test_posted_invoice_loses_no_word_and_keeps_the_tax_number_out_of_the_window(format):
    text = text_of(rendered(POSTED, format), format)
    assert all(word in text for word in ("Invoice", "Acme Tools", "Bert Stone", "A-7")) and text.count("123456789") == 1
