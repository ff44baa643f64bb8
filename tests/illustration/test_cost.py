"""`standard` draws no more than it must."""

import base64
import re

import anyio
import pytest

import docgen
from docgen.brief.search import Search
from docgen.llm.servers import providers
from tests.builders import kinds
from tests.stand_in import Raw, error, planned, png

FOX = {"outline": [{"image": "a red fox"}]}
BOOK = {"prompt": "A picture book of 24 pages about a fox"}
GOOD = {"answers": [True, True], "aesthetic": 9}
SHORT = {"answers": [True, False], "aesthetic": 6, "style_critique": "Flat light."}


def routes(server):
    return [request.path.rpartition("/")[2] for request in server.asked("paint")]


def judge_well_from(server, number):
    server.on["judge"] = lambda _: GOOD if len(server.asked("judge")) >= number else SHORT


@pytest.mark.parametrize(
    ("first_good", "drawn"),
    [(1, ["generations"]), (2, ["generations"] * 2), (3, ["generations", "generations", "edits"])],
)
def test_next_picture_is_drawn_only_if_the_last_falls_short(first_good, drawn, server, generate):
    judge_well_from(server, first_good)
    assert generate(FOX).warnings == [] and routes(server) == drawn


def test_edit_is_given_the_whole_leader_and_its_critique_and_replays(server, generate, tmp_path):
    pictures = [png((number, 0, 0), (1200, 800)) for number in range(3)]
    server.on["paint"] = lambda _: pictures[len(server.asked("paint")) - 1]
    server.on["judge"] = lambda _: SHORT | {"aesthetic": (5, 7, 1)[len(server.asked("judge")) - 1]}
    generate(FOX, run_folder=tmp_path)
    edit = server.asked("paint")[2]
    assert pictures[1] in edit.data and pictures[0] not in edit.data
    assert "Is it red?" in edit.text and "Flat light." in edit.text
    for name in ("finished", "sections"):
        for record in (tmp_path / name).iterdir():
            record.unlink()
    assert generate(FOX, run_folder=tmp_path).usage.calls == 0


@pytest.mark.parametrize("refusal", [error(404, "Not found"), error(400, "This model cannot edit")])
def test_server_that_cannot_edit_draws_anew_from_a_whole_prompt(refusal, server, generate):
    judge_well_from(server, 3)
    server.on["paint"] = lambda request: refusal if "edits" in request.path else None
    assert generate(FOX).warnings == [] and routes(server) == ["generations", "generations", "edits", "generations"]
    assert re.fullmatch(r"combine \w+", server.asked("paint")[-1].text)


def test_hosts_own_model_that_knows_no_edits_gets_whole_prompts(server, generate):
    asked = []

    class Own:
        async def paint(self, request):
            asked.append((request.prompt.split()[0], request.references))
            return docgen.ImageReply(png())

    judge_well_from(server, 3)
    assert generate(FOX, painter=Own()).warnings == [] and asked == [("combine", ())] * 3


@pytest.mark.parametrize("search", [{"batch_size": 2}, {"alpha": 0.7}, {"frugal": False}])
def test_search_with_values_of_its_own_draws_whole_rounds_and_edits_nothing(search, server, generate):
    generate(FOX | {"search": search})
    assert routes(server) == ["generations"] * 6


def test_only_a_search_without_values_is_standard():
    assert Search() == Search.model_validate("standard") == Search.model_validate({"beams": None})
    assert Search.model_validate_json(Search().model_dump_json()).frugal
    assert not any(Search.model_validate(search).frugal for search in ("thorough", "draft", {"beams": 1}))


@pytest.mark.parametrize(("search", "is_frugal"), [("standard", True), ("{batch_size: 2}", False)])
def test_written_plan_keeps_its_kind_of_search(search, is_frugal, cli, tmp_path):
    (tmp_path / "fox.yaml").write_text(f"outline: [image: a fox]\nsearch: {search}")
    assert docgen.Brief.load(cli("plan", "fox.yaml")[1].strip()).search.frugal == is_frugal


@pytest.fixture
def openai(server, monkeypatch):
    """Settings for OpenAI's default models at their prices, with the stand-in in its place."""
    monkeypatch.setattr(providers, "COMPATIBLE", providers.OPENAI)
    monkeypatch.setattr(docgen.Endpoint, "is_openai", True)
    return docgen.Settings(writer=docgen.Endpoint(base_url=server.url, api_key="key"))


def estimate(brief, settings):
    async def main():
        async with docgen.Client(settings) as client:
            return await client.estimate(brief)

    return anyio.run(main)


def test_estimate_gives_the_likely_cost_beside_the_worst(openai):
    brief = {"prompt": "Tides", "illustrations": 4}
    expected = estimate(brief, openai)
    assert (expected.pictures, expected.likely.pictures) == (12, 7) and 0 < expected.likely.cost < expected.cost
    assert f"${expected.cost:.2f} (worst case)" in str(expected) and str(expected).endswith(
        f"${expected.likely.cost:.2f}"
    )
    thorough = estimate(brief | {"search": "thorough"}, openai)
    assert thorough.pictures == thorough.likely.pictures == 4 * 54 and "likely" not in str(thorough)


@pytest.fixture
def book(server):
    """Every picture falls short."""

    def plan(request):
        pages = [
            [planned("image", f"Page {n}", image_prompt=f"Pip, view {n}"), planned("paragraph", f"Page {n}", words=40)]
            for n in range(request.task["pictures"])
        ]
        cast = [{"name": "Pip", "look": "a small fox"}]
        return {"title": "Pip", "cast": cast, "sections": [section for page in pages for section in page]}

    server.on |= {"plan": plan, "judge": lambda _: SHORT}
    return server


def drawn_in(result):
    return sum(
        type(element).__name__ == "Image" for section in result.document.sections for element in section.elements
    )


def test_book_of_24_pages_finishes_every_search_under_the_default_cap(book, openai):
    assert estimate(BOOK, openai).cost < 10
    result = docgen.generate(BOOK, formats=(), settings=openai)
    assert result.errors == [] and "cap" not in kinds(result)
    assert (drawn_in(result), result.usage.pictures) == (23, 23 * 3) and 7 < result.usage.cost < 10


def test_book_whose_pictures_cost_far_more_than_usual_still_gets_them_all(book, openai):
    picture = {"b64_json": base64.b64encode(png()).decode()}
    book.on["paint"] = lambda _: Raw(200, {"data": [picture], "usage": {"input_tokens": 2000, "output_tokens": 9000}})
    result = docgen.generate(BOOK, formats=(), settings=openai)
    assert result.errors == [] and "cap" in kinds(result) and drawn_in(result) == 23 and result.usage.cost <= 10
