"""Who judges a scene, and what the user hears of it."""

import json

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
