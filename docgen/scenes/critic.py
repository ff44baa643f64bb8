"""Scoring a picture from its pixels, and a scene also from which of its things can be seen."""

import io
import math
from statistics import fmean

import numpy as np
from PIL import Image

from docgen.roles.verdict import Verdict
from docgen.scenes.checks import checks_of, prominence, smallness
from docgen.scenes.reading import Request
from docgen.scenes.studio import Survey

_BEST_WITH_A_MISS = 75  # which keeps the total under 85, however pretty the picture
_SHARE_OF_PROMINENCE = 0.25
_COVERAGE = {"wide": 0.12, "medium": 0.2, "low": 0.2, "close": 0.28}
_DAYLIGHT = {"sunset": 0.62, "rain": 0.66}
_COMPLAINTS = {
    "brightness": ("It is too dark.", "It is too bright."),
    "colourfulness": ("The colours are dull.", "The colours are garish."),
    "range": ("The light is flat.", "The light is harsh."),
    "coverage": ("The subject is small in the frame.", "The subject crowds the frame."),
    "contrast": ("The subject merges with its background.", ""),
    "balance": ("The weight lies to the left.", "The weight lies to the right."),
}


def judge_pixels(picture: bytes, request: Request, survey: Survey | None, *, is_looked_at: bool = False) -> Verdict:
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
        checks = checks_of(request, survey)
        has_miss = any(check.is_missed and not (check.is_estimate and is_looked_at) for check in checks)
        met = fmean([check.score for check in checks], [check.weight for check in checks]) if checks else 0
        presence = prominence(request, survey)
        met *= 1 - _SHARE_OF_PROMINENCE * (1 - presence)
        verdict.alignment = round(met * (_BEST_WITH_A_MISS if has_miss else 100), 2)
        verdict.what_critique = [check.complaint for check in checks if check.score < 0.9]
        verdict.what_critique += ["The main character is small or partly hidden."] if presence < 0.8 else []
        verdict.measures["smallness"] = round(1 - presence, 2)
        verdict.measures |= {f"small:{name}": error for name, error in smallness(request, survey).items()}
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
    daylight = _DAYLIGHT.get(request.time or "") or _DAYLIGHT.get(request.weather or "", 0.72)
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
    if survey and (area := sum(sighting.area for sighting in subject)):
        errors["coverage"] = (math.log(area / (_COVERAGE[survey.shot] * (1 + 4 * request.wishes.get("fill", 0)))), 0.8)
        errors["contrast"] = (
            min(sum(sighting.contrast * sighting.area for sighting in subject) / area - 0.45, 0),
            0.22,
        )
        errors["balance"] = (sum(sighting.centre[0] * sighting.area for sighting in subject) / area - 0.5, 0.12)
    return errors
