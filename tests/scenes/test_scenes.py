import io
import random

import numpy as np
import pytest
from PIL import Image

import docgen
from docgen.scenes import composer, kit, stage, studio
from docgen.scenes.critic import judge_pixels
from docgen.scenes.reading import read, read_cast
from docgen.scenes.schema import Look, Scene, read_layout
from docgen.scenes.shapes import entry
from tests.stand_in import element, scene


def shape(name, position, scale=(1, 1, 1), kind="cube", **more):
    return {"element_type": kind, "name": name, "position": position, "scale": scale, **more}


def batch(name, *elements, **more):
    return {"batch_name": name, "elements": list(elements), **more}


def built(*assets, cast=None):
    return {thing.name: thing for thing in stage.build(read_layout({"assets": list(assets)}), cast or {}).things}


def judged(prompt, *assets, **look):
    picture, survey = studio.preview(Scene(layout=read_layout({"assets": list(assets)}), look=Look(**look)), {}, 1.5)
    return judge_pixels(picture, read(prompt), survey)


@pytest.mark.parametrize(
    ("kind", "from_the_side", "from_above"),
    [
        ("sphere", 5 - 0.75**0.5, 5 - 0.75**0.5),
        ("cube", 4, 4),
        ("cylinder", 4, 4),
        ("cone", 4.75, 5),
        ("roof", 4.75, 5),
        ("dome", 5 - 0.75**0.5, 5 - 0.75**0.5),
    ],
)
def test_rays_enter_each_solid_where_geometry_says(kind, from_the_side, from_above):
    def cast(origin, direction):
        return entry(kind, list(np.array(origin, float)), list(np.array(direction, float)))

    assert cast((-5, 0, 0.5), (1, 0, 0)) == pytest.approx(from_the_side)
    assert cast((0.5, 0, 5), (0, 0, -1)) == pytest.approx(from_above)
    assert cast((-5, 0, 1.5), (1, 0, 0)) == np.inf


def test_batches_assets_and_a_single_asset_are_all_read():
    cube = shape("a", (0, 0, 0.5))
    assert len(read_layout(scene("fox", "bush", "pine")).batches) == 3
    assert [len(batch.elements) for batch in read_layout({"data": {"assets": [cube] * 9}}).batches] == [8, 1]
    assert read_layout({"data": cube, "reasoning": "Why"}).reasoning == "Why"


def test_limits_hold_and_one_bad_batch_spoils_no_other():
    good = batch("good", shape("a", (0, 0, 0.5)))
    with pytest.raises(ValueError, match="at least 3"):
        read_layout({"batches": [good] * 2})
    assert len(read_layout({"batches": [good] * 13}).batches) == 12
    bad = [
        batch("full", *good["elements"] * 9),
        batch("odd", shape("t", (0, 0, 0), kind="torus")),
        batch("lost", element("platypus")),
        "text",
    ]
    staged = stage.build(read_layout({"batches": [*bad, good]}), {})
    assert len(staged.things) == 1 and sum(bool(report.error) for report in staged.reports) == 4


def test_z_is_up_scale_is_the_full_extent_and_rotation_turns():
    things = built(shape("post", (0, 0, 2.5), (1, 2, 5)), shape("beam", (9, 0, 0.5), (1, 1, 4), rotation=(0, 90, 0)))
    assert things["post"].bounds.tolist() == [[-0.5, -1, 0], [0.5, 1, 5]]
    assert np.ptp(things["beam"].bounds, axis=0) == pytest.approx([4, 1, 1])


def test_things_are_placed_relative_to_an_earlier_batch_or_a_parent():
    batches = [
        batch("base", shape("block", (4, 1, 0.5))),
        batch("beside", shape("near", (2, 0, 0.5)), relative_to="base"),
        batch("top", shape("child", (0, 0, 1), parent_path="/World/base/block")),
    ]
    centres = [
        thing.bounds.mean(axis=0).tolist() for thing in stage.build(read_layout({"batches": batches}), {}).things
    ]
    assert centres == [[4, 1, 0.5], [6, 1, 0.5], [4, 1, 1.5]]


def test_nothing_floats_or_is_sunk():
    things = built(
        shape("high", (0, 0, 4)),
        shape("low", (3, 0, -2)),
        element("table", (7, 0, 1)),
        element("cup", (7, 0, 3)),
        shape("moon", (0, 9, 6)),
    )
    assert {name: round(thing.bounds[0, 2], 2) for name, thing in things.items()} == {
        "high": 0,
        "low": 0,
        "table": 0,
        "cup": 0.92,
        "moon": 5.5,
    }


def test_every_prop_builds_and_is_known_in_both_languages():
    assert len(kit.props()) >= 40
    for prop in kit.props().values():
        assert np.isfinite(prop.size).all() and all(np.isfinite(part.inverse).all() for part in prop.build())
        for article, language in (("the", "en"), ("der", "de")):
            assert [
                mention.prop.name for mention in read(f"{article} {prop.nouns[language][0].replace('_', ' ')}").mentions
            ] == [prop.name]


@pytest.mark.parametrize(
    "prompt",
    [
        "two small blue birds on a bench in the snow at night",
        "Zwei kleine blaue Vögel auf einer Parkbank im Schnee bei Nacht",
    ],
)
def test_prompt_gives_count_size_colour_relation_place_and_time(prompt):
    request = read(prompt)
    bird = request.mentions[0]
    assert (bird.prop.name, bird.count, bird.size < 1, bird.color[2] > 0.8) == ("bird", 2, True, True)
    assert (request.relations, request.setting, request.time, request.unknown) == (
        [("bird", "on", "bench")],
        "snow",
        "night",
        [],
    )


def test_character_looks_the_same_whatever_the_layout_says():
    cast = read_cast({"Pip": "a small white rabbit with a red scarf"})
    plain, recoloured = (
        built(element("Pip", **more), cast=cast)["Pip"] for more in ({}, {"color": [0, 1, 0], "scale": [1, 1, 9]})
    )
    assert [shape.color for shape in plain.shapes] == [shape.color for shape in recoloured.shapes]
    assert (plain.bounds == recoloured.bounds).all() and len(plain.shapes) > len(kit.props()["rabbit"].build())


def test_alignment_is_measured_from_what_can_be_seen():
    fox = element("fox")
    assert judged("a fox", fox).alignment == 100
    hidden = judged("a fox", fox, shape("wall", (0, 2, 2), (5, 0.2, 4)))
    assert hidden.alignment == 0 and "fox" in hidden.what_critique[0]
    assert judged("a blue fox", fox).alignment < 100


def test_what_the_kit_cannot_draw_is_reported_and_lowers_the_score():
    assert judged("a fox and a platypus", element("fox")).alignment < 70
    (warning,) = docgen.generate({"outline": [{"image": "a fox and a platypus"}], "search": "draft"}).warnings
    assert "cannot draw: platypus" in warning.message


@pytest.mark.parametrize("prompt", ["a cup", "a giraffe and a mouse", "a castle behind five sheep"])
def test_camera_keeps_the_subject_in_the_frame(prompt):
    layout = composer.sample_layout(read(prompt), random.Random(0))
    seen = [
        sighting
        for sighting in studio.preview(Scene(layout=layout), {}, 1.5)[1].sightings
        if sighting.layer != "background"
    ]
    assert sum(sighting.area for sighting in seen) > 0.04 and all(sighting.area for sighting in seen)


def test_shadows_fall_away_from_the_light_and_night_is_darker():
    def pixels(**look):
        layout = read_layout(
            {"setting": "snow", "assets": [shape("ball", (0, 0, 0.5), kind="sphere", color=(1, 0, 0))]}
        )
        return np.asarray(
            Image.open(io.BytesIO(studio.draw(Scene(layout=layout, look=Look(**look)), {}, (240, 160)))), float
        )

    from_left = pixels(light_azimuth=-70, light_elevation=30)
    assert from_left[105:135, 175:215].mean() < from_left[105:135, 25:65].mean() - 15
    assert pixels(time="night").mean() < from_left.mean() * 0.7


@pytest.mark.anyio
async def test_models_scene_is_drawn_with_an_event_for_each_batch(server, settings):
    server.on["design_scene"] = lambda _: scene("fox", "platypus", "pine")
    async with docgen.Client(settings(painter="scenes")) as client:
        events = [event async for event in client.stream({"outline": [{"image": "a fox"}], "search": "draft"})]
    assert [(event.elements, bool(event.error)) for event in events if isinstance(event, docgen.BatchBuilt)] == [
        (1, False),
        (0, True),
        (1, False),
    ]
    assert docgen.SceneBuilt("a-fox", 2, 2) in events and "production designer" in server.asked("design_scene")[0].text


def test_kit_stands_in_when_the_model_gives_no_usable_scene(server, generate):
    server.on["design_scene"] = lambda _: scene("cup", "cup", "cup")
    result = generate({"outline": [{"image": "a fox"}], "search": "draft"}, painter="scenes")
    assert result.errors == [] and "kit of props composed" in result.warnings[0].message


@pytest.mark.parametrize(
    ("prompt", "relations"),
    [
        ("a mouse in a boat on a lake", [("mouse", "on", "boat"), ("boat", "on", "pond")]),
        ("a truck with parcels outside a warehouse", [("truck", "before", "factory")]),
        ("a cat and a dog on a sofa", [("cat", "on", "sofa"), ("dog", "on", "sofa")]),
        ("a doctor in front of a hospital room", []),
    ],
)
def test_relation_binds_the_nouns_that_a_reader_would_bind(prompt, relations):
    request = read(prompt)
    assert request.relations == relations
    layout = composer.sample_layout(request, random.Random(0))
    picture, survey = studio.preview(Scene(layout=layout), {}, 1.5)
    critique = judge_pixels(picture, request, survey).what_critique
    assert [point for point in critique if " is not " in point] == []


@pytest.mark.parametrize(
    ("look", "prop"), [("A fox cub", "fox"), ("a wolf pup", "wolf"), ("an owl chick", "owl"), ("a cub", "bear")]
)
def test_young_of_an_animal_is_that_animal(look, prop):
    assert [mention.prop.name for mention in read(look).mentions] == [prop]
