"""What the verbs and prepositions of a clause make its subjects do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from docgen.scenes import kit
from docgen.scenes.reading.clauses import Clause
from docgen.scenes.reading.phrases import Phrase
from docgen.scenes.reading.request import Deed, Mention, Relation, Request
from docgen.scenes.reading.words import Verb, Word, is_a
from docgen.scenes.schema import Face, Pose

Complement = tuple[Phrase, list[Mention]]
_MOST_HELD = 2


class Deeds:
    """Fills in a request's deeds and relations."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.usual_poses: dict[str, Pose] = {}
        self.wanting: list[tuple[Mention, Verb]] = []
        """Readers with no book yet, and the like."""

    def take(self, clause: Clause, subjects: Sequence[Mention], complements: Sequence[Complement]) -> None:
        verb = clause.verb.verb if clause.verb else Verb()
        things = [mention for _, mentions in complements for mention in mentions]
        if not subjects and things:  # "a picture of a cat on a sofa"
            subjects = things[:1]
        for subject in subjects:
            if clause.verb:
                self._act(subject, clause.verb, things)
            self._take_complements(subject, verb, complements)
            if clause.upward and verb.aims and subject.can_act:
                self._deed(subject).looks_up = True
        actors = [subject for subject in subjects if subject.can_act]
        for phrase, mentions in complements if actors else ():
            for other in mentions:
                if other.can_act and other.name not in self._deed(actors[0]).holds:
                    self._respond(other, actors[0], verb, phrase.preposition)
        if len(actors) == 2 and verb.object == "toward" and verb.pose in ("hug", None):  # "a cat and a dog hug"
            for actor, other in (actors, actors[::-1]):
                self._deed(actor).toward = self._deed(actor).toward or other.name

    def _take_complements(self, subject: Mention, verb: Verb, complements: Sequence[Complement]) -> None:
        is_carrying = verb.object == "holds" and not (verb.aims or verb.studies)
        last: Mention | None = None
        for phrase, mentions in complements:
            if phrase.head is None or phrase.is_of("parts", "abstract"):
                self.take_adjectives(phrase, subject)
            if phrase.head and verb.pose == "lie" and phrase.head.lemma in ("tummy", "belly", "bauch"):
                self.request.unshown.append(f"lying on the {phrase.head.text}")
            if phrase.is_of("parts") and last:
                self._on_body(subject, last, phrase)
            elif is_carrying and phrase.preposition in ("toward", "along"):
                self.usual_poses.setdefault(subject.name, "walk")
            for other in mentions:
                if other.name != subject.name:
                    self._link(subject, verb, phrase.preposition, other, last)
            last = mentions[-1] if mentions else None

    def take_adjectives(self, phrase: Phrase, mention: Mention) -> None:
        """ "A sad, sleeping bear"."""
        if not mention.can_act or phrase.value("negations") is not None:
            return
        for word in filter(None, [*phrase.modifiers, phrase.head]):
            if word.can_be("verb"):
                self._act(mention, word, [])
            elif word.can_be("faces"):
                self._feel(mention, cast(Face, word.senses["faces"]))

    def finish(self) -> None:
        """Adds what goes without saying."""
        request = self.request
        for subject, verb in self.wanting:
            self._supply(subject, verb)
        bed = next((mention for mention in request.mentions if mention.prop.name == "bed"), None)
        for mention in request.mentions:
            is_placed = any(name == mention.name for name, _, _ in request.relations)
            is_held = any(mention.name in other.holds for other in request.deeds.values())
            if bed and request.deed_of(mention.name).face == "asleep" and not is_placed and not is_held:
                self._place(mention, "on", bed)
            if mention.prop.role == "character":
                self._imply_pose(mention)
        self._raise_what_is_reached_up_for()

    def _raise_what_is_reached_up_for(self) -> None:
        request = self.request
        placed = {name for name, _, _ in request.relations}
        has_tree = any(mention.prop.name == "tree" for mention in request.mentions)
        reaching = [deed for deed in request.deeds.values() if deed.pose == "reach"]
        fruit = {mention.name for mention in request.mentions if has_tree and is_a(mention.prop, "percher")}
        wanted = {deed.toward for deed in reaching if deed.looks_up or deed.toward in fruit} - placed
        for thing in [m for m in request.mentions if m.name in wanted and m.prop.role == "object" and not m.prop.seat]:
            prop = kit.props()["tree" if is_a(thing.prop, "percher") and request.setting != "room" else "shelf"]
            if not (base := next((mention for mention in request.mentions if mention.prop is prop), None)):
                request.mentions.append(base := Mention(prop.name, prop))
            self._place(thing, "on", base)

    def _supply(self, subject: Mention, verb: Verb) -> None:
        deed, mentions, is_seat = self._deed(subject), self.request.mentions, verb.object == "on"
        if not verb.implies or (deed.on if is_seat else deed.holds):
            return
        thing = next((mention for mention in mentions if mention.prop.name == verb.implies), None)
        if not thing:
            prop, users = kit.props()[verb.implies], sum(other.count for other, same in self.wanting if same == verb)
            mentions.append(thing := Mention(prop.name, prop, count=1 if prop.home == "sea" else users))
        self._link(subject, verb if is_seat else Verb(object="holds", studies=verb.studies), "", thing, None)

    def _imply_pose(self, mention: Mention) -> None:
        deed, usual = self.request.deed_of(mention.name), self.usual_poses.get(mention.name)
        seat = next((other.prop for other in self.request.mentions if other.name == deed.on), None)
        if seat and is_a(seat, "stood_on"):
            usual = None
        elif seat and is_a(seat, "furniture"):
            usual = "sit" if is_a(seat, "upright_seat") else usual or "sit"
            if deed.pose == "hug" and deed.holds:  # what is hugged stays in its arms
                deed.pose = None
        if usual and not deed.pose:
            self.request.deeds[mention.name] = replace(deed, pose=usual, is_pose_implied=True)

    def _deed(self, mention: Mention) -> Deed:
        return self.request.deeds.setdefault(mention.name, Deed())

    def _feel(self, mention: Mention, face: Face) -> None:
        deed = self._deed(mention)
        deed.face = "asleep" if deed.face == "asleep" else face
        if face == "asleep":
            self.usual_poses[mention.name] = "lie"

    def _act(self, subject: Mention, word: Word, things: Sequence[Mention]) -> None:
        if not subject.can_act:  # what lies, stands or flies there is simply there
            return
        verb, deed, text = word.verb, self._deed(subject), word.text.replace("_", " ")
        if verb.flies and subject.prop.role == "air":
            return
        if verb.flies and any(is_a(thing.prop, "portable") or is_a(thing.prop, "ridden") for thing in things):
            return  # "flies a kite", "flies on a dragon"
        is_at_home = subject.prop.home in ("sea", "underwater") or is_a(subject.prop, "swimmer")
        if word.senses["verb"] == "swim" and is_at_home:
            return
        if verb.rough or (verb.pose and deed.pose not in (None, "stand", verb.pose) and verb.pose != "stand"):
            self.request.unshown.append(text)
        if verb.pose and deed.pose in (None, "stand"):
            deed.pose = verb.pose
        if verb.usual_pose:
            self.usual_poses.setdefault(subject.name, verb.usual_pose)
        if verb.face:
            self._feel(subject, verb.face)
        if verb.implies:
            self.wanting.append((subject, verb))
        deed.flies |= verb.flies

    def _respond(self, other: Mention, subject: Mention, verb: Verb, preposition: str) -> None:
        """A companion does the same, and so does whoever is chased or fled from."""
        deed, pose = self._deed(subject), verb.pose or verb.usual_pose
        is_led = not preposition and pose in ("walk", "run")
        if deed.on == other.name or not pose or pose in ("wave", "point", "reach", "hug"):
            return
        if preposition == "with" or is_led or deed.away_from == other.name:
            self.usual_poses.setdefault(other.name, pose)
        if deed.away_from == other.name:
            self._deed(other).toward = self._deed(other).toward or subject.name
        if preposition == "with" and (seat := next((m for m in self.request.mentions if m.name == deed.on), None)):
            self._place(other, "on", seat)

    def _on_body(self, subject: Mention, thing: Mention, part: Phrase) -> None:
        """ "A lantern in her paw" is held, and "a bird on her shoulder" rides on her."""
        if not subject.can_act or not part.preposition or not part.head:
            return
        if self._deed(subject).on == thing.name or thing.prop.role in ("scenery", "flat", "sky"):
            return
        kind = part.head.senses["parts"]
        if kind == "grip" and part.preposition in ("in", "on", "under", "at"):
            self._hold(subject, thing)
        elif kind == "perch" and part.preposition in ("on", "in"):
            deed, anatomy = self._deed(subject), subject.prop.anatomy
            if not thing.can_act or not (anatomy and anatomy.plan.level):  # only a level back carries
                self.request.unshown.append(f"{thing.name} on the {part.head.text}")
            if thing.can_act:
                deed.holds = [name for name in deed.holds if name != thing.name]
                self.usual_poses.setdefault(thing.name, "sit")
                self._place(thing, "on", subject)
            else:
                self._hold(subject, thing)

    def _link(self, subject: Mention, verb: Verb, preposition: str, other: Mention, last: Mention | None) -> None:
        role, anatomy = _role_of(other, verb, preposition), other.prop.anatomy
        if role in ("on", "in") and anatomy and not anatomy.plan.level and not is_a(other.prop, "ridden"):
            self.request.unshown.append(f"{subject.name} on the {other.name}")  # it has no lap or back to sit on
            return
        if preposition == "at" and verb.pose == "sit" and other.prop.name in ("table", "desk"):
            self.wanting.append((subject, Verb(object="on", implies="chair")))
        if role in ("on", "in", "under", "above", "behind", "before"):
            self._place(self._placed_one(subject, last, other, verb), role, other)
        elif not subject.can_act:
            return
        elif role == "holds":
            self._hold(subject, other)
            if verb.studies and not self._deed(subject).toward:
                self._deed(subject).toward = other.name
        elif role == "toward" and not (last and self._faces(subject, last)):  # "hugs her at the door"
            self._deed(subject).toward = other.name
        elif role == "away":
            self._deed(subject).away_from = other.name
        elif role == "with" and is_a(other.prop, "portable"):
            self._deed(subject).brings.append(other.name)

    def _placed_one(self, subject: Mention, last: Mention | None, other: Mention, verb: Verb) -> Mention:
        """In "she looks at an owl in a tree" it is the owl, and in "a mouse in a boat on a lake" the boat."""
        if last and self._faces(subject, last) and verb.pose != "hug":
            return last
        carrier = next((base for name, how, base in self.request.relations if (name, how) == (subject.name, "on")), "")
        return next((m for m in self.request.mentions if m.name == carrier != other.name), subject)

    def _faces(self, subject: Mention, other: Mention) -> bool:
        deed = self.request.deed_of(subject.name)
        return other.name == deed.toward and other.name not in deed.holds

    def _hold(self, subject: Mention, thing: Mention) -> None:
        deed = self._deed(subject)
        if thing.name in deed.holds:
            return
        if len(deed.holds) < _MOST_HELD and thing.prop.role not in ("scenery", "flat", "sky"):
            deed.holds.append(thing.name)
        else:
            self.request.unshown.append(f"holding the {thing.name}")

    def _place(self, subject: Mention, role: str, base: Mention) -> None:
        request = self.request
        if "sky" in (subject.prop.role, base.prop.role) or base.prop.name == "window" or subject.name == base.name:
            if role in ("on", "in") and subject.can_act and base.prop.role == "sky":
                request.unshown.append(f"on the {base.name}")
            return
        is_sheltered = (role, base.prop.name, subject.prop.role) == ("under", "umbrella", "character")
        if is_sheltered and (request.weather == "rain" or request.deed_of(subject.name).pose in ("walk", "run")):
            self._hold(subject, base)
            return
        bears = (
            base.prop.seat or is_a(base.prop, "ridden") or (role == "on" and base.prop.role in ("object", "character"))
        )
        if role in ("on", "in") and not bears:
            if base.prop.role != "scenery" or (subject.can_act and not is_a(base.prop, "place")):
                request.unshown.append(f"{role} the {base.name}")
            return
        relation = (subject.name, cast(Relation, "on" if role == "in" else role), base.name)
        if relation not in request.relations:
            request.relations.append(relation)
        if relation[1] == "on" and subject.can_act:
            self._deed(subject).on = base.name


def _role_of(other: Mention, verb: Verb, preposition: str) -> str:
    """What the thing is to the subject: held, ridden, faced, or in some place beside it."""
    travels = verb.pose in ("walk", "run", "jump")
    is_ridden, is_portable = is_a(other.prop, "ridden"), is_a(other.prop, "portable")
    match preposition:
        case "" if verb.flies:
            return "holds" if is_portable else "on"
        case "" | "at" if other.prop.name in ("book", "map", "letter") and verb.object == "toward" and not verb.pose:
            return "holds"  # to look at one is to read it
        case "" if verb.pose == "hug" and is_portable:
            return "holds"
        case "" if verb.object == "holds" and verb.aims and other.can_act:
            return "toward"  # "gives the horse an apple"
        case "":
            return "holds" if verb.object == "worn" else verb.object
        case "with" if is_ridden and verb.object == "on":
            return "on"
        case "at":
            return "toward" if verb.aims or verb.object == "toward" else "beside"
        case "on" | "in" if verb.object == "toward" and verb.aims and not verb.pose and not other.prop.seat:
            return "toward"
        case "on" if verb.pose == "point":  # "zeigt auf den Mond"
            return "toward"
        case "in" if verb.studies and is_portable:
            return "holds"
        case "on" if other.prop.name in ("table", "desk") and verb.object == "holds":  # "eats the cake on the table"
            return "beside"
        case "into":
            return "in" if other.prop.seat and not verb.aims else "toward"
        case "along" | "above" if other.prop.seat and verb.pose in ("walk", "run") and other.prop.role != "flat":
            return "on" if is_a(other.prop, "crossed") else "beside"
        case "along" if other.prop.role == "flat" and (not travels or other.prop.name == "puddle"):
            return "on"
        case "along" if verb.aims and other.prop.name == "window":
            return "toward"
        case "along" | "on" if other.prop.name == "telescope":
            return "holds"
        case "from" | "before" if verb.object == "away" or verb.face == "afraid":
            return "away" if travels else "toward"
        case "from" if verb.object == "holds":
            return "beside"
        case "from" if travels:
            return "away"
        case "from":
            return "on" if other.prop.seat else "beside"
        case _:
            return preposition
