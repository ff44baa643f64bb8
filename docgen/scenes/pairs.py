"""Two who go side by side: hand in hand, or under one umbrella."""

import math
from collections.abc import Sequence

import numpy as np

from docgen.scenes.links import Links
from docgen.scenes.rig.skeleton import SIDES, Side, Stance
from docgen.scenes.shapes import Array
from docgen.scenes.things import Thing

_TURN = 30  # any further, and one would be behind the other
_DROP, _HIGHEST = 0.86, 0.75  # of a hand below and above its shoulder, in lengths of the arm
_OVERLAP = (0.45, 0.55, 0)  # from the taller one's palm to the other's, in widths of the smaller hand
_CLOSE, _SMALLER = 1.5, 0.8


def side_towards(other: Thing, thing: Thing, heading: float) -> Side:
    """`heading` is negative for one who faces left. Of two in one spot, the name decides, so that both agree."""
    is_left = (thing.place.origin[0], thing.name) < (other.place.origin[0], other.name)
    return "far" if is_left == (heading > 0) else "near"


def company_of(thing: Thing, things: Sequence[Thing], links: Links) -> list[Thing]:
    """Whom its umbrella could cover: a partner who is not much taller, or else the smaller ones close by."""
    if (partner := links.partners.get(thing)) and partner.stature * _SMALLER < thing.stature:
        return [partner]
    return [
        other
        for other in things
        if other.character and other not in links.holders and other.stature < thing.stature * _SMALLER
        if np.abs(other.place.origin - thing.place.origin).max() < _CLOSE
    ]


def offering_hand(stance: Stance, thing: Thing, partner: Thing, side: Side) -> Stance:
    """Both hands come to the height of the taller one's, which is held clear of its clothes."""
    shoulder, length = _arm_of(thing)
    highest, its_length = max(_arm_of(thing), _arm_of(partner))
    rise = float(np.clip((highest - its_length * _DROP - shoulder) / length, -_DROP, _HIGHEST))
    level = math.sqrt(1 - rise**2)
    back = -0.4 if shoulder < highest else 0.5  # the smaller one walks half a step in front, which brings them close
    direction = np.array([SIDES[side] * level * math.sqrt(1 - back**2), level * back, rise])
    stance = stance.twisted_to(min(stance.turn, _TURN))
    return stance.with_arm_along(side, direction, direction).closing(side, "clasping")


def join_hands(things: Sequence[Thing], links: Links) -> None:
    """The smaller one steps up to the other, with all that it holds. Its hand lies before the other's, so both show."""
    for thing, partner in links.partners.items():
        if (thing.stature, things.index(thing)) < (partner.stature, things.index(partner)):
            side = SIDES[side_towards(thing, partner, 1)]
            overlap = np.multiply(_OVERLAP, (side, 1, 0)) * _hand_width(thing)
            step = (_palm_towards(thing, partner) + overlap - _palm_towards(partner, thing)) * (1, 1, 0)
            for moved in (other for other in things if other is thing or thing in links.supports(other)):
                moved.shift(step)


def _palm_towards(other: Thing, thing: Thing) -> Array:
    assert thing.character
    return thing.place.point(thing.character.figure.palms[side_towards(other, thing, thing.place.matrix[0, 0])])


def _hand_width(thing: Thing) -> float:
    assert thing.character and thing.character.anatomy.arm
    return thing.character.anatomy.arm.width * thing.character.anatomy.scale * thing.scale


def _arm_of(thing: Thing) -> tuple[float, float]:
    """The height of its shoulder, and the length of its arm as far as the palm."""
    assert thing.character and thing.character.anatomy.arm
    arm, scale = thing.character.anatomy.arm, thing.character.anatomy.scale * thing.scale
    return arm.z * scale, (arm.length + arm.width / 2) * scale
