"""From words to phrases: a noun with its preposition, its number and all that describes it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from docgen.scenes import kit
from docgen.scenes.reading.words import FULL_STOP, NOUNS, Reading, Word, is_a

_ADJECTIVES = ("colors", "shades", "sizes", "faces", "hairs", "hair_colors", "skins", "ages")
_OF_THE_PICTURE = ("times", "weathers", "shots", "wishes", "settings")
_YOUNG = re.compile(r"(cub|pup|chick|kitten|foal|lamb|baby|duckling|piglet|fawn|welpe)s?|calf|calves|pupp(y|ies)", re.I)


@dataclass(eq=False)
class Phrase:
    head: Word | None = None
    preposition: str = ""
    determiners: list[Word] = field(default_factory=list)
    modifiers: list[Word] = field(default_factory=list)
    looks: list["Phrase"] = field(default_factory=list)
    """Its hair, skin, fur and garments."""
    name: str = ""
    """What the prompt calls it, as in "Leo the lion"."""
    is_young: bool = False

    def value(self, kind: str) -> str | None:
        return next((w.senses[kind] for w in reversed([*self.determiners, *self.modifiers]) if w.can_be(kind)), None)

    def is_of(self, *kinds: str) -> bool:
        return bool(self.head and self.head.can_be(*kinds))

    @property
    def prop(self) -> kit.Prop | None:
        return kit.props().get(self.head.senses.get("prop", "")) if self.head else None

    @property
    def is_actor(self) -> bool:
        return bool(self.head and self.head.is_actor)

    @property
    def is_look(self) -> bool:
        return self.is_of("features") or bool(self.prop and self.prop.role == "worn")


Item = Phrase | Word
"""Verbs and the words that join clauses stay words."""


def phrases_of(reading: Reading) -> list[Item]:
    chunker = _Chunker(reading.language)
    words = reading.words
    for word, following in zip(words, [*words[1:], FULL_STOP], strict=False):
        chunker.take(word, following)
    chunker.close()
    return _with_looks_attached(_with_names_attached(chunker.items))


class _Chunker:
    """Prepositions, numbers and adjectives wait for the noun that they belong to."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.items: list[Item] = []
        self.open = Phrase()

    def take(self, word: Word, following: Word) -> None:
        phrase = self.open
        noun_may_follow = following.can_be(*NOUNS, *_ADJECTIVES, "fillers") or not following.senses
        if word.can_be("pronouns") and not (word.can_be("articles") and noun_may_follow):
            self.close(unless_only_preposition=True)
            self._finish(word)
        elif word.can_be("articles", "counts", "negations"):
            if phrase.modifiers and (not word.can_be("counts") or word.lemma in ("a", "an") or self._has_unknown()):
                self.close(unless_only_preposition=True)
            elif self._is_relative_pronoun() and (word.can_be("articles") or word.senses.get("counts") == "1"):
                self.close()
            self.open.determiners.append(word)
        elif word.can_be("prepositions"):
            self._preposition(word)
        elif word.can_be("verb") and not (phrase.determiners and not self._has_unknown() and noun_may_follow):
            self.close()
            self.items.append(word)
        elif word.can_be("joints", "stop", "relatives", "auxiliaries", "upward"):
            between_adjectives = phrase.modifiers and phrase.modifiers[-1].can_be(*_ADJECTIVES, "fillers")
            if not (word.senses.get("joints") == "and" and between_adjectives and following.can_be(*_ADJECTIVES)):
                self.close()
                self.items.append(word)
        elif word.can_be("possessive"):
            self._possessive(following)
        elif word.can_be("features") and re.search("(ed|ig)$", word.lemma):  # "a red-haired girl"
            nearest = phrase.modifiers[-1:]
            phrase.modifiers[-1:] = []
            phrase.looks.append(Phrase(word, modifiers=nearest))
        elif self._is_head(word, following):
            self._finish(word)
        else:
            phrase.modifiers.append(word)

    def close(self, unless_only_preposition: bool = False) -> None:
        """What is left has no noun that the kit knows."""
        phrase = self.open
        if phrase.modifiers or phrase.looks:
            unknown = [word for word in phrase.modifiers if not word.senses]
            if unknown and (phrase.determiners or phrase.preposition or unknown[0].text[0].isupper()):
                ends_in_verb = len(unknown) > 1 and re.search("(s|ing|ed)$", unknown[-1].text)
                phrase.head = unknown[-2 if ends_in_verb else -1]
                phrase.modifiers.remove(phrase.head)
                phrase.head = self._as_name(phrase.head)
            if look := None if phrase.head else self._look_before_copula():
                look.modifiers += phrase.modifiers
                self.items[-2:] = [look, Word(",", {"joints": "and"})]
            else:
                self.items.append(phrase)
        elif unless_only_preposition:
            return
        elif self._is_relative_pronoun():
            self.items[-1] = Word(phrase.determiners[0].text, {"relatives": ""})
        self.open = Phrase()

    def _look_before_copula(self) -> Phrase | None:
        """As in "her hair is red"."""
        match self.items[-2:]:
            case [Phrase(is_look=True) as look, Word() as copula] if copula.can_be("auxiliaries"):
                return None if self.open.value("faces") or self.open.preposition else look
        return None

    def _is_relative_pronoun(self) -> bool:
        """As in "der Fuchs, der schläft"."""
        follows_comma = any(isinstance(last, Word) and last.text == "," for last in self.items[-1:])
        return self.language == "de" and follows_comma and bool(self.open.determiners) and not self.open.preposition

    def _has_unknown(self) -> bool:
        return any(not word.senses for word in self.open.modifiers[-1:])

    def _as_name(self, word: Word) -> Word:
        is_name = word.text[0].isupper() and not self.open.determiners and not word.text.endswith("ing")
        if self.language == "de":  # where every noun has a capital
            is_name &= not self.open.preposition and not any(m.can_be("colors") for m in self.open.modifiers)
        return replace(word, senses={"name": word.text}) if is_name else word

    def _is_head(self, word: Word, following: Word) -> bool:
        if word.can_be(*NOUNS):
            return not self._only_describes(word, following)
        opens_text = not self.items and not self.open.determiners and following.can_be(*NOUNS)
        return self.language == "de" and not word.senses and word.text[0].isupper() and not opens_text

    def _only_describes(self, word: Word, following: Word) -> bool:
        """In "apple basket", "snowy hill" and "hospital room", the last noun is the thing."""
        if word.can_be(*_ADJECTIVES) and (
            following.can_be(*NOUNS, *_ADJECTIVES) or not word.can_be("prop", "features")
        ):
            return True
        if self.language == "de":
            return word.text.islower() and following.text[0].isupper()
        if (
            word.is_actor and following.is_actor and not following.can_be("pronouns") and not word.plural
        ):  # "Mother Duck"
            return not word.can_be("cast")
        if word.can_be("cast", "features") or word.plural or (word.is_actor and following.text[0].isupper()):
            return False
        return following.can_be("prop", "features") or following.senses.get("settings") == "room"

    def _finish(self, head: Word) -> None:
        phrase = self.open
        phrase.is_young = bool(_YOUNG.fullmatch(head.text))
        if phrase.is_young and phrase.modifiers and phrase.modifiers[-1].is_actor:
            head = replace(phrase.modifiers.pop(), plural=head.plural)  # a "fox cub" is a fox; a cub alone is a bear
        phrase.head = head if head.senses else self._as_name(head)
        self.items.append(phrase)
        self.open = Phrase()

    def _preposition(self, word: Word) -> None:
        value, last = word.senses["prepositions"], self.items[-1] if self.items else None
        if value == "of" and self.open.determiners and not self._has_unknown():  # "a pair of", "two of the"
            return
        self.close()
        if value == "of" and isinstance(last, Phrase) and last is self.items[-1] and last.is_of("abstract", "parts"):
            value = last.preposition  # "on the back of a horse"
            self.items.pop()
            self.open.modifiers = [word for word in last.modifiers if word.can_be(*_OF_THE_PICTURE)]
        elif word.can_be("upward"):
            self.items.append(word)
        self.open.preposition = value

    def _possessive(self, following: Word) -> None:
        """ "On Grandma's lap" is on her, but "in Grandma's garden" does not show her."""
        owner = self.items[-1] if self.items else None
        if self._has_unknown():
            self.open.modifiers.pop()
        elif isinstance(owner, Phrase) and not following.can_be("parts", "features", "verb"):
            self.items.pop()
            self.open.preposition = owner.preposition


def _with_names_attached(items: Sequence[Item]) -> list[Item]:
    """ "Mia, a girl", "Leo the lion", "Grandma Rose" and "a fox called Fin" are one character each."""
    kept: list[Item] = []
    for item in items:
        gap = int(bool(kept) and isinstance(kept[-1], Word) and _is_apposition_mark(kept[-1]))
        earlier = kept[-1 - gap] if len(kept) > gap else None
        if isinstance(item, Phrase) and isinstance(earlier, Phrase) and earlier.head and item.head:
            is_bare = not item.preposition and not item.determiners and not item.modifiers
            if earlier.is_of("name", "cast") and item.is_actor and item.prop and not item.preposition:
                if item.value("possessives") is None and not earlier.preposition:
                    item.name, item.looks = earlier.head.text, earlier.looks + item.looks
                    item.head = earlier.head if earlier.is_of("cast") else item.head
                    kept[-1 - gap :] = [item]
                    continue
            elif gap and _is_said_again(earlier, item):
                item.looks = earlier.looks + item.looks
                kept[-1 - gap :] = [item]
                continue
            elif earlier.is_actor and earlier.prop and is_bare and _can_be_a_name(item.head, after_comma=bool(gap)):
                earlier.name = item.head.text
                earlier.head = item.head if item.is_of("cast") else earlier.head
                del kept[len(kept) - gap :]
                continue
        kept.append(item)
    return kept


def _is_said_again(first: Phrase, second: Phrase) -> bool:
    """As in "the farmer, a sturdy woman"."""
    are_people = all(
        phrase.prop and is_a(phrase.prop, "person") and not phrase.preposition for phrase in (first, second)
    )
    return are_people and first.value("counts") is None and second.value("counts") == "1"


def _is_apposition_mark(word: Word) -> bool:
    return word.text == "," or word.can_be("auxiliaries")


def _can_be_a_name(word: Word, after_comma: bool) -> bool:
    return word.can_be("name", "cast") or (not after_comma and word.text.istitle() and not word.plural)


def _with_looks_attached(items: Sequence[Item]) -> list[Item]:
    """Hair and garments go to the character just named, or else to the next."""
    kept: list[Item] = []
    wearer: Phrase | None = None
    actors: list[Phrase] = []  # of this sentence
    waiting: list[Phrase] = []
    for index, item in enumerate(items):
        if index > 1 and _is_said_of_look(item, look=items[index - 1], before=items[index - 2]):
            continue
        if isinstance(item, Phrase) and item.is_look and not _is_handled(item, kept[-1] if kept else None):
            owners = _owners(item, actors) or [wearer]
            for owner in owners:
                (owner.looks if owner else waiting).append(item)
            while kept and isinstance(last := kept[-1], Word) and _leads_to_look(last):
                kept.pop()
            continue
        if isinstance(item, Phrase) and item.is_actor:
            wearer = item
            actors.append(item)
            item.looks += waiting
            waiting = []
        elif isinstance(item, Word) and item.can_be("stop"):
            actors = []
        kept.append(item)
    return [*kept, *waiting]


def _is_said_of_look(item: Item, *, look: Item, before: Item) -> bool:
    """In "a bear, his scarf flying," and "whose beard reaches his knees", it is not the character who acts."""
    if not (isinstance(item, Word) and item.can_be("verb") and isinstance(look, Phrase) and isinstance(before, Word)):
        return False
    is_aside = before.text == "," and look.value("possessives") is not None
    return look.is_look and not look.preposition and (is_aside or before.lemma == "whose")


def _owners(look: Phrase, actors: Sequence[Phrase]) -> list[Phrase | None]:
    """ "Raincoats" are for all, and "..., her scarf flying" is the subject's."""
    if look.prop and look.head and look.head.plural and look.head.lemma != look.head.text.lower():
        return list(actors)
    return list(actors[:1] if look.value("possessives") is not None and not look.preposition else actors[-1:])


def _leads_to_look(word: Word) -> bool:
    return word.can_be("joints", "auxiliaries", "relatives") or (word.can_be("verb") and word.verb.object == "worn")


def _is_handled(garment: Phrase, before: Item | None) -> bool:
    """A hat that is chased or held is a thing of its own."""
    if not (isinstance(before, Word) and before.can_be("verb") and garment.prop):
        return False
    if before.lemma.startswith(("träg", "trag", "trug")):  # both "wears" and "carries"
        return False
    return garment.preposition in ("at", "toward") or (
        not garment.preposition and before.verb.object in ("holds", "toward")
    )
