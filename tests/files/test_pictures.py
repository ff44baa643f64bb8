import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

from docgen.files import pictures
from tests.builders import document, image, rendered


def photograph(seed):
    """Smooth colours under a sensor's grain."""
    rng = np.random.default_rng(seed)
    smooth = Image.fromarray(rng.integers(30, 220, (6, 9, 3), dtype=np.uint8)).resize(
        (900, 600), Image.Resampling.BICUBIC
    )
    return Image.fromarray((np.asarray(smooth) + rng.normal(0, 2, (600, 900, 3))).clip(0, 255).astype(np.uint8))


def as_png(picture):
    picture.save(out := io.BytesIO(), "PNG", compress_level=1)
    return out.getvalue()


@pytest.mark.parametrize("format", ["pdf", "docx", "pptx"])
def test_document_of_photographs_is_a_fraction_of_their_size(format):
    photographs = [as_png(photograph(seed)) for seed in range(4)]
    assert len(rendered(document(*map(image, photographs)), format)) < sum(map(len, photographs)) / 4


def test_compacted_photograph_differs_by_little_more_than_its_grain():
    before = photograph(0)
    after = Image.open(io.BytesIO(pictures.compacted(pictures.load(as_png(before))).data))
    assert after.format == "JPEG" and np.abs(np.asarray(after, float) - np.asarray(before)).mean() < 2.5


def test_screenshot_and_cut_out_keep_every_pixel():
    screenshot, cut_out = Image.new("RGB", (1600, 1000), "white"), photograph(0).convert("RGBA")
    for line in range(60):
        ImageDraw.Draw(screenshot).text((9, 16 * line), f"Line {line**7} of a listing " * 9, "black")
    cut_out.putpixel((0, 0), (0, 0, 0, 0))
    for picture in map(pictures.load, map(as_png, (screenshot, cut_out))):
        assert pictures.compacted(picture) is picture
