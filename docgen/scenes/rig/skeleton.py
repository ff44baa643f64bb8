"""From joint angles to the place of each bone. Every stance faces right; the stage mirrors it to face left."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from docgen.scenes.notation import data_file, numbers_in
from docgen.scenes.rig.anatomy import Anatomy, Limb
from docgen.scenes.shapes import Array, Shape, rotation

Side = Literal["near", "far"]
"""As the viewer sees a figure that faces right."""
SIDES: dict[Side, int] = {"near": -1, "far": 1}
FAR_FIRST: tuple[Side, ...] = ("far", "near")
"""The far arm is used first, since it stands clear of the body."""
_ELBOW = 0.35  # radians; two straight arms held out are a sleepwalker's
_CURLED = "curled"
_NECK = 0.26  # from the middle of a head down to where it turns


class Frame(NamedTuple):
    origin: Array
    matrix: Array

    def point(self, local: Iterable[float]) -> Array:
        return np.asarray(self.origin + self.matrix @ tuple(local))

    def place(self, shapes: Iterable[Shape]) -> list[Shape]:
        return [shape.moved(self.origin, self.matrix) for shape in shapes]

    def within(self, outer: "Frame") -> "Frame":
        return Frame(outer.point(self.origin), outer.matrix @ self.matrix)


class Bend(NamedTuple):
    """Degrees from hanging straight down: forwards and outwards, for the upper and then the lower half."""

    swing: float
    spread: float
    lower_swing: float
    lower_spread: float
    stretch: float = 1


@dataclass(frozen=True)
class Stance:
    """`poses.yaml` explains each field."""

    arms: dict[Side, Bend]
    legs: dict[Side, Bend]
    hands: dict[Side, str]
    turn: float
    lean: float
    tip: float
    rise: float
    nod: float
    tilt: float
    glance: float
    planted: bool
    seated: bool
    aims: tuple[float, ...]

    def with_arm_along(self, side: Side, upper: Array, lower: Array) -> "Stance":
        """The directions are the viewer's, so that the arm shows at full length however the body is turned."""
        turn = rotation((0, 0, self.turn))
        return replace(self, arms=self.arms | {side: _along(turn @ upper, turn @ lower, side)})

    def closing(self, side: Side, fingers: str = _CURLED) -> "Stance":
        return replace(self, hands=self.hands | {side: fingers})

    def twisted_to(self, turn: float) -> "Stance":
        """The body turns, and the limbs go on pointing where they did."""
        twist = rotation((0, 0, turn - self.turn))

        def kept(bends: dict[Side, Bend]) -> dict[Side, Bend]:
            return {
                side: _along(twist @ _way(bend[:2], side), twist @ _way(bend[2:4], side), side, bend.stretch)
                for side, bend in bends.items()
            }

        return replace(self, turn=turn, arms=kept(self.arms), legs=kept(self.legs))

    def aimed(self, elevation: float) -> "Stance":
        """With its pointing or reaching arms stretched out to the right."""
        stance = self
        for side, highest in zip(FAR_FIRST, self.aims, strict=False):
            angle = math.radians(min(elevation, self.aims[0]) + highest - self.aims[0])
            elbow = _ELBOW if len(self.aims) > 1 and elevation < self.aims[0] else _ELBOW / 2
            bent = (angle - elbow, angle + elbow) if len(self.aims) > 1 else (angle - 2 * elbow, angle)
            upper, lower = (np.array([math.cos(a), 0.1, math.sin(a)]) for a in bent)
            stance = stance.with_arm_along(side, upper, lower)
        return stance


@dataclass(frozen=True)
class Skeleton:
    bones: list[tuple[str, Frame]]
    """A bone's name, such as "shin", comes once for each limb."""
    body: Frame
    """Carries what the prop writes in `body`, and its seat, along with the trunk."""
    head: Frame
    hips: Array
    hands: dict[Side, Frame]


def poses_of(anatomy: Anatomy) -> dict[str, dict[str, str]]:
    poses: dict[str, dict[str, str]] = {}
    for table in anatomy.plan.poses:
        for name, angles in data_file("rig/poses.yaml")[table].items():
            poses[name] = poses.get(name, {}) | angles
    return poses


def stance_of(anatomy: Anatomy, *names: str) -> Stance:
    """Lays these poses over standing, each over the last. One that the body lacks changes nothing."""
    poses = poses_of(anatomy)
    values: dict[str, str] = {}
    for name in ("stand", *names):
        for key, value in poses.get(name, {}).items():
            keys = [f"{side}_{key[:-1]}" for side in SIDES] if key in ("arms", "legs", "hands") else [key]
            values |= dict.fromkeys(keys, value)

    def bends(limb: str) -> dict[Side, Bend]:
        return {side: Bend(*numbers_in(values.get(f"{side}_{limb}", "0 0 0 0").split())) for side in SIDES}

    return Stance(
        arms=bends("arm"),
        legs=bends("leg"),
        planted="planted" in values,
        seated="seated" in values,
        hands={side: values.get(f"{side}_hand", _CURLED) for side in SIDES},
        aims=numbers_in(values.get("aims", "").split()),
        **{key: float(values.get(key, 0)) for key in ("turn", "lean", "tip", "rise", "nod", "tilt", "glance")},
    )


def articulate(anatomy: Anatomy, stance: Stance) -> Skeleton:
    centre, (width, depth, height) = np.array(anatomy.trunk[:3]), anatomy.trunk[3:]
    hips = np.array([0, anatomy.leg.y, anatomy.leg.z]) if anatomy.leg else centre
    leaning = rotation((-stance.lean, 0, 0))
    spine = Frame(hips - leaning @ hips, leaning)
    extent = rotation((-90, 0, 0)) * (width, height, depth) if anatomy.plan.level else np.diag([width, depth, height])
    trunk = Frame(centre, extent).within(spine)
    bones = [("chest", trunk), ("hips", trunk)]
    for side in SIDES:
        if arm := anatomy.arm:
            shoulder, bend = spine.point((arm.x * SIDES[side], arm.y, arm.z)), stance.arms[side]
            if stance.planted and abs(bend.swing) < 30:
                ground = trunk.origin[2] - np.linalg.norm(trunk.matrix[2]) / 2
                bend = bend._replace(stretch=(shoulder[2] - ground - arm.width * 0.4) / arm.length)
            bones += zip(
                ("shoulder", "upper_arm", "elbow", "forearm", "hand"), _limb(arm, shoulder, bend, side), strict=True
            )
        if leg := anatomy.leg:
            hip = np.array([leg.x * SIDES[side], leg.y, leg.z])
            bones += zip(
                ("hip", "thigh", "knee", "shin", "foot"), _limb(leg, hip, stance.legs[side], side), strict=True
            )
    if anatomy.leg:
        bones.append(("lap", _lap(anatomy, stance, hips, trunk)))

    whole = Frame(np.zeros(3), rotation((0, stance.tip, 0)) @ rotation((0, 0, -stance.turn)) * anatomy.scale)
    bones = [(name, frame.within(whole)) for name, frame in bones]
    body = Frame(np.zeros(3), anatomy.drawn).within(spine).within(whole)
    x, y, z, size = anatomy.head_at
    glance = max(stance.glance, anatomy.least_glance)
    gaze = rotation((0, stance.tilt, 0)) @ rotation((stance.nod, 0, -glance)) * size * anatomy.scale
    head = Frame(body.point((x, y, z - _NECK * size)) + gaze @ (0, 0, _NECK), gaze)
    hands = dict(zip(SIDES, (frame for name, frame in bones if name == "hand"), strict=False))
    if anatomy.plan.fingers:
        hands = {side: _shown_flat(hand, side) for side, hand in hands.items()}
        bones = [bone for bone in bones if bone[0] != "hand"] + [("hand", hand) for hand in hands.values()]
    if anatomy.plan.handed:
        neck = Frame(head.point((0, 0, -_NECK)), whole.matrix @ leaning * size)
    else:  # a collar goes with the head, and around a thicker neck
        neck = Frame(head.point((0, -0.06, -_NECK - 0.04)), gaze * 1.15)
    return Skeleton([*bones, ("neck", neck), ("head", head)], body, head, whole.point(hips), hands)


def _shown_flat(hand: Frame, side: Side) -> Frame:
    """Rolled about the wrist until the viewer sees its breadth, with the thumb upwards or else towards the body."""
    wrist = hand.matrix[:, 2]
    size = np.linalg.norm(wrist)
    thumb = np.cross((1e-6, 1, 0), wrist)
    thumb *= size / np.linalg.norm(thumb)
    front = np.cross(wrist, thumb) / size
    thumb *= math.copysign(1, thumb @ (-0.5 * SIDES[side], 0, 1))
    return Frame(hand.origin, np.column_stack([thumb, front, wrist]))


def _swung(angles: tuple[float, float], side: Side) -> Array:
    """The near limb is the mirror image of the far one, so that X is outwards on both."""
    swing, spread = angles
    return np.asarray(np.diag([SIDES[side], 1, 1]) @ rotation((swing, 0, 0)) @ rotation((0, -spread, 0)))


def _way(angles: tuple[float, float], side: Side) -> Array:
    return -_swung(angles, side)[:, 2]


def _along(upper: Array, lower: Array, side: Side, stretch: float = 1) -> Bend:
    angles = []
    for x, y, z in (upper, lower):
        angles += [math.atan2(y, -z), math.atan2(x * SIDES[side], math.hypot(y, z))]
    return Bend(*map(math.degrees, angles))._replace(stretch=stretch)


def _limb(limb: Limb, joint: Array, bend: Bend, side: Side) -> Iterator[Frame]:
    """Joint, bone, joint, bone and end. A bone is one unit wide and hangs from 0 to -1."""
    length = limb.length * bend.stretch / 2
    for angles in (bend[:2], bend[2:4]):
        turn = _swung(angles, side)
        yield Frame(joint, turn * limb.width)
        yield Frame(joint, turn * (limb.width, limb.width, length))
        joint = joint + turn @ (0, 0, -length)
    yield Frame(joint, turn * limb.width)


def _lap(anatomy: Anatomy, stance: Stance, hips: Array, trunk: Frame) -> Frame:
    """What a skirt hangs on: it follows both thighs, and widens with the stride."""
    if not anatomy.plan.handed or not anatomy.leg:
        return Frame(trunk.point((0, 0, -0.12)), trunk.matrix * (0.78, 0.74, 0.42))
    near, far = stance.legs["near"], stance.legs["far"]
    width, depth = anatomy.trunk[3:5]
    stride, straddle = (
        anatomy.leg.length * 0.4 * math.sin(math.radians(angle / 2))
        for angle in (abs(near.swing - far.swing), near.spread + far.spread)
    )
    swing = (near.swing + far.swing) / 2
    raised, turn = abs(math.sin(math.radians(swing))), rotation((swing, 0, 0))
    depth, length = depth * (1 - 0.3 * raised), anatomy.leg.length * (1 - 0.3 * raised)
    slid = turn @ (0, 0, -0.2 * raised * anatomy.leg.length)  # or its waist would stick out behind one who sits
    return Frame(hips + slid, turn * (width + straddle, depth + stride, length))
