"""No path leaves the root, and no user's file is replaced."""

import json
import shutil

import pytest

from tests.builders import document, outline, paragraph
from tests.stand_in import png

pytestmark = pytest.mark.anyio


@pytest.fixture
def outside(root):
    (folder := root.with_name("root-other")).mkdir()
    (folder / "private.md").write_text("The word is heron.")
    (folder / "private.csv").write_text("Word\nheron\n")
    (folder / "private.png").write_bytes(png())
    (folder / "private.yaml").write_text("prompt: heron")
    (folder / "plan.jinja").write_text("heron")
    (root / "door").symlink_to(folder)
    (root / "link.md").symlink_to(folder / "private.md")
    (root / "loop").symlink_to(root / "loop")
    (root / "templates").mkdir()
    (root / "templates/plan.jinja").symlink_to(folder / "plan.jinja")
    (root / "brand.yaml").write_text("logo: door/private.png")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    yield folder
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


async def test_no_way_of_writing_a_path_leaves_the_root(agent, outside, monkeypatch):
    monkeypatch.setenv("HOME", str(outside))
    ways = ["../root-other/", "..\\root-other\\", f"{outside}/", "~/", "door/", "loop/../door/", "no/../door/"]
    for path in ("link.md", "..", *(way + name for way in ways for name in ("private.md", "*.md", "absent.md"))):
        assert "outside the root" in await agent.refused("read_sources", sources=[path]), path


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("list_files", {"path": "door"}),
        ("search", {"words": "word", "sources": ["link.md"]}),
        ("query", {"sql": "FROM private", "sources": ["door/private.csv"]}),
        ("preview", {"file": "door/private.png"}),
        ("check", {"draft": "link.md", "sources": ["notes.md"]}),
        ("check", {"draft": "notes.md", "sources": ["link.md"]}),
        ("render", {"output": "out", "file": "link.md"}),
        ("render", {"output": "door/out", "markdown": "A"}),
        ("render", {"output": "../out", "markdown": "A"}),
        ("render", {"output": "link", "markdown": "A", "formats": ["md"]}),
        ("render", {"output": "out", "markdown": "A", "theme": "door/private.yaml"}),
        ("render", {"output": "out", "markdown": "A", "theme": "brand.yaml"}),
        ("render", {"output": "out", "markdown": "A", "templates": ["door/house.docx"]}),
        ("render", {"output": "out", "document": document(paragraph("A"), theme="door/private.yaml")}),
        ("generate", {"output": "out", "brief": "door/private.yaml"}),
        ("generate", {"output": "out", "brief": {"prompt": "A", "sources": ["link.md"]}}),
        ("generate", {"output": "out", "brief": {"prompt": "A", "theme": "brand.yaml"}}),
        ("generate", {"output": "out", "brief": {"prompt": "A", "tuned": "door/private.yaml"}}),
        ("generate", {"output": "out", "brief": {"prompt": "A", "prompts": "door"}}),
        ("generate", {"output": "out", "brief": {"prompt": "A", "prompts": "templates"}}),
        ("generate", {"output": "out", "brief": {"outline": [{"image": {"file": "door/private.png"}}]}}),
        ("revise", {"document": "door/private.json", "instruction": "Shorter"}),
    ],
)
async def test_every_parameter_and_key_is_held_to_the_root(agent_with_model, server, outside, tool, arguments):
    assert "outside the root" in await agent_with_model.refused(tool, **arguments)
    assert not server.requests


@pytest.mark.parametrize("pattern", [".", "*", "**/*.md", "*/*.md", "**/../*/*.md"])
async def test_folders_and_patterns_pass_over_links_that_leave(agent, outside, pattern):
    for tool, arguments in (("list_files", {"path": pattern}), ("read_sources", {"sources": [pattern]})):
        reply = (await agent.client.call_tool(tool, arguments)).content[0].text
        assert "heron" not in reply and "private" not in reply


async def test_skipped_link_is_named_and_one_that_stays_inside_is_read(agent, root, outside):
    (root / "alias.txt").symlink_to(root / "notes.md")
    assert "link.md (a link that leaves the root)" in await agent("read_sources", sources=["."])
    assert "Leeds" in await agent("read_sources", sources=["alias.txt", f"{root}/*.csv"])


async def test_sql_opens_no_file(agent, outside):
    assert "heron" not in await agent.refused("query", sql=f"FROM '{outside}/private.csv'", sources=["sales.csv"])


async def test_picture_from_outside_is_left_out_with_a_warning(agent, root, outside):
    (root / "own.png").write_bytes(png())
    reply = await agent("render", markdown="![a](door/private.png)\n\n![b](own.png)", output="out")
    assert "outside the root" in reply
    assert (root / "out.json").read_text().count("data:image/png") == 1


@pytest.mark.parametrize("link", ["out.run", "out.run/written", "out.run/blobs"])
async def test_link_in_a_run_folder_is_not_followed(agent_with_model, root, outside, link):
    (root / link).parent.mkdir(exist_ok=True)
    (root / link).symlink_to(outside)
    brief = {**outline(1), "sources": ["notes.md"]}
    assert "Remove the link" in await agent_with_model.refused("generate", brief=brief, output="out")


async def test_folder_that_a_document_names_is_held_to_the_root(agent_with_model, root, outside):
    await agent_with_model("generate", brief={**outline(1), "sources": ["notes.md"]}, output="out")
    shutil.rmtree(root / "out.run")
    stored = json.loads((root / "out.json").read_text())
    stored["generation"]["folder"] = str(outside)
    (root / "out.json").write_text(json.dumps(stored))
    assert "outside the root" in await agent_with_model.refused("revise", document="out.json", instruction="Shorter")


@pytest.mark.parametrize("output", [".settings", ".git/config", "out.run/run", "", ".", "folder/"])
async def test_output_needs_a_plain_name(agent, output):
    assert '"output/report"' in await agent.refused("render", markdown="A", output=output)


async def test_users_file_is_kept_and_own_output_replaced_until_it_is_edited(agent, root):
    notes = (root / "notes.md").read_text()
    assert "wrote: notes-2.md" in await agent("render", markdown="First", output="notes.md")
    assert "wrote: notes-2.md" in await agent("render", markdown="Second", output="notes.md")
    (root / "notes-2.md").write_text("Edited")
    assert "wrote: notes-3.md" in await agent("render", markdown="Third", output="notes.md")
    assert [(root / name).read_text() for name in ("notes.md", "notes-2.md")] == [notes, "Edited"]


async def test_users_link_to_nothing_is_kept(agent, root):
    (root / "out.md").symlink_to(root / "gone.md")
    assert "wrote: out-2.md" in await agent("render", markdown="A", output="out.md")
    assert (root / "out.md").is_symlink()
