"""From a brief to a skeleton, and back."""

import re

from docgen.brief import Brief
from docgen.brief.outline import Entry
from docgen.pipeline.inputs import Inputs
from docgen.roles.skeleton import Plan, PlannedSection, Skeleton

_LONGEST_TITLE = 12  # words


def plan_of(inputs: Inputs) -> Plan:
    brief = inputs.brief
    heading = next(
        (str(entry.given["text"]) for entry in brief.outline if entry.content_type == "heading" and entry.given),
        "",
    )
    opening = re.split(r"[.,;:!?\n。]| with \w+ (?:illustrations|pictures)", brief.prompt)[0]
    opening = re.sub(r"^(please )?(write|create|make|draft|prepare)( me)? ", "", opening, flags=re.I)
    title = (
        brief.title
        or " ".join(opening.split()[:_LONGEST_TITLE])[:120]
        or heading
        or (inputs.stem or "").replace("-", " ")
    )
    return Plan(
        format_version=brief.format_version,
        prompt=brief.prompt,
        title=brief.title or title[:1].upper() + title[1:],
        language=inputs.language,
        audience=brief.audience,
        voice=brief.voice,
        terms=brief.terms,
        cast=brief.cast,
        style=brief.style,
        genre_name=inputs.frame.genre_name,
    )


def outline_of(inputs: Inputs) -> Skeleton:
    def planned(entry: Entry) -> PlannedSection:
        is_heading = entry.content_type == "heading"
        return PlannedSection(
            **entry.model_dump(exclude={"hint", "id", "words"}),
            id=entry.id or "",
            generation_hint=str((entry.given or {})["text"]) if is_heading else entry.hint,
            image_prompt=entry.hint if entry.content_type == "image" else "",
            words=entry.words or 0,
            binding=entry.words is not None,
            from_user=True,
        )

    return Skeleton(plan=plan_of(inputs), sections=[planned(entry) for entry in inputs.brief.outline])


def as_brief(skeleton: Skeleton, brief: Brief) -> Brief:
    """The skeleton as an outline that gives the same plan when it is run."""

    def entry(section: PlannedSection) -> Entry:
        hint = "" if section.level else section.image_prompt or section.generation_hint
        kept = section.model_dump(include={"content_type", "id", "caption", "file", "query", "kind", "given", "beside"})
        needs = [] if section.content_type == "image" else section.depends_on
        return Entry(**kept, hint=hint, depends_on=needs, words=section.words if section.binding else None)

    shared = skeleton.plan.model_dump(include={"title", "voice", "terms", "cast", "style"})
    drawn = None if brief.illustrations is None else sum(section.is_drawn for section in skeleton.sections)
    return brief.model_copy(
        update={
            **shared,
            "illustrations": drawn,
            "outline": [entry(section) for section in skeleton.sections],
        }
    )
