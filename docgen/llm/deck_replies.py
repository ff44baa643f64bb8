"""A model's slides as they arrive, and as planned sections."""

from collections.abc import Iterator, Sequence

from pydantic.json_schema import SkipJsonSchema

from docgen.analysis.findings import Finding
from docgen.calls import Reply, bounded
from docgen.document import CITATION
from docgen.genres.deck import DECK
from docgen.llm.plan_replies import PlanEntry, Shared, planned_section
from docgen.roles.skeleton import Plan, PlannedSection, planned_heading
from docgen.text import prose
from docgen.text.quotes import typographic

_LONGEST_TITLE = 100  # characters; two lines
_MOST_HIGHLIGHTED = 3
_LONGEST_FILLER = 3  # letters, as in "and"
_STEM = 5  # letters that "reserve" and "reservation" share
_EXHIBITS = ("chart", "table", "diagram", "image", "equation", "code_block", "key_figures")
_POINTS = ("bullet_list", "numbered_list", "paragraph")


class _Block(PlanEntry):
    """The keys that a slide settles are left out of the schema."""

    id: SkipJsonSchema[str] = ""
    level: SkipJsonSchema[int] = 1
    words: SkipJsonSchema[int] = 0
    depends_on: SkipJsonSchema[list[str]] = []


class Slide(Reply):
    title: str = bounded(maxLength=160)
    opens_part: bool = False
    blocks: list[_Block] = bounded([], maxItems=2)
    takeaway: str = bounded("", maxLength=240)
    notes: str = bounded("", maxLength=1200)

    @property
    def heading(self) -> str:
        return " ".join(CITATION.sub("", self.title).lstrip("# ").split())

    @property
    def is_divider(self) -> bool:
        return self.opens_part and not self.blocks


class Slides(Reply):
    storyline: list[str] = bounded([], itemLength=160)
    """Never read. Writing it first makes the model settle the argument before any slide."""
    deck: list[Slide]


class _Opening(Shared):
    cover: str = bounded("", maxLength=600)


class DeckPlan(Slides, _Opening):
    """The keys of the later base come first."""


def check_titles(slides: Sequence[Slide]) -> None:
    """Raises `ValueError`."""
    if not slides or not all(slide.heading for slide in slides):
        raise ValueError('"deck" needs slides, each with a title')
    if len({slide.heading for slide in slides}) * 3 < len(slides):
        raise ValueError("the deck lists the same slides over and over")


def check_slides(slides: Sequence[Slide], count: int | None) -> None:
    """Raises `ValueError` for what is worth asking again, though the slides could be used."""
    faults = [fault for slide in slides for fault in _faults(slide)][:4]
    if count is not None and len(slides) != count:
        faults.insert(0, f'"deck" needs exactly {count} slides, as the cover is made for you, and has {len(slides)}')
    if faults:
        raise ValueError("; ".join(faults))


def _faults(slide: Slide) -> Iterator[str]:
    types = [block.content_type for block in slide.blocks]
    is_pair = len(types) == 2 and set(types) <= {*_EXHIBITS, *_POINTS} and not set(types) <= set(_POINTS)
    if len(types) > 1 and not is_pair:
        yield f'{" and ".join(types)} do not fit on one slide, "{slide.heading}"'
    if len(slide.heading) > _LONGEST_TITLE:
        yield f'the title "{slide.heading}" is too long'


def sections_of(slides: Sequence[Slide], findings: Sequence[Finding], plan: Plan) -> list[PlannedSection]:
    """Slides that follow a divider stand a level under it."""
    sections, level = [], 1
    for slide in slides:
        heading = planned_heading(typographic(slide.heading, language=plan.language), 1 if slide.is_divider else level)
        level = 2 if slide.is_divider else level
        blocks = [_block(entry, slide, findings) for entry in slide.blocks if entry.content_type != "heading"]
        exhibits = [block for block in blocks if block.content_kind.is_exhibit]
        spoken_of = [*exhibits, *blocks, heading][0]
        spoken_of.takeaway, spoken_of.notes = " ".join(slide.takeaway.split()), slide.notes.strip()
        if plan.cites and spoken_of.notes:
            spoken_of.notes += _citations(blocks, findings)
        sections += [heading, *blocks]
    return sections


def _block(entry: PlanEntry, slide: Slide, findings: Sequence[Finding]) -> PlannedSection:
    block = planned_section(entry, DECK, findings)
    if not (block.generation_hint or block.query):
        block.generation_hint = slide.heading
        block.image_prompt = slide.heading if block.content_type == "image" else ""
    if block.content_type == "table" and not _points_out(slide, block.highlight):
        block.highlight = []
    return block


def _points_out(slide: Slide, rows: Sequence[str]) -> bool:
    """A highlight has no key, so the slide's words have to say why these rows stand out."""
    said = {word[:_STEM] for word in prose.words(f"{slide.heading} {slide.takeaway}")}

    def is_named(row: str) -> bool:
        """One telling word will do, as "beverages" for "Powdered and Liquid Beverages", or "NA" for "Zone NA"."""
        telling = " ".join(word for word in row.split() if len(word) > _LONGEST_FILLER or not word.islower())
        return any(word[:_STEM] in said for word in prose.words(telling or row))

    return len(rows) <= _MOST_HIGHLIGHTED and all(map(is_named, rows))


def _citations(blocks: Sequence[PlannedSection], findings: Sequence[Finding]) -> str:
    """Of the tables behind what the model wrote from findings. A computed exhibit cites its own."""
    used = {id for block in blocks if not block.query for id in block.findings}
    tables = dict.fromkeys(id for finding in findings if finding.id in used for id in finding.table_ids)
    return "".join(f" [@{id}]" for id in tables)
