"""Code in colours."""

import json
import subprocess
import sys
from importlib.resources import files

import pytest

from docgen.renderers.book.blocks import Code
from docgen.renderers.layout.highlight import LONGEST_CODE, LONGEST_LINE, highlighted
from docgen.renderers.themes import NAMES, Colors
from docgen.text.inline import Span

PYTHON = 'def f(x):  # why\n    return "a" * 2'


def colors_of(theme: str, **changes: str) -> Colors:
    given = json.loads(files("docgen.renderers.themes").joinpath(f"{theme}.json").read_text())["colors"]
    return Colors(**given | changes)


def luminance(color: str) -> float:
    shares = [channel / 255 for channel in bytes.fromhex(color)]
    linear = [share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("language", ["python", "JSON", "console", "yml", "c", "html", "diff"])
@pytest.mark.parametrize("text", [PYTHON, "\n\n\tx = 1\r\n\n", "\ufeff$ ls <b>\nשלום ", ""])
def test_the_text_is_kept_exactly(language, text):
    assert "".join(span.text for span in highlighted(Code(text, language), colors_of("report"))) == text


@pytest.mark.parametrize(
    "colors", [*map(colors_of, NAMES), colors_of("report", tint="101820"), colors_of("report", accent="FFEE00")]
)
def test_keywords_comments_strings_and_numbers_differ_and_are_legible(colors):
    inks = {span.text: span.color for span in highlighted(Code(PYTHON, "python"), colors) if span.color}
    assert len({inks[text] for text in ("def", "# why", '"a"', "2")}) == 4
    for ink in inks.values():
        darker, lighter = sorted(map(luminance, (ink, colors.tint)))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5


@pytest.mark.parametrize(
    "code",
    [
        Code(PYTHON, ""),
        Code(PYTHON, "no-such-language"),
        Code("1\n" * LONGEST_CODE, "python"),
        Code("1" * (LONGEST_LINE + 1), "python"),
    ],
    ids=["no language", "unknown language", "long", "long line"],
)
def test_code_that_is_unnamed_or_very_long_stays_plain(code):
    assert highlighted(code, colors_of("report")) == (Span(code.text),)


def test_plain_code_does_not_import_pygments():
    script = """
import sys
from docgen.renderers.layout.highlight import Code, highlighted
highlighted(Code("x", ""), None), highlighted(Code("x", "text"), None)
assert "pygments" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
