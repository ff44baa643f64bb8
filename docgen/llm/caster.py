"""A model readies a document's scenes: it gives looks as data, builds what the kit lacks, and restates the prompts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from docgen.calls import ModelCall, Reply, Tokens, bounded
from docgen.errors import CapReached, ModelError
from docgen.files.names import digest
from docgen.llm.asker import Asker, Question
from docgen.llm.models import Model
from docgen.llm.scene_replies import HEX, MOST_WORN, TRIPLE, Dress
from docgen.roles.casting import MOST_PARTS, BuiltProp, Casting, Member, PropKind, Restatement, Solid
from docgen.roles.looks import Appearance
from docgen.roles.transport import ChatModel
from docgen.runs.budget import Priority, Spend
from docgen.runs.tasks import gather
from docgen.text import prose

MOST_PROPS, _MOST_MEMBERS = 8, 12
_MOST_IN_ONE_CALL, _CONTEXT_PER_PICTURE = 30, 1000  # pictures; tokens
_LONGEST_PROMPT = 250  # tokens


class _Creature(Reply):
    name: str = bounded(maxLength=40)
    prop: str = bounded(maxLength=30)
    size: float = 1
    color: str = bounded("", **HEX)


class _Look(Dress, _Creature):
    """The last base's keys come first, so a look starts with whose it is."""

    unshown: str = bounded("", maxLength=160)


class _Lacking(Reply):
    name: str = bounded(maxLength=30)
    description: str = bounded("", maxLength=300)


class _Picture(Reply):
    n: int
    shows: str = bounded(maxLength=300)
    unshown: str = bounded("", maxLength=160)


class _Cast(Reply):
    build: list[_Lacking] = bounded([], maxItems=MOST_PROPS)
    cast: list[_Look] = bounded([], maxItems=_MOST_MEMBERS)
    pictures: list[_Picture]


class _Part(Reply):
    name: str = bounded("", maxLength=30)
    shape: Solid
    start: list[float] = bounded(**TRIPLE)
    end: list[float] = bounded(**TRIPLE)
    width: float
    depth: float = 0
    color: str = bounded("", **HEX)
    mirrored: bool = False
    glow: bool = False


class _Head(Reply):
    centre: list[float] = bounded(**TRIPLE)
    width: float


class _Prop(Reply):
    kind: PropKind = "object"
    size: float = 1
    color: str = bounded("", **HEX)
    parts: list[_Part] = bounded(minItems=1, maxItems=MOST_PARTS)
    head: _Head | None = None
    seat: list[float] = bounded([], maxItems=3)


# Its size is the number of pictures.
CAST_SCENES = ModelCall(
    prompt="cast_scenes", reply=_Cast, limit=Tokens(1400, 120), usual=Tokens(250, 45), instructions=1600, most_asks=3
)
BUILD_PROP = ModelCall(
    prompt="build_prop",
    reply=_Prop,
    limit=Tokens(200 + 80 * MOST_PARTS),
    usual=Tokens(900),
    instructions=750,
    most_asks=2,
)


def _pictures_per_call(model: Model[ChatModel]) -> int:
    return min(max(model.context // _CONTEXT_PER_PICTURE, 2), _MOST_IN_ONE_CALL)


def estimate_casting(model: Model[ChatModel], pictures: int) -> Spend:
    """With one prop to build."""
    step = _pictures_per_call(model)
    counts = [min(step, pictures - start) for start in range(0, pictures, step)]
    calls = (model.estimate(CAST_SCENES, count, material=count * 40) for count in counts)
    return sum(calls, model.estimate(BUILD_PROP)) if pictures else Spend()


class _Needs(NamedTuple):
    members: dict[str, Member]
    pictures: dict[str, Restatement]
    to_build: dict[str, str]
    """Descriptions, by name."""


@dataclass(frozen=True)
class Caster:
    asker: Asker
    cast: dict[str, str]

    async def cast_scenes(self, prompts: Sequence[str], casting: Casting) -> Casting:
        """One call after another, as each must know the looks and props so far."""
        step = _pictures_per_call(self.asker.model)
        for start in range(0, len(prompts), step):
            try:
                needs = await self._ask_for_needs(prompts[start : start + step], casting)
            except (ModelError, CapReached) as error:
                self.asker.run.warn(
                    "scene", f"The model gave no looks or props, so the kit read the descriptions itself ({error})."
                )
                break
            casting = await self._extended(casting, needs)
        return casting

    async def _ask_for_needs(self, prompts: Sequence[str], known: Casting) -> _Needs:
        values = {
            "cast": {name: words for name, words in self.cast.items() if name not in known.members},
            "known": known,
            "pictures": [" ".join(prose.shortened(prompt, _LONGEST_PROMPT).split()) for prompt in prompts],
            "kit": await self.asker.run.pool.slow(_kit_by_role),
            "room": max(MOST_PROPS - len(known.props), 0),
        }
        question = Question(
            CAST_SCENES,
            f"casting/{digest(prompts)[:8]}",
            values,
            read=partial(self._needs, prompts, known),
            is_slow_to_read=True,
            size=len(prompts),
            priority=Priority.FIRST_PICTURE,
            bounds={"pictures": {"minItems": len(prompts), "maxItems": len(prompts)}},
        )
        return await self.asker.ask(question)

    def _needs(self, prompts: Sequence[str], known: Casting, reply: _Cast) -> _Needs:
        from docgen.scenes import kit
        from docgen.scenes.reading import prop_named

        restated = {picture.n: picture for picture in reply.pictures if picture.shows.strip()}
        if lacking := [str(n) for n in range(1, len(prompts) + 1) if n not in restated]:
            raise ValueError(f'"pictures" needs an entry with "shows" for number {", ".join(lacking)}')
        pictures = {
            prompt: Restatement(shows=_line(restated[n].shows), unshown=_line(restated[n].unshown))
            for n, prompt in enumerate(prompts, 1)
        }
        names = {name.casefold(): name for name in (*known.members, *self.cast)}
        looks = {names.get(_line(look.name).casefold(), _line(look.name)): look for look in reply.cast[:_MOST_MEMBERS]}
        members = {
            name: _member(look, self.cast.get(name, ""))
            for name, look in looks.items()
            if name and name not in known.members
        }
        # A "kitten" is the kit's cat, with its joints, unless the model asks to build one.
        wanted = {member.look.prop: member.described for member in members.values() if not prop_named(member.look.prop)}
        wanted |= {_prop_name(prop.name): _line(prop.description) for prop in reply.build}
        there = {"", *kit.props(), *known.props}
        return _Needs(members, pictures, {name: about for name, about in wanted.items() if name not in there})

    async def _extended(self, casting: Casting, needs: _Needs) -> Casting:
        names = list(needs.to_build)
        room = max(MOST_PROPS - len(casting.props), 0)
        if surplus := names[room:]:
            self.asker.run.warn(
                "scene",
                f"A document has at most {MOST_PROPS} built props, so these are left out: {', '.join(surplus)}.",
            )
        built = await gather(partial(self._build, name, needs.to_build[name]) for name in names[:room])
        props = {name: prop for name, prop in zip(names, built, strict=False) if prop}
        return Casting(members=needs.members, props=props, pictures=needs.pictures).over(casting)

    async def _build(self, name: str, description: str) -> BuiltProp | None:
        values: dict[str, Any] = {"name": name.replace("_", " "), "description": description, "most": MOST_PARTS}
        question = Question(BUILD_PROP, f"casting/{name}", values, read=_built, priority=Priority.FIRST_PICTURE)
        try:
            return await self.asker.ask(question)
        except (ModelError, CapReached) as error:
            self.asker.run.warn("scene", f'The model could not build the prop "{name}" ({error}).')
            return None


def _kit_by_role() -> dict[str, list[str]]:
    from docgen.scenes import kit

    names: dict[str, list[str]] = {}
    for prop in kit.props().values():
        names.setdefault(prop.role, []).append(prop.name)
    return names


def _line(text: str) -> str:
    return " ".join(prose.shortened(text, _LONGEST_PROMPT).split()).rstrip(".")


def _prop_name(words: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", words.casefold()))[:40]


def _member(look: _Look, described: str) -> Member:
    stated = look.model_dump() | {
        "prop": _prop_name(look.prop),
        "size": look.size or 1,
        "wears": [{"prop": _prop_name(worn.prop), "color": worn.color} for worn in look.wears[:MOST_WORN]],
    }
    unshown = [_line(look.unshown), *(worn.prop for worn in look.wears[MOST_WORN:])]
    return Member(described=described, look=Appearance.model_validate(stated), unshown=", ".join(filter(None, unshown)))


def _built(reply: _Prop) -> BuiltProp:
    return BuiltProp.model_validate(reply.model_dump())
