"""Holding a scene against its request: each thing, count, look, act and relation that was asked for is one check."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from docgen.scenes import kit
from docgen.scenes.reading import Deed, Mention, Relation, Request, is_a
from docgen.scenes.shapes import Rgb
from docgen.scenes.studio import Sighting, Survey

_LEGIBLE = 0.012  # of the frame, for a lone figure
_PROMINENT = {"wide": 0.06, "medium": 0.09, "low": 0.09, "close": 0.12}  # likewise, for the main character
_LEGIBLE_FACE = 0.002
_PLAIN_PART = 0.1  # so much of the frame shows a house or a tree, however much is cut off
_SHOWN = 0.6  # a lower score is a miss
_SAME_COLOR = 0.3
_ARMS_LENGTH = 0.5


class Check(NamedTuple):
    score: float
    weight: float
    complaint: str
    is_estimate: bool = False
    """Whether it only guesses from areas what a judge that looks can tell."""

    @property
    def is_missed(self) -> bool:
        return self.score < _SHOWN


Found = Mapping[str, Sequence[Sighting]]


def checks_of(request: Request, survey: Survey) -> list[Check]:
    found = _find(request, survey)
    checks = [check for mention in request.mentions for check in _of_mention(mention, request, found)]
    for subject, relation, other in request.relations:
        held = [any(_is_placed(one, relation, base) for base in found[other]) for one in found[subject]]
        checks.append(Check(fmean(held or [0]), 2, f"{_the(subject, 'The')} is not {relation} {_the(other)}."))
    checks += _of_words(request, survey)
    checks += _of_surroundings(request, survey)
    checks += [Check(0, 1, sentence) for sentence in survey.unshown]
    if not checks and not any(sighting.layer != "background" for sighting in survey.sightings):
        return [Check(0, 1, "The prompt names nothing that the kit of props has, so the picture is only a landscape.")]
    return checks


def smallness(request: Request, survey: Survey) -> dict[str, float]:
    """By how much each thing that was asked for falls short of the size at which it is plain, from 0 to 1."""
    found = _find(request, survey)
    shares = {
        sighting.name: _size_score(sighting, _legible_area(mention, request))
        for mention in request.mentions
        for sighting in found[mention.name]
    }
    return {name: round(1 - share, 2) for name, share in shares.items() if share < 0.9}


def prominence(request: Request, survey: Survey) -> float:
    """How large and unhidden the first character is, from 0 to 1. Nobody asks for it, and everybody sees it."""
    characters = [mention for mention in request.mentions if mention.prop.role == "character"]
    sightings = _find(request, survey)[characters[0].name] if characters else []
    if not sightings:
        return 1
    wanted = _PROMINENT[survey.shot] / math.sqrt(sum(mention.count for mention in characters) * len(sightings))
    whole = _share_to_be_seen(characters[0], request)
    return fmean(min(one.area / wanted, 1) * min(one.unhidden / whole, 1) for one in sightings)


def _the(name: str, article: str = "the") -> str:
    return name if name[0].isupper() else f"{article} {name.replace('_', ' ')}"


def _is_called(sighting: Sighting, noun: str) -> bool:
    """A model may build what the kit lacks, from bare shapes or as a prop of its own, and name it after the noun."""
    label = f"{sighting.name} {sighting.batch} {sighting.prop or ''}".casefold().replace("_", " ")
    stem = re.sub("(?<=...)(ies|es|s|y)$", "", noun.casefold().replace("_", " "))
    return bool(stem) and sighting.prop not in kit.props() and stem in label


def _find(request: Request, survey: Survey) -> dict[str, list[Sighting]]:
    """Names decide first, so that two girls are told apart. Each sighting stands for one mention."""
    left = sorted(survey.sightings, key=lambda sighting: (sighting.layer == "background", -sighting.area))
    found: dict[str, list[Sighting]] = {mention.name: [] for mention in request.mentions}
    for by_name in (True, False):
        for mention in request.mentions:
            fitting = [sighting for sighting in left if _can_be(sighting, mention, by_name)]
            taken = fitting[: mention.count - len(found[mention.name])]
            found[mention.name] += taken
            left = [sighting for sighting in left if sighting not in taken]
    for mention in request.mentions:
        nouns = (mention.name, mention.noun, mention.prop.name)
        parts = [sighting for sighting in left if any(_is_called(sighting, noun) for noun in nouns)]
        if parts and not found[mention.name]:
            found[mention.name] = parts[: mention.count] if parts[0].prop else [_as_one(parts)] * mention.count
        if not found[mention.name]:
            found[mention.name] = [one for one in survey.sightings if one.area and _includes(one, mention)][:1]
    return found


def _includes(sighting: Sighting, mention: Mention) -> bool:
    prop = kit.props().get(sighting.prop or "")
    return prop is not None and mention.prop.name in prop.includes


def _can_be(sighting: Sighting, mention: Mention, by_name: bool) -> bool:
    prop = kit.props().get(sighting.prop or "")
    is_named = sighting.name.rstrip(" _0123456789").casefold() == mention.name.casefold()
    both_people = prop is not None and is_a(prop, "person") and is_a(mention.prop, "person")
    if by_name:
        return is_named and (prop is mention.prop or both_people)
    return prop is mention.prop or (both_people and mention.count > 1)


def _as_one(parts: Sequence[Sighting]) -> Sighting:
    corners = np.array([part.bounds for part in parts])
    bounds = [corners[:, 0].min(axis=0).tolist(), corners[:, 1].max(axis=0).tolist()]
    whole = {"area": sum(part.area for part in parts), "unhidden": max(part.unhidden for part in parts)}
    return parts[0].model_copy(update=whole | {"bounds": bounds})


def _legible_area(mention: Mention, request: Request) -> float:
    crowd = math.sqrt(sum(other.count for other in request.mentions))
    is_held = any(mention.name in (*deed.holds, *deed.brings) for deed in request.deeds.values())
    if mention.prop.role == "sky" or is_held:
        return _LEGIBLE * 0.15 / crowd
    return _LEGIBLE * (0.5 if mention.prop.size[2] * mention.size < 1 else 1.4) / crowd


def _size_score(sighting: Sighting, area: float) -> float:
    return math.sqrt(min(sighting.area / area, 1))


def _share_to_be_seen(mention: Mention, request: Request) -> float:
    """What lies in a bed, is ridden, is held or hides is partly covered by right, as is a window by its view."""
    name, deed = mention.name, request.deed_of(mention.name)
    is_used = any(name in (other.on, *other.holds) for other in request.deeds.values())
    hides = any(relation[:2] == (name, "behind") for relation in request.relations)
    if deed.on or deed.pose == "hug" or is_used or hides or mention.count > 5 or mention.prop.name == "window":
        return 0.5
    return {"flat": 0.5, "scenery": 0.7, "sky": 0.7}.get(mention.prop.role, 0.9)


def _of_mention(mention: Mention, request: Request, found: Found) -> Iterator[Check]:
    name, sightings, deed = mention.name, found[mention.name], request.deed_of(mention.name)
    if sightings and _includes(sightings[0], mention):  # a part has no size, count or colour in the survey
        return
    whole = _share_to_be_seen(mention, request)
    plain = _PLAIN_PART if is_a(mention.prop, "known_by_part") else math.inf
    seen = [
        _size_score(one, _legible_area(mention, request)) * min(max(one.unhidden / whole, one.area / plain), 1)
        for one in sightings
    ]
    weight = 3 if mention is request.mentions[0] else 2
    complaint = f"{_the(name, 'The')} is {'hard to see' if any(seen) else 'missing'}."
    yield Check(fmean(seen or [0]), weight, complaint, is_estimate=any(seen))
    if mention.count > 1:
        number = sum(share > 0.3 for share in seen)
        complaint = f"Of {_the(name)}, {number} can be seen and not {mention.count}."
        yield Check(float(number == mention.count), 2, complaint, is_estimate=len(sightings) == mention.count)
    if not sightings:
        return
    results: dict[str, list[float]] = {}
    for sighting in sightings:
        for score, complaint in (*_of_look(mention, sighting), *_of_deed(deed, sighting, found)):
            results.setdefault(complaint, []).append(score)
    for complaint, scores in results.items():
        is_shared_out = complaint.startswith("does not hold")  # three children may have one kite
        yield Check(max(scores) if is_shared_out else fmean(scores), 2, f"{_the(name, 'The')} {complaint}.")


def _of_look(mention: Mention, sighting: Sighting) -> Iterator[tuple[float, str]]:
    built = sighting.appearance
    if mention.color and built and built.color:
        yield _matches(mention.color, built.color), "has the wrong colour"
    elif mention.color and sighting.area:
        yield (
            _has_hue(mention.color, sighting.color) or _matches(mention.color, mention.prop.color),
            "has the wrong colour",
        )
    if sighting.prop not in kit.props():  # of what a model built, only the pixels tell
        return
    if mention.skin:
        yield _matches(mention.skin, built.skin if built else None), "has the wrong skin colour"
    if mention.hair:
        yield float(bool(built and built.hair == mention.hair)), f"lacks the hair style ({mention.hair})"
    if mention.hair_color and mention.hair != "bald":
        yield _matches(mention.hair_color, built.hair_color if built else None), "has the wrong hair colour"
    for item in mention.wears:
        worn = next((other for other in (built.wears if built else ()) if other.prop == item.prop), None)
        garment = item.prop.replace("_", " ")
        yield float(worn is not None), f"wears no {garment}"
        if worn and item.color:
            yield _matches(item.color, worn.color), f"has the wrong colour of {garment}"


def _matches(wanted: Rgb, built: Rgb | None) -> float:
    return float(built is not None and math.dist(wanted, built) < _SAME_COLOR)


def _has_hue(wanted: Rgb, seen: Rgb) -> float:
    aim, hue = (np.array(color) - fmean(color) for color in (wanted, seen))
    if np.linalg.norm(aim) < 0.08:
        return float(np.linalg.norm(hue) < 0.2)
    return float(aim @ hue > 0.5 * np.linalg.norm(aim) * np.linalg.norm(hue))


def _of_deed(deed: Deed, sighting: Sighting, found: Found) -> Iterator[tuple[float, str]]:
    act = sighting.act

    def is_one_of(mention: str, names: Sequence[str | None]) -> float:
        return float(any(other.name in names for other in found.get(mention, ())))

    if deed.pose and not deed.is_pose_implied:
        yield float(deed.pose == (act.pose if act else "stand")), f"does not {deed.pose}"
    if deed.face:
        is_built = act is not None and act.face == deed.face
        yield is_built * math.sqrt(min(sighting.face_seen / _LEGIBLE_FACE, 1)), f"does not look {deed.face}"
    for thing in deed.holds:
        yield is_one_of(thing, act.holds if act else ()), f"does not hold {_the(thing)}"
    if deed.toward:
        targets = found.get(deed.toward, ())
        is_in_window = bool(act and act.toward == "window") and all(_is_sky(target) for target in targets)
        yield (
            is_in_window or is_one_of(deed.toward, [act.toward] if act else []),
            f"is not turned to {_the(deed.toward)}",
        )
        if deed.looks_up and targets and not _is_sky(targets[0]):
            yield float(targets[0].bounds[1][2] > sighting.bounds[1][2]), f"does not look up to {_the(deed.toward)}"
        if deed.pose == "reach" and targets and not _is_sky(targets[0]) and not targets[0].act:  # arms open from afar
            gap = min(_gap(sighting, target) for target in targets)
            yield min(_ARMS_LENGTH / max(gap, _ARMS_LENGTH), 1), f"is too far from {_the(deed.toward)} to reach it"
    if deed.flies:
        yield float(sighting.bounds[0][2] > 0.3), "does not fly"


def _gap(one: Sighting, other: Sighting) -> float:
    (low, high), (other_low, other_high) = np.array(one.bounds), np.array(other.bounds)
    return float(np.linalg.norm(np.maximum(np.maximum(low - other_high, other_low - high), 0)))


def _is_sky(sighting: Sighting) -> bool:
    prop = kit.props().get(sighting.prop or "")
    return prop is not None and prop.role == "sky"


def _is_placed(subject: Sighting, relation: Relation, other: Sighting) -> bool:
    (low, high), (other_low, other_high) = np.array(subject.bounds), np.array(other.bounds)
    overlaps = bool((low[:2] < other_high[:2]).all() and (other_low[:2] < high[:2]).all())
    ahead = float(low[1] + high[1] - other_low[1] - other_high[1])
    is_seated = subject.act is not None and subject.act.on == other.name
    holds = {
        "on": is_seated or (overlaps and low[2] > other_low[2] + 0.015),
        "above": low[2] > other_low[2] + 0.015,
        "under": overlaps and high[2] < other_high[2],
        "behind": ahead < 0,
        "before": ahead > 0,
        "beside": True,
    }
    return bool(holds[relation])


def _of_words(request: Request, survey: Survey) -> Iterator[Check]:
    def area_of(noun: str) -> float:
        return sum(sighting.area for sighting in survey.sightings if _is_called(sighting, noun))

    if request.is_foreign and not any(area_of(noun) for noun in request.unknown):
        yield Check(0, 3, "The kit of props reads only English and German.")
        return
    for noun in request.unknown:
        yield Check(min(area_of(noun) / (_LEGIBLE / 4), 1), 2, f"The kit of props cannot draw: {noun}.")
    for words in request.unshown:
        if not area_of(words.split()[0]):
            yield Check(0, 1, f"The kit of props cannot show: {words}.")


def _of_surroundings(request: Request, survey: Survey) -> Iterator[Check]:
    if request.named_setting:
        yield Check(float(survey.setting == request.setting), 1, f"The place is not the {request.setting}.")
    if request.time:
        yield Check(float(survey.time == request.time), 1, f"It is not {request.time}.")
    if request.weather:
        yield Check(float(survey.weather == request.weather), 1, f"There is no {request.weather}.")
    if request.shot:
        yield Check(float(survey.shot == request.shot), 1, f"It is not a {request.shot} shot.")
    for name in request.unwanted:
        is_seen = any(sighting.prop == name and sighting.area for sighting in survey.sightings)
        yield Check(float(not is_seen), 1, f"There should be no {name}.")
