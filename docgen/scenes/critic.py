"""Scoring a picture from its pixels, and a scene also from which of its things can be seen."""

import io
import math
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

import numpy as np
from PIL import Image

from docgen.roles.verdict import Verdict
from docgen.scenes.reading import Mention, Relation, Request
from docgen.scenes.studio import Sighting, Survey

_LEGIBLE = 0.012  # of the frame, for a lone figure
_COMPLAINTS = {
    "brightness": ("It is too dark.", "It is too bright."),
    "colourfulness": ("The colours are dull.", "The colours are garish."),
    "range": ("The light is flat.", "The light is harsh."),
    "coverage": ("The subject is small in the frame.", "The subject crowds the frame."),
    "contrast": ("The subject merges with its background.", ""),
    "balance": ("The weight lies to the left.", "The weight lies to the right."),
}


class _Check(NamedTuple):
    score: float
    weight: float
    complaint: str


def judge_pixels(picture: bytes, request: Request, survey: Survey | None) -> Verdict:
    """Without a survey nothing says what the picture shows, so there is no alignment."""
    errors = _errors(picture, request, survey)
    scores = {name: math.exp(-((error / tolerance) ** 2)) for name, (error, tolerance) in errors.items()}
    weakest = min(scores, key=lambda name: scores[name])
    verdict = Verdict(
        aesthetic=round(10 * fmean(scores.values()), 2),
        how_critique=_COMPLAINTS[weakest][errors[weakest][0] > 0] if scores[weakest] < 0.9 else "",
        measures={name: round(error, 3) for name, (error, _) in errors.items()},
    )
    if survey:
        checks = list(_checks(request, survey)) or [_Check(0, 1, "The prompt names nothing that the kit has.")]
        verdict.alignment = round(100 * sum(c.score * c.weight for c in checks) / sum(c.weight for c in checks), 2)
        verdict.what_critique = [check.complaint for check in checks if check.score < 0.9]
        subject = (
            sighting for sighting in survey.sightings if sighting.layer != "background" and sighting.unhidden < 0.88
        )
        verdict.measures |= {f"hidden:{sighting.name}": round(1 - sighting.unhidden, 2) for sighting in subject}
    return verdict


def _errors(picture: bytes, request: Request, survey: Survey | None) -> dict[str, tuple[float, float]]:
    """Per quality: how far it is from its aim, and the distance at which it scores a third."""
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    image.thumbnail((256, 256))
    pixels = np.asarray(image, np.float32) / 255
    light = pixels @ np.array([0.3, 0.59, 0.11], np.float32)
    dark = request.time == "night" or request.setting == "space"
    daylight = 0.62 if request.time == "sunset" else 0.72
    aim = (0.38 if dark else daylight) + request.wishes.get("exposure", 0) * 0.3
    vivid = max(0.27 * (1 + request.wishes.get("saturation", 0)), 0)
    errors = {
        "brightness": (float(light.mean()) - aim, 0.13),
        "colourfulness": (float(np.ptp(pixels, axis=2).mean()) - vivid, 0.15),
        "range": (min(float(np.ptp(np.percentile(light, [2, 98]))) - 0.5, 0), 0.22),
    }
    subject = (
        [sighting for sighting in survey.sightings if sighting.layer != "background" and sighting.area]
        if survey
        else []
    )
    if area := sum(sighting.area for sighting in subject):
        errors["coverage"] = (math.log(area / (0.2 * (1 + 4 * request.wishes.get("fill", 0)))), 0.8)
        errors["contrast"] = (
            min(sum(sighting.contrast * sighting.area for sighting in subject) / area - 0.45, 0),
            0.22,
        )
        errors["balance"] = (sum(sighting.centre[0] * sighting.area for sighting in subject) / area - 0.5, 0.12)
    return errors


def _named(word: str, survey: Survey) -> list[Sighting]:
    """A model may build from bare shapes what the kit lacks, and name them after it."""
    return [
        sighting
        for sighting in survey.sightings
        if not sighting.prop and word.casefold() in f"{sighting.name} {sighting.batch}".casefold().replace("_", " ")
    ]


def _sightings(mention: Mention, survey: Survey) -> list[Sighting]:
    alike = [sighting for sighting in survey.sightings if sighting.prop == mention.prop.name]
    named = [sighting for sighting in alike if sighting.name == mention.name]
    return named or sorted(alike, key=lambda sighting: (sighting.layer == "background", -sighting.area))


def _checks(request: Request, survey: Survey) -> Iterator[_Check]:
    enough = _LEGIBLE / math.sqrt(max(sum(mention.count for mention in request.mentions), 1))
    found = {mention.name: _sightings(mention, survey) for mention in request.mentions}
    for index, mention in enumerate(request.mentions):
        sightings, role = found[mention.name][: mention.count], mention.prop.role
        whole = {"flat": 0.5, "scenery": 0.8}.get(role, 0.95)
        by_height = 0.6 if mention.prop.size[2] < 1 else 1.6
        needed = enough * (0.1 if role == "sky" else by_height)
        shown = sum(min(s.area / needed, 1) ** 0.5 * min(s.unhidden / whole, 1) for s in sightings) / mention.count
        shown = shown or min(sum(s.area for s in _named(mention.prop.name, survey)) / needed, 1)
        yield _Check(shown, 3 if index == 0 else 2, f"The {mention.name} is {'hard to see' if shown else 'missing'}.")
        if mention.color and sightings and sightings[0].area and survey.time == "day":
            wanted, seen = (np.array(color) - fmean(color) for color in (mention.color, sightings[0].color))
            neutral = np.linalg.norm(wanted) < 0.08
            matches = (
                np.linalg.norm(seen) < 0.2
                if neutral
                else float(wanted @ seen) > 0.5 * np.linalg.norm(wanted) * np.linalg.norm(seen)
            )
            yield _Check(float(matches), 1, f"The {mention.name} has the wrong colour.")
    for subject, relation, other in request.relations:
        holds = bool(found[subject] and found[other]) and _holds(found[subject][0], relation, found[other][0])
        yield _Check(float(holds), 1, f"The {subject} is not {relation} the {other}.")
    for noun in request.unknown:
        area = sum(sighting.area for sighting in _named(noun.split()[-1], survey))
        yield _Check(min(area / enough, 1), 2, f'The kit cannot draw "{noun}".')
    if request.named_setting:
        yield _Check(float(survey.setting == request.setting), 1, f"The place is not the {request.setting}.")
    if request.time:
        yield _Check(float(survey.time == request.time), 1, f"It is not {request.time}.")


def _holds(subject: Sighting, relation: Relation, other: Sighting) -> bool:
    (low, high), (other_low, other_high) = np.array(subject.bounds), np.array(other.bounds)
    overlaps = bool((low[:2] < other_high[:2]).all() and (other_low[:2] < high[:2]).all())
    ahead = float(low[1] + high[1] - other_low[1] - other_high[1])
    holds = {
        "on": overlaps and low[2] > other_low[2] + 0.015,
        "above": low[2] > other_low[2] + 0.015,
        "under": overlaps and high[2] < other_high[2],
        "behind": ahead < 0,
        "before": ahead > 0,
        "beside": True,
    }
    return bool(holds[relation])


def undrawn(request: Request, survey: Survey) -> list[str]:
    return [noun for noun in request.unknown if not _named(noun.split()[-1], survey)]
