"""From clauses to a request."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import cast

from docgen.scenes import kit
from docgen.scenes.reading.clauses import Clause, clauses_of
from docgen.scenes.reading.deeds import Deeds
from docgen.scenes.reading.looks import color_of, described, unshown_in
from docgen.scenes.reading.phrases import Phrase, phrases_of
from docgen.scenes.reading.request import Mention, Request
from docgen.scenes.reading.words import MOST_OF_A_KIND, Reading, Word, is_a, is_stand_in, words_of
from docgen.scenes.schema import Setting, Shot, Time, Weather

_LONGEST_PROMPT = 2000
_FEMININE = re.compile(r"she|her|herself|sie|ihr\w*", re.I)


def read(prompt: str, cast_list: Mapping[str, Mention] | None = None, *, lacking: Collection[str] = ()) -> Request:
    """`lacking` names the members of the cast for which the kit has no prop."""
    members = cast_list or {}
    things = [name for name, member in members.items() if member.prop.role != "character"]
    reading = words_of(prompt[:_LONGEST_PROMPT], [*members, *lacking], things)
    reader = _Reader(members, reading)
    for clause in clauses_of(phrases_of(reading)):
        reader.take(clause)
    request = reader.finish()
    if len(prompt) > _LONGEST_PROMPT:
        request.unshown.append(f"all after the first {_LONGEST_PROMPT:,} characters")
    return request


def prop_named(name: str) -> kit.Prop | None:
    if prop := kit.props().get(name):
        return prop
    props = [word.senses["prop"] for word in words_of(name.replace("_", " ")).words if word.can_be("prop")]
    return kit.props()[props[-1]] if props else None


def read_cast(descriptions: Mapping[str, str]) -> dict[str, Mention]:
    """Those characters whose description names something that the kit has."""
    found = {name: _described_member(name, description) for name, description in descriptions.items()}
    return {name: replace(member, name=name, count=1) for name, member in found.items() if member}


def _described_member(name: str, description: str) -> Mention | None:
    """The name may say what the description leaves out: "Mr Fox", or "Mia" with her black curls."""
    for text in (description, f"{name} {description}"):
        request = read(text)
        if not request.mentions:
            continue
        first, *others = request.mentions
        is_mere_accessory = first.prop.role != "character" and (request.unknown or first.prop.role == "worn")
        is_mere_name = not first.noun and not _has_human_look(first)
        if not is_mere_accessory and not is_mere_name:
            deed = request.deed_of(first.name)
            carried = [other.name for other in others if other.name in (*deed.holds, *deed.brings)]
            return replace(first, unshown=(*request.unknown, *request.unshown, *carried))
    return None


def _has_human_look(mention: Mention) -> bool:
    return bool(mention.hair or mention.hair_color or mention.skin)


class _Reader:
    def __init__(self, members: Mapping[str, Mention], reading: Reading) -> None:
        self.members, self.words, self.request = members, reading.words, Request()
        self.deeds = Deeds(self.request)
        self.met: dict[Phrase, list[Mention]] = {}
        self.called: dict[str, str] = {}
        """The mention that each proper name stands for."""
        self.strangers: list[str] = []
        self.actors: list[Mention] = []
        """The subjects of the last clause that had characters for them."""

    def take(self, clause: Clause) -> None:
        subjects = [mention for phrase in clause.subjects for mention in self._meet(phrase, [])]
        if not clause.subjects and (clause.verb or not any(phrase.prop for phrase in clause.complements)):
            subjects = self.actors
        for aside in clause.complements:  # "Grandpa, bald and smiling,"
            if aside.head is None and aside.value("hairs") == "bald":
                subjects = [self._keep(replace(subject, hair="bald")) for subject in subjects]
        complements = [(phrase, self._meet(phrase, subjects)) for phrase in clause.complements]
        if any(mention.prop.role == "character" for mention in subjects):
            self.actors = subjects
        self.deeds.take(clause, subjects, complements)

    def finish(self) -> Request:
        request = self.request
        self.deeds.finish()
        guessed = [m for m in request.mentions if m.name in self.strangers and not _has_human_look(m)]
        request.unshown += [f"{m.name} (not described, so drawn as a {m.prop.name})" for m in guessed]
        request.unknown, request.unshown = list(dict.fromkeys(request.unknown)), list(dict.fromkeys(request.unshown))
        words = [word for word in self.words if word.text.isalpha()]
        request.is_foreign = len(words) > 3 and sum(not word.senses for word in words) > 0.6 * len(words)
        return request

    def _meet(self, phrase: Phrase, subjects: Sequence[Mention]) -> list[Mention]:
        if phrase not in self.met:
            self._note_surroundings(phrase)
            self.request.unshown += unshown_in(phrase)
            self.met[phrase] = self._mentions(phrase, subjects)
            for mention in self.met[phrase]:
                self.called |= {phrase.name: mention.name} if phrase.name else {}
                self.deeds.take_adjectives(phrase, mention)
        return self.met[phrase]

    def _note_surroundings(self, phrase: Phrase) -> None:
        if phrase.value("negations") is not None or phrase.is_look:
            return
        request = self.request
        describes_thing = phrase.is_of("prop", "cast", "name", "parts")
        for word in filter(None, [*phrase.modifiers, phrase.head]):
            senses = word.senses
            if word.can_be("shades") and describes_thing:  # "a dark blue bird"
                continue
            if "settings" in senses and not (word is not phrase.head and phrase.is_actor):  # "a field mouse"
                request.wooded |= senses["settings"] == "forest"
                if request.named_setting in (None, "meadow"):
                    request.named_setting = cast(Setting, senses["settings"].replace("forest", "meadow"))
            if "times" in senses and not (senses["times"] == "day" and request.named_time):
                request.named_time = cast(Time, senses["times"])
            request.weather = cast(Weather | None, senses.get("weathers", request.weather))
            request.shot = cast(Shot | None, senses.get("shots", request.shot))
            if "wishes" in senses and not describes_thing:
                name, step = senses["wishes"].split()
                request.wishes[name] = float(step)

    def _mentions(self, phrase: Phrase, subjects: Sequence[Mention]) -> list[Mention]:
        head, request = phrase.head, self.request
        if head is None:
            return []
        if phrase.value("negations"):
            request.unwanted += [phrase.prop.name] if phrase.prop else []
            return []
        if head.can_be("pronouns"):
            return [self._keep(described(m, phrase)) for m in self._meant_by(head, subjects)]
        if head.senses.get("cast") in self.members:
            return [self._member(self.members[head.senses["cast"]], phrase)]
        if head.can_be("name"):
            return [self._stranger(head.text, phrase)]
        if head.can_be("parents") and subjects and subjects[0].prop.role == "character":
            young = subjects[0]
            if not is_a(young.prop, "person") and phrase.value("possessives") is not None:  # a duckling's mother
                return [self._keep(described(Mention(head.lemma, young.prop, size=young.size * 1.4), phrase))]
        if phrase.prop:
            return [self._thing(phrase, phrase.prop, head)]
        if not head.senses or head.can_be("cast"):
            request.unknown.append(head.text.replace("_", " "))
        return []

    def _meant_by(self, pronoun: Word, subjects: Sequence[Mention]) -> list[Mention]:
        mentions = self.request.mentions
        characters = [mention for mention in mentions if mention.prop.role == "character"]
        others = [mention for mention in mentions if all(mention.name != subject.name for subject in subjects)]
        match pronoun.senses["pronouns"]:
            case "they":
                return [] if subjects else characters
            case "it" if subjects:
                return others[-1:]
            case "it":
                return [mention for mention in characters if not is_a(mention.prop, "person")][-1:]
            case gender:
                opposite = "male" if gender == "she" else "female"
                fitting = [m for m in (*self.actors, *characters) if not is_a(m.prop, opposite)]
                names = [m.name for m in fitting if all(m.name != subject.name for subject in subjects)]
                return [mention for mention in mentions if mention.name in names[:1]]

    def _keep(self, mention: Mention) -> Mention:
        mentions = self.request.mentions
        index = next((n for n, known in enumerate(mentions) if known.name == mention.name), len(mentions))
        mentions[index : index + 1] = [mention]
        return mention

    def _member(self, member: Mention, phrase: Phrase) -> Mention:
        """A member of the cast keeps its look on every page, but a page may add a garment."""
        member = next((known for known in self.request.mentions if known.name == member.name), member)
        self.request.unshown += member.unshown
        owned = {item.prop for item in member.wears}
        added = [item for item in described(member, phrase).wears if item.prop not in owned]
        count = self._count(phrase, phrase.head) if phrase.head and phrase.value("counts") else member.count
        return self._keep(replace(member, wears=(*member.wears, *added), count=count))

    def _stranger(self, name: str, phrase: Phrase) -> Mention:
        """A bare name is taken for a child's. Unless its hair or skin is described, that is a guess."""
        known = next((m for m in self.request.mentions if m.name == self.called.get(name, name)), None)
        if not known:
            is_girl = any(_FEMININE.fullmatch(word.text) for word in self.words) or name.endswith(("a", "ie", "y"))
            known = Mention(name, kit.props()["girl" if is_girl else "boy"])
            self.strangers.append(name)
        return self._keep(described(known, phrase))

    def _thing(self, phrase: Phrase, prop: kit.Prop, head: Word) -> Mention:
        color, count = color_of(phrase), self._count(phrase, head)
        is_new = phrase.value("counts") is not None
        members = [m for m in self.members.values() if m.prop is prop and color in (None, m.color)]
        alike = [m for m in self.request.mentions if m.prop is prop]
        if len(members) == 1 and count == 1 and not (is_new and alike):
            return self._member(members[0], phrase)
        if is_stand_in(head):
            self.request.unshown.append(f"{head.text} (drawn as the {prop.name.replace('_', ' ')})")
        same = [m for m in alike if color in (None, m.color) and m.name not in self.members]
        if same and not is_new and not (phrase.is_actor and phrase.value("possessives") is not None):
            return self._keep(described(same[-1], phrase))
        name = f"{prop.name} {'abcdefghijklmnopqrstuvwxyz'[len(alike) % 26]}" if alike else prop.name
        return self._keep(described(Mention(name, prop, count=count, noun=head.lemma), phrase))

    def _count(self, phrase: Phrase, noun: Word) -> int:
        number = phrase.value("counts")
        if number and int(number) > MOST_OF_A_KIND:
            self.request.unshown.append(f"{number} {noun.text} (at most {MOST_OF_A_KIND} are drawn)")
        if number:
            return min(int(number), MOST_OF_A_KIND)
        if noun.plural and not phrase.determiners and not (noun.text.istitle() and phrase.preposition):
            return 3
        is_german_plural = (
            any(word.lemma in ("die", "ihre", "seine") for word in phrase.determiners)
            and noun.lemma != noun.text.lower()
        )
        return 2 if noun.plural and (noun.text.islower() or is_german_plural) else 1
