"""The few words that a renderer adds itself, in the document's language."""

import json
from importlib.resources import files
from typing import NamedTuple


class Labels(NamedTuple):
    contents: str
    figure: str
    table: str
    sources: str
    overview: str
    continued: str
    no_picture: str
    page: str
    slide: str
    row: str
    total: str
    share: str
    growth: str
    number: str
    note: str
    tip: str
    warning: str
    equation: str
    notes: str
    all: str
    mean: str
    min: str
    max: str
    other: str
    inputs: str
    incomplete: str
    by: str
    over_time: str
    top: str
    """These four have gaps for `str.format`."""
    source: str


_WORDS: dict[str, list[str]] = json.loads(files(__package__).joinpath("labels.json").read_text(encoding="utf-8"))
LANGUAGES = tuple(_WORDS)


def primary(language: str) -> str:
    """`de` for `de-CH`."""
    return language.replace("_", "-").partition("-")[0].lower()


def labels_for(language: str) -> Labels:
    return Labels(*_WORDS.get(primary(language), _WORDS["en"]))


_LETTERS = {
    "ja": "アイウエオカキク",
    "el": "ΑΒΓΔΕΖΗΘ",
    "ru": "АБВГДЕЖЗ",
    "uk": "АБВГДЕЖЗ",
    "he": "אבגדהוזח",
    "ar": "أبجدهوزح",
}


def choice_letters(language: str) -> str:
    """By which the choices of a question are told apart."""
    return _LETTERS.get(primary(language), "ABCDEFGH")


class Numbering(NamedTuple):
    """What stands around the number of an exhibit."""

    gap: str
    stop: str
    space: str


def numbering_of(label: str) -> Numbering:
    """As in "Figure 1. Title". Chinese and Japanese have no gap or stop, and a wide space."""
    return Numbering("", "", "\u3000") if "\u4e00" <= label[-1:] <= "\u9fff" else Numbering(" ", ".", " ")
