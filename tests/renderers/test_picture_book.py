import io
from itertools import pairwise

import pypdfium2
from PIL import Image, ImageDraw

from tests.builders import document, image, paragraph, rendered

SKY = (111, 146, 188)


def scene(*, is_busy=False):
    picture = Image.new("RGB", (800, 600), SKY)
    ImageDraw.Draw(picture).rectangle((0, 400, 800, 600), "green")
    for x, color in enumerate(("red", "white", "black") if is_busy else ()):
        ImageDraw.Draw(picture).rectangle((x * 200, 0, x * 200 + 200, 400), color)
    picture.save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def book(picture, text="Text."):
    return pypdfium2.PdfDocument(rendered(document(image(picture), paragraph(text), theme="storybook"), "pdf"))


def left_edge(page):
    picture = page.render(scale=0.25).to_pil().convert("RGB")
    return [picture.getpixel((3, y)) for y in range(1, int(picture.height * 0.75))]


def greatest_step(colors):
    return max(abs(a - b) for one, other in pairwise(colors) for a, b in zip(one, other, strict=True))


def test_sky_of_the_cover_runs_on_behind_the_title():
    edge = left_edge(book(scene())[0])
    assert greatest_step(edge) < 5 and edge[-1] == SKY and edge[0][2] > edge[0][0]


def test_picture_without_a_sky_stands_under_the_colour_of_the_theme():
    red, _, blue = left_edge(book(scene(is_busy=True))[0])[0]
    assert red > blue


def test_speakers_stand_further_apart_than_wrapped_lines_and_no_word_is_left_alone():
    speech = "“You forgot it again,” said the hare to the small brown owl."
    page = book(scene(), f"{speech}  \n“Did I?”")[1].get_textpage()
    lines = page.get_text_range().splitlines()[:3]
    tops = [page.get_charbox(page.get_text_range().index(line), loose=True)[3] for line in lines]
    assert len(lines[1].split()) > 3 and tops[1] - tops[2] > (tops[0] - tops[1]) * 1.25
