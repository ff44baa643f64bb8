"""From text to words with their senses. The words themselves are data, in the YAML files beside this one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal, NamedTuple

from pydantic import BaseModel

from docgen.scenes import kit
from docgen.scenes.notation import data_file
from docgen.scenes.schema import Face, Pose

LANGUAGES = ("en", "de")
NOUNS = ("cast", "prop", "features", "parts", "settings", "abstract")
_DECLINED = (
    "colors",
    "shades",
    "sizes",
    "times",
    "wishes",
    "faces",
    "weathers",
    "hairs",
    "hair_colors",
    "skins",
    "fillers",
)
_ENDINGS = {
    "en": (("s", ""), ("es", ""), ("ies", "y")),
    "de": tuple((ending, "") for ending in ("e", "n", "s", "en", "er", "es", "em", "ern", "nen")),
}
_IRREGULAR_PLURALS = re.compile(
    r"mice|geese|\w*men|people|children|wolves|calves|leaves|cacti|team|staff|cattle|leute|\w*[äöü]\w+(e|er|en|el)"
)
# Any German word of over three letters may end one too.
_ENDS_OF_COMPOUNDS = {"en": ("woman", "man", "girl", "boy", "lady"), "de": ("hut", "bär", "tür")}
_TOKEN = re.compile(r"['’]s\b|[^\W_]+|[,.;:!?]")
_ASIDE = re.compile("[()\u2013\u2014]")
_LONGEST_PHRASE = 4
_LONGEST_CLAUSE = 20
_LONGEST_WORD = 60  # letters
MOST_OF_A_KIND = 12


class Verb(BaseModel, frozen=True):
    """An entry of verbs.yaml, which explains the keys."""

    pose: Pose | None = None
    usual_pose: Pose | None = None
    face: Face | None = None
    object: Literal["holds", "on", "toward", "away", "worn", "beside"] = "beside"
    aims: bool = False
    studies: bool = False
    implies: str | None = None
    flies: bool = False
    rough: bool = False


@dataclass(frozen=True)
class Word:
    text: str
    senses: Mapping[str, str] = field(default_factory=dict)
    """Its value for each kind of word that it can be."""
    plural: bool = False
    lemma: str = ""

    def can_be(self, *kinds: str) -> bool:
        return any(kind in self.senses for kind in kinds)

    @property
    def verb(self) -> Verb:
        return _verbs()[self.senses["verb"]]

    @property
    def is_participle(self) -> bool:
        return bool(re.search(r"(ing|end(e[mnrs]?)?)$", self.text.lower().split("_")[0]))

    @property
    def is_actor(self) -> bool:
        if self.can_be("thing"):
            return False
        prop = kit.props().get(self.senses.get("prop", ""))
        return self.can_be("cast", "pronouns", "name") or bool(
            prop and (prop.role == "character" or is_a(prop, "flier"))
        )


FULL_STOP = Word(".", {"stop": ""})


class Reading(NamedTuple):
    words: list[Word]
    language: str


def is_a(prop: kit.Prop, group: str) -> bool:
    return prop.name in data_file("reading/nouns.yaml")["groups"][group].split()


def is_stand_in(word: Word) -> bool:
    return word.lemma in data_file("reading/nouns.yaml")["stand_ins"].split()


def words_of(text: str, cast: Sequence[str] = (), things: Sequence[str] = ()) -> Reading:
    """In the language that explains most of them. `things` are those of the cast that do not act."""
    names = {
        part.casefold(): {"cast": name} | ({"thing": ""} if name in things else {})
        for name in cast
        for part in _ways_to_call(name)
    }
    readings = [Reading(list(_words(text, language, names)), language) for language in LANGUAGES]
    words, language = min(readings, key=lambda reading: sum(not word.senses for word in reading.words))
    words = _with_particles_joined(words) if language == "de" else words
    settled: list[Word] = []
    for word, after in zip(words, [*words[1:], FULL_STOP], strict=False):
        settled.append(_noun_or_verb(word, settled[-1] if settled else FULL_STOP, after, language))
    return Reading(settled, language)


def _ways_to_call(name: str) -> list[str]:
    parts = _TOKEN.findall(name)
    first = [part for part in parts[:1] if not any(_look_up(part, language) for language in LANGUAGES)]
    return [*first, *parts[-1:], "_".join(parts)]


@cache
def _verbs() -> dict[str, Verb]:
    return {name: Verb(**entry) for name, entry in data_file("reading/verbs.yaml")["verbs"].items()}


def _conjugated(verb: str, language: str) -> list[str]:
    """Too many forms do no harm, as nobody writes the wrong ones."""
    irregular = data_file("reading/verbs.yaml")["irregular"][language]
    if language == "en":
        base, joint, rest = verb.partition("_")
        stems = (base, base.removesuffix("e"), base + base[-1], re.sub("y$", "i", base), re.sub("ie$", "y", base))
        forms = [base, base + "s", *(stem + ending for stem in stems for ending in ("es", "ed", "ing"))]
        return [form + joint + rest for form in (*forms, *irregular.get(base, "").split())]
    particle, _, base = verb.rpartition("|")
    stem = re.sub("e?n$", "", base)
    forms = [base, f"ge{stem}t", *(stem + ending for ending in ("t", "et", "te", "ete", "ten", "eten"))]
    forms += [f"{base}d{ending}" for ending in ("", "e", "em", "en", "er", "es")]
    return [particle + form for form in (*forms, *irregular.get(base, "").split())]


@cache
def _lexicon(language: str) -> dict[str, dict[str, str]]:
    lexicon: dict[str, dict[str, str]] = {}

    def add(words: Sequence[str], kind: str, value: str) -> None:
        for word in words:
            lexicon.setdefault(word, {})[kind] = value

    for kind, entries in data_file("reading/vocabulary.yaml").items():
        for value, words in ({"": entries} if "en" in entries else entries).items():
            add(words[language].split(), kind, value)
    for name, entry in data_file("reading/verbs.yaml")["verbs"].items():
        add([form for verb in entry[language].split() for form in _conjugated(verb, language)], "verb", name)
    for name, words in data_file("reading/nouns.yaml")["synonyms"].items():
        add(words[language].split() if name in kit.props() else [], "prop", name)
    for most in (None, 1):  # a noun belongs to the prop that has it first
        for prop in kit.props().values():
            add(prop.nouns[language][:most], "prop", prop.name)
    return lexicon


def _look_up(text: str, language: str) -> Word | None:
    if len(text) > _LONGEST_WORD:
        return None
    lexicon, lower = _lexicon(language), text.lower()
    senses, lemma = dict(lexicon.get(lower, {})), lower
    plural = bool(_IRREGULAR_PLURALS.fullmatch(lower)) and not lower.endswith("chen")
    inflected = {*NOUNS, *_DECLINED} if language == "de" else {*NOUNS, "hairs", "weathers"}
    inflected -= {"times", "wishes"} if "wishes" in senses else set()  # "dunkler" asks for no night
    for ending, restored in _ENDINGS[language] if set(senses) <= {"verb", "wishes"} else ():
        stem = lower.removesuffix(ending) + restored
        found = {kind: value for kind, value in lexicon.get(stem, {}).items() if kind in inflected}
        if lower.endswith(ending) and found:
            senses, lemma = senses | found, stem
            plural |= language == "en" or ending not in ("s", "es", "em")
            break
    if senses:
        return Word(text, senses, plural, lemma)
    if "_" not in text and (language == "en" or text[0].isupper()):  # the last part of a compound says what it is
        tails = [lower[start:] for start in range(3, len(lower) - 2)]
        tails = [tail for tail in tails if tail in _ENDS_OF_COMPOUNDS[language] or (language == "de" and len(tail) > 3)]
        known = (word for tail in tails if (word := _look_up(tail, language)))
        return next((replace(word, text=text) for word in known if word.can_be(*NOUNS, "wishes", "weathers")), None)
    return None


def _named(phrase: str, names: Mapping[str, Mapping[str, str]]) -> Mapping[str, str] | None:
    """A built prop goes by its name too, and may come in the plural."""
    singulars = (phrase.removesuffix("s"), re.sub(r"(s|x|ch|sh)es$", r"\1", phrase), re.sub("ies$", "y", phrase))
    return next(filter(None, map(names.get, (phrase, *singulars))), None)


def _words(text: str, language: str, names: Mapping[str, Mapping[str, str]]) -> Iterator[Word]:
    for pattern, plainer in data_file("reading/nouns.yaml")["paraphrases"][language].items():
        wording = re.compile(rf"\b(?:{pattern})(?!\w)", re.I)
        text = text if any(map(wording.fullmatch, names)) else wording.sub(plainer, text)
    tokens, position = _TOKEN.findall(_ASIDE.sub(",", text)), 0
    while position < len(tokens):
        for length in range(min(_LONGEST_PHRASE, len(tokens) - position), 0, -1):
            phrase = "_".join(tokens[position : position + length])
            member = _named(phrase.casefold(), names)
            if word := Word(phrase, member) if member else _look_up(phrase, language):
                break
        else:
            word = Word(phrase, _unlisted(phrase, language))
        yield word
        position += length


def _unlisted(token: str, language: str) -> dict[str, str]:
    if token.isdecimal() and len(token) < 7 and int(token):
        return {"counts": token}
    if token[0] in "'’":
        return {"possessive": ""}
    if not token.isalnum():
        return {"joints": "and"} if token == "," else {"stop": ""}
    return {"fillers": ""} if language == "en" and re.fullmatch("[a-z]{4,}(?<!f)ly", token) else {}


def _with_particles_joined(words: Sequence[Word]) -> list[Word]:
    """ "Sie hebt den Ball auf" has the verb "aufhebt"."""
    joined: list[Word] = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        closes_clause = word.text.islower() and (following is None or following.can_be("stop", "joints"))
        for index in reversed(range(len(joined))[-_LONGEST_CLAUSE:] if closes_clause else ()):
            if "verb" in (senses := _lexicon("de").get(word.text + joined[index].text, {})):
                joined[index] = Word(word.text + joined[index].text, {"verb": senses["verb"]})
                joined += [word] if word.can_be("upward") else []
                break
        else:
            joined.append(word)
    return joined


def _noun_or_verb(word: Word, before: Word, after: Word, language: str) -> Word:
    """ "She waves" and "the waves" differ by the word before, and in German by the capital."""
    if not word.can_be("verb") or len(word.senses) == 1:
        return word
    if language == "de":
        is_verb = word.text.islower() and not (word.can_be("fillers", "colors") and not before.is_actor)
    elif before.text.lower() == "to" or before.is_actor or before.can_be("auxiliaries", "relatives"):
        is_verb = True
    else:
        is_inflected = word.text.lower().endswith(("s", "ing", "ed"))
        follows_noun = before.can_be(*NOUNS, "joints") or before.text.endswith("ly") or not before.senses
        prop = kit.props().get(before.senses.get("prop", ""))
        ends_subject = before.plural or before.can_be("features", "joints") or bool(prop and prop.role == "worn")
        is_verb = follows_noun and (is_inflected or ends_subject) and not before.can_be("articles", "colors")
        is_verb &= set(after.senses) != {"verb"} or after.is_participle  # "on the school steps sits a boy"
    return replace(word, senses={kind: value for kind, value in word.senses.items() if (kind == "verb") == is_verb})
