"""What a picture is to show, and who is in it."""

import re
from typing import Any

from pydantic import BaseModel

from docgen.roles.casting import BuiltProp, Casting, is_named
from docgen.roles.looks import Appearance


def members_in(prompt: str, cast: dict[str, str]) -> dict[str, str]:
    """A character is meant by its name, or by "the rabbit" if its look says that it is one."""
    words = prompt.casefold()

    def is_meant(name: str, look: str) -> bool:
        kind = re.split(r",| with | in | who | wearing | mit ", look.casefold())[0].split()[-1:]
        names = [name.casefold(), *name.casefold().split()[-1:], *kind]
        return any(
            re.search(rf"\b{re.escape(alias)}s?\b" if alias.isascii() else re.escape(alias), words)
            for alias in names
            if alias
        )

    return {name: look for name, look in cast.items() if is_meant(name, look)}


class Canvas(BaseModel):
    """What a drawing is made on. Lengths are in the units of its SVG."""

    width: int
    height: int
    pixels: tuple[int, int]
    colors: dict[str, str]
    """By the names that the model uses."""
    font: str
    language: str
    smallest_label: int
    """That can be read where the picture is shown."""
    is_cover: bool = False

    @property
    def usual_label(self) -> int:
        return round(self.smallest_label * 1.12)


class PictureTask(BaseModel):
    id: str
    prompt: str
    cast: dict[str, str] = {}
    looks: dict[str, Appearance] = {}
    """Of those in the cast whose look the planner also gave as data."""
    props: dict[str, BuiltProp] = {}
    """Those that a model built for this document."""
    shows: str = ""
    """The prompt in words that the kit of props reads, if a model has restated it."""
    restated_notes: int = 0
    """How many of the notes that takes in."""
    unshown: str = ""
    unshown_looks: dict[str, str] = {}
    """What was lost in restating the prompt, and each look."""
    style: str = ""
    size: tuple[int, int] = (1536, 1024)
    canvas: Canvas | None = None
    """Set if it is to be a drawing, and not a scene, where no image model paints it."""
    references: list[str] = []
    notes: list[str] = []
    """What the user has said since, about pictures that they saw."""
    expected: str = ""
    """What only the judge is told to look for."""

    @property
    def wish(self) -> str:
        return ". ".join([self.prompt.rstrip("."), *self.notes]) if self.notes else self.prompt

    @property
    def plain_wish(self) -> str:
        return ". ".join([self.shows, *self.notes[self.restated_notes :]]) if self.shows else self.wish

    def with_note(self, note: str) -> "PictureTask":
        return self.model_copy(update={"notes": [*self.notes, note]})

    def cast_from(self, casting: Casting) -> "PictureTask":
        """What it has already stays, unless its wish has been restated since."""
        picture = casting.pictures.get(self.wish)
        members = {
            name: member
            for name, member in casting.members.items()
            if name not in self.looks and (name in self.cast or (picture and is_named(name, picture.shows)))
        }
        lost = {name: member.unshown for name, member in members.items() if member.unshown}
        changes: dict[str, Any] = {
            "props": casting.props | self.props,
            "looks": self.looks | {name: member.look for name, member in members.items()},
            "unshown_looks": self.unshown_looks | lost,
        }
        restated = picture.model_dump() | {"restated_notes": len(self.notes)} if picture else {}
        return self.model_copy(update=changes | restated)

    @property
    def anchors(self) -> list[str]:
        """The words that no refinement may change."""
        return [*(f"{name}: {look}" for name, look in self.cast.items()), *filter(None, [self.style])]
