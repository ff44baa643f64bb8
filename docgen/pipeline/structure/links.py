"""What each section is called, what it stands under, and which others it needs."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from docgen.errors import InputError, suggestion
from docgen.files.names import slug
from docgen.roles.skeleton import EVERYTHING, PlannedSection

_SUMS_UP = re.compile(
    r"(executive |management )?summary|conclusions?|abstract|zusammenfassung|fazit|résumé|resumen", re.I
)
_MOST_EXHIBITS_SHOWN = 4


def name_sections(sections: Sequence[PlannedSection]) -> None:
    """Ids come from what a section says, not from its position, so that editing one leaves the others alone."""
    taken = {EVERYTHING}
    for section in sorted(sections, key=lambda section: not section.id):
        base = section.id
        if not re.fullmatch(r"[\w-]{1,80}", base):
            words = base or section.generation_hint or section.image_prompt or section.caption or section.given_text
            base = slug(" ".join(words.split()[:5]), section.content_type, 40)
        choices = itertools.chain([base], (f"{base}_{number}" for number in itertools.count(2)))
        section.id = next(id for id in choices if id not in taken)
        taken.add(section.id)
    above: list[PlannedSection] = []
    for section in sections:
        above = [heading for heading in above if not section.level or heading.level < section.level]
        section.heading, section.parent_id = (above[-1].generation_hint, above[-1].id) if above else ("", None)
        above += [section] if section.level else []


def under(heading: PlannedSection, sections: Sequence[PlannedSection]) -> list[PlannedSection]:
    start = next(index for index, section in enumerate(sections) if section is heading) + 1
    end = next((i for i in range(start, len(sections)) if 0 < sections[i].level <= heading.level), len(sections))
    return list(sections[start:end])


def sums_up(section: PlannedSection) -> bool:
    """As far as its heading tells."""
    return bool(_SUMS_UP.fullmatch(section.heading.strip("0123456789. ")))


def link_sections(sections: Sequence[PlannedSection], *, strict: bool, has_tables: bool) -> None:
    """With `strict`, for a user's outline, a mistake is an error. A model's is dropped."""
    known = {s.generation_hint.casefold(): s for s in sections if s.level} | {s.id.casefold(): s for s in sections}
    exhibits: dict[str | None, list[str]] = {}
    for section in sections:
        is_data = section.content_kind.shows_data and (has_tables or section.given)
        if is_data or (section.content_kind.is_exhibit and not section.depends_on):
            exhibits.setdefault(section.parent_id, []).append(section.id)
    texts = {EVERYTHING, *(section.id for section in sections if section.is_body_text)}
    for section in sections:
        needs = list(_named_by(section, known, sections, strict)) if section.is_written else []
        if section.is_written and section.content_kind.is_prose and not section.text:
            needs += [EVERYTHING] if not needs and sums_up(section) else []
            needs += exhibits.get(section.parent_id, [])[:_MOST_EXHIBITS_SHOWN]  # so that the prose can speak of them
        section.depends_on = [id for id in dict.fromkeys(needs) if id != section.id and id in texts]
    _break_cycles({section.id: section.depends_on for section in sections}, strict)


def _named_by(
    section: PlannedSection, known: Mapping[str, PlannedSection], sections: Sequence[PlannedSection], strict: bool
) -> Iterator[str]:
    for name in section.depends_on:
        if name == EVERYTHING:
            yield name
        elif other := known.get(name.casefold()):
            yield from (needed.id for needed in (under(other, sections) if other.level else [other]))
        elif strict:
            raise InputError(
                f'"{section.id}" depends on "{name}", which is no id or heading in the outline.'
                + suggestion(name, known)
            )


def _break_cycles(needs: Mapping[str, list[str]], strict: bool) -> None:
    while True:
        try:
            return TopologicalSorter(needs).prepare()
        except CycleError as error:
            cycle = error.args[1]
            if strict:
                raise InputError(f"These sections of the outline wait for each other: {' → '.join(cycle)}.") from None
            needs[cycle[1]].remove(cycle[0])
