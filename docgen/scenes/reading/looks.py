"""From a phrase to how its thing looks."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from docgen.roles.looks import Hair, Worn
from docgen.scenes.reading.phrases import Phrase
from docgen.scenes.reading.request import Mention
from docgen.scenes.reading.words import is_a, is_stand_in
from docgen.scenes.shapes import Rgb, rgb

_SIZE_OF_YOUNG = 0.7
_GREY_HAIR = rgb("DAD8DC")


def described(mention: Mention, phrase: Phrase) -> Mention:
    """The mention with all that the phrase says of it."""
    size = float(phrase.value("sizes") or mention.size)
    mention = replace(mention, size=min(size, _SIZE_OF_YOUNG) if phrase.is_young else size)
    if not is_a(mention.prop, "person"):
        mention = replace(mention, color=color_of(phrase) or mention.color)
    elif phrase.value("skins"):
        hair_color = mention.hair_color if phrase.value("ages") is None else _GREY_HAIR
        mention = replace(mention, skin=_tone(phrase, "skins"), hair_color=hair_color)
    elif phrase.value("hair_colors") or phrase.value("ages") is not None:
        mention = replace(mention, hair_color=_tone(phrase, "hair_colors") or _GREY_HAIR)
    else:
        mention = replace(mention, color=color_of(phrase) or mention.color)
    if phrase.value("hairs") == "bald":
        mention = replace(mention, hair="bald")
    for look in phrase.looks:
        mention = _with_look(mention, look) if look.value("negations") is None else mention
    return mention


def _with_look(mention: Mention, look: Phrase) -> Mention:
    assert look.head
    if look.prop and look.prop.role == "worn":
        known = next((item.color for item in mention.wears if item.prop == look.prop.name), None)
        color = _tone(look, "hair_colors") if is_a(look.prop, "whiskers") else color_of(look)
        others = [item for item in mention.wears if item.prop != look.prop.name]
        return replace(mention, wears=(*others, Worn(prop=look.prop.name, color=color or known)))
    feature = look.head.senses["features"]
    if feature == "clothes" or not is_a(mention.prop, "person"):
        return replace(mention, color=color_of(look) or mention.color)
    if feature == "skin":
        return replace(mention, skin=_tone(look, "skins") or mention.skin)
    styles = [word.senses["hairs"] for word in (look.head, *look.modifiers) if word.can_be("hairs")]
    style = min(styles, key=lambda style: style in ("long", "short"), default=mention.hair)  # long curls are curls
    return replace(mention, hair=cast(Hair | None, style), hair_color=_tone(look, "hair_colors") or mention.hair_color)


def color_of(phrase: Phrase) -> Rgb | None:
    """Of two colours, the first."""
    color = next((word.senses["colors"] for word in phrase.modifiers if word.can_be("colors")), None)
    return _shaded(rgb(color), phrase) if color else None


def _tone(phrase: Phrase, kind: str) -> Rgb | None:
    """Red hair is not the red of a scarf, nor black skin the black of a hat."""
    words = [word for word in phrase.modifiers if word.can_be(kind)]
    if not words:
        return color_of(phrase)
    tone = rgb(words[-1].senses[kind])
    return tone if words[-1].can_be("shades") else _shaded(tone, phrase)


def _shaded(color: Rgb, phrase: Phrase) -> Rgb:
    shade = phrase.value("shades")
    if not shade:
        return color
    red, green, blue = (round(channel + (float(shade) - channel) * 0.35, 3) for channel in color)
    return red, green, blue


def unshown_in(phrase: Phrase) -> Iterator[str]:
    """Words that the kit does not know, second colours, and colours of single parts such as the eyes."""
    noun = phrase.head.text if phrase.head else ""
    colors = [word for word in phrase.modifiers if word.can_be("colors")]
    lost = colors
    if phrase.head and not phrase.is_of("parts"):
        lost = [word for word in colors if word.senses["colors"] != colors[0].senses["colors"]]
    for word in phrase.modifiers:
        is_name = word.text[0].isupper() and phrase.is_actor
        if (not word.senses and not is_name) or (word in lost and not phrase.is_of("features")):
            yield f"{word.text} {noun}".strip().replace("_", " ")
    for look in phrase.looks:
        if look.head and look.prop and is_stand_in(look.head):
            yield f"{look.head.text} (drawn as the {look.prop.name})"
        yield from unshown_in(look)
