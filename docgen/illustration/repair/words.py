"""The English that the parser and the protocols need to know."""

import re


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()
DETERMINERS = _set("a an the some its his her their") | frozenset(NUMBERS)
RELATIONS = (
    "next to",
    "in front of",
    "on top of",
    "beside",
    "behind",
    "under",
    "above",
    "below",
    "near",
    "between",
    "with",
    "on",
    "in",
    "at",
    "by",
)
PREPOSITIONS = _set("in on at through across under over during against into along beneath inside by near")
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | _set("and or of to with from is are next front top extra no not beside behind above below between")
)
PLACES = _set(
    """forest woods meadow field street city town market room kitchen office garden park beach sea ocean lake river
    desert mountains sky space night day dawn dusk sunset sunrise morning evening storm rain snow fog mist
    season seasons winter summer autumn spring background landscape valley cliff clearing harbour stage weather
    underwater indoors outdoors"""
)
STYLES = _set(
    """art painting illustration render rendering photo photograph photorealistic cinematic epic watercolor watercolour
    anime cartoon style stylized stylised 3d 4k 8k hd masterpiece sketch vector aesthetic artstation"""
)
LIGHT_AND_SURFACE = _set(
    """light lighting lit sunlight moonlight candlelight glow shadow shadows backlight highlights texture textured fur
    grain rough etched woven rusty weathered scales bark feathers wrinkles"""
)
COLORS = _set(
    "red orange yellow green blue purple violet pink brown black white grey gray golden gold silver teal crimson"
)
TEXTURES = _set("metallic wooden furry fluffy glossy matte rusty striped spotted velvet woollen shiny glass stone")
SIZES = _set("tiny small little huge massive giant enormous oversized long short")
CHANGE = _set("changing shifting morphing transforming varying alternating flickering")
NOT_VERBS = _set(
    "lightning building painting ceiling evening morning king ring wing thing spring "
    "clearing duckling viking lighting rendering string swing"
)
# How many of each part a body has, and the creatures to which that does not apply.
BODY_PARTS = {
    "arm": 2,
    "hand": 2,
    "leg": 2,
    "head": 1,
    "eye": 2,
    "ear": 2,
    "finger": 5,
    "tail": 1,
    "wing": 2,
    "nose": 1,
    "face": 1,
}
FOUR_LEGGED = _set("cat dog horse fox wolf cow lion tiger bear rabbit deer sheep pig elephant dragon mouse giraffe")
MANY_LIMBED = _set("octopus squid spider insect ant bee beetle crab butterfly dragonfly starfish hydra centipede")


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:['’-][^\W_]+)*", text.lower())


def content_words(text: str) -> set[str]:
    """Head, heads and headed are one word."""
    found = (word for word in words_of(text.replace("-", " ")) if word not in FUNCTION_WORDS and not word.isdecimal())
    return {re.sub("(s|ed|(?<=g)ged)$", "", word) for word in found}


def is_verb(word: str) -> bool:
    return word.lower().endswith("ing") and len(word) > 5 and word.lower() not in NOT_VERBS | CHANGE
