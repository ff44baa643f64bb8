"""From a brief to a skeleton, and back."""

from collections.abc import Mapping
from datetime import date

from docgen.brief import Brief
from docgen.brief.outline import Entry
from docgen.brief.title import title_from_prompt
from docgen.kinds.kind import TALK
from docgen.pipeline.inputs import Inputs
from docgen.pipeline.keys import ENTRY_FIELDS
from docgen.pipeline.sizing import SHORT_PART, length_of
from docgen.roles.length import Length
from docgen.roles.skeleton import Content, Plan, PlannedSection, Skeleton


def plan_of(inputs: Inputs) -> Plan:
    brief = inputs.brief
    heading = next(
        (str(entry.given["text"]) for entry in brief.outline if entry.content_type == "heading" and entry.given),
        "",
    )
    title = brief.title or title_from_prompt(brief.prompt) or heading or (inputs.stem or "").replace("-", " ")
    return Plan(
        format_version=brief.format_version,
        prompt=brief.prompt,
        title=brief.title or title[:1].upper() + title[1:],
        language=inputs.language,
        today=date.today().isoformat(),
        audience=brief.audience,
        voice=brief.voice,
        terms=brief.terms,
        cast=brief.cast,
        style=brief.style,
        medium=inputs.frame.genre.medium,
        genre_name=inputs.frame.genre_name,
        length=Length.of(brief),
        formats=inputs.formats,
        stationery=inputs.stationery,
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


def as_brief(skeleton: Skeleton, brief: Brief, written: Mapping[str, Content]) -> Brief:
    """The skeleton as an outline that gives the same plan when it is run. What is `written` becomes given content."""

    def entry(section: PlannedSection) -> Entry:
        hint = "" if section.level else section.image_prompt or section.generation_hint
        kept = section.model_dump(include=ENTRY_FIELDS - {"hint", "words", "depends_on"})
        needs = [] if section.content_type == "image" else section.depends_on
        if (content := written.get(section.id)) and not content.error:
            kept |= content.model_dump(include=set(TALK))
        if content and content.elements:
            first, *others = (element.model_dump(exclude_defaults=True) for element in content.elements)
            return Entry.model_validate(kept | {"given": first, "beside": others})
        stays_short = section.is_written and section.content_type == "paragraph" and section.words < SHORT_PART
        return Entry(
            **kept, hint=hint, depends_on=needs, words=section.words if section.binding or stays_short else None
        )

    plan, length = skeleton.plan, length_of(skeleton.plan, brief)
    shared = plan.model_dump(include={"title", "voice", "terms", "cast", "style"})
    shown = {key: getattr(brief, key) or getattr(plan, key) for key in ("subtitle", "author", "date")}
    drawn = None if length.pictures is None else sum(section.is_drawn for section in skeleton.sections)
    settled = length.model_dump(exclude={"pictures"}) | {"illustrations": drawn, "genre": plan.genre_name}
    settled["theme"] = brief.theme or plan.theme or None
    return brief.model_copy(update=shared | shown | settled | {"outline": list(map(entry, skeleton.sections))})
