import json
import re
import zipfile
from io import BytesIO

import pytest
from lxml import etree
from openxml_audit import OpenXmlValidator, ValidationSeverity

import docgen
from docgen.renderers.office.ooxml import NAMESPACES
from tests.builders import SAMPLES, document, heading, image, paragraph, part, rendered, section, table, text_of

EVERY_BLOCK = json.loads((SAMPLES / "blocks.json").read_text(encoding="utf-8"))
FLOW_CHART = section("diagram", source="flowchart LR\n A[Ask] --> B{Sure?}", caption="Flow", altText="Two boxes")


def find(data, path, name="document"):
    return etree.fromstring(part(data, f"word/{name}.xml").encode()).xpath(path, namespaces=NAMESPACES)


def docx_of(*sections, **metadata):
    return rendered(document(*sections, **metadata), "docx")


def assert_word_has_nothing_to_repair(data, folder):
    (path := folder / "file.docx").write_bytes(data)
    problems = OpenXmlValidator().validate(path).errors
    assert [str(problem) for problem in problems if problem.severity is ValidationSeverity.ERROR] == []
    members = zipfile.ZipFile(BytesIO(data)).namelist()
    assert len(members) == len(set(members))
    stories = [
        match[1] for name in members if (match := re.fullmatch(r"word/(document|footnotes|header\d+)\.xml", name))
    ]

    def everywhere(path):
        return [found for story in stories for found in find(data, path, story)]

    for path in ("//wp:docPr/@id | //wps:cNvPr/@id", "//w:bookmarkStart/@w:id", "//w:bookmarkStart/@w:name"):
        assert len(everywhere(path)) == len(set(everywhere(path))), path
    assert not everywhere("//w:tc[not(*[last()][self::w:p])] | //w:tbl[following-sibling::*[1][not(self::w:p)]]")
    referred = re.findall(r"REF (\S+)", " ".join(everywhere("//w:instrText/text()")))
    assert {*referred, *everywhere("//@w:anchor")} <= {"_top", *everywhere("//w:bookmarkStart/@w:name")}
    styles = set(find(data, "//@w:styleId", "styles"))
    assert set(everywhere("(//w:pStyle | //w:rStyle | //w:tblStyle)/@w:val")) <= styles
    for story in stories:
        for id in find(data, "//@r:*", story):
            assert f'Id="{id}"' in part(data, f"word/_rels/{story}.xml.rels")


@pytest.mark.parametrize(("theme", "language"), [("report", "en"), ("minimal", "he"), ("storybook", "de")])
def test_every_block_gives_word_nothing_to_repair(theme, language, tmp_path):
    source = EVERY_BLOCK | {"metadata": EVERY_BLOCK["metadata"] | {"language": language}}
    assert_word_has_nothing_to_repair(rendered(source, "docx", theme=theme), tmp_path)


def test_panels_are_styled_and_described_tables_whose_rows_stay_whole():
    data = rendered(EVERY_BLOCK, "docx")
    for style in ("KeyFigures", "Cards", "Steps", "Timeline", "Fields", "TipCallout", "WarningCallout"):
        (panel,) = find(data, f"//w:tbl[w:tblPr/w:tblStyle/@w:val = '{style}']")
        assert panel.xpath("w:tblPr/w:tblDescription/@w:val != '' and w:tr/w:trPr/w:cantSplit", namespaces=NAMESPACES)
    assert find(data, "//w:p[w:pPr/w:pStyle/@w:val = 'CardTitle']//w:t/text()") == ["Air", "Ground", "Water"]
    assert len(find(data, "//w:tbl[w:tblPr/w:tblStyle/@w:val = 'Cards']//a:custGeom")) == 3


def test_long_callout_may_break_and_holds_any_block():
    text = "Long. " * 900 + "\n\n- listed\n\n| A |\n|---|\n| inner |"
    data = docx_of(section("callout", kind="note", text=text))
    assert not find(data, "//w:body/w:tbl/w:tr/w:trPr/w:cantSplit")
    assert find(data, "//w:tc//w:numPr") and find(data, "//w:tc/w:tbl//w:t/text()") == ["A", "inner"]


def test_wordy_steps_run_down_the_page():
    data = docx_of(section("steps", items=[{"title": name, "text": "Words. " * 40} for name in "ABC"]))
    assert len(find(data, "//w:tr")) == 3 and find(data, "//wp:docPr/@descr") == ["1", "2", "3"]


def test_flow_chart_is_a_group_of_shapes_with_their_text():
    data = docx_of(FLOW_CHART)
    assert find(data, "//wpg:wgp//w:t/text()") == ["Ask", "Sure?"] and find(data, "//wp:docPr/@descr") == ["Two boxes"]
    ends = find(data, "//a:stCxn/@id | //a:endCxn/@id")
    assert ends == find(data, "//wps:wsp[wps:txbx]/wps:cNvPr/@id")


def test_diagram_that_cannot_be_drawn_is_code_with_its_caption(monkeypatch):
    def refuse(*_):
        raise ValueError("it is too wide")

    monkeypatch.setattr("docgen.renderers.layout.diagrams.draw_diagram", refuse)
    files = docgen.render(document(FLOW_CHART), "docx")
    assert [warning.kind for warning in files.warnings] == ["diagram"]
    assert "A[Ask] --> B{Sure?}\nFigure 1. Flow" in text_of(files[0].data, "docx")


def test_equations_are_native_and_numbered_when_referred_to():
    data = docx_of(
        paragraph("Take $x^2$ and [](#sum)."),
        section("equation", latex=r"\frac{a}{b}") | {"id": "sum"},
        section("equation", latex="y = 1"),
    )
    assert len(find(data, "//w:p/m:oMath")) == 1 and len(find(data, "//w:p/m:oMathPara")) == 2
    assert "and Equation\xa01." in text_of(data, "docx") and re.findall(r"\(\d\)", text_of(data, "docx")) == ["(1)"]
    assert bookmarked_texts(data) == ["1"]


def bookmarked_texts(data):
    """What Word would show for each reference on updating it."""
    names = re.findall(r" REF (\S+)", "".join(find(data, "//w:instrText/text()")))
    inside = "//w:r[preceding-sibling::w:bookmarkStart/@w:name = '{}'][following-sibling::w:bookmarkEnd]/w:t/text()"
    return ["".join(find(data, inside.format(name))) for name in names]


def test_references_are_fields_and_worded_ones_are_links():
    data = docx_of(
        paragraph("See [](#hare), [](#method) and [there](#method), or [the guide](./docs/guide.md)."),
        heading("Method"),
        image(caption="Fox"),
        image(caption="Hare") | {"id": "hare"},
    )
    assert bookmarked_texts(data) == ["2", "Method"] and "See Figure\xa02, Method" in text_of(data, "docx")
    assert find(data, "//w:hyperlink[@w:anchor]//w:t/text()") == ["there"]
    assert 'Target="docs/guide.md"' in part(data, "word/_rels/document.xml.rels")


def test_reference_to_the_heading_that_became_the_title_leads_to_the_top():
    data = docx_of(heading("A Title"), paragraph("Back to [](#a-title)."))
    assert find(data, "//w:hyperlink/@w:anchor") == ["_top"]


def test_notes_and_sources_share_one_count_of_footnotes(tmp_path):
    text = "One[^a] two[@s] three[^a]\n\n[^a]: With $x$, a [link](https://example.org) and more[^b]\n\n[^b]: Inner"
    data = docx_of(paragraph(text), sources=[{"id": "s", "source": "notes.pdf"}])
    notes = ["".join(note.itertext()) for note in find(data, "//w:footnote[not(@w:type)]", "footnotes")]
    assert "link" in notes[0] and "NOTEREF" in notes[0] and notes[1:] == [" Inner", " notes.pdf"]
    assert find(data, "//w:footnoteReference/@w:id") == ["1", "2", "3"]
    assert "three1" in text_of(data, "docx") and find(data, "//m:oMath", "footnotes")
    assert_word_has_nothing_to_repair(data, tmp_path)


def test_footnote_separators_are_listed_in_the_settings():
    data = docx_of(paragraph("Text"))
    separators = find(data, "//w:footnote[@w:type]/@w:id", "footnotes")
    assert find(data, "w:footnotePr/w:footnote/@w:id", "settings") == separators == ["-1", "0"]


def markers(data):
    """As Word counts: lists of one definition share their counters, and each restarts them when first used."""
    counters, seen, shown = {}, set(), []
    for numbering in find(data, "//w:numPr"):
        level, id = (child.values()[0] for child in numbering)
        (definition,) = find(data, f"w:num[@w:numId = {id}]/w:abstractNumId/@w:val", "numbering")
        start = find(data, f"w:num[@w:numId = {id}]//w:startOverride/@w:val", "numbering")
        count = int(start[0]) if start and id not in seen else counters.get((definition, level), 0) + 1
        counters[definition, level] = count
        seen.add(id)
        path = f"w:abstractNum[@w:abstractNumId = {definition}]/w:lvl[@w:ilvl = {level}]/w:numFmt/@w:val"
        (kind,) = find(data, path, "numbering")
        shown.append({"bullet": "•", "decimal": str(count), "lowerLetter": chr(96 + count)}[kind])
    return shown


def test_numbering_goes_on_after_the_blocks_and_lists_inside_an_item():
    text = (
        "7. a\n\n   ```\n   code\n   ```\n\n   1. inner\n   2. inner\n8. b\n   - dot\n     1. deep\n9. c\n   1. letter"
    )
    data = docx_of(paragraph(text))
    assert markers(data) == ["7", "1", "2", "8", "•", "1", "9", "a"]
    assert int(find(data, "//w:pPr[w:pStyle/@w:val = 'Code']/w:ind/@w:left")[0]) > 400


def test_number_beyond_those_that_word_counts_is_typed():
    assert "70000.far" in text_of(docx_of(section("numbered_list", items=["far"], start=70_000)), "docx")


def test_tasks_strikethrough_breaks_and_rules_are_native():
    data = docx_of(paragraph("- [x] ~~done~~\n- [ ] open\n\n---"), table(["H"], [["one<br>two"]]))
    assert find(data, "//w:sdtPr//*[local-name() = 'checked']/@*") == ["1", "0"]
    assert find(data, "//w:r[w:rPr/w:strike]/w:t/text()") == ["done"]
    assert find(data, "//w:tc//w:br") and find(data, "//w:pStyle[@w:val = 'HorizontalRule']")


def test_quotation_keeps_its_bar_beside_a_list():
    data = docx_of(paragraph("> Said\n>\n> - listed"))
    assert find(data, "//w:tbl[w:tblPr/w:tblStyle/@w:val = 'QuoteFrame']//w:t/text()") == ["Said", "listed"]


def test_deep_nesting_keeps_room_for_its_text(tmp_path):
    data = docx_of(paragraph("> " * 25 + "- core"))
    assert "core" in text_of(data, "docx") and min(map(int, find(data, "//w:gridCol/@w:w"))) > 2000
    assert_word_has_nothing_to_repair(data, tmp_path)


def test_code_is_coloured_by_character_styles():
    data = docx_of(section("code_block", code="def f():\n    return 1", language="python"))
    (style,) = find(data, "//w:r[w:t = 'def']/w:rPr/w:rStyle/@w:val")
    assert find(data, f"w:style[@w:styleId = '{style}']/w:rPr/w:color", "styles") and not find(data, "//w:color")


def test_body_text_is_hyphenated_but_not_headings_code_or_picture_books():
    source = document(heading("One"), paragraph("Text"), section("code_block", code="x"))
    data = rendered(source, "docx")
    whole = find(data, "w:style[w:pPr/w:suppressAutoHyphens]/@w:styleId", "styles")
    assert find(data, "w:autoHyphenation", "settings") and {"Heading1", "Code"} <= set(whole) and "Normal" not in whole
    assert not find(rendered(source, "docx", theme="storybook"), "w:autoHyphenation", "settings")


def test_untitled_article_shows_no_title():
    data = docx_of(paragraph("Only this."), title="", genre="article")
    assert text_of(data, "docx") == "Only this." and not find(data, "//w:headerReference")


@pytest.mark.parametrize(("count", "new_pages"), [(3, ["Contents"]), (40, ["Contents", "Part 0"])])
def test_short_contents_share_their_page_with_the_text(count, new_pages):
    data = docx_of(*(heading(f"Part {number}") for number in range(count)), pages=12)
    assert find(data, "//w:p[w:pPr/w:pageBreakBefore]//w:t/text()") == new_pages


def test_few_sources_stay_with_the_end_of_the_text():
    data = docx_of(paragraph("End.[@a]"), sources=[{"id": "a", "source": "notes.pdf"}])
    assert find(data, "//w:p[w:r/w:t = 'End.']/w:pPr/w:keepNext") and not find(data, "//w:pageBreakBefore")


def test_closing_wide_table_is_followed_by_no_empty_page():
    data = docx_of(table([f"Column{number}" for number in range(16)], [["cell"] * 16]))
    assert [size.get(f"{{{NAMESPACES['w']}}}orient") for size in find(data, "//w:pgSz")] == [None, "landscape"]
