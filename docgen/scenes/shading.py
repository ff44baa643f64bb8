"""Light on clay: sky, sun, lamps, haze and glow."""

import math
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image, ImageFilter

from docgen.runs.tasks import Checkpoint
from docgen.scenes.camera import frame_of
from docgen.scenes.shapes import Array, Rgb, rgb
from docgen.scenes.surfaces import Surfaces, dot, openness, sunlit
from docgen.scenes.tracer import GROUND, SKY
from docgen.scenes.weather import overcast
from docgen.scenes.world import World

_MOST_LAMPS = 3
_FOOTLIGHT = (0.36, 0.3, 0.18)
_PUDDLE = rgb("9DBFDC")


@dataclass(frozen=True)
class _Mood:
    zenith: str
    horizon: str
    sun: Rgb
    sky: Rgb
    bounce: Rgb
    lamps: float
    stars: bool = False


_MOODS = {
    "day": _Mood("69B4EE", "DDF0FA", (0.7, 0.64, 0.52), (0.5, 0.55, 0.63), (0.42, 0.42, 0.35), 0),
    "sunset": _Mood("7C80C8", "FFC48E", (0.9, 0.56, 0.3), (0.42, 0.37, 0.48), (0.36, 0.28, 0.24), 0.4),
    "night": _Mood("111A45", "3D5596", (0.36, 0.4, 0.52), (0.13, 0.17, 0.33), (0.1, 0.12, 0.19), 1, stars=True),
    "rain": _Mood("8E9BAD", "D3DAE0", (0.45, 0.43, 0.39), (0.56, 0.6, 0.67), (0.4, 0.43, 0.43), 0.35),
    "snow": _Mood("7F97BD", "BFCCE0", (0.42, 0.41, 0.4), (0.58, 0.62, 0.72), (0.52, 0.54, 0.6), 0.3),
    "indoors": _Mood("69B4EE", "DDF0FA", (0.6, 0.55, 0.46), (0.56, 0.57, 0.6), (0.5, 0.45, 0.4), 0.1),
    "lamplight": _Mood("111A45", "3D5596", (0.34, 0.28, 0.22), (0.17, 0.2, 0.38), (0.16, 0.15, 0.2), 1),
    "space": _Mood("0B0D28", "33296B", (0.8, 0.77, 0.72), (0.26, 0.27, 0.4), (0.26, 0.25, 0.3), 0.4, stars=True),
    "underwater": _Mood("58C4E0", "1F7FB5", (0.55, 0.62, 0.58), (0.34, 0.52, 0.64), (0.3, 0.42, 0.45), 0.2),
}


def _linear(color: Rgb | Array) -> Array:
    return np.asarray(color, np.float32) ** 2  # a gamma of two is near enough, and its inverse is cheap


def _planes(color: Rgb | Array) -> Array:
    return np.asarray(color, np.float32)[:, None, None]


def shade(world: World, surfaces: Surfaces, checkpoint: Checkpoint) -> Array:
    """Red, green and blue planes from 0 to 1."""
    look, hit, normal, camera = world.look, surfaces.hit, surfaces.normal, world.camera
    mood = _mood_of(world)
    slot = hit.astype(np.intp) - SKY
    albedo = _linear(np.array([(0, 0, 0), world.ground, *(shape.color for shape in world.shapes)])).T.take(slot, axis=1)
    glow = np.array([0, 0, *(shape.glow for shape in world.shapes)], np.float32)[slot]
    shine = np.array([0, 0.03, *(0.55 if shape.shine else 0.07 for shape in world.shapes)], np.float32)[slot]
    _pattern_ground(world, surfaces, albedo)
    heavenly = hit >= world.heavens

    to_sun = -frame_of(look.azimuth + look.light_azimuth, look.light_elevation)[2]
    sun = np.where(heavenly, 1, sunlit(world, surfaces, checkpoint))
    open = np.where(heavenly, 1, openness(world, surfaces, checkpoint))
    facing_viewer = np.maximum(dot(normal, -camera.frame[2]), 0)
    direct = np.clip(dot(normal, to_sun) * 0.85 + 0.2, 0, 1) * sun * (0.55 + 0.45 * open)
    upward = normal[2] * 0.5 + 0.5
    solid = hit > GROUND
    # Light from the viewer's side keeps faces readable, and a rim lifts them off the background.
    fill = (facing_viewer * 0.2 + (1 - facing_viewer) ** 3 * upward * 0.3) * solid
    light = (_planes(mood.sky) * upward + _planes(mood.bounce) * (1 - upward) + fill * _planes((1, 0.95, 0.9))) * open
    light += _planes(mood.sun) * direct
    if look.time == "night":  # as on a stage, or skin and clothes would lose their colours
        nearness = np.clip((1.25 - surfaces.depth / camera.distance) * 5, 0, 1) * (solid & (hit < world.near))
        light += _planes(_FOOTLIGHT) * (facing_viewer * open * nearness)
    checkpoint()
    if mood.lamps:
        _add_lamps(world, surfaces, light, mood.lamps * open)
    halfway = (to_sun - camera.frame[2]) / np.linalg.norm(to_sun - camera.frame[2])
    gleam = np.exp((dot(normal, halfway) - 1) * (8 + shine * 110)) * shine * sun
    color = albedo * light + _planes(mood.sun) * gleam
    color *= look.exposure * _planes((1 + 0.16 * look.warmth, 1 + 0.02 * look.warmth, 1 - 0.18 * look.warmth))

    checkpoint()
    if world.setting != "room":
        distance = np.clip((surfaces.depth - camera.distance * 1.05) / (camera.distance * 1.2), 0, 1)
        haze = np.where(heavenly, np.float32(0.2), distance * np.float32(0.12 + 0.75 * look.haze))
        color += (_planes(_linear(rgb(mood.horizon))) - color) * haze
    color += (albedo * (0.92 + 0.14 * facing_viewer) - color) * glow
    sky = _sky(mood, surfaces)
    np.copyto(color, sky if world.weather == "clear" else overcast(sky), where=hit == SKY)
    if glow.any():
        radiant = glow * ~heavenly if world.setting == "room" else glow  # what a window shows lights no halo
        color += _bloom(albedo * radiant) * (0.2 + 0.5 * mood.lamps) * (1 - 0.85 * glow)
    checkpoint()
    grey = dot(color, np.array([0.3, 0.59, 0.11]))
    color = np.maximum(grey + (color - grey) * np.float32(look.saturation), 0)
    excess = np.maximum(color - 0.8, 0)
    return np.asarray(np.sqrt(color - excess + excess / (1 + excess * 5)))  # highlights roll off and never clip


def _mood_of(world: World) -> _Mood:
    time = world.look.time
    if world.setting == "room":
        return _MOODS[{"day": "indoors", "night": "lamplight"}.get(time, time)]
    if world.setting in ("space", "underwater"):
        return _MOODS[world.setting]
    if world.weather == "clear":
        return _MOODS[time]
    return _MOODS[world.weather] if time == "day" else replace(_MOODS[time], stars=False)


def _pattern_ground(world: World, surfaces: Surfaces, albedo: Array) -> None:
    ground = surfaces.hit == GROUND
    x, y = surfaces.position[0][ground], surfaces.position[1][ground]
    if world.setting == "room":
        board = np.floor(x / 0.7)
        tone = 1 + 0.05 * np.sin(board * 2.4) - 0.14 * np.clip(np.abs(x / 0.7 - board - 0.5) * 25 - 11.5, 0, 1)
    elif world.setting == "sea":
        tone = 1 + 0.13 * np.sin(y * 4 + np.sin(x * 2.2) * 1.3) + 0.06 * np.sin(x * 0.9 + y * 1.7)
    else:
        tone = 1 + 0.05 * np.sin(x * 1.1 + np.sin(y * 0.9) * 2) * np.sin(y * 1.3 + np.sin(x * 0.7))
    colors = albedo[:, ground] * tone
    if world.setting == "beach":
        beyond = (surfaces.depth[ground] - world.shore) / world.camera.distance + 0.015 * np.sin(x * 1.3)
        for color, start in (("FFFFFF", 0), ("49B4DE", 0.025)):
            colors += (_linear(rgb(color))[:, None] - colors) * np.clip((beyond - start) * 90, 0, 1)
    if world.weather == "rain" and world.setting in ("meadow", "town"):
        across, along = (axis * 10 / world.camera.distance for axis in (x, y))
        hollow = np.sin(across * 1.7 + np.sin(along * 1.1)) * np.sin(along * 1.5 + 1 + np.sin(across * 0.8))
        colors += (_linear(_PUDDLE)[:, None] - colors) * np.clip((hollow - 0.72) * 30, 0, 1)
    albedo[:, ground] = colors


def _add_lamps(world: World, surfaces: Surfaces, light: Array, strength: Array) -> None:
    """The largest glowing part of each thing lights what is around it."""
    lamps = {}
    for shape, owner in sorted(
        zip(world.shapes[: world.near], world.owners, strict=False), key=lambda pair: pair[0].half.sum()
    ):
        if shape.glow:
            lamps[owner] = shape
    for lamp in sorted(lamps.values(), key=lambda shape: np.linalg.norm(shape.centre - world.camera.eye))[:_MOST_LAMPS]:
        towards = _planes(lamp.centre + np.array([0, 0.25, 0.1])) - surfaces.position
        squared = dot(towards, towards) + 1e-4
        incidence = np.clip(dot(surfaces.normal, towards) / np.sqrt(squared) * 0.8 + 0.2, 0, 1)
        light += _planes(_linear(lamp.color) ** 2) * (incidence * strength * 1.2 / (0.8 + squared))


def _sky(mood: _Mood, surfaces: Surfaces) -> Array:
    height, width = surfaces.hit.shape
    horizon = max(int((surfaces.hit == SKY).any(axis=1).sum()), height // 4)
    lowness = np.clip(np.arange(height, dtype=np.float32) / horizon, 0, 1)[:, None] ** 1.4
    zenith = _planes(rgb(mood.zenith))
    sky = np.repeat((zenith + (_planes(rgb(mood.horizon)) - zenith) * lowness) ** 2, width, axis=2)
    for x, y, brightness in np.random.default_rng(7).random((170 if mood.stars else 0, 3)):
        radius = width * (0.0006 + 0.0013 * brightness**3)
        reach = math.ceil(radius * 2.5)
        row, column = int(y * height), int(x * width)
        if reach <= row < height - reach and reach <= column < width - reach:
            falloff = np.exp(-((np.arange(-reach, reach + 1) / max(radius, 0.5)) ** 2))
            spot = np.outer(falloff, falloff) * (0.3 + 0.7 * brightness) * min(radius / 0.5, 1) ** 2
            sky[:, row - reach : row + reach + 1, column - reach : column + reach + 1] += spot
    return sky


def _bloom(emitted: Array) -> Array:
    _, height, width = emitted.shape
    planes = []
    for plane in emitted:
        small = Image.fromarray((plane * 255).astype(np.uint8)).resize(
            (256, max(256 * height // width, 1)), Image.Resampling.BOX
        )
        halo = sum(np.asarray(small.filter(ImageFilter.GaussianBlur(r)), np.float32) for r in (3, 10)) / np.float32(400)
        planes.append(np.asarray(Image.fromarray(halo).resize((width, height), Image.Resampling.BILINEAR)))
    return np.stack(planes)
