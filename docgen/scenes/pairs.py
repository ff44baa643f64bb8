"""Two who go side by side: hand in hand, or under one umbrella."""

import math
from collections.abc import Sequence

import numpy as np

from docgen.scenes.links import Links
from docgen.scenes.rig.skeleton import SIDES, Side, Stance
from docgen.scenes.shapes import Array
from docgen.scenes.things import Thing

_TURN = 30  # any further, and one would be behind the other
_DROP = 0.96  # of the taller one's hand, in lengths of its arm
_CLOSE, _SMALLER = 1.5, 0.8


def side_towards(other: Thing, thing: Thing, heading: float) -> Side:
    """`heading` is negative for one who faces left. Of two in one spot, the name decides, so that both agree."""
    is_left = (thing.place.origin[0], thing.name) < (other.place.origin[0], other.name)
    return "far" if is_left == (heading > 0) else "near"


def sides_with_company(thing: Thing, things: Sequence[Thing], links: Links, heading: float) -> set[Side]:
    """Where somebody smaller stands close to it."""
    return {
        side_towards(other, thing, heading)
        for other in things
        if other.character and other not in links.holders and other.stature < thing.stature * _SMALLER
        if links.partners.get(thing) is other or np.abs(other.place.origin - thing.place.origin).max() < _CLOSE
    }


def offering_hand(stance: Stance, thing: Thing, partner: Thing, side: Side) -> Stance:
    """Both hands come to the height at which the taller one's hangs."""
    shoulder, length = _arm_of(thing)
    highest, its_length = max(_arm_of(thing), _arm_of(partner))
    rise = float(np.clip((highest - its_length * _DROP - shoulder) / length, -_DROP, 0.6))
    level = math.sqrt(1 - rise**2)
    back = -0.7 if shoulder < highest else 0.3  # the smaller one walks half a step in front, which brings them close
    direction = np.array([SIDES[side] * level * math.sqrt(1 - back**2), level * back, rise])
    return stance.twisted_to(min(stance.turn, _TURN)).with_arm_along(side, direction, direction).closing(side)


def join_hands(things: Sequence[Thing], links: Links) -> None:
    """The smaller one steps up to the other, with all that it holds."""
    for thing, partner in links.partners.items():
        if (thing.stature, things.index(thing)) < (partner.stature, things.index(partner)):
            step = (_hand_towards(thing, partner) - _hand_towards(partner, thing)) * (1, 1, 0)
            for moved in (other for other in things if other is thing or thing in links.supports(other)):
                moved.shift(step)


def _hand_towards(other: Thing, thing: Thing) -> Array:
    assert thing.character
    return thing.place.point(thing.character.figure.hands[side_towards(other, thing, thing.place.matrix[0, 0])])


def _arm_of(thing: Thing) -> tuple[float, float]:
    """The height of its shoulder, and the length of its arm."""
    assert thing.character and thing.character.anatomy.arm
    arm, scale = thing.character.anatomy.arm, thing.character.anatomy.scale * thing.scale
    return arm.z * scale, arm.length * scale
