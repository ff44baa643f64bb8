"""Who judges a scene, and what the user hears of it."""

import json
import re

import anyio
import pytest

import docgen
from docgen.llm.vision_judge import JUDGE
from tests.builders import kinds
from tests.stand_in import error, said

FOX = {"outline": [{"image": "a fox"}], "search": "draft"}
MISSED = {"answers": [True, False], "aesthetic": 3, "style_critique": "Too gloomy."}

pytestmark = pytest.mark.usefixtures("small_pictures")


@pytest.fixture
def draw(generate, tmp_path):
    """The result, and the winner as the search recorded it."""

    def run(brief=FOX, **settings):
        result = generate(brief, painter="scenes", run_folder=tmp_path, **settings)
        (path,) = tmp_path.glob("pictures/*/search.json")
        record = json.loads(path.read_text())
        return result, next(
            c for c in record["candidates"] if "{iteration}.{number}".format(**c) == record["winner_id"]
        )

    return run


def test_model_that_sees_judges_a_scene_large_enough_to_read(server, draw):
    result, _ = draw()
    ((picture,),) = (request.pictures for request in server.asked("judge"))
    assert picture.size == (768, 512) and result.warnings == []


def test_judges_that_are_named_serve_alone(server, draw):
    draw(judges=("pixels",))
    assert not any(request.pictures for request in server.requests) and server.asked("list_checks") == []


def test_built_in_score_does_not_lift_a_low_verdict_and_the_miss_is_named(server, draw):
    server.on["judge"] = lambda _: MISSED
    result, winner = draw()
    assert (winner["verdict"]["alignment"], winner["verdict"]["aesthetic"]) == (50, 3)
    (warning,) = result.warnings
    assert "Is it red?" in warning.message and "Is there a fox?" not in warning.message and warning.section == "a-fox"


def test_critique_reaches_the_next_rounds(server, draw):
    failure = {
        "error_type": "Depth Inconsistency",
        "severity": "MAJOR",
        "visual_evidence": "It floats.",
        "confidence": 1,
    }
    server.on["judge"] = lambda _: MISSED | {"failures": [failure]}
    draw(FOX | {"search": {"batch_size": 1}})
    assert "It floats." in server.asked("design_scene")[1].text
    assert ["Is it red?" in request.text for request in server.asked("design_scene")] == [False, True]
    assert ["Too gloomy." in request.text for request in server.asked("light_scene")] == [False, True]


@pytest.mark.parametrize(
    "reply",
    [error(400, "image input is not supported"), error(400, "content must be a string"), {"text": "Blue"}],
    ids=["refuses pictures", "refuses parts", "guesses"],
)
def test_blind_model_is_found_once_for_a_client_and_quietly(reply, server, settings):
    server.on["*"] = lambda request: reply if request.pictures else None

    async def main():
        async with docgen.Client(settings(painter="scenes")) as client:
            two = {"outline": [{"image": "a fox"}, {"image": "a pine"}], "search": "draft"}
            return [await client.generate(brief, formats=()) for brief in (two, FOX)]

    assert [(result.errors, result.warnings) for result in anyio.run(main)] == [([], [])] * 2
    assert [picture.size for request in server.requests for picture in request.pictures] == [(64, 64)]
    assert server.asked("list_checks") == []


def test_blind_judge_that_was_asked_for_warns(server, draw):
    server.on["judge"] = lambda _: error(400, "image input is not supported")
    result, winner = draw(judges=("vision", "pixels"))
    assert "cannot see" in result.warnings[0].message and winner["total"] > 0


@pytest.mark.parametrize("call", ["list_checks", "judge"])
def test_failing_replies_are_reported_with_their_cause_and_not_asked_for_without_end(call, server, draw):
    server.on[call] = lambda _: said("Lovely!")
    result, winner = draw(FOX | {"search": {"batch_size": 1, "max_iterations": 4, "good_enough": 101}})
    lost, given_up = result.warnings
    assert lost.kind == "judge" and "no usable reply" in lost.message and "built-in judge served" in given_up.message
    assert winner["total"] > 0 and len(server.asked(call)) <= (3 + (call == "list_checks")) * JUDGE.most_asks


def test_scene_whose_verdict_was_lost_does_not_beat_one_that_was_seen(server, draw):
    server.on["judge"] = lambda _: MISSED if len(server.asked("judge")) == 1 else error(400, "Bad request")
    result, winner = draw(FOX | {"search": {"batch_size": 1, "max_iterations": 1}})
    assert winner["iteration"] == 0 and kinds(result) == {"judge", "picture"}


def test_siblings_are_asked_differently_and_hear_only_the_advice_of_the_judge_that_looks(server, draw):
    server.on["judge"] = lambda _: MISSED
    draw(FOX | {"search": "standard"})
    for call in ("design_scene", "light_scene"):
        asks = [json.dumps(request.body["messages"]) for request in server.asked(call)]
        assert len(set(asks)) == len(asks) == 4
    assert "\\nToo gloomy.\\n" in asks[-1]


def test_usage_names_pictures_only_where_an_image_model_painted_some(draw):
    assert "pictures" not in str(draw()[0].usage) and ", 2 pictures, " in str(docgen.Usage(pictures=2))


def restate(server, shows):
    server.on["cast_scenes"] = lambda _: {"build": [], "cast": [], "pictures": [{"n": 1, "shows": shows}]}


def test_guesses_from_the_prompts_words_yield_to_a_judge_that_looked(server, draw):
    restate(server, "A fox yodels. Three apples and a door.")
    server.on["judge"] = lambda _: {"answers": [True, True], "aesthetic": 2}
    result, winner = draw(FOX | {"search": {"batch_size": 1, "max_iterations": 1}})
    assert (winner["verdict"]["alignment"], winner["verdict"]["what_critique"], result.warnings) == (100, [], [])
    assert "Fault:" not in server.asked("design_scene")[1].text


def test_guesses_count_where_the_verdict_was_lost(server, draw):
    restate(server, "A fox and a door.")
    server.on["judge"] = lambda _: error(400, "Bad request")
    result, winner = draw()
    assert winner["verdict"]["alignment"] < 75 and "The door is missing." in result.warnings[-1].message


def test_second_candidate_hears_the_critique_of_the_first(server, draw):
    server.on["judge"] = lambda _: MISSED
    draw(FOX | {"search": {"frugal": True, "max_iterations": 0}})
    for call, critique in (("design_scene", "Is it red?"), ("light_scene", "Too gloomy.")):
        assert [critique in request.text for request in server.asked(call)] == [False, True]


@pytest.mark.parametrize(("prompt", "shot"), [("a fox", "wide"), ("a fox, from below", "low")])
def test_only_a_shot_in_the_prompt_itself_binds_the_cinematographer_who_is_told(prompt, shot, server, draw):
    restate(server, "Low angle. A fox.")
    numbers = dict.fromkeys(("azimuth", "light_azimuth", "warmth", "haze"), 0) | {"exposure": 1, "saturation": 1}
    angles = {"elevation": 16, "light_elevation": 40, "fill": 0.8}
    server.on["light_scene"] = lambda _: numbers | angles | {"time": "day", "shot": "wide"}
    result, winner = draw(FOX | {"outline": [{"image": prompt}]}, judges=["pixels"])
    assert json.loads(winner["how"])["shot"] == shot and result.warnings == []
    assert ('"shot" is settled: "low"' in server.asked("light_scene")[0].text) == (shot == "low")


@pytest.mark.parametrize(("shows", "are_spread"), [("A fox.", False), ("A fox and a duck.", True)])
def test_designer_knows_sizes_and_parts_and_spreads_only_several_heroes(shows, are_spread, server, draw):
    restate(server, shows)
    draw(FOX | {"search": {"max_iterations": 0}}, judges=["pixels"])
    asks = json.dumps([request.body["messages"] for request in server.asked("design_scene")])
    assert re.search(r"house [\d.]+x[\d.]+x[\d.]+ \(has its door and window\)", asks)
    assert ("spread across" in asks) == are_spread
