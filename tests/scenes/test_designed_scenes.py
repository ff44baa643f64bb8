import numpy as np
import pytest

from docgen.builtin.scene_request import cast_of, request_of
from docgen.roles.casting import BuiltProp
from docgen.roles.looks import Appearance
from docgen.roles.pictures import PictureTask
from docgen.scenes import stage, studio
from docgen.scenes.critic import judge_pixels
from docgen.scenes.crowds import spread_out
from docgen.scenes.schema import Layout, Look, Scene, read_layout
from docgen.scenes.shapes import bounds_of
from docgen.scenes.world import surround
from tests.stand_in import element

HULL = {"shape": "ball", "start": [10, 0, 5], "end": [50, 0, 5], "width": 16}


def task_with(name="submarine", looks=None, shows="", **built):
    props = {name: BuiltProp.model_validate({"parts": [HULL], "size": 3, **built})}
    return PictureTask(id="p", prompt="Il plonge, car il pleut", shows=shows, props=props, looks=looks or {})


def staged(*assets, cast=None):
    layout = spread_out(read_layout({"assets": list(assets)}), cast or {})
    return {thing.name: thing for thing in stage.build(layout, cast or {}).things}


def test_built_prop_is_scaled_to_its_size_and_stands_on_the_origin():
    prop = cast_of(task_with(seat=[30, 0, 13]))["submarine"].prop
    assert np.allclose(bounds_of(prop.build()), [[-1.5, -0.6, 0], [1.5, 0.6, 1.2]], atol=1e-3)
    assert np.allclose(prop.seat, (0, 0, 1.2), atol=1e-3)


def test_built_prop_is_the_same_whatever_a_layout_says():
    cast = cast_of(task_with(color="#F9CE42"))
    plain, changed = (
        staged(element("submarine", **more), cast=cast)["submarine"]
        for more in ({}, {"scale": [1, 1, 9], "color": [1, 0, 0]})
    )
    assert np.allclose(plain.bounds, changed.bounds) and plain.shapes[0].color == changed.shapes[0].color


@pytest.mark.parametrize("shape", ["ball", "box", "cylinder", "cone"])
@pytest.mark.parametrize("end", [[1, 0, 0], [1, 1e-9, 0], [1, 4, 0], [1, 0, 100]])
def test_any_part_within_the_bounds_is_a_solid(shape, end):
    part = {"shape": shape, "start": [1, 0, 0], "end": end, "width": 1e-4, "mirrored": True}
    shapes = cast_of(task_with(parts=[part]))["submarine"].prop.build()
    assert len(shapes) == 2 and all(np.isfinite(shape.inverse).all() for shape in shapes)


def test_member_of_the_cast_can_be_a_built_creature_with_a_face():
    head = {"centre": [52, 0, 8], "width": 14}
    task = task_with("dragonfly", {"Zip": Appearance(prop="dragonfly")}, kind="flier", head=head)
    zip_ = staged(element("Zip", (0, 0, 2)), cast=cast_of(task))["Zip"]
    assert zip_.prop.name == "dragonfly" and zip_.afloat and len(zip_.shapes) > 3


def test_restated_prompt_is_what_the_score_asks_for():
    request = request_of(task_with(shows="A fox looks at a submarine. Sea, night"))
    assert [mention.name for mention in request.mentions] == ["fox", "submarine"]
    assert (request.unknown, request.time) == ([], "night")


def test_act_and_look_are_read_grouped_or_flat_and_an_odd_pose_costs_no_batch():
    act, look = {"pose": "sit", "holds": "cup", "on": "sofa", "toward": ""}, {"hair": "bun", "skin": ""}
    assets = [
        element("girl", act=act, look=look),
        element("girl", **act, **look),
        element("cat", pose="swim"),
    ]
    layout = read_layout({"assets": assets, "weather": "rain"})
    grouped, flat, odd = layout.batches[0].elements
    assert grouped == flat and (flat.pose, flat.holds, flat.hair) == ("sit", ["cup"], "bun")
    assert (odd.pose, layout.weather) == ("stand", "rain")


def test_count_sets_so_many_apart_even_past_one_batch():
    things = staged(element("duck", count=4), element("pine", (0, -6, 0), count=99))
    assert len(things) == 12
    ducks = sorted(thing.bounds[:, 0].tolist() for thing in things.values() if thing.prop.name == "duck")
    assert all(ducks[n][1] < ducks[n + 1][0] for n in range(3))


def test_member_keeps_its_look_when_a_layout_names_its_built_body_as_the_prop():
    cast = cast_of(task_with("dragon_fly", {"Zip": Appearance(prop="dragon_fly", size=0.5)}))
    things = staged(element("Zip", prop="dragon_fly"), element("other", (5, 0, 0), prop="Dragon fly"), cast=cast)
    assert [round(float(np.ptp(thing.bounds[:, 0])), 2) for thing in things.values()] == [1.5, 3]


def test_built_prop_keeps_its_size_in_the_hand_and_carries_a_rider():
    held = staged(
        element("girl", holds=["tuba"]), element("tuba", (4, 0, 0)), cast=cast_of(task_with("tuba", size=0.8))
    )
    assert held["girl"].act.holds == ["tuba"] and held["tuba"].scale == pytest.approx(1)
    ridden = staged(element("girl", (4, 0, 0), on="submarine"), element("submarine"), cast=cast_of(task_with()))
    assert ridden["girl"].bounds[0, 2] == pytest.approx(1.2, abs=0.05)


def test_tall_built_prop_in_both_hands_stays_between_the_ground_and_the_mouth():
    drum = {"shape": "cylinder", "start": [0, 0, 0], "end": [0, 0, 10], "width": 8}
    cast = cast_of(task_with("drum", size=1, parts=[drum]))
    girl, held = staged(element("girl", holds=["drum"]), element("drum"), cast=cast).values()
    assert 0 < held.bounds[0, 2] < held.bounds[1, 2] < girl.character.figure.mouth[2] and held.scale > 0.8


def test_sea_begins_behind_what_belongs_on_the_beach():
    assets = [element("crab"), element("palm", (1, -7, 0)), element("sailboat", (-2, -16, 0))]
    layout = read_layout({"assets": assets})
    built = stage.build(layout, {})
    world = surround(built, "beach", Look(), 1.5)
    _, palm, sailboat = (world.camera.project(thing.place.origin)[2] for thing in built.things)
    assert palm < world.shore < sailboat < world.edge


@pytest.mark.parametrize(
    ("words", "shot"), [("Wide shot", "wide"), ("Medium shot", "medium"), ("Close-up", "close"), ("Low angle", "low")]
)
def test_every_shot_of_a_restatement_is_read_with_its_built_plural_and_weather(words, shot):
    request = request_of(task_with("dragonfly", shows=f"{words}. A fox points at two dragonflies. Forest, snowfall"))
    assert [(mention.name, mention.count) for mention in request.mentions] == [("fox", 1), ("dragonfly", 2)]
    assert (request.shot, request.weather, request.unknown) == (shot, "snow", [])


def test_count_given_as_text_is_bounded_too():
    with pytest.raises(ValueError, match="count"):
        read_layout({"assets": [element("duck", count="1000000000")]})


def test_frame_cuts_a_house_to_keep_a_character_large_but_never_a_lighthouse():
    def top_of(building):
        assets = [element("boy"), element(building, position=[0, -3, 0], scale=[1, 1, 7])]
        built = stage.build(read_layout({"assets": assets}), {})
        camera = surround(built, "meadow", Look(), 4 / 3).camera
        return max(camera.project(shape.centre)[1] for shape in built.things[1].shapes)

    assert top_of("lighthouse") < 1 < top_of("house")


def test_small_thing_does_not_disqualify_a_scene_that_a_judge_looks_at():
    far_apple = element("apple", position=[3, -9, 0], scale=[1, 1, 0.15])
    heroes = {"batch_name": "heroes", "elements": [element("boy"), element("dog", position=[1.5, 0, 0])]}
    layout = Layout(batches=[heroes, {"batch_name": "background", "elements": [far_apple]}])
    picture, survey = studio.preview(Scene(layout=layout), {}, 4 / 3)
    request = request_of(PictureTask(id="p", prompt="A boy, a dog and an apple"))
    alone, beside = (judge_pixels(picture, request, survey, is_looked_at=looks) for looks in (False, True))
    assert "The apple is hard to see." in beside.what_critique
    assert beside.alignment * 0.75 == pytest.approx(alone.alignment, abs=0.02)


@pytest.mark.parametrize(("prop", "is_missing"), [("house", False), ("windmill", False), ("tree", True)])
def test_part_of_a_prop_is_not_missing(prop, is_missing):
    heroes = {"batch_name": "heroes", "elements": [element("boy"), element(prop, position=[2, -3, 0])]}
    picture, survey = studio.preview(Scene(layout=Layout(batches=[heroes])), {}, 4 / 3)
    verdict = judge_pixels(picture, request_of(PictureTask(id="p", prompt="A boy and a door")), survey)
    assert any("door" in point for point in verdict.what_critique) == is_missing


@pytest.mark.parametrize(
    ("prompt", "relation"),
    [
        ("A basket with three apples in it is beside a girl.", ("apple", "on", "basket")),
        ("A table with a cake on it", ("cake", "on", "table")),
    ],
)
def test_thing_with_another_in_it_is_read_as_the_carrier(prompt, relation):
    request = request_of(PictureTask(id="p", prompt=prompt))
    assert relation in request.relations and request.unshown == []


def test_what_is_on_a_garment_is_a_pattern_that_cannot_be_shown():
    request = request_of(PictureTask(id="p", prompt="A girl in a dress with stars on it."))
    assert [mention.name for mention in request.mentions] == ["girl"] and request.unknown == ["patterned"]
