"""Finding the pictures that were drawn."""

import re
from itertools import product

from docgen.runs.release1.journal import Journal
from docgen.runs.release1.shapes import Content, Plan, Section, Skeleton


def _members_in(prompt: str, cast: dict[str, str]) -> dict[str, str]:
    def is_named(name: str) -> bool:
        return bool(re.search(rf"\b{re.escape(name)}s?\b" if name.isascii() else re.escape(name), prompt.casefold()))

    def names(name: str, look: str) -> list[str]:
        return [name, *name.split()[-1:], *re.split(r",| with | in | who | wearing | mit ", look)[0].split()[-1:]]

    return {
        name: look
        for name, look in cast.items()
        if any(map(is_named, filter(None, names(name.casefold(), look.casefold()))))
    }


def refer_to_first_pictures(skeleton: Skeleton) -> None:
    first: dict[str, str] = {}
    for section in skeleton.sections:
        if section.is_drawn:
            members = _members_in(section.image_prompt, skeleton.plan.cast)
            firsts = dict.fromkeys(first.setdefault(name, section.id) for name in members)
            section.depends_on = [id for id in firsts if id != section.id]


def find_pictures(skeleton: Skeleton, journal: Journal) -> dict[str, Content]:
    # Revising a picture left those that refer to it as they were, until a rerun. So either version may be in a key.
    versions: dict[str, list[Content]] = {}
    for section in skeleton.sections:
        if section.is_drawn:
            choices = product(*(versions.get(id, []) for id in section.depends_on[:4]))
            drawn = (_drawn(section, references, skeleton.plan, journal) for references in choices)
            versions[section.id] = list(filter(None, [journal.revision(section, skeleton.plan), *drawn]))[:3]
    return {id: contents[0] for id, contents in versions.items() if contents}


def _drawn(section: Section, references: tuple[Content, ...], plan: Plan, journal: Journal) -> Content | None:
    task = {
        "id": section.id,
        "prompt": section.image_prompt,
        "cast": _members_in(section.image_prompt, plan.cast),
        "style": plan.style,
        "size": journal.request.picture_size,
        "references": [reference.picture for reference in references],
        "notes": [],
        "expected": "",
    }
    key = journal.key("sections", task, journal.search, journal.request.seed, journal.drawing_identity)
    content = journal.content(key, section)
    element = {"altText": section.image_prompt or section.caption, "caption": section.caption}
    return content and content.model_copy(update={"elements": [element]})
