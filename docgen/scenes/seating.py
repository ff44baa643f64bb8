"""Where on a chair, bed, boat or horse its rider goes."""

from dataclasses import dataclass

import numpy as np

from docgen.scenes.notation import MIRROR, data_file, numbers_in, solids
from docgen.scenes.rig.figure import Figure
from docgen.scenes.rig.skeleton import Frame
from docgen.scenes.shapes import Array, bounds_of, rotation, top_below
from docgen.scenes.things import Character, Thing

_PILLOW_GAP, _FOOT = 0.6, 1.1  # in the axes of a bed
_TIER, _SUNK = 0.24, 0.08  # in statures
_ANY = 1e-3  # as the least stature, so that the carrier never shrinks
_STEP, _DROP = 0.05, 0.14  # an edge is where a step forwards leads this far down


@dataclass(frozen=True)
class Seat:
    """`rig/seats.yaml` explains the fields. Points are in the carrier's own axes."""

    at: tuple[float, ...]
    ridden: str = ""
    fits: tuple[float, ...] = ()
    swivels: bool = False
    sat_on: bool = False
    pillow: tuple[float, ...] = ()
    blanket: str = ""
    body: str = ""


def _back_of(character: Character, written: tuple[float, ...] | None) -> Seat | None:
    """An animal grows until it can bear its rider."""
    anatomy = character.anatomy
    _, y, z, _, depth, height = anatomy.trunk
    if anatomy.plan.level:
        at = written or (y - 0.1, 0, z + height / 2 - 0.04)
        return Seat(at, ridden="astride", fits=(_ANY, depth * anatomy.scale * 1.25))
    if not character.ridden:
        return None
    if anatomy.plan.human:
        return Seat((0, -0.3, anatomy.head_at[2] - 0.05), ridden="piggyback")
    return Seat((0, -depth * 0.45, z - height * 0.16), ridden="astride", fits=(_ANY, anatomy.stature * 0.7))


def seat_of(carrier: Thing) -> Seat:
    written = carrier.prop.seat if carrier.prop else None
    if carrier.character and (back := _back_of(carrier.character, written)):
        return back
    entry = data_file("rig/seats.yaml").get(carrier.prop.name, {}) if carrier.prop else {}
    at, fits, pillow = (numbers_in(entry.get(key, "").split()) for key in ("at", "fits", "pillow"))
    if not at and not written:
        x, y, _ = bounds_of(carrier.model).mean(axis=0)
        at = (x, y, top_below(carrier.model, x, y, np.inf))
    return Seat(
        at=at or written or (),
        ridden=entry.get("ridden", ""),
        fits=fits,
        swivels="swivels" in entry,
        sat_on="sat_on" in entry,
        pillow=pillow,
        blanket=entry.get("blanket", ""),
        body=entry.get("body", ""),
    )


def _frame_of(carrier: Thing) -> Frame:
    """What its seat is measured in: a mount's back moves with its pose."""
    if carrier.character and (carrier.character.anatomy.plan.level or carrier.character.ridden):
        return carrier.character.figure.body.within(carrier.place)
    return carrier.place


def heading_of(carrier: Thing) -> Array:
    """The turn that takes a figure facing right to face as its carrier does, with the same side to the viewer."""
    x, y, _ = carrier.place.matrix[:, 0]
    turn = rotation((0, 0, np.degrees(np.arctan2(y * np.sign(x), abs(x)))))
    return turn @ MIRROR if x < 0 else turn


def fit(carrier: Thing, seat: Seat, stature: float) -> None:
    """Readies it for a rider of this stature."""
    if seat.body:
        carrier.model = solids(seat.body, carrier.color)
        carrier.put(carrier.place)
    if seat.fits:
        scale = np.clip(carrier.scale, stature / seat.fits[1], stature / seat.fits[0])
        carrier.put(Frame(carrier.place.origin, carrier.place.matrix * scale / carrier.scale))


def spot_on(carrier: Thing, seat: Seat, rider: Thing, riders: list[Thing]) -> Array:
    """Several riders share the seat side by side."""
    room = float(np.ptp(carrier.bounds[:, 0])) * (0.4 if carrier.character else 0.8) / len(riders)
    gap = min(max(other.stature for other in riders) * 0.6, room)
    along = heading_of(carrier)[:, 0]
    return np.asarray(_frame_of(carrier).point(seat.at) + along * gap * (riders.index(rider) - (len(riders) - 1) / 2))


def edge_before(carrier: Thing, spot: Array, forwards: Array, reach: float) -> float | None:
    """How far ahead the seat ends, if legs can dangle there."""
    if spot[2] - carrier.bounds[0, 2] > _DROP * 1.5:
        for distance in np.arange(_STEP, reach, _STEP):
            x, y, z = spot + forwards * distance
            if top_below(carrier.shapes, x, y, z + _DROP) < z - _DROP:
                return float(distance)
    return None


def tuck_in(sleeper: Thing, figure: Figure, bed: Thing, sleepers: list[Thing]) -> None:
    """Lays its head on the pillow, and spreads the blanket from its waist to the foot of the bed."""
    seat = seat_of(bed)
    across = (sleepers.index(sleeper) - (len(sleepers) - 1) / 2) * _PILLOW_GAP
    pillow, foot = bed.place.point(np.add(seat.pillow, (0, across, 0))), bed.place.point((_FOOT, across, seat.at[2]))
    # Who lies further back lies higher, to be seen over the others.
    level = foot[2] + (_TIER * (len(sleepers) - 1 - sleepers.index(sleeper)) - _SUNK) * sleeper.stature
    sleeper.shift(np.array([*(pillow - sleeper.focus)[:2], level - sleeper.place.origin[2]]))
    trunk, heading = figure.trunk.within(sleeper.place), heading_of(bed)
    _, half_width, half_height = np.linalg.norm(heading.T @ trunk.matrix, axis=1) / 2
    waist = np.array([*trunk.origin[:2], foot[2]])
    length = max((foot - waist) @ heading[:, 0], half_width)
    size = length, half_width * 1.9, trunk.origin[2] + half_height * 1.25 - foot[2]
    bed.add(Frame(waist, heading * size).place(solids(seat.blanket, bed.color)))
