import base64
import io
import json

import pytest
from PIL import Image
from pptx import Presentation

import docgen
from docgen.renderers.themes.loading import theme_of
from tests.stand_in import drawing, error, planned, slide

PUMP = {"outline": [{"image": "A heat pump"}], "search": "draft"}
CLASH = "<text x='600' y='90'>Rain</text><text x='610' y='95'>Snow</text>"


@pytest.fixture
def no_image_model(server):
    server.on["probe"] = server.on["paint"] = lambda _: error(404, "File Not Found")


def pictures_of(result):
    images = (section.elements[0] for section in result.document.sections if section.content_type == "image")
    return [Image.open(io.BytesIO(base64.b64decode(image.base64_data))) for image in images]


def color_at(picture, x, y):
    return bytes(picture.getpixel((x * picture.width // 1200, y * picture.width // 1200))).hex().upper()


def makers(server):
    return {request.module for request in server.requests} & {"draw", "design_scene", "paint"}


def test_sound_drawing_takes_one_call_and_has_the_themes_colours(server, generate):
    result = generate(PUMP | {"theme": "lecture", "search": "standard"}, painter="drawings", judges=["pixels"])
    (picture,) = pictures_of(result)
    assert (result.warnings, result.usage.calls, picture.size) == ([], 1, (1536, 1024))
    assert color_at(picture, 330, 450) == theme_of("lecture").colors.chart[0]


def test_measured_faults_drive_the_next_round_with_no_model_that_sees(server, generate):
    server.on["*"] = lambda request: error(500, "image input is not supported") if request.pictures else None
    server.on["draw"] = lambda request: drawing() if "overlap" in request.text else drawing(CLASH)
    result = generate(PUMP | {"search": {"batch_size": 1}}, painter="drawings")
    _, second = server.asked("draw")
    assert '"Snow" (x 610' in second.text and ">Snow</text>" in second.text
    assert result.warnings == []


def test_fault_that_stays_is_a_warning_and_so_is_what_was_left_out(server, generate):
    server.on["draw"] = lambda _: drawing("<text x='600' y='90' font-size='20'>Rain</text><script/>")
    warnings = generate(PUMP, painter="drawings", judges=["pixels"]).warnings
    assert [warning.kind for warning in warnings] == ["drawing"] * 2
    assert "<script>" in warnings[0].message and "has size 20" in warnings[1].message


def test_what_and_how_are_refined_in_turn_from_what_a_judge_saw(server, generate):
    server.on["judge"] = lambda _: {"answers": [True, False], "aesthetic": 6, "style_critique": "Flat light."}
    generate(PUMP | {"search": {"batch_size": 1}}, painter="drawings")
    told = [("Is it red?" in request.text, "Flat light." in request.text) for request in server.asked("draw")]
    assert told == [(False, False), (True, False), (False, True)]


def test_failure_that_a_judge_reports_is_repaired_in_the_prompt(server, generate, tmp_path):
    failure = {"error_type": "Anatomical Error", "severity": "CRITICAL", "confidence": 1, "suggestion": "extra arms"}
    server.on["judge"] = lambda _: {"answers": [True, True], "aesthetic": 6, "failures": [failure]}
    prompt = "A tall fitter in a blue coat mends a small heat pump beside an old brick house, under a grey winter sky"
    brief = {"outline": [{"image": prompt}], "search": {"batch_size": 1, "max_iterations": 1}}
    generate(brief, painter="drawings", run_folder=tmp_path)
    assert ["extra arms" in request.text for request in server.asked("draw")] == [False, True]
    assert len(list(tmp_path.rglob("corrections.md"))) == 1


def test_character_is_drawn_once_and_placed_in_later_pictures(server, generate):
    place = "<use href='#cast-dr-bo' x='100' y='100'/>"
    first = "<defs><g id='cast-dr-bo'><circle r='60' fill='purple'/></g></defs>"
    server.on["draw"] = lambda request: drawing(place, first * ("waves" in request.hint))
    brief = PUMP | {"outline": [{"image": "Bo waves"}, {"image": "Bo rests"}], "cast": {"Dr Bo": "a round robot"}}
    result = generate(brief | {"style": "calm and spare"}, painter="drawings", judges=["pixels"])
    assert [color_at(picture, 100, 100) for picture in pictures_of(result)] == ["7A68AE"] * 2
    assert all("a round robot" in asked.text and "calm and spare" in asked.text for asked in server.asked("draw"))


@pytest.mark.usefixtures("no_image_model")
@pytest.mark.parametrize("genre, maker", [("report", "draw"), ("deck", "draw"), ("picture_book", "design_scene")])
def test_outline_falls_back_by_its_genre(server, generate, genre, maker):
    result = generate(PUMP | {"genre": genre}, judges=["pixels"])
    notice = next(warning.message for warning in result.warnings if "no image endpoint" in warning.message)
    assert makers(server) == {maker} and ("are drawings" in notice) == (maker == "draw")


@pytest.mark.usefixtures("no_image_model")
@pytest.mark.parametrize(
    "genre, medium, painter, maker",
    [
        ("report", "scenes", None, "design_scene"),
        ("picture_book", "drawings", None, "draw"),
        ("picture_book", "", None, "design_scene"),
        ("picture_book", "scenes", "drawings", "draw"),
        ("report", "drawings", "scenes", "design_scene"),
    ],
)
@pytest.mark.usefixtures("small_pictures")
def test_planner_chooses_the_medium_unless_the_user_does(server, generate, genre, medium, painter, maker):
    sections = [planned("image", "A fox"), planned("paragraph", "Its day")]
    server.on["plan"] = lambda _: {"title": "Fox", "genre": genre, "medium": medium, "sections": sections}
    generate({"prompt": "On foxes", "search": "draft"}, painter=painter, judges=["pixels"])
    keys = server.asked("plan")[0].body["response_format"]["json_schema"]["schema"]["properties"]
    assert makers(server) == {maker} and ("medium" in keys) == (painter is None)


@pytest.mark.usefixtures("no_image_model")
def test_slide_shows_a_drawing_whole_and_its_cover_has_the_shape_of_its_place(server, generate):
    picture = planned("image", "The pump", image_prompt="A heat pump")
    deck = [slide("It moves heat", picture, planned("bullet_list", "", text="- One\n- Two"))]
    server.on["plan_deck"] = lambda _: {"title": "Heat", "medium": "drawings", "cover": "A house", "deck": deck}
    result = generate({"prompt": "Heat", "genre": "deck", "slides": 2, "search": "draft"}, ["pptx"], judges=["pixels"])
    slides = Presentation(io.BytesIO(result.files[0].data)).slides
    cover, pump = (shape for page in slides for shape in page.shapes if hasattr(shape, "image"))
    assert (cover.crop_left, cover.crop_top, pump.crop_left, pump.crop_top) == (0, 0, 0, 0)
    assert cover.height.pt == pytest.approx(540) and pump.width.pt >= 440


def test_drawings_need_a_text_model(cli):
    with pytest.raises(docgen.InputError, match="needs a writer"):
        docgen.Settings(painter="drawings")
    status, _, said = cli("-p", "A report", "--image-model", "drawings")
    assert status == 2 and "Drawings need a text model" in said


@pytest.mark.usefixtures("no_image_model")
def test_model_that_cannot_draw_is_told_why_and_then_gives_way_to_a_scene_unless_forced(server, generate):
    server.on["draw"] = lambda _: {"svg": "<svg><g></svg>"}
    result = generate(PUMP, judges=["pixels"])
    assert "not well-formed" in server.asked("draw")[1].text and result.errors == []
    assert any("in place of a drawing" in warning.message for warning in result.warnings)
    assert "not well-formed" in generate(PUMP, painter="drawings").errors[0].message


def test_another_theme_recolours_with_no_call_and_another_medium_draws_anew(server, generate, tmp_path):
    def run(theme, painter="drawings"):
        return generate(PUMP | {"theme": theme}, painter=painter, run_folder=tmp_path, judges=["pixels"])

    run("report")
    again = run("poster")
    assert (again.usage.calls, color_at(pictures_of(again)[0], 330, 450)) == (0, theme_of("poster").colors.chart[0])
    run("poster", "scenes")
    assert makers(server) == {"draw", "design_scene"}


def test_illustrate_draws_takes_a_note_and_a_pick(server, cli, tmp_path):
    server.on["draw"] = lambda request: drawing("<circle r='90' fill='red'/>" * ("a red dot" in request.text))
    command = ("illustrate", "a heat pump", "--base-url", server.url, "--image-model", "drawings", "--search", "draft")

    def corner(*more):
        status, paths, _ = cli(*command, "--theme", "report", *more)
        assert status == 0
        return color_at(Image.open(paths.splitlines()[0]), 10, 10)

    assert [corner(), corner("--note", "a red dot"), corner("--pick", "0.0")] == ["F1F5F9", "B5495B", "F1F5F9"]
    assert len(server.asked("draw")) == 2
    assert json.loads(next(tmp_path.rglob("search.json")).read_text())["illustrator"] == "drawings"


def test_measured_fault_is_mended_although_a_judge_likes_the_picture(server, generate):
    crossed = "<line x2='900' y1='80' y2='80' stroke='grey' stroke-width='3'/><text x='600' y='90'>Rain</text>"
    server.on["judge"] = lambda _: {"answers": [True, True], "aesthetic": 8}
    server.on["draw"] = lambda request: drawing(crossed * ("Rain" not in request.text))
    result = generate(PUMP | {"search": {"batch_size": 1}}, painter="drawings")
    assert (len(server.asked("draw")), result.warnings) == (2, [])


@pytest.mark.usefixtures("no_image_model")
@pytest.mark.anyio
async def test_document_from_before_there_were_drawings_gets_scenes(server, settings):
    async with docgen.Client(settings(judges=["pixels"])) as client:
        document = (await client.generate(PUMP | {"outline": [{"image": "a fox", "id": "fox"}]})).document
        del document.generation["plan"]["plan"]["medium"]
        document.generation["searches"] = {}
        server.requests.clear()
        await client.revise(document, "fox", "At night")
    assert makers(server) == {"design_scene"}


@pytest.mark.anyio
async def test_estimate_counts_the_calls_that_drawings_take(settings):
    async with docgen.Client(settings(painter="drawings")) as client:
        expected, result = await client.estimate(PUMP), await client.generate(PUMP)
    assert expected.calls == pytest.approx(result.usage.calls, abs=1) and expected.pictures == 0
    assert 2000 < expected.output_tokens < 3000


@pytest.mark.anyio
async def test_tuning_learns_a_rule_for_drawings_from_what_is_measured(server, settings):
    rule = "Keep labels apart."
    server.on["draw"] = lambda r: drawing(CLASH * (rule not in r.text and r.body["temperature"] > 0.6))
    server.on["advise"] = lambda _: {"advice": [{"module": "draw", "rule": rule}]}
    examples = [{"prompt": f"Pump {name}"} for name in "ABCD"]
    async with docgen.Client(settings(painter="drawings", judges=["pixels"])) as client:
        tuned = await client.tune(examples, steps=1)
    assert tuned.modules["draw"].rules == (rule,) and tuned.report["after"] > tuned.report["before"] + 0.1


def test_near_a_cap_every_picture_gets_its_first_drawing(server, generate):
    server.on["draw"] = lambda _: drawing(CLASH)
    brief = {"outline": [{"image": f"Pump {name}"} for name in "ABC"]}
    result = generate(brief, painter="drawings", judges=["pixels"], max_calls=4, concurrency=1)
    assert result.errors == [] and len(server.asked("draw")) == 4


def test_each_ask_is_new_and_names_what_was_seen_and_what_cost_another_attempt_points(server, generate):
    failure = {"error_type": "Anatomical Error", "severity": "MINOR", "confidence": 1, "visual_evidence": "Three hands"}
    server.on["judge"] = lambda _: {"answers": [True, True], "aesthetic": 5, "failures": [failure]}
    server.on["draw"] = lambda _: drawing("<person x='212' y='850'/>" * (len(server.asked("draw")) > 2))
    generate(PUMP | {"search": "standard"}, painter="drawings")
    asks = [request.text for request in server.asked("draw")]
    assert len(set(asks)) == 6
    assert ["Three hands" in ask for ask in asks] == [False] + [True] * 5
    assert ["leaves the frame" in ask for ask in asks] == [False] * 3 + [True] * 3
