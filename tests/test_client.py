import json

import pytest

import docgen
from tests.builders import outline, texts
from tests.stand_in import png

pytestmark = pytest.mark.anyio


def test_every_public_name_exists():
    assert all(getattr(docgen, name) for name in docgen.__all__)


async def test_generate_works_inside_a_running_loop_and_prints_and_writes_nothing(
    settings, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    result = docgen.generate(outline(1, title="A/B"), formats=["md"], settings=settings())
    assert list(tmp_path.iterdir()) == [] and capsys.readouterr() == ("", "")
    assert [path.name for path in result.save("out")] == ["a-b.md", "a-b.json"]


async def test_host_can_bring_its_own_models():
    class Own:
        async def complete(self, request):
            return docgen.ChatReply(json.dumps({"text": f"From {request.name}."}))

        async def paint(self, request):
            return docgen.ImageReply(png())

    brief = {"outline": [{"paragraph": "x"}, {"image": "y"}], "search": "draft"}
    result = await docgen.agenerate(brief, settings=docgen.Settings(writer=Own(), painter=Own()))
    assert texts(result) == ["From write_paragraph."] and result.usage.pictures == 1 and result.usage.cost is None


async def test_stream_gives_the_skeleton_then_each_section_then_the_result(client):
    events = [event async for event in client.stream(outline(3)) if not isinstance(event, docgen.Progress)]
    assert [type(event) for event in events] == [docgen.SkeletonReady, *[docgen.SectionFinished] * 3, docgen.Finished]
    assert (
        sorted((event.section for event in events[1:4]), key=lambda event: event.order)
        == events[-1].result.document.sections
    )


async def test_library_plans_estimates_and_revises(client):
    assert (await client.estimate(outline(4))).calls == 4
    assert len((await client.plan({"prompt": "About the tides"})).outline) == 3
    first = await client.generate(outline(2))
    second = await client.revise(first.document, "topic-1", "Shorter")
    assert [a == b for a, b in zip(texts(first), texts(second), strict=True)] == [True, False]
