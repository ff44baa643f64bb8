import random
from typing import get_args

import numpy as np
import pytest

from docgen.roles.looks import Hair, Worn
from docgen.scenes import kit, stage, studio
from docgen.scenes.notation import color_named
from docgen.scenes.reading import Mention
from docgen.scenes.rig.figure import build_figure
from docgen.scenes.rig.skeleton import articulate, poses_of, stance_of
from docgen.scenes.rig.wardrobe import garments
from docgen.scenes.schema import Face, Pose, Scene, read_layout
from docgen.scenes.shapes import bounds_of, rgb, top_below

BROWN, BLACK, YELLOW, TEAL = map(rgb, ("8A5A3A", "1A1618", "F9CE42", "11AA99"))
CHARACTERS = [name for name, prop in kit.props().items() if prop.anatomy]
JOINTED = ["girl", "rabbit", "dog", "owl", "duck"]


def prop(kind, x=0, z=0, **more):
    return {"element_type": "prop", "name": kind, "prop": kind, "position": (x, 0, z), **more}


def staged(*assets, cast=None):
    return stage.build(read_layout({"assets": list(assets)}), cast or {})


def things(*assets, cast=None):
    built = staged(*assets, cast=cast)
    assert built.unshown == []
    return built.things


def colors(thing):
    return {shape.color for shape in thing.shapes}


def form(thing):
    return np.round([shape.centre for shape in thing.shapes], 2).tobytes()


def forwards(thing):
    direction = thing.place.matrix @ thing.character.figure.head.matrix[:, 1]
    return direction / np.linalg.norm(direction)


def hand(thing, side="far"):
    return thing.place.point(thing.character.figure.hands[side])


def gap(thing, point):
    low, high = thing.bounds
    return np.linalg.norm(point - np.clip(point, low, high))


@pytest.mark.parametrize("kind", JOINTED)
def test_every_pose_has_a_form_of_its_own_and_only_leaps_leave_the_ground(kind):
    posed = {pose: things(prop(kind, pose=pose))[0] for pose in get_args(Pose)}
    assert len({form(thing) for thing in posed.values()}) == len(posed)
    assert {pose for pose, thing in posed.items() if thing.bounds[0, 2] > 0.03} == {"run", "jump"}
    assert posed["lie"].focus[2] < posed["stand"].focus[2] < posed["jump"].focus[2]


@pytest.mark.parametrize("kind", CHARACTERS)
def test_every_character_has_five_faces_and_few_shapes(kind):
    assert kit.props()[kind].role in ("character", "air")
    faces = [things(prop(kind, face=face))[0] for face in get_args(Face)]
    figures = [thing.character.figure for thing in faces]
    heads = [(np.linalg.inv(figure.head.matrix), figure.shapes[: figure.face_shapes]) for figure in figures]
    assert len({np.round([unturn @ s.axes for s in shapes], 2).tobytes() for unturn, shapes in heads}) == 5
    assert max(len(thing.shapes) for thing in faces) < 100


def test_eyes_show_on_dark_skin_and_closed_ones_on_black_fur():
    def lightest(kind, **look):
        figure = things(prop(kind, **look))[0].character.figure
        return max(np.mean(s.color) for s in figure.shapes[: figure.face_shapes] if 0.05 < s.half.max() < 0.07)

    assert lightest("boy", skin="4A2C1C") > 0.9 > lightest("boy")
    assert lightest("bear", color=BLACK, face="asleep") > 0.85


def test_described_look_replaces_the_props_own():
    look = {"skin": BROWN, "hair": "curly", "hair_color": BLACK, "wears": [{"prop": "pajamas", "color": YELLOW}]}
    (plain,), (girl,) = things(prop("girl")), things(prop("girl", **look))
    assert {BROWN, BLACK, YELLOW} <= colors(girl)
    assert colors(girl) & colors(plain) <= {rgb("FBF8F2"), rgb("241C22")}  # of the eyes
    built = girl.character.outfit.appearance
    assert (built.skin, built.hair, built.wears) == (BROWN, "curly", [Worn(prop="pyjamas", color=YELLOW)])


def test_hair_that_nobody_chose_stands_out_from_the_skin():
    def hair(**look):
        return things(prop("boy", skin=BROWN, **look))[0].character.outfit.appearance.hair_color

    assert max(hair()) < 0.2 and hair(hair_color=BROWN) == BROWN


def test_hair_styles_differ():
    assert len({form(things(prop("man", hair=hair))[0]) for hair in get_args(Hair)}) == len(get_args(Hair))


@pytest.mark.parametrize("kind", ["woman", "fox", "dog"])
def test_every_garment_shows_in_its_colour(kind):
    for name in garments().keys() - {"bare_feet"}:
        assert TEAL in colors(things(prop(kind, wears=[{"prop": name, "color": TEAL}]))[0]), name


def test_bare_feet_take_the_place_of_shoes():
    (girl,) = things(prop("girl", wears=[{"prop": "bare_feet"}]))
    assert colors(girl) < colors(things(prop("girl"))[0])


def test_clothes_follow_the_limbs():
    (boy,) = things(prop("boy", pose="wave", wears=[{"prop": "gloves", "color": TEAL}]))
    assert bounds_of(shape for shape in boy.shapes if shape.color == TEAL)[1, 2] > boy.focus[2]


def test_nobody_is_left_half_dressed():
    (girl,) = things(prop("girl", wears=[{"prop": "sweater"}]))
    assert [worn.prop for worn in girl.character.outfit.appearance.wears] == ["sweater", "trousers", "shoes"]


def test_member_of_the_cast_keeps_its_look_and_takes_the_layouts_act():
    cast = {"Ada": Mention("Ada", kit.props()["girl"], skin=BROWN, hair="bun", hair_color=BLACK)}
    (first,), (second,) = (
        things(prop("Ada", **more), cast=cast) for more in ({}, {"pose": "run", "skin": TEAL, "hair": "long"})
    )
    assert first.character.outfit.appearance == second.character.outfit.appearance
    assert second.act.pose == "run" and BROWN in colors(second)


@pytest.mark.parametrize("pose", ["stand", "walk", "run", "sit"])
def test_lantern_hangs_from_the_paw_clear_of_the_ground(pose):
    rabbit, lantern = things(prop("rabbit", pose=pose, holds=["lantern"]), prop("lantern", 9))
    assert gap(lantern, hand(rabbit)) == 0
    assert 0 < lantern.bounds[0, 2] < lantern.focus[2] < hand(rabbit)[2]


def test_any_prop_can_be_held():
    for name in (name for name, other in kit.props().items() if other.role != "sky"):
        man, held = things(prop("man", name="holder", holds=[name]), prop(name, 9))
        assert gap(held, hand(man)) < 0.3 and np.ptp(held.bounds, axis=0).max() < 2.9, name


def test_umbrella_is_overhead_and_a_dog_carries_in_its_mouth():
    girl, umbrella, dog, ball = things(
        prop("girl", holds=["umbrella"]), prop("umbrella", 5), prop("dog", 9, holds=["ball"]), prop("ball", -9)
    )
    assert gap(umbrella, np.array([*girl.focus[:2], girl.bounds[1, 2]])) == 0
    assert gap(ball, dog.place.point(dog.character.figure.mouth)) == 0


@pytest.mark.parametrize("turn", [0, 180])
@pytest.mark.parametrize("kind", ["girl", "man", "mouse", "dog"])
def test_sleeper_lies_with_its_head_on_the_pillow_under_a_blanket(kind, turn):
    sleeper, bed = things(prop(kind, 7, pose="lie", face="asleep", on="bed"), prop("bed", rotation=(0, 0, turn)))
    pillow = bed.place.point((-0.78, 0, 0.6))
    assert np.linalg.norm((sleeper.focus - pillow)[:2]) < 0.25 * bed.scale and forwards(sleeper)[1] > 0.7
    trunk = sleeper.place.point(sleeper.character.figure.trunk.origin)
    assert abs(trunk[0]) < abs(sleeper.focus[0])
    assert bounds_of(shape for shape in bed.shapes if shape.color == bed.color)[1, 2] > trunk[2]


@pytest.mark.parametrize("carrier", ["chair", "log", "bicycle", "horse", "boat", "car", "rock", "bear", "man"])
def test_rider_sits_on_its_carrier_wherever_its_position_said(carrier):
    boy, below = things(prop("boy", -8, pose="sit", on=carrier), prop(carrier, 3))
    seat = boy.place.point(boy.character.figure.seat)
    assert gap(below, seat) < 0.03 and seat[2] > 0.2


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize("kind", JOINTED)
def test_character_turns_to_its_target_and_keeps_its_face_in_view(kind, side):
    for height, looks_up in ((4, True), (0, False)):
        looker, _ = things(prop(kind, toward="apple"), prop("apple", 1.5 * side, height, airborne=True))
        x, y, z = forwards(looker)
        assert x * side > 0.3 and y > 0.8 and (z > 0.4 if looks_up else -0.3 < z < -0.2)


def test_upright_animal_goes_on_all_fours_for_a_heavy_rider_only():
    (alone,), (ridden, _), (perched_on, bee) = (
        things(prop("bear"), *riders) for riders in ([], [prop("girl", on="bear")], [prop("bee", on="bear")])
    )
    assert ridden.focus[2] / ridden.scale < alone.focus[2] == perched_on.focus[2] < bee.focus[2]
    assert ridden.scale > 1


def test_animal_that_stands_side_on_shows_its_face_when_turned_round():
    (horse,) = things(prop("horse", rotation=(0, 0, 180)))
    assert horse.focus[0] < 0 < forwards(horse)[1]


def test_gaze_finds_a_target_on_its_perch_and_a_mount_goes_where_its_rider_looks():
    rabbit, *_ = things(prop("rabbit", toward="owl"), prop("owl", 9, on="tree"), prop("tree", -4))
    assert forwards(rabbit)[0] < 0 < forwards(rabbit)[2]
    _, horse, _ = things(prop("girl", on="horse", toward="house"), prop("horse"), prop("house", -6))
    assert horse.focus[0] < 0


def test_hug_brings_two_together_and_picks_up_what_is_small():
    girl, bear = things(prop("girl", -5, pose="hug", toward="bear"), prop("bear", 2))
    assert gap(bear, hand(girl, "near")) == 0 and bear.act.pose == "hug"
    man, _ = things(prop("man", pose="hug", toward="mouse"), prop("mouse", 4))
    assert man.act.holds == ["mouse"]


@pytest.mark.parametrize(
    ("assets", "sentence"),
    [
        ([prop("fish", pose="wave")], "fish has no body to wave with"),
        ([prop("snail", wears=[{"prop": "boots"}])], "snail has no body to wear the boots on"),
        ([prop("boy", wears=[{"prop": "hat"}, {"prop": "helmet"}])], "boy cannot wear the helmet as well as the hat"),
        ([prop("boy", wears=[{"prop": "zzyzx"}])], 'boy cannot wear "zzyzx"'),
        ([prop("rock", face="sad")], "rock has no face"),
        ([prop("rock", wears=[{"prop": "hat"}])], "rock has no body for hair or clothes"),
        ([prop("boy", holds=["cup"])], 'boy cannot hold "cup"'),
        ([prop("dog", holds=["cup", "ball"]), prop("cup"), prop("ball")], 'dog cannot hold "ball" as well'),
        ([prop("boy", toward="cup")], 'boy cannot turn to "cup"'),
        ([prop("boy", on="dog"), prop("dog", on="boy")], 'dog cannot be on "boy"'),
        ([prop("boy", pose="hug", toward="moon"), prop("moon")], 'boy cannot get to "moon"'),
    ],
)
def test_what_cannot_be_built_is_said(assets, sentence):
    (said,) = staged(*assets).unshown
    assert said.startswith(sentence)


def test_survey_tells_what_was_built_and_not_what_was_asked():
    fish = prop("fish", pose="wave", face="sad", holds=["harp"], wears=[{"prop": "boots"}, {"prop": "hat"}])
    layout = read_layout({"assets": [fish, prop("boy", 2, rotation=(0, 0, 180)), prop("rock", -2)]})
    survey = studio.preview(Scene(layout=layout), {}, 1.5)[1]
    fish, boy, rock = survey.sightings
    assert (fish.act.pose, fish.act.face, fish.act.holds, len(survey.unshown)) == ("stand", "sad", [], 3)
    assert [worn.prop for worn in fish.appearance.wears] == ["hat"]
    assert 0 == boy.face_seen < fish.face_seen < fish.area and rock.act is None


def test_any_tangle_of_acts_builds_solids_that_can_be_traced():
    rng = random.Random(0)
    for _ in range(120):
        kinds = [*rng.sample(CHARACTERS, 3), *rng.sample(["bed", "chair", "bicycle", "moon", "cup", "hat", "car"], 2)]
        assets = [
            prop(
                kind,
                rng.choice((0, 2)),
                pose=rng.choice(get_args(Pose)),
                face=rng.choice(get_args(Face)),
                holds=rng.sample(kinds, rng.choice((0, 0, 1, 2))),
                on=rng.choice((None, *kinds)),
                toward=rng.choice((None, *kinds)),
            )
            for kind in kinds
        ]
        axes = np.array([shape.axes for thing in staged(*assets).things for shape in thing.shapes])
        assert (np.abs(np.linalg.det(axes)) > 0).all(), assets


def head_of(thing):
    return float(np.linalg.norm(thing.place.matrix @ thing.character.figure.head.matrix[:, 0]))


def test_curls_are_short_on_a_boy_and_his_raincoat_hangs_straight():
    def parts(kind):
        (child,) = things(prop(kind, hair="curly", hair_color=BLACK, wears=[{"prop": "raincoat", "color": TEAL}]))
        hair, coat = ([shape for shape in child.shapes if shape.color == color] for color in (BLACK, TEAL))
        hem = min(coat, key=lambda shape: shape.bounds[0, 2])
        return np.ptp(bounds_of(hair)[:, 0]) / head_of(child), np.ptp(hem.bounds[:, 0]) / head_of(child)

    assert parts("boy")[0] < 1 < parts("girl")[0] and parts("boy")[1] < 0.7


def test_adult_is_taller_than_a_child_with_a_smaller_head_and_a_door_fits_the_child():
    child, adult, house = things(prop("boy"), prop("grandmother", 2), prop("house", 8))
    assert adult.stature > child.stature * 1.4 and head_of(adult) < head_of(child)
    door = bounds_of(shape for shape in house.shapes if shape.color == color_named("bark"))
    assert door[1, 2] > child.bounds[1, 2]


def test_one_who_reaches_keeps_both_feet_on_the_ground():
    adult, _ = things(
        prop("woman", pose="reach", toward="boy", wears=[{"prop": "shoes", "color": TEAL}]), prop("boy", 2)
    )
    assert [shape.bounds[0, 2] < 0.08 for shape in adult.shapes if shape.color == TEAL] == [True, True]


def canopy_over(umbrella, thing):
    """The height of its underside above the character's highest point, and how far off its middle that is."""
    dome = max(umbrella.shapes, key=lambda shape: shape.half.prod())
    x, y, z = dome.inverse @ (np.array([*thing.focus[:2], thing.bounds[1, 2]]) - dome.centre)
    return -z * dome.half[2], np.hypot(x, y)


@pytest.mark.parametrize("pose", ["stand", "run", "wave"])
@pytest.mark.parametrize("kind", ["boy", "grandmother", "rabbit", "wizard"])
def test_umbrella_is_over_its_holder_and_clear_of_hair_ears_and_hat(kind, pose):
    holder, umbrella = things(prop(kind, pose=pose, holds=["umbrella"]), prop("umbrella"))
    clearance, off_centre = canopy_over(umbrella, holder)
    assert clearance > 0.03 and off_centre < 0.9


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize("hand", [None, "woman"])
def test_umbrella_covers_a_child_on_either_side(side, hand):
    adult = prop("woman", pose="walk", holds=["umbrella"])
    child, _, umbrella = things(prop("boy", side, pose="walk", hand_in_hand=hand), adult, prop("umbrella"))
    dome = max(umbrella.shapes, key=lambda shape: shape.half.prod())
    assert dome.bounds[0, 0] < child.focus[0] < dome.bounds[1, 0]


@pytest.mark.parametrize("x", [-3, 0, 3])
@pytest.mark.parametrize("kinds", [("boy", "grandmother"), ("girl", "boy"), ("rabbit", "bear")])
def test_hands_of_two_who_go_hand_in_hand_meet(kinds, x):
    pair = things(prop(kinds[0], x, pose="walk", hand_in_hand=kinds[1]), prop(kinds[1], pose="walk"))
    assert np.linalg.norm(np.subtract(*joined_palms(pair))) < 0.15
    assert [one.act.hand_in_hand for one in pair] == list(kinds[::-1])


def joined_palms(pair):
    first, second = ([one.place.point(palm) for palm in one.character.figure.palms.values()] for one in pair)
    return min(((a, b) for a in first for b in second), key=lambda two: np.linalg.norm(two[0] - two[1]))


@pytest.mark.parametrize("turn", [0, 180])
@pytest.mark.parametrize("side", [-1, 1])
def test_hand_of_a_child_lies_before_the_adults_and_clear_of_her_dress(side, turn):
    walks = {"pose": "walk", "rotation": (0, 0, turn)}
    pair = things(prop("boy", side, hand_in_hand="woman", **walks), prop("woman", **walks))
    small, large = joined_palms(pair)
    assert 0.04 < small[1] - large[1] < 0.12 and abs(small[2] - large[2]) < 0.06
    assert large[0] * side > pair[1].character.anatomy.trunk[3] * 0.8


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize("kinds", [("boy", "grandmother"), ("girl", "boy"), ("woman", "man"), ("rabbit", "bear")])
def test_shared_umbrella_is_midway_over_both(kinds, side):
    holder = prop(kinds[1], pose="walk", holds=["umbrella"])
    *pair, umbrella = things(prop(kinds[0], side, pose="walk", hand_in_hand=kinds[1]), holder, prop("umbrella"))
    dome = max(umbrella.shapes, key=lambda shape: shape.half.prod())
    assert abs(dome.bounds[:, 0].mean() - np.mean([one.focus[0] for one in pair])) < 0.15
    assert all(dome.bounds[0, 0] < one.focus[0] < dome.bounds[1, 0] for one in pair)
    assert all(canopy_over(umbrella, one)[0] > 0.03 for one in pair)


@pytest.mark.parametrize("garment", ["dress", "skirt", "coat", "robe"])
@pytest.mark.parametrize("posture", ["sit", "perch", "aboard", "drive", "pedal", "astride", "piggyback"])
def test_cloth_covers_the_thighs_of_one_who_sits_and_leaves_the_feet_free(posture, garment):
    woman = things(prop("woman", wears=[{"prop": garment, "color": TEAL}]))[0].character
    stance = stance_of(woman.anatomy, posture)
    skeleton, figure = articulate(woman.anatomy, stance), build_figure(woman.anatomy, woman.outfit, stance)
    lift = figure.head.origin - skeleton.head.origin
    cloth = [shape for shape in figure.shapes if shape.color == TEAL]

    def covered(point):
        return top_below(cloth, *point[:2], np.inf) > point[2] + woman.anatomy.leg.width / 2

    thighs = [frame.point((0, 0, -0.8)) + lift for name, frame in skeleton.bones if name == "thigh"]
    assert all(map(covered, thighs))
    assert covered(np.mean(thighs, axis=0)) or posture in ("astride", "piggyback")
    soles = [frame.point((0, 0, -0.4)) + lift for name, frame in skeleton.bones if name == "foot"]
    assert all(np.abs(shape.inverse @ (sole - shape.centre)).max() > 1 for sole in soles for shape in cloth)


def test_one_who_waves_from_a_bench_keeps_her_lap():
    def panels(pose):
        woman, _ = things(prop("woman", pose=pose, on="bench"), prop("bench"))
        return sum(shape.kind == "cube" and shape.color == woman.color for shape in woman.shapes)

    assert panels("wave") == panels("sit") == 2


def test_hand_that_cannot_be_taken_is_reported():
    assert staged(prop("boy", hand_in_hand="fish"), prop("fish", 1)).unshown == [
        'boy cannot take the hand of "fish": both must be on their feet, with a hand free'
    ]


def test_tree_has_its_bough_only_for_what_is_on_it():
    bare = things(prop("tree"), prop("boy", -2))[0]
    perched = things(prop("tree"), prop("owl", on="tree"))[0]
    laden, apple = things(prop("tree"), prop("apple") | {"position": (1.05, 0.55, 1.32)})
    assert len(bare.shapes) < len(perched.shapes) == len(laden.shapes) and apple.bounds[0, 2] > 1.1


def test_what_is_offered_is_held_towards_the_other():
    giver, gift, _ = things(prop("boy", pose="reach", toward="man", holds=["flower"]), prop("flower"), prop("man", -2))
    assert gift.focus[0] < giver.focus[0]


def test_blanket_covers_the_feet_of_an_adult():
    sleeper, bed = things(prop("man", pose="lie", on="bed", wears=[{"prop": "shoes", "color": TEAL}]), prop("bed"))
    for toe in (shape.bounds for shape in sleeper.shapes if shape.color == TEAL):
        assert top_below(bed.shapes, *toe.mean(axis=0)[:2], np.inf) > toe[1, 2]


@pytest.mark.parametrize("kind", ["boy", "woman", "bear"])
def test_no_pose_lengthens_an_arm(kind):
    anatomy = kit.props()[kind].anatomy
    for pose in poses_of(anatomy):
        bones = articulate(anatomy, stance_of(anatomy, pose).aimed(20)).bones
        halves = [np.linalg.norm(frame.matrix[:, 2]) for name, frame in bones if name in ("upper_arm", "forearm")]
        assert max(halves) <= anatomy.arm.length * anatomy.scale / 2 + 1e-9, pose


def gloved(kind, *others, **act):
    return things(prop(kind, wears=[{"prop": "gloves", "color": TEAL}], **act), *others)[0]


@pytest.mark.parametrize("pose", get_args(Pose))
def test_both_hands_have_a_palm_a_thumb_and_three_fingers_in_every_pose(pose):
    assert sum(shape.color == TEAL for shape in gloved("girl", pose=pose).shapes) == 2 * 5


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize("kind", ["boy", "man", "bear"])
def test_pointing_finger_is_short_and_at_the_top_of_the_fist(kind, side):
    pointer = gloved(kind, prop("rock", 6 * side), pose="point", toward="rock")
    parts = [s for s in pointer.shapes if s.color == TEAL and np.linalg.norm(s.centre - hand(pointer)) < 0.25]
    palm = max(parts, key=lambda shape: shape.half.prod())
    *rest, finger = sorted(parts, key=lambda shape: (shape.bounds[:, 0] * side).max())
    assert finger.centre[2] > max(shape.centre[2] for shape in rest)
    assert 0 < (finger.bounds[:, 0] * side).max() - (bounds_of(rest)[:, 0] * side).max() < palm.half.max()


@pytest.mark.parametrize("skin", ["F0C09A", "4A2C1C"])
def test_surprise_keeps_the_eyes_and_widens_them_a_little(skin):
    def eye(face):
        figure = things(prop("boy", skin=skin, face=face))[0].character.figure
        shapes = figure.shapes[: figure.face_shapes]
        return [shape for shape in shapes if shape.color in (color_named("ink"), color_named("white"))]

    usual, wide = eye("happy"), eye("surprised")
    assert all(a.color == b.color and 1 < b.half.max() / a.half.max() < 1.2 for a, b in zip(usual, wide, strict=False))


@pytest.mark.parametrize("side", [-1, 1])
def test_one_who_goes_hand_in_hand_holds_the_umbrella_out_on_the_other_side(side):
    adult = prop("woman", pose="walk", holds=["umbrella"])
    _, woman, umbrella = things(prop("boy", side, pose="walk", hand_in_hand="woman"), adult, prop("umbrella"))
    handle = min(umbrella.shapes, key=lambda shape: shape.centre[2])
    assert (woman.focus[0] - handle.centre[0]) * side > woman.character.anatomy.trunk[3] * 0.75
    assert canopy_over(umbrella, woman)[0] > 0.03


def test_umbrella_is_about_as_long_closed_as_open():
    def length(kind):
        _, umbrella = things(prop("boy", pose="run", holds=[kind]), prop(kind))
        return np.ptp(umbrella.bounds[:, 2])

    assert length("closed_umbrella") > 0.7 * length("umbrella")
    assert kit.props()["closed_umbrella"].size[2] > 0.9 * length("umbrella")


def test_closed_umbrella_lies_level_in_a_mouth():
    _, umbrella = things(prop("dog", holds=["closed_umbrella"]), prop("closed_umbrella"))
    width, _, height = np.ptp(umbrella.bounds, axis=0)
    assert width > 2 * height
