import re

import lxml.html
import pytest

import docgen
from tests.builders import (
    chart,
    document,
    heading,
    image,
    paragraph,
    pdf_pages,
    rendered,
    run_chromium,
    section,
    table,
)
from tests.renderers.test_every_format import EVERYTHING


def test_pictures_are_files_or_embedded():
    page, picture = docgen.render(document(image()), "html")
    assert picture.name == "a-title_files/image_1.png"
    assert lxml.html.fromstring(page.data).xpath("//img/@src") == [picture.name]
    (page,) = docgen.render(document(image()), "html", embed=True)
    assert lxml.html.fromstring(page.data).xpath("//img/@src")[0].startswith("data:image/png;base64,")


def test_page_runs_nothing_and_fetches_nothing():
    hostile = '"><script>x</script>'
    source = document(
        paragraph("[a](javascript:x) [b]( JaVaScRiPt:x) <javascript:x> ![c](https://example.invalid/c.png)"),
        image(alt=hostile),
        section("code_block", code=hostile, language=hostile),
        title=hostile,
        language=hostile,
    )
    root = lxml.html.fromstring(rendered(source, "html", embed=True))
    assert root.xpath("//script") == []
    assert all(url.startswith("data:") for url in root.xpath("//@src | //link/@href"))
    assert root.xpath("//a/@href") == ["https://example.invalid/c.png"]


def test_chromium_shows_the_page_with_its_picture(tmp_path):
    for file in docgen.render(EVERYTHING, "html"):
        (tmp_path / file.name).parent.mkdir(exist_ok=True)
        (tmp_path / file.name).write_bytes(file.data)
    run_chromium(tmp_path / "a-title.html", f"--print-to-pdf={tmp_path}/page.pdf")
    printed = (tmp_path / "page.pdf").read_bytes()
    assert "Measure twice." in "".join(pdf_pages(printed))
    assert b"/Width 96" in printed


def page_of(*sections, **metadata):
    return lxml.html.fromstring(rendered(document(*sections, **metadata), "html"))


def texts_at(root, path):
    return [element.text_content().strip() for element in root.xpath(path)]


def diagram(source="flowchart LR\n A[Ask & wait] --> B{Ready?}"):
    return section("diagram", source=source, caption="The loop", altText="Ask until ready")


def contrast_at_night(root, color):
    """Against the background of code, as https://www.w3.org/TR/WCAG22/#dfn-contrast-ratio has it."""
    night = re.search(r"dark\) \{ :root \{(.*)", root.findtext(".//style"))[1]

    def luminance(name):
        channels = bytes.fromhex(re.search(rf"{name}: #(\w+)", night)[1])
        return 0.05 + sum(w * (c / 255) ** 2.2 for w, c in zip((0.2126, 0.7152, 0.0722), channels, strict=True))

    return luminance(color) / luminance("--tint")


def test_short_document_has_a_modest_header_and_no_contents():
    sections = [heading("One"), paragraph("Text."), heading("Two")]
    assert page_of(*sections).xpath("//nav | //header/@class") == []
    long = page_of(*sections, pages=12)
    assert texts_at(long, "//nav//a") == ["One", "Two"] and long.xpath("//header/@class") == ["banner"]


def test_markdown_without_a_title_gets_no_header(tmp_path):
    (path := tmp_path / "notes.md").write_text("Text.\n\n# One\n\n# Two\n")
    root = lxml.html.fromstring(rendered(path, "html"))
    assert root.xpath("//header") == []
    assert texts_at(root, "//h1") == ["One", "Two"]


def test_footnote_links_back_to_its_first_mark():
    root = page_of(paragraph("One[^a][^b], two[^a].\n\n[^a]: First.\n\n[^b]: Second."))
    assert texts_at(root, "//main/p") == ["One1,2, two1."]
    (mark,) = root.xpath("//a[@id][.='1']")
    note = root.get_element_by_id(mark.get("href")[1:])
    assert note.text.startswith("First.") and note.xpath("a/@href") == [f"#{mark.get('id')}"]


def test_references_lead_to_what_they_name():
    targets = [table(["A"], [[1]], "Costs"), image(caption="Red"), diagram(), chart(), section("equation", latex="x")]
    named = [target | {"id": f"t{number}"} for number, target in enumerate(targets)]
    root = page_of(paragraph("[](#t0) [](#t1) [](#t2) [](#t3) [](#t4) [](#end)"), *named, heading("End"))
    found = [root.get_element_by_id(href[1:]).text_content() for href in root.xpath("//main/p/a/@href")]
    expected = ["Table 1. Costs", "Figure 1. Red", "Figure 2. The loop", "Figure 3. Units", "(1)", "End"]
    assert all(name in text for name, text in zip(expected, found, strict=True))


def test_maths_is_mathml_and_prices_are_not():
    root = page_of(paragraph("Half is $\\frac{1}{2}$, for $5 and $6.\n\n$$x^2$$"))
    assert root.xpath("//p/math//mfrac") and root.xpath("//div/math[@display='block']//msup")
    assert root.xpath("//p/math")[0].tail == ", for $5 and $6."


def test_lists_keep_their_kinds_numbers_boxes_and_blocks():
    text = "3. a\n   - [x] ~~b~~\n   - [ ] c\n4. d\n\n   ```\n   e\n   ```\n\n> f\n>\n> - g\n\n---"
    root = page_of(paragraph(text))
    assert [box.checked for box in root.xpath("//ol[@start='3']/li[1]/ul/li//input")] == [True, False]
    assert texts_at(root, "//s | //ol/li[2]/pre | //blockquote/ul/li | //hr") == ["b", "e", "g", ""]


def test_callout_holds_its_title_icon_and_blocks():
    (callout,) = page_of(section("callout", kind="warning", text="Hot.\n\n- Wait")).xpath("//*[@role='note']")
    assert texts_at(callout, "p | ul/li") == ["Warning", "Hot.", "Wait"]
    assert callout.xpath(".//svg[@aria-hidden='true']/path/@d")


def test_panels_are_lists_of_plain_text():
    text = "<b>&"
    root = page_of(
        section("key_figures", items=[{"value": "3.8", "label": text, "change": "+1"}]),
        section("cards", items=[{"title": "Air", "text": text, "icon": "wind"}]),
        section("steps", items=[{"label": "3 March", "title": "Apply", "text": text}]),
        section("fields", title="To", items=[{"value": "Acme"}, {"label": "No.", "value": text}]),
    )
    assert texts_at(root, "//dt | //dd") == [text, "3.8", "+1", "No.", text]
    assert texts_at(root, "//ul/li[svg]/p | //ol/li//p") == ["Air", text, "3 March", "Apply", text]


def test_diagram_is_a_described_vector_with_real_text():
    (svg,) = page_of(diagram()).xpath("//figure//svg[@role='img']")
    assert svg.get("aria-label") == "Ask until ready"
    assert texts_at(svg, "text") == ["Ask & wait", "Ready?"]
    assert sum(path.count("L") == 2 and path.endswith("Z") for path in svg.xpath("path/@d")) == 1  # the arrowhead


def test_diagram_that_cannot_be_drawn_is_shown_as_code(monkeypatch):
    def refuse(*_):
        raise ValueError("it is too tangled")

    monkeypatch.setattr("docgen.renderers.web.diagrams.draw_diagram", refuse)
    files = docgen.render(document(diagram("flowchart LR\n A --> B")), "html")
    root = lxml.html.fromstring(files[0].data)
    assert [warning.kind for warning in files.warnings] == ["diagram"]
    assert texts_at(root, "//figure/*") == ["flowchart LR\n A --> B", "Figure 1. The loop"]


@pytest.mark.parametrize("theme", ["report", "minimal", "storybook"])
def test_highlighted_code_is_legible_in_dark_mode(theme):
    code = 'def f(x: int):\n    return "<a>" * 2  # twice'
    root = lxml.html.fromstring(
        rendered(document(section("code_block", code=code, language="py")), "html", theme=theme)
    )
    colors = set(re.findall(r"var\((.+?)\)", " ".join(root.xpath("//pre//@style"))))
    assert texts_at(root, "//pre") == [code]
    assert colors and all(contrast_at_night(root, color) >= 4.5 for color in colors)


def test_wide_flow_chart_is_drawn_again_for_a_phone():
    root = page_of(
        diagram("flowchart LR\n A[Read the sensors] --> B[Compare them] --> C[Run the pump] --> D[Wait a minute]")
    )
    broad, narrow = (float(box.split()[2]) for box in root.xpath("//figure//svg/@viewbox"))
    assert narrow <= 350 < broad
