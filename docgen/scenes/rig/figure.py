"""A dressed character in a stance, as solids that stand on the origin."""

from dataclasses import dataclass

import numpy as np

from docgen.scenes.notation import solids
from docgen.scenes.rig.anatomy import Anatomy
from docgen.scenes.rig.drapes import draped
from docgen.scenes.rig.faces import build_head
from docgen.scenes.rig.skeleton import Frame, Side, Stance, articulate
from docgen.scenes.rig.wardrobe import Outfit
from docgen.scenes.shapes import Array, Shape, bounds_of

_BEARING = ("chest", "hips", "foot", "hand", "knee")  # a tail or a hem may sink into the ground
_PALM = (0, 0, -0.45)


@dataclass(frozen=True)
class Figure:
    shapes: list[Shape]
    face_shapes: int
    """The first so many shapes are its bare head and its features."""
    body: Frame
    trunk: Frame
    head: Frame
    mouth: Array
    hands: dict[Side, Array]
    palms: dict[Side, Array]
    """The middle of each hand, where `hands` has the wrist."""
    seat: Array
    """The underside of its trunk."""


def build_figure(anatomy: Anatomy, outfit: Outfit, stance: Stance, face: str = "happy") -> Figure:
    skeleton = articulate(anatomy, stance)
    head = build_head(anatomy, outfit.head_color, face)
    shapes = skeleton.head.place(head.shapes) + skeleton.body.place(outfit.bones["body"])
    bearing = []
    for bone, frame in (*skeleton.bones, ("eyes", head.eyes.within(skeleton.head))):
        is_draped = bone == "lap" and stance.seated and outfit.drapes
        shapes += draped(outfit.drapes, skeleton) if is_draped else frame.place(outfit.bones[bone])
        if bone in _BEARING:
            bearing += frame.place(solids(anatomy.plan.bones.get(bone, ""), outfit.head_color))
    if fingers := anatomy.plan.fingers:
        for side, hand in skeleton.hands.items():
            shapes += hand.place(solids(fingers[stance.hands[side]], outfit.bones["hand"][-1].color))

    trunk = dict(skeleton.bones)["hips"]
    seat = np.array([*skeleton.hips[:2], trunk.origin[2] - np.linalg.norm(trunk.matrix[2]) / 2])
    floor = bounds_of(bearing if anatomy.leg else shapes)[0, 2]
    lift = np.array([0, 0, stance.rise * anatomy.stature - floor])
    raised = Frame(lift, np.eye(3))
    return Figure(
        shapes=[shape.moved(lift) for shape in shapes],
        face_shapes=len(head.shapes),
        body=skeleton.body.within(raised),
        trunk=trunk.within(raised),
        head=skeleton.head.within(raised),
        mouth=skeleton.head.point(head.mouth) + lift,
        hands={side: hand.origin + lift for side, hand in skeleton.hands.items()},
        palms={side: hand.point(_PALM) + lift for side, hand in skeleton.hands.items()},
        seat=seat + lift,
    )
