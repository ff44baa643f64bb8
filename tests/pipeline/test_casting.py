import asyncio

import pytest

import docgen
from docgen.roles.search import SearchRecord
from docgen.scenes.schema import Scene
from tests.stand_in import error, scene

pytestmark = pytest.mark.usefixtures("small_pictures")

MINA = {
    "name": "mina",
    "prop": "girl",
    "skin": "#8D5A3B",
    "hair": "curly",
    "hair_color": "#241C22",
    "wears": [{"prop": "scarf", "color": "#F9CE42"}],
}
TUBA = {
    "size": 0.9,
    "color": "#EDB535",
    "parts": [
        {"shape": "cone", "start": [5, 0, 20], "end": [5, 0, 12], "width": 6},
        {"shape": "ball", "start": [5, 0, 10], "end": [5, 0, 15], "width": 5, "depth": 2},
    ],
}
BOOK = {
    "title": "Le tuba",
    "cast": {"Mina": "une fille à la peau brune et aux boucles noires"},
    "outline": [{"image": "Mina trouve un tuba"}, {"image": "Elle en joue, car il pleut"}],
    "search": "draft",
}


def cast_reply(request, **more):
    pictures = [{"n": n, "shows": "Mina holds a tuba"} for n, _ in enumerate(request.task["pictures"], 1)]
    return {"build": [{"name": "Tuba", "description": "Brass"}], "cast": [MINA], "pictures": pictures} | more


@pytest.fixture
def draw(server, generate, tmp_path):
    server.on["cast_scenes"], server.on["build_prop"] = cast_reply, lambda _: TUBA
    server.on["design_scene"] = lambda _: scene("Mina", "tuba", "pine")
    return lambda brief, **values: generate(brief, **{"painter": "scenes", "run_folder": tmp_path / "run", **values})


def searches(tmp_path):
    return [SearchRecord.model_validate_json(path.read_bytes()) for path in sorted(tmp_path.rglob("search.json"))]


def with_pictures(*prompts, **more):
    return BOOK | {"outline": [{"image": prompt} for prompt in prompts], **more}


def messages(result):
    return [warning.message for warning in result.warnings]


def test_every_picture_has_the_one_look_and_the_one_built_prop(draw, server, tmp_path):
    result = draw(BOOK)
    first, second = searches(tmp_path)
    assert (len(server.asked("cast_scenes")), len(server.asked("build_prop"))) == (1, 1)
    assert first.task.looks == second.task.looks and first.task.looks["Mina"].hair == "curly"
    assert first.task.props == second.task.props and len(first.task.props["tuba"].parts) == 2
    assert not result.errors and not any("tuba" in m and "kit" in m for m in messages(result))


def test_second_run_asks_nothing_and_an_added_picture_keeps_looks_and_props(draw, server, tmp_path):
    draw(BOOK)
    server.requests.clear()
    draw(BOOK), draw(with_pictures("Mina trouve un tuba"))
    assert server.requests == []
    server.on["cast_scenes"] = lambda r: cast_reply(r, cast=[MINA | {"hair": "bun"}])
    draw(with_pictures("Mina trouve un tuba", "Mina dort"))
    assert [r.task["pictures"] for r in server.asked("cast_scenes")] == [["Mina dort"]]
    assert not server.asked("build_prop")
    assert [record.task.looks["Mina"].hair for record in searches(tmp_path)] == ["curly"] * 3


def test_character_who_is_described_anew_gets_a_new_look(draw, server, tmp_path):
    draw(with_pictures("Mina dort"))
    server.on["cast_scenes"] = lambda r: cast_reply(r, cast=[MINA | {"hair": "bun"}])
    draw(with_pictures("Mina dort", cast={"Mina": "une fille au chignon"}))
    assert {record.task.looks["Mina"].hair for record in searches(tmp_path)} == {"curly", "bun"}


def test_nothing_is_asked_for_an_image_model_or_a_document_without_pictures(generate, server):
    generate(BOOK, painter=docgen.Endpoint(base_url=server.url, model="painter"))
    generate({"outline": [{"paragraph": "Mina"}], "cast": BOOK["cast"]}, painter="scenes")
    assert server.asked("paint") and not server.asked("cast_scenes")


def test_what_is_lost_of_a_look_is_one_warning_also_in_a_replay(draw, server):
    server.on["cast_scenes"] = lambda r: cast_reply(r, cast=[MINA | {"unshown": "her freckles"}])
    for result in (draw(BOOK), draw(BOOK)):
        assert [m for m in messages(result) if "freckles" in m] == [
            "The kit of props cannot show all of Mina's look: her freckles."
        ]


def test_scene_is_kept_when_the_casting_fails_and_the_kit_misreads_the_prompt(draw, server, tmp_path):
    server.on["cast_scenes"] = lambda _: error(400, "No")
    server.on["design_scene"] = lambda _: scene("fox", "bush", "pine")
    result = draw(with_pictures("Un renard se cache, car il pleut"))
    assert any("gave no looks or props" in m for m in messages(result)) and len(server.asked("design_scene")) == 1
    assert Scene.model_validate_json(searches(tmp_path)[0].winner.prompt).layout.batches[0].elements[0].prop == "fox"


@pytest.mark.parametrize(
    "parts", [[], TUBA["parts"] * 17, [TUBA["parts"][0] | {"width": 1e9}], [TUBA["parts"][0] | {"color": "a glow"}]]
)
def test_prop_past_the_bounds_is_a_warning(draw, server, parts):
    server.on["build_prop"] = lambda _: TUBA | {"parts": parts}
    result = draw(with_pictures("Mina trouve un tuba"))
    assert not result.errors and any('could not build the prop "tuba"' in m for m in messages(result))


def test_long_book_is_cast_in_turns_that_know_what_is_built(server, settings, tmp_path, draw):
    writer = docgen.Endpoint(base_url=server.url, model="stand-in", context=4096)
    draw(with_pictures(*(f"Mina, page {n}" for n in range(5))), writer=writer)
    assert [len(r.task["pictures"]) for r in server.asked("cast_scenes")] == [4, 1]
    assert len(server.asked("build_prop")) == 1


def test_picture_that_a_revision_adds_has_the_documents_looks(draw, server, settings, tmp_path):
    document = draw(with_pictures("Mina trouve un tuba")).document
    added = {"id": "end", "content_type": "image", "generation_hint": "Fin", "image_prompt": "Mina dort"}
    server.on["plan_edits"] = lambda _: {
        "edits": [{"action": "add", "after": document.sections[0].id, "sections": [added]}]
    }
    server.on["cast_scenes"] = lambda r: cast_reply(r, cast=[MINA | {"hair": "bun"}])

    async def revise():
        async with docgen.Client(settings(painter="scenes", run_folder=tmp_path / "run")) as client:
            await client.revise(document, instruction="Add a last picture")

    asyncio.run(revise())
    tasks = [record.task for record in searches(tmp_path)]
    assert [(task.looks["Mina"].hair, list(task.props)) for task in tasks] == [("curly", ["tuba"])] * 2


def test_note_in_any_language_changes_what_was_restated_and_builds_its_prop_once(draw, server, settings, tmp_path):
    def restated(shows, build):
        return lambda r: {"build": build, "pictures": [{"n": n, "shows": shows} for n in (1, 2)], "cast": [MINA]}

    server.on["cast_scenes"] = restated("Mina holds a tuba. Beach, day", [{"name": "tuba"}])
    document = draw(BOOK).document
    server.on["cast_scenes"] = restated("Mina holds a sitar. Beach, night", [{"name": "sitar"}])
    server.on["design_scene"] = lambda _: scene("Mina", "sitar", "pine")

    async def revise():
        async with docgen.Client(settings(painter="scenes", run_folder=tmp_path / "run")) as client:
            await client.revise(document, [section.id for section in document.sections], "De nuit, avec un sitar")

    asyncio.run(revise())
    assert len(server.asked("build_prop")) == 2
    for record in searches(tmp_path):
        assert record.task.plain_wish == "Mina holds a sitar. Beach, night" and "sitar" in record.task.props
        assert Scene.model_validate_json(record.winner.prompt).look.time == "night"


def test_word_of_a_restatement_that_the_kit_lacks_is_a_warning_and_costs_no_points(draw, server, tmp_path):
    pictures = [{"n": 1, "shows": "Mina and a tuba"}, {"n": 2, "shows": "Mina yodels. A tuba"}]
    server.on["cast_scenes"] = lambda r: cast_reply(r, pictures=pictures)
    assert "The kit of props may not show: yodels." in messages(draw(BOOK, judges=["pixels"]))
    first, second = (record.winner.verdict.alignment for record in searches(tmp_path))
    assert first == second


def test_only_a_member_for_whom_the_kit_has_no_word_is_built_unasked(draw, server, tmp_path):
    cast = [{"name": "Mina", "prop": "kitten"}, {"name": "Pip", "prop": "Axolotl"}]
    server.on["cast_scenes"] = lambda r: cast_reply(r, cast=cast, build=[])
    draw(with_pictures("Mina dort"))
    assert list(searches(tmp_path)[0].task.props) == ["axolotl"]
