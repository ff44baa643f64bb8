import io
import re
import subprocess
import sys
from importlib.metadata import EntryPoint

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openxml_audit import OpenXmlValidator, ValidationSeverity
from PIL import Image

import docgen
from docgen.files import pictures
from docgen.renderers.themes import NAMES
from docgen.text import inline
from tests.builders import (
    FORMATS,
    ROOT,
    chart,
    document,
    heading,
    image,
    paragraph,
    part,
    pdf_pages,
    printed_by_libreoffice,
    rendered,
    section,
    table,
    text_of,
    word,
)
from tests.stand_in import png

THEMES = ("report", "storybook", "minimal")
EVERYTHING = document(
    heading("First"),
    paragraph("Some **bold**, *italic*, `code` and a [link](https://example.org/?a=1&b=2).[@a] Again.[@a][@b]")
    | {"slide_points": ["A point"]},
    section("bullet_list", items=["one", {"text": "two", "items": ["nested"]}]),
    section("numbered_list", items=["uno", "dos"]),
    heading("Second", 2),
    table(["Name", "Share"], [["North", "12.5%"], ["South"]], "Shares"),
    table([f"Column{n}" for n in range(16)], [list(range(16))]),
    image(caption="A picture"),
    section("image", url="https://example.invalid/a.png", altText="remote"),
    section("code_block", code="```\n\tindented <tag>", language="markdown"),
    section("quote", text="Measure twice.", attribution="A proverb"),
    chart("bar"),
    chart("line"),
    chart("pie", (1, 3)),
    paragraph("مرحبا Atlas 2026"),
    {"content_type": "table", "error": True, "title": "Lost", "elements": [{"text": "[ERROR: it failed]"}]},
    subtitle="Below",
    author="Somebody",
    sources=[{"id": "a", "source": "notes.pdf", "location": "p. 3"}, {"id": "b", "source": "figures.xlsx"}],
)
each_format = pytest.mark.parametrize("format", FORMATS)


def squeezed(text):
    return re.sub(r"\s", "", text)


@each_format
def test_text_stays_as_typed(format):
    typed = [
        "snake_case_name",
        "2 * 3 * 4",
        "2*3*4",
        "<b>x</b>",
        "a < b & c",
        "{{x}}",
        "$5 to $9",
        "__init__",
        "&amp;",
        r"C:\new",
    ]
    typed += ["<script>alert(1)</script>", "[no](javascript:alert(1))", '<img src="/etc/passwd"/>']
    shown = text_of(rendered(document(*(paragraph(f"See {text} here") for text in typed)), format), format)
    assert [text for text in typed if squeezed(text) not in squeezed(shown)] == []


@each_format
def test_markup_leaves_no_marks(format):
    shown = text_of(
        rendered(document(paragraph("## Inner\nSome **bold** and `code`\n- listed\n  - deeper")), format), format
    )
    assert all(word in shown for word in ("Inner", "bold", "code", "listed", "deeper"))
    assert not re.search("[*#`]", shown)


@each_format
def test_illegal_characters_are_dropped(format):
    source = document(paragraph("a\x00b\x0bc\ud83dd\uffffe"), table(["h\x01"], [["\x02x"]]), title="T\x00\udc00")
    assert "abcde" in text_of(rendered(source, format), format)


@each_format
def test_hard_tables_lose_nothing(format):
    tall = " ".join(f"w{n}q" for n in range(900))
    source = document(
        table(["Key", "Text"], [["tall", tall], ["long", "z" * 300]]),
        table(["A", "B"], [["one"], ["two", None, "surplus"]]),
        table(["Alone"], []),
        table([], [], "Nothing here"),
        table([f"Heading{n}" for n in range(40)], [[f"cell{n}x" for n in range(40)]]),
    )
    shown = text_of(rendered(source, format), format)
    assert re.findall(r"w\d+q", shown) == tall.split()
    assert shown.count("z") == 300
    assert all(word in shown for word in ("surplus", "Alone", "Nothing here", "cell39x"))


WORDS = st.integers(1, 60)
BLOCKS = st.lists(
    st.tuples(st.sampled_from(["heading", "paragraph", "list", "table", "quote", "code", "image"]), WORDS), max_size=12
)


@settings(max_examples=15)
@given(BLOCKS, st.sampled_from(THEMES), st.sampled_from(["{}", "**{}**", "*{}*", "`{}`", "[{}](https://example.org)"]))
def test_random_documents_are_read_back_whole_and_in_order(blocks, theme, markup):
    written, tabled = [], []

    def words(count, into=written, marked=True):
        fresh = [f"x{len(written) + len(tabled) + n}y" for n in range(count)]
        into.extend(fresh)
        return " ".join(markup.format(word) if marked and n % 7 == 3 else word for n, word in enumerate(fresh))

    make = {
        "heading": lambda n: heading(words(n % 9 + 1), n % 3 + 4),
        "paragraph": lambda n: paragraph(words(n * 6)),
        "list": lambda n: section("numbered_list", items=[words(n % 5 + 1), {"text": words(3), "items": [words(n)]}]),
        "table": lambda n: table([words(1, tabled)], [[words(2, tabled)] for _ in range(n)]),
        "quote": lambda n: section("quote", text=words(n), attribution=words(2)),
        "code": lambda n: section("code_block", code=words(n, marked=False)),
        "image": lambda n: image(),
    }
    source = document(paragraph(words(2)), *(make[kind](size) for kind, size in blocks))
    for format in FORMATS:
        found = list(dict.fromkeys(re.findall(r"x\d+y", text_of(rendered(source, format, theme=theme), format))))
        # A workbook has its tables on sheets of their own, so each sequence is checked by itself.
        assert [word for word in found if word in written] == written, format
        assert [word for word in found if word in tabled] == tabled, format


@given(st.text(alphabet="ab *_`[]()\\<>&#1", max_size=30))
def test_escaped_text_is_read_back_as_it_was(text):
    assert inline.plain(inline.parse(inline.escape(text))) == text


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("format", ["docx", "xlsx", "pptx"])
def test_office_files_pass_the_schema(format, theme, tmp_path):
    (path := tmp_path / f"all.{format}").write_bytes(rendered(EVERYTHING, format, theme=theme))
    problems = OpenXmlValidator().validate(path).errors
    assert [str(problem) for problem in problems if problem.severity is ValidationSeverity.ERROR] == []


@each_format
def test_same_json_gives_same_bytes(format, monkeypatch):
    first = rendered(EVERYTHING, format)
    monkeypatch.setattr("time.time", lambda: 2_000_000_000.0)
    assert rendered(EVERYTHING, format) == first


def test_source_date_epoch_is_the_date_of_the_file(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    assert word(rendered(EVERYTHING, "docx")).core_properties.created.year == 2023
    assert b"D:20231114" in rendered(EVERYTHING, "pdf")


@each_format
def test_citations_lead_to_a_list_of_sources(format):
    data = rendered(EVERYTHING, format)
    shown = data.decode() if format == "md" else text_of(data, format)
    assert "notes.pdf, p. 3" in shown
    assert "[@" not in shown


@each_format
def test_broken_and_remote_pictures_become_placeholders_with_a_warning(format):
    files = docgen.render(
        document(
            image(png()[:60], "cut short"), section("image", url="https://example.invalid/a.png", altText="remote")
        ),
        format,
    )
    shown = text_of(files[0].data, format)
    assert "cut short" in shown and "remote" in shown
    assert [warning.kind for warning in files.warnings] == ["picture", "picture"]


@pytest.mark.parametrize(
    ("format", "mode", "turned"),
    [
        ("JPEG", "CMYK", False),
        ("JPEG", "RGB", True),
        ("WEBP", "RGB", False),
        ("GIF", "P", False),
        ("PNG", "RGBA", False),
    ],
)
def test_every_kind_of_picture_comes_out_upright_and_in_its_colours(format, mode, turned):
    picture = Image.new("RGB", (60, 40), "blue")
    picture.paste("red", (0, 0, 60, 20))
    exif = Image.Exif()
    if turned:
        picture, exif[0x0112] = picture.rotate(90, expand=True), 6
    picture.convert(mode).save(out := io.BytesIO(), format, exif=exif)
    result = Image.open(io.BytesIO(pictures.load(out.getvalue()).data)).convert("RGB")
    red, _, blue = result.getpixel((30, 5))
    assert result.size == (60, 40)
    assert red > 200 and blue < 60


def test_several_documents_make_one_file_or_one_each():
    parts = [{"title": name, "sections": [paragraph(f"Inside {name}")]} for name in ("Alpha", "Beta")]
    (one,) = docgen.render({"metadata": {"title": "Both"}, "documents": parts}, "txt")
    assert b"Inside Alpha" in one.data and b"Inside Beta" in one.data
    each = docgen.render({"metadata": {"title": "Both", "split_strategy": "per_document"}, "documents": parts}, "txt")
    assert [file.name for file in each] == ["both-1-alpha.txt", "both-2-beta.txt"]


@pytest.mark.parametrize("theme", NAMES)
def test_sample_of_every_block_renders_without_a_warning_and_passes_the_schema(theme, tmp_path):
    files = docgen.render(ROOT / "samples/blocks.json", FORMATS, theme=theme)
    assert files.warnings == []
    for format, file in zip(FORMATS, files, strict=True):
        assert all(text in text_of(file.data, format) for text in ("€1,140", "Defrost", "Survey", "Q-2041", "isolator"))
        if format in ("docx", "pptx", "xlsx"):
            (path := tmp_path / file.name).write_bytes(file.data)
            assert [e for e in OpenXmlValidator().validate(path).errors if e.severity is ValidationSeverity.ERROR] == []


def test_plain_document_loads_no_library_for_icons_maths_diagrams_or_code():
    script = f"import sys, docgen; docgen.render({document(paragraph('For **$5**.'))!r}, 'all'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True, cwd=ROOT)
    assert not {"lucide", "latex2mathml", "ziamath", "merman", "pygments"} & set(loaded.stdout.split())


def test_labels_follow_the_language():
    source = document(heading("Eins"), heading("Zwei"), image(caption="Hase"), language="de-CH", pages=6)
    shown = text_of(rendered(source, "pdf"), "pdf")
    assert "Inhalt" in shown and "Abbildung 1." in shown


def shout(document, theme, stem):
    return [docgen.File(f"{stem}.loud", "text/plain", document.metadata.title.upper().encode())]


def test_another_package_can_add_a_format(monkeypatch):
    point = EntryPoint("loud", f"{__name__}:shout", "docgen.formats")
    monkeypatch.setattr("importlib.metadata.entry_points", lambda group: [point] if group == point.group else [])
    assert docgen.render(document(), "loud") == [docgen.File("a-title.loud", "text/plain", b"A TITLE")]


def test_theme_file_drives_page_colour_and_logo(tmp_path):
    (tmp_path / "logo.png").write_bytes(png())
    (theme := tmp_path / "house.yaml").write_text(
        'colors: {accent: "#123456"}\nfonts: {body: Verdana}\npage: {size: Letter}\nlogo: logo.png\n'
    )
    data = rendered(EVERYTHING, "docx", theme=theme)
    assert word(data).sections[0].page_width.inches == 8.5
    assert "123456" in part(data, "word/styles.xml") and "Verdana" in part(data, "word/styles.xml")
    assert "123456" in part(rendered(EVERYTHING, "pptx", theme=theme), "ppt/theme/theme1.xml")
    assert [file.name for file in docgen.render(EVERYTHING, "html", theme=theme)][1:] == [
        "a-title_files/logo.png",
        "a-title_files/image_1.png",
    ]
    theme.write_text("\ncolours: {}\n")
    with pytest.raises(docgen.InputError, match=r'line 2: unknown key "colours"\. Did you mean "colors"'):
        docgen.render(EVERYTHING, "pdf", theme=theme)


@pytest.mark.parametrize("format", ["docx", "xlsx", "pptx"])
def test_libreoffice_opens_the_file(format, tmp_path):
    printed = printed_by_libreoffice(rendered(EVERYTHING, format), format, tmp_path)
    assert "Measure twice." in "".join(pdf_pages(printed))
