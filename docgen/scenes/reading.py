"""What a prompt asks for, as far as the kit's English and German words can tell."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal, NamedTuple, cast

from docgen.roles.looks import Hair, Worn
from docgen.scenes import kit
from docgen.scenes.schema import Look, Setting, Shot, Time, Weather
from docgen.scenes.shapes import Rgb, rgb

Relation = Literal["on", "under", "above", "behind", "before", "beside"]
_ENDINGS = {
    "en": (("", ""), ("s", ""), ("es", ""), ("ies", "y")),
    "de": (
        ("", ""),
        ("e", ""),
        ("n", ""),
        ("s", ""),
        ("en", ""),
        ("er", ""),
        ("es", ""),
        ("em", ""),
        ("ern", ""),
    ),
}
_IRREGULAR_PLURALS = re.compile(
    r"mice|geese|men|women|people|children|wolves|calves|cacti|team|staff|cattle|leute|\w*[äöü]\w+(e|er|en|el)"
)
_YOUNG = re.compile(r"(cub|pup|chick|kitten|foal|lamb|baby)s?|calf|calves|pupp(y|ies)", re.I)
_TOKEN = re.compile(r"[^\W_]+|[,.;:!?]")
_LONGEST_PHRASE = 3


@dataclass(frozen=True)
class Mention:
    name: str
    prop: kit.Prop
    color: Rgb | None = None
    size: float = 1
    count: int = 1
    wears: tuple[Worn, ...] = ()
    skin: Rgb | None = None
    hair: Hair | None = None
    hair_color: Rgb | None = None


@dataclass
class Request:
    mentions: list[Mention] = field(default_factory=list)
    relations: list[tuple[str, Relation, str]] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    """What it names that the kit cannot draw."""
    unwanted: list[str] = field(default_factory=list)
    named_setting: Setting | None = None
    wooded: bool = False
    named_time: Time | None = None
    weather: Weather | None = None
    shot: Shot | None = None
    wishes: dict[str, float] = field(default_factory=dict)

    @property
    def setting(self) -> Setting:
        names = {mention.prop.name for mention in self.mentions}
        homes = [mention.prop.home for mention in self.mentions if mention.prop.home]
        if any(m.prop.role == "flat" or (m.prop.role in ("scenery", "sky") and not m.prop.home) for m in self.mentions):
            homes = [
                home
                for home in homes
                if home not in ("room", "town") and not (home in ("sea", "underwater") and names & {"pond", "river"})
            ]
        setting = self.named_setting or cast(Setting, homes[0] if homes else "meadow")
        on_foot = any(m.prop.role in ("character", "scenery") and m.prop.home != "sea" for m in self.mentions)
        afloat = any(relation == "on" for _, relation, _ in self.relations) or "lighthouse" in names
        if setting == "sea" and "sea" not in homes and "underwater" in homes:
            return "underwater"
        return "beach" if setting == "sea" and on_foot and not afloat else setting

    @property
    def time(self) -> Time | None:
        return self.named_time or ("night" if {m.prop.name for m in self.mentions} & {"moon", "star"} else None)

    def applied_to(self, look: Look) -> Look:
        changes = {name: getattr(look, name) + step for name, step in self.wishes.items()}
        return Look.model_validate(look.model_dump() | changes | {"time": self.time or look.time})


class _Word(NamedTuple):
    text: str
    kind: str
    value: str = ""
    plural: bool = False


@cache
def _lexicon(language: str) -> dict[str, tuple[str, str]]:
    lexicon: dict[str, tuple[str, str]] = {}
    for kind, entries in kit.data_file("vocabulary.yaml").items():
        for value, words in ({"": entries} if "en" in entries else entries).items():
            lexicon |= dict.fromkeys(words[language].split(), (kind, value))
    return lexicon | {noun: ("prop", prop.name) for prop in kit.props().values() for noun in prop.nouns[language]}


def _look_up(text: str, language: str) -> _Word | None:
    lexicon, lower = _lexicon(language), text.lower()
    for ending, restored in _ENDINGS[language]:
        found = lexicon.get(lower.removesuffix(ending) + restored) if lower.endswith(ending) else None
        if found and (
            not ending
            or found[0] in ("prop", "settings", "abstract")
            or (language == "de" and found[0] in ("colors", "sizes", "times", "wishes"))
        ):
            irregular = _IRREGULAR_PLURALS.fullmatch(lower) and not lower.endswith("chen")
            return _Word(
                text,
                *found,
                plural=bool(ending if language == "en" else ending in ("e", "er", "n", "en", "ern")) or bool(irregular),
            )
    if language == "de" and text[0].isupper() and "_" not in text:  # the last part of a compound says what it is
        tails = (_look_up(lower[start:], language) for start in range(3, len(lower) - 3))
        return next((tail._replace(text=text) for tail in tails if tail and tail.kind in ("prop", "settings")), None)
    return None


def _words(text: str, language: str, names: Mapping[str, str]) -> Iterator[_Word]:
    tokens, position = _TOKEN.findall(re.sub(r"['’]s\b", "", text)), 0
    while position < len(tokens):
        for length in range(min(_LONGEST_PHRASE, len(tokens) - position), 0, -1):
            phrase = "_".join(tokens[position : position + length])
            name = names.get(phrase.casefold()) or names.get(phrase.casefold().removesuffix("s"))
            if word := _Word(phrase, "cast", name) if name else _look_up(phrase, language):
                break
        else:
            word = _unlisted(phrase)
        yield word
        position += length


def _unlisted(token: str) -> _Word:
    if token in tuple("12345678"):
        return _Word(token, "counts", token)
    return _Word(token, "other" if token.isalnum() else "stop")


def prop_named(name: str) -> kit.Prop | None:
    return kit.props().get(name) or next((mention.prop for mention in read(name.replace("_", " ")).mentions), None)


def read_cast(looks: Mapping[str, str]) -> dict[str, Mention]:
    """Those characters whose description names something that the kit has."""
    found = {name: read(look).mentions or read(f"{name} {look}").mentions for name, look in looks.items()}
    return {name: replace(mentions[0], name=name, count=1) for name, mentions in found.items() if mentions}


def read(prompt: str, cast_list: Mapping[str, Mention] | None = None) -> Request:
    members = cast_list or {}
    names = {part.casefold(): name for name in members for part in (name.split()[-1], "_".join(_TOKEN.findall(name)))}
    readings = {language: list(_words(prompt, language, names)) for language in _ENDINGS}
    language = max(readings, key=lambda language: sum(word.kind != "other" for word in readings[language]))
    reader = _Reader(members)
    words = _without_young(readings[language])
    for word, following in zip(words, [*words[1:], None], strict=False):
        if not _only_describes(word, following):
            reader.take(word)
    reader.request.unknown = list(dict.fromkeys(_unknown_nouns(words, language)))
    return reader.request


def _without_young(words: Sequence[_Word]) -> list[_Word]:
    """A "fox cub" is a fox, though a cub alone is a bear."""
    kept: list[_Word] = []
    for word in words:
        if kept and kept[-1].kind == "prop" and _YOUNG.fullmatch(word.text):
            kept[-1] = kept[-1]._replace(plural=word.plural)
        else:
            kept.append(word)
    return kept


def _only_describes(word: _Word, following: _Word | None) -> bool:
    """In "apple basket" and "hospital room", the last noun is the thing."""
    if word.kind != "prop" or word.plural or following is None or following.plural:
        return False
    return following.kind == "prop" or following.value == "room"


def _unknown_nouns(words: Sequence[_Word], language: str) -> Iterator[str]:
    if language == "de":
        opens_sentence = [True, *(word.kind == "stop" for word in words)]
        yield from (
            w.text
            for w, first in zip(words, opens_sentence, strict=False)
            if w.kind == "other" and w.text[0].isupper() and not first
        )
        return
    phrase: list[_Word] | None = [] if len(words) <= 2 else None
    for word in [*words, _Word("", "stop")]:
        verb = word.kind == "other" and bool(phrase) and word.text.endswith("ing")
        if verb or word.kind in ("stop", "connectives", "relations", "articles", "counts", "negations"):
            if phrase and not any(w.kind in ("prop", "cast", "settings", "times", "abstract") for w in phrase):
                nouns = [w.text.lower() for w in phrase if w.kind == "other"]
                if nouns:
                    yield " ".join(nouns[:1] if nouns[1:2] and nouns[1].endswith("s") else nouns[:2])
            phrase = [] if word.kind in ("articles", "counts") else None
        elif phrase is not None:
            phrase.append(word)


class _Reader:
    """Adjectives, numbers and prepositions wait for the noun that they belong to."""

    def __init__(self, members: Mapping[str, Mention]) -> None:
        self.members, self.request = members, Request()
        self.waiting: dict[str, str] = {}
        self.subjects: list[Mention] = []

    def take(self, word: _Word) -> None:
        request = self.request
        match word.kind:
            case "prop" | "cast":
                self._noun(word)
                self.waiting = {}
            case "settings":
                request.wooded |= word.value == "forest"
                if request.named_setting in (None, "meadow"):
                    request.named_setting = cast(Setting, "meadow" if word.value == "forest" else word.value)
                if not word.text.endswith("y"):  # "snowy" still waits for its noun
                    self.waiting = {}
            case "times":
                request.named_time = cast(Time, word.value)
            case "wishes":
                name, step = word.value.split()
                request.wishes[name] = float(step)
            case "relations":
                self.waiting = {"relations": word.value, "preposition": word.text.lower()}
            case "stop" | "connectives" | "abstract":
                self.waiting = {} if word.text not in (",", "of") else self.waiting
            case _:
                self.waiting[word.kind] = word.value

    def _noun(self, word: _Word) -> None:
        request, waiting = self.request, self.waiting
        color = rgb(waiting["colors"]) if "colors" in waiting else None
        if word.kind == "cast":
            mention = self.members[word.value]
        else:
            prop = kit.props()[word.value]
            if "negations" in waiting:
                request.unwanted.append(prop.name)
                return
            if prop.role == "worn" and self._dress(Worn(prop=prop.name, color=color)):
                return
            count = self._count(word)
            mention = Mention(prop.name, prop, color, float(waiting.get("sizes", 1)), count)
            alike = [m for m in self.members.values() if m.prop is prop and color in (None, m.color)]
            mention = alike[0] if len(alike) == 1 and count == 1 else mention
        earlier = next((m for m in request.mentions if m.name == mention.name), None)
        if earlier and color and earlier.color != color:
            mention, earlier = replace(mention, name=f"{mention.name} {len(request.mentions) + 1}"), None
        if not earlier:
            request.mentions.append(mention)
        relation = cast(Relation, waiting.get("relations", "beside"))
        if relation == "on" and not mention.prop.seat:
            relation = "on" if waiting["preposition"] in ("on", "auf") and mention.prop.role == "object" else "beside"
        if mention.prop.role != "sky":
            self._relate(mention, relation, waiting.get("preposition", ""))

    def _count(self, noun: _Word) -> int:
        if "counts" in self.waiting:
            return int(self.waiting["counts"])
        if noun.plural and "articles" not in self.waiting:
            return 3
        return 2 if noun.plural and noun.text.islower() else 1

    def _relate(self, mention: Mention, relation: Relation, preposition: str) -> None:
        relations = self.request.relations
        if relation == "beside" or not self.subjects:
            # "A cat and a dog on a sofa" seats both; "a cat with a ball on a sofa" speaks of the cat.
            if preposition not in ("with", "mit") or not self.subjects:
                alike = [
                    subject
                    for subject in self.subjects
                    if subject.prop.role == mention.prop.role and preposition in ("and", "und")
                ]
                self.subjects = [
                    *(subject for subject in alike if all(subject.name != name for name, _, _ in relations)),
                    mention,
                ]
            return
        # "A mouse in a boat on a lake": it is the boat that lies on the lake.
        carriers = {subject: other for subject, _, other in relations}
        names = dict.fromkeys(carriers.get(subject.name, subject.name) for subject in self.subjects)
        relations += [(name, relation, mention.name) for name in names if name != mention.name]

    def _dress(self, item: Worn) -> bool:
        mentions = self.request.mentions
        for index in reversed(range(len(mentions))):
            if mentions[index].prop.role == "character":
                if mentions[index].name not in self.members:
                    mentions[index] = replace(mentions[index], wears=(*mentions[index].wears, item))
                return True
        return False
