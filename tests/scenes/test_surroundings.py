import io

import numpy as np
import pytest
from PIL import Image

from docgen.scenes import stage, studio, world
from docgen.scenes.schema import Layout, Look, Scene


def layout_of(*props, **values):
    elements = [
        {"element_type": "prop", "name": name, "prop": name, "position": [2.5 * place, -2.0 * place, 0]}
        for place, name in enumerate(props)
    ]
    batches = [{"batch_name": "hero", "elements": elements[:1]}, {"batch_name": "mid", "elements": elements[1:]}]
    return Layout.model_validate({"batches": batches[: len(props)], **values})


def pixels(layout, **look):
    picture = studio.draw(Scene(layout=layout, look=Look(**look)), {}, (240, 160))
    return np.asarray(Image.open(io.BytesIO(picture)), float)


@pytest.mark.parametrize("weather", ["rain", "snow"])
def test_what_falls_shows_against_the_sky(weather):
    def roughness(**values):
        return np.abs(np.diff(pixels(layout_of("fox", **values), shot="low")[40:70, :60], axis=1)).mean()

    assert roughness(weather=weather) > 1 + 3 * roughness()


def test_rain_comes_from_grey_clouds_whose_top_edge_a_cover_can_continue():
    clear, rainy = (pixels(layout_of("fox", weather=weather), shot="wide") for weather in ("clear", "rain"))
    assert np.ptp(rainy[0, 0]) < 40 < np.ptp(clear[0, 0])
    assert np.ptp(rainy[:2], axis=1).max() <= 2
    assert np.ptp(np.median(rainy[16:24], axis=0), axis=0).min() > 5


def test_nothing_falls_in_space():
    _, survey = studio.preview(Scene(layout=layout_of("fox", setting="space", weather="rain")), {}, 1.5)
    assert survey.weather == "clear"


@pytest.mark.parametrize("props", [("fox",), ("fox", "window")])
def test_a_room_shows_time_and_weather_through_a_window(props):
    def sky(time, weather="clear"):
        layout = layout_of(*props, setting="room")
        built = world.surround(stage.build(layout, {}), "room", Look(time=time), 1.5, weather)
        return [shape.color for shape in built.shapes[built.heavens :]]

    day, sunset, night = (sky(time)[0] for time in ("day", "sunset", "night"))
    assert day[2] > 0.9 > day[0] and sunset[0] > 0.9 > sunset[2] and max(night) < 0.4
    assert len(sky("day", "rain")) > len(sky("day")) + 20


def test_shots_differ_as_their_names_say():
    layout = layout_of("fox", "house")
    wide, medium, close = (
        studio.preview(Scene(layout=layout, look=Look(shot=shot)), {}, 1.5)[1].sightings[0]
        for shot in ("wide", "medium", "close")
    )
    assert wide.area * 1.2 < medium.area < close.area / 2 and close.unhidden > 0.95
    low = world.surround(stage.build(layout, {}), "meadow", Look(shot="low"), 1.5).camera
    assert low.frame[2][2] > 0 and low.eye[2] > 0
