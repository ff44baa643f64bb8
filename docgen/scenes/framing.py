"""Choosing camera and light for a request, with no model, and mending them after a verdict."""

import random
import zlib
from collections.abc import Mapping

from docgen.scenes.reading import Request
from docgen.scenes.schema import Look, Shot


def shot_for(request: Request) -> Shot:
    """One that suits the act. Which of them depends on the request alone, so pages differ and candidates do not."""
    deeds = request.deeds.values()
    figures = sum(mention.count for mention in request.mentions if mention.prop.role == "character")
    has_scenery = any(m.prop.role in ("scenery", "sky") or m.prop.name == "window" for m in request.mentions)
    in_sky = {mention.name for mention in request.mentions if mention.prop.role == "sky"}
    suitable: tuple[Shot, ...]
    if not figures or figures > 3 or any(mention.prop.role == "flat" for mention in request.mentions):
        suitable = ("medium",)
    elif any(deed.looks_up or deed.flies or deed.toward in in_sky for deed in deeds):
        suitable = ("low",)
    elif not has_scenery and any(deed.face or deed.pose == "hug" or deed.toward in deed.holds for deed in deeds):
        suitable = ("close",)
    elif any(deed.pose in ("walk", "run") for deed in deeds):
        suitable = ("wide", "wide", "medium") if figures == 1 else ("wide", "medium")
    elif any(deed.pose == "jump" for deed in deeds):
        suitable = ("low", "medium")
    else:
        suitable = ("medium",) if has_scenery else ("medium", "close")
    subject = repr(([mention.name for mention in request.mentions], request.deeds))
    return suitable[zlib.crc32(subject.encode()) % len(suitable)]


def sample_look(request: Request, rng: random.Random) -> Look:
    has_water = any(mention.prop.role == "flat" for mention in request.mentions)
    lies = any(deed.pose == "lie" for deed in request.deeds.values())
    look = Look(
        shot=shot_for(request),
        azimuth=round(rng.uniform(-16, 16)),
        elevation=round(rng.uniform(9, 16) + 5 * has_water + 8 * lies),
        fill=round(rng.uniform(0.7, 0.92), 2),
        light_azimuth=round(rng.choice((-1, 1)) * rng.uniform(25, 55)),
        light_elevation=round(rng.uniform(25, 35) if request.time == "sunset" else rng.uniform(36, 56)),
        exposure=round(rng.uniform(0.92, 1.1), 2),
        saturation=round(rng.uniform(0.95, 1.12), 2),
        haze=round(rng.uniform(0.2, 0.5), 2),
    )
    return request.applied_to(look)


def mend_look(look: Look, measures: Mapping[str, float], rng: random.Random) -> Look:
    """Moves each setting against the error that was measured for it."""
    is_hidden = any(name.startswith("hidden:") for name in measures)
    smallness = max((error for name, error in measures.items() if name.startswith("small")), default=0)
    changes = {
        "fill": (smallness or -measures.get("coverage", 0)) * 0.3,
        "exposure": -measures.get("brightness", 0) * 1.6,
        "saturation": -measures.get("colourfulness", 0) * 0.8,
        "haze": -measures.get("contrast", 0) * 0.5,
        "azimuth": rng.uniform(-12, 12) if is_hidden else rng.uniform(-3, 3),
    }
    return Look.model_validate(
        look.model_dump()
        | {name: round(getattr(look, name) + step * rng.uniform(0.6, 1.3), 2) for name, step in changes.items()}
    )
