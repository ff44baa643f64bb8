"""Where a skeleton's pictures stand."""

import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import PurePath

from docgen.errors import InputError
from docgen.roles.length import Length
from docgen.roles.pictures import members_in
from docgen.roles.skeleton import COVER, Plan, PlannedSection, Skeleton
from docgen.sources.library import Library
from docgen.text import prose


def with_pictures(skeleton: Skeleton, length: Length) -> list[PlannedSection]:
    """A cover has a picture of its own only where that leaves the story those that it was planned with."""
    plan, sections = skeleton.plan, skeleton.sections
    count = length.in_pictures(plan.genre)
    cover = [s for s in sections[:1] if s.is_drawn and s.id == COVER and plan.genre.picture_pages]
    story = sections[len(cover) :]
    if length.pictures is None or (cover and length.pictures > sum(section.is_drawn for section in story)):
        return cover + _with_exactly(story, length.pictures - 1 if length.pictures else count, plan)
    return _with_exactly(story, count, plan)


def _with_exactly(sections: list[PlannedSection], count: int | None, plan: Plan) -> list[PlannedSection]:
    """Exactly `count` drawn pictures: surplus ones go, and missing ones are made from the hints, spread evenly."""
    drawn = [index for index, section in enumerate(sections) if section.is_drawn]
    if count is None or count == len(drawn):
        return sections
    if count < len(drawn):
        dropped = set(drawn) - set(_evenly(drawn, count))
        return [section for index, section in enumerate(sections) if index not in dropped]
    texts = [index for index, section in enumerate(sections) if section.content_kind.is_prose] or [len(sections) - 1]
    bare = [index for index in texts if index - 1 not in drawn]
    places = _evenly(bare if len(bare) >= count - len(drawn) else texts, count - len(drawn))
    result = []
    for index, section in enumerate(sections):
        subject = section.generation_hint or prose.shortened(section.given_text, 60) or plan.prompt
        added = [PlannedSection(content_type="image", image_prompt=subject) for _ in range(places.count(index))]
        result += [*added, section] if plan.genre.picture_pages else [section, *added]
    return result


def _evenly(items: Sequence[int], count: int) -> list[int]:
    return [items[int((n + 0.5) * len(items) / count)] for n in range(count)]


def place_figures(sections: Iterable[PlannedSection], library: Library) -> None:
    """A planner names a source's figure by its id, in place of a prompt."""
    for section in sections:
        if section.is_drawn and section.image_prompt in library.figures:
            section.figure, section.image_prompt, section.generation_hint = section.image_prompt, "", ""
        if section.figure and section.figure not in library.figures:
            raise InputError(f'The sources hold no figure "{section.figure}". "docgen sources" lists theirs.')


def place_files(sections: Iterable[PlannedSection], names: Collection[str]) -> None:
    """Likewise a picture among the sources, by its name."""
    for section in sections:
        if section.is_drawn and section.image_prompt in names:
            section.file, section.image_prompt, section.generation_hint = section.image_prompt, "", ""


def unplaced_pictures(names: Iterable[str], sections: Sequence[PlannedSection]) -> Iterable[PlannedSection]:
    """Pictures among the sources stand at the end, as they are, under their file's name."""
    for name in (name for name in names if all(section.file != name for section in sections)):
        caption = re.sub(r"[-_]+", " ", PurePath(name).stem).capitalize()
        yield PlannedSection(content_type="image", file=name, caption=caption)


def refer_to_first_pictures(skeleton: Skeleton, *, takes_references: bool) -> None:
    """A character's first picture goes with the later ones, so they wait for it."""
    cast = skeleton.plan.cast if takes_references else {}
    first: dict[str, str] = {}
    for section in skeleton.sections:
        if section.is_drawn:
            firsts = (first.setdefault(name, section.id) for name in members_in(section.image_prompt, cast))
            section.depends_on = [id for id in dict.fromkeys(firsts) if id != section.id]
