import json
import re
from importlib.resources import files

import pytest

from tests.builders import deck, document, paragraph, pdf_pages, section
from tests.mcp.agents import BY_REGION, NOTES, block, first_id
from tests.stand_in import png

pytestmark = pytest.mark.anyio

GUIDE = files("docgen.mcp").joinpath("guide.md").read_text(encoding="utf-8")
EXAMPLES = [match[1:] for match in re.findall(r"^(`{3,4})(markdown|json)\n(.*?)^\1$", GUIDE, re.M | re.S)]


def written(root, stem="out"):
    return json.loads((root / f"{stem}.json").read_text())


@pytest.mark.parametrize(("language", "example"), EXAMPLES, ids=range(len(EXAMPLES)))
async def test_example_of_the_guide_renders_in_every_format_without_a_warning(agent, root, language, example):
    draft = {"markdown": example} if language == "markdown" else {"document": json.loads(example)}
    genre = "deck" if "takeaway" in example else "report"
    reply = await agent("render", output="out", sources=["sales.csv"], formats=["all"], genre=genre, **draft)
    assert [line.split(":")[0] for line in reply.splitlines()] == ["wrote"] * 8
    assert "code_block" not in {part["content_type"] for part in written(root)["documents"][0]["sections"]}


async def test_example_in_the_description_of_render_works(agent, root):
    described = next(tool for tool in (await agent.client.list_tools()).tools if tool.name == "render").description
    markdown = "# Sales\n\nSee [](#by-region).\n\n" + re.search(r"```.*```", described, re.S)[0]
    await agent("render", markdown=markdown, sources=["sales.csv"], output="out.txt")
    assert "See Figure 1." in (root / "out.txt").read_text()


async def test_resources_are_the_guide_and_the_schema(agent):
    import jsonschema

    assert await agent.read("docgen://guide") == GUIDE and len(EXAMPLES) == 5
    schema = jsonschema.Draft202012Validator(json.loads(await agent.read("docgen://schema")))
    assert schema.is_valid(document(paragraph("Hello."))) and not schema.is_valid({"documents": "none"})


async def test_sql_in_json_is_computed_and_keeps_its_origin(agent, root):
    draft = document(section("chart", sql=BY_REGION, title="By region", kind="pie"))
    await agent("render", document=draft, sources=["sales.csv"], output="out")
    (chart,) = written(root)["documents"][0]["sections"][0]["elements"]
    assert (chart["kind"], chart["title"], chart["series"][0]["values"]) == ("pie", "By region", [14400, 7200])
    assert chart["origin"]["sql"] == BY_REGION


async def test_written_json_renders_again_with_its_citations_and_no_sources(agent, root):
    cited = first_id(await agent("search", words="depot", sources=["notes.md"]))
    await agent("render", markdown=f"A depot. {cited}", sources=["notes.md"], output="out")
    reply = await agent("render", file="out.json", output="out", theme="minimal")
    assert reply == "wrote: out.pdf\nwrote: out.json"
    assert "notes.md, Depots" in pdf_pages((root / "out.pdf").read_bytes())[0]


async def test_slide_of_key_figures_names_their_source(agent, root):
    markdown = "# Deck\n\n## In all\n" + block("key_figures", "sql: SELECT sum(Sales) AS Sales FROM sales")
    assert "warning" not in await agent("render", markdown=markdown, sources=["."], genre="deck", output="out.pptx")
    slide = deck((root / "out.pptx").read_bytes()).slides[1]
    assert any("sales.csv" in shape.text_frame.text for shape in slide.shapes if shape.has_text_frame)


async def test_citation_of_a_file_that_has_changed_is_refused(agent, root):
    cited = first_id(await agent("search", words="depot", sources=["notes.md"]))
    (root / "notes.md").write_text(NOTES.replace("45", "54"))
    assert "read it again" in await agent.refused("render", markdown=f"So. {cited}", sources=["."], output="out")


async def test_every_failing_query_is_named_at_once_and_nothing_is_written(agent, root):
    markdown = "".join(block("table", f"sql: {sql}") for sql in ("SELECT Cost FROM sales", BY_REGION, "SELECT 5"))
    error = await agent.refused("render", markdown=markdown, sources=["sales.csv"], output="out")
    assert re.findall(r"table block \d", error) == ["table block 1", "table block 3"] and "reads no table" in error
    assert not list(root.glob("out*"))


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({}, "exactly one of"),
        ({"markdown": "A", "file": "notes.md"}, "exactly one of"),
        ({"file": "sales.csv"}, "neither Markdown"),
        ({"markdown": "A", "formats": ["word"]}, "The formats are"),
        ({"markdown": "A", "theme": "minimul"}, 'Did you mean "minimal"?'),
        ({"markdown": "A", "genre": "repot"}, "report"),
        ({"markdown": block("chart", "sql: FROM sales", "type: line")}, 'chart block 1, line 2: unknown key "type"'),
        ({"markdown": block("cards", "- {title: A, text: One, and two}")}, "text with a comma needs quotes"),
        ({"markdown": block("table", "just words")}, "should hold YAML"),
        ({"markdown": block("table", "sql:")}, "Give one SELECT"),
        ({"markdown": block("cards", "sql: FROM sales")}, 'only a table, a chart and key_figures take "sql"'),
        ({"document": {"metadata": 3, "documents": []}}, "metadata"),
        ({"document": {"documents": [{"sections": [{"elements": [1]}]}]}}, "content_type must be one of"),
    ],
)
async def test_error_says_what_to_change(agent, arguments, advice):
    assert advice in await agent.refused("render", output="out", **arguments)


async def test_unknown_key_in_json_is_a_warning(agent):
    draft = document(section("cards", items=[{"title": "A", "txt": "B"}]))
    assert 'unknown key "txt". Did you mean "text"?' in await agent("render", document=draft, output="out.md")


async def test_figure_of_the_prose_is_checked_against_a_given_query(agent, root):
    text = "Tax in the South was 1,368 ([](#sales)).\n" + block("table", "id: sales", f"sql: {BY_REGION}")
    (root / "draft.md").write_text(text)
    assert ": Tax in the South was 1,368.\n" in await agent("check", draft="draft.md", sources=["."])
    sql = "SELECT Region, sum(Sales) * 0.19 AS Tax FROM sales GROUP BY 1"
    assert "1,368" not in await agent("check", draft="draft.md", sources=["."], queries=[sql])


async def test_of_a_picture_only_the_caption_is_checked(agent, root):
    (root / "depot.png").write_bytes(png())
    (root / "draft.md").write_text('![The depot](depot.png "The depot in Leeds employs 54 people")')
    reply = await agent("check", draft="draft.md", sources=["notes.md"])
    assert ": The depot in Leeds employs 54 people\n" in reply and "0 unchecked, 0 supported" in reply


async def test_draft_of_another_program_is_checked_as_text_and_not_against_itself(agent, root):
    (root / "draft.txt").write_text("The depot in Leeds employs 54 people.")
    assert "0 supported" in await agent("check", draft="draft.txt", sources=["."])
    assert "other than the draft" in await agent.refused("check", draft="draft.txt", sources=["draft.txt"])


async def test_preview_shows_six_pages_and_names_the_next(agent):
    markdown = "# Deck\n" + "".join(f"\n## Point {n}\n\n- One\n- Two\n" for n in range(7))
    await agent("render", markdown=markdown, genre="deck", output="out")
    text, pages = await agent.look("out.pdf")
    assert len(pages) == 6 and "pages=[7, 8]" in text
    assert (await agent.look("out.pdf", pages=[8]))[0] == "Page 8 of 8"
    assert "its last is 8" in await agent.refused("preview", file="out.pdf", pages=[9])


async def test_pptx_is_shown_as_slides_only_while_it_is_what_docgen_made(agent, root):
    await agent("render", markdown="# Report\n\n## One\n\nText.\n\n## Two\n\nMore.", output="out", formats=["pptx"])
    slides = deck((root / "out.pptx").read_bytes())
    _, pages = await agent.look("out.pptx")
    assert len(pages) == len(slides.slides) and all(page.width > page.height for page in pages)
    slides.slides[0].shapes.title.text = "Edited"
    slides.save(root / "out.pptx")
    assert "cannot be shown without PowerPoint" in await agent.refused("preview", file="out.pptx")


async def test_preview_shrinks_a_picture_and_says_what_it_cannot_show(agent, root):
    (root / "wide.png").write_bytes(png(size=(3300, 300)))
    assert (await agent.look("wide.png"))[1][0].size == (1100, 100)
    await agent("render", markdown="Text.", output="out.docx")
    assert 'Render the draft as "pdf"' in await agent.refused("preview", file="out.docx")
    (root / "broken.pdf").write_text("No PDF")
    assert "damaged" in await agent.refused("preview", file="broken.pdf")
