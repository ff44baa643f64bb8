import pytest

from tests.builders import outline
from tests.stand_in import error, prose

pytestmark = pytest.mark.anyio


async def test_brief_finds_its_files_from_its_own_folder_and_is_paid_for_once(agent_with_model, root, server):
    (root / "briefs [old]").mkdir()
    (root / "briefs [old]/depot.yaml").write_text("outline: [The depot]\nsources: ['../*.md']")
    arguments = {"brief": "briefs [old]/depot.yaml", "output": "output/paper", "formats": ["txt"]}
    reply = await agent_with_model("generate", **arguments)
    assert reply.startswith("wrote: output/paper.txt\nwrote: output/paper.json") and "Used:" in reply
    assert "Leeds" in server.asked("write_paragraph")[0].text
    calls = len(server.requests)
    await agent_with_model("generate", **arguments)
    assert len(server.requests) == calls


async def test_revision_replaces_the_files_and_keeps_the_earlier_document(agent_with_model, root, server):
    await agent_with_model("generate", brief={"outline": [{"paragraph": "Tides", "id": "tides"}]}, output="out.txt")
    before = (root / "out.json").read_bytes()
    server.on["write_paragraph"] = lambda request: {
        "text": f"The tide turns. {prose(1, request.words)}",
        "slide_points": [],
    }
    reply = await agent_with_model("revise", document="out.json", instruction="Plainer", sections=["tides"])
    assert reply.startswith("wrote: out.txt\nwrote: out.json") and "The tide turns." in (root / "out.txt").read_text()
    assert [path.read_bytes() for path in (root / "out.run/before-revision").iterdir()] == [before]


async def test_run_in_which_all_fails_is_an_error_and_writes_nothing(agent_with_model, root, server):
    server.on["write_paragraph"] = lambda _: error(500, "Down for repairs")
    assert "Down for repairs" in await agent_with_model.refused("generate", brief=outline(1), output="out")
    assert not (root / "out.pdf").exists()


async def test_check_asks_the_model_once(agent_with_model, root, server):
    (root / "draft.txt").write_text("The depot is the pride of the town.")
    for _ in range(2):
        assert "Used:" in await agent_with_model("check", draft="draft.txt", sources=["notes.md"])
    assert len(server.asked("check_claims")) == 1


async def test_estimate_gives_both_cases_and_calls_no_model(agent_with_model, server):
    reply = await agent_with_model("estimate", brief={"prompt": "Tides", "illustrations": 4, "sources": ["notes.md"]})
    assert "12 pictures" in reply and "7 pictures" in reply.partition("likely")[2] and server.requests == []
    assert await agent_with_model.refused("estimate", brief={"prompt": "Tides", "sources": ["../notes.md"]})
