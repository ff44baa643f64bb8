"""What a document will probably cost, worked out before anything is spent."""

import math
from typing import NamedTuple

from docgen.brief.search import Search
from docgen.errors import InputError
from docgen.genres.deck import SLIDE
from docgen.genres.genre import Medium
from docgen.llm import painter, scene_replies, vector_artist, vision_judge
from docgen.llm.analyst import estimate_analysis, findings_size
from docgen.llm.caster import estimate_casting
from docgen.llm.checker import estimate_check
from docgen.llm.data_choice import CHOOSE_DATA
from docgen.llm.deck_planner import USUAL_SLIDES, estimate_deck
from docgen.llm.models import Models
from docgen.llm.planner import DIVIDE, WORDS_PER_SECTION, estimate_plan
from docgen.llm.sheets import MOST_SHEETS, SHAPE_SHEETS
from docgen.pipeline import sizing
from docgen.pipeline.job import Job
from docgen.pipeline.medium import medium_of
from docgen.pipeline.sheets import doubtful_files
from docgen.pipeline.structure.outline import outline_of
from docgen.roles.length import Length
from docgen.roles.skeleton import PlannedSection
from docgen.runs.budget import Priority, Spend
from docgen.settings import DEFAULT_MAX_COST
from docgen.text import prose
from docgen.usage import Estimate

_USUAL_WORDS, _USUAL_PICTURES = 1200, 2
_SLIDES_LEFT_TO_WRITERS = 0.25
_CORRECTED = 0.4  # the share of checked sections that take a further call
_HALVES_PER_CANDIDATE = 1.4  # first candidates word both WHAT and HOW; their children, one
_FALLS_SHORT = 0.5  # the assumed chance that a candidate of a frugal search is not good enough


class Forecast(NamedTuple):
    worst: Spend
    """If every search runs to its end."""
    likely: Spend

    def plus(self, certain: Spend) -> "Forecast":
        return Forecast(self.worst + certain, self.likely + certain)

    @property
    def usage(self) -> Estimate:
        return Estimate(**vars(self.worst.usage), likely=self.likely.usage)


async def estimate_document(job: Job) -> Forecast:
    return await job.run.pool.slow(_estimate_document, job)


def _estimate_document(job: Job) -> Forecast:
    brief, frame, writer = job.inputs.brief, job.inputs.frame, job.models.writer
    length = Length.of(brief)
    words, pictures = length.in_words(frame.genre, job.inputs.language), length.in_pictures(frame.genre)
    planning = Spend()
    if brief.outline:
        skeleton = outline_of(job.inputs)
        sections = skeleton.sections
        sizing.share_words(sections, length, skeleton.plan)
        pictures = pictures or sum(section.is_drawn for section in sections)
    elif writer and frame.genre.has_slides:
        slides, pictures = brief.slides or USUAL_SLIDES, pictures or 0
        sections = [PlannedSection(content_type="paragraph", words=SLIDE.words)] * round(
            slides * _SLIDES_LEFT_TO_WRITERS
        )
        planning = estimate_deck(writer, slides, job.library)
    else:
        if pictures is None:
            pictures = _USUAL_PICTURES if writer else 0
        total = words or _USUAL_WORDS
        pages = pictures if frame.genre.picture_pages else 0
        count = max(math.ceil(total / WORDS_PER_SECTION), pages, brief.slides or 0, 3)
        sections = [PlannedSection(content_type="paragraph", words=total // count, binding=bool(words))] * count
        planning = estimate_plan(writer, count, pictures, job.library) if writer else Spend()
    if writer and job.library.has_data and any(s.is_written and not s.content_kind.takes_query for s in sections):
        planning += estimate_analysis(writer, job.library)
    material = _material_tokens(job)
    drafts = sum((_estimate_section(section, material, job) for section in sections), Spend())
    is_checked = job.library.has_facts or any(section.binding for section in sections)
    medium = medium_of(frame.genre.medium, job.settings, job.models)
    searches = estimate_searches(pictures, job.inputs.search, frame.picture_size, job.models, medium)
    text = planning + drafts * (1 + _CORRECTED * is_checked) + _estimate_claims(sections, material, job)
    return searches.plus(_estimate_sheets(job) + text + estimate_cast(pictures, job.models, medium))


def _estimate_claims(sections: list[PlannedSection], material: int, job: Job) -> Spend:
    judge, library = job.models.judge, job.library
    if not (judge and job.models.writer and job.roles.checker and library.has_facts and job.inputs.frame.genre.cites):
        return Spend()
    words = sum(section.words for section in sections if section.is_written and not section.query)
    return estimate_check(judge, words, material + (findings_size(judge) if library.has_data else 0))


def _estimate_sheets(job: Job) -> Spend:
    total, writer = Spend(), job.models.writer
    for _, sheets in doubtful_files(job):
        shown = sheets[:MOST_SHEETS]
        material = sum(prose.tokens(row) for sheet in shown for row in sheet.edges)
        total += writer.estimate(SHAPE_SHEETS, len(shown), material) if writer else Spend()
    return total


def _material_tokens(job: Job) -> int:
    writer, library = job.models.writer, job.library
    findings = findings_size(writer) // 3 if writer and library.has_data else 0
    room = sizing.room_for_passages(WORDS_PER_SECTION, library.size, job.roles.writer.source_tokens)
    return prose.tokens(job.inputs.brief.prompt) + min(library.size, room) + findings


def _estimate_section(section: PlannedSection, material: int, job: Job) -> Spend:
    writer, kind = job.models.writer, section.content_kind
    if not (writer and kind.call and section.is_written) or section.query:
        return Spend()
    if kind.shows_data and job.library.tables:
        return writer.estimate(CHOOSE_DATA, material=material)
    parts = math.ceil(section.words / job.inputs.brief.max_section_length) or 1
    dividing = writer.estimate(DIVIDE, parts) if parts > 1 else Spend()
    return dividing + writer.estimate(kind.call, section.words // parts, material) * parts


def estimate_cast(pictures: int, models: Models, medium: Medium) -> Spend:
    draws_scenes = medium == "scenes" and (not models.painter or models.painter.lacks_pictures)
    return estimate_casting(models.writer, pictures) if models.writer and draws_scenes else Spend()


def estimate_searches(count: int, search: Search, size: tuple[int, int], models: Models, medium: Medium) -> Forecast:
    paints = bool(models.painter and not models.painter.lacks_pictures)
    edits = search.edits if search.frugal and paints else 0
    most = search.batch_size + edits if search.frugal and paints else search.most_pictures // search.beams

    def spend(falls_short: float) -> Spend:
        """A candidate is drawn if all before it fell short. The edits come last."""
        drawn = [count * search.beams * falls_short**earlier for earlier in range(most)]
        total = _estimate_judging(count, sum(drawn), count * falls_short * (search.most_pictures > 1), models)
        if paints:
            halves = 2 if search.frugal else _HALVES_PER_CANDIDATE
            return total + _estimate_painting(sum(drawn), sum(drawn[most - edits :]), halves, size, models)
        return total + _estimate_designing(sum(drawn), models, medium)

    stops_early = search.frugal and search.good_enough <= 100
    return Forecast(spend(1), spend(_FALLS_SHORT if stops_early else 1))


def _estimate_designing(candidates: float, models: Models, medium: Medium) -> Spend:
    if models.writer is None:
        return Spend()
    if medium == "drawings":
        return models.writer.estimate(vector_artist.DRAW) * candidates
    both = models.writer.estimate(scene_replies.DESIGN_SCENE) + models.writer.estimate(scene_replies.LIGHT_SCENE)
    return both * (candidates * _HALVES_PER_CANDIDATE / 2)


def _estimate_painting(candidates: float, edits: float, halves: float, size: tuple[int, int], models: Models) -> Spend:
    assert models.painter
    tokens = painter.picture_tokens(size, painter.USUAL_TOKENS_PER_MEGAPIXEL)
    original = models.painter.spend(tokens, 0).model_copy(update={"calls": 0})
    total = models.painter.spend(200, tokens, pictures=1) * candidates + original * edits
    if writer := models.writer:
        total += writer.estimate(painter.EXPAND["what"]) * (candidates * halves)
        total += writer.estimate(painter.COMBINE) * candidates
    return total


def _estimate_judging(searches: int, candidates: float, comparisons: float, models: Models) -> Spend:
    if (judge := models.judge) is None or judge.lacks_pictures:
        return Spend()
    total = judge.estimate(vision_judge.LIST_CHECKS) * searches + judge.estimate(vision_judge.JUDGE) * candidates
    return total + judge.estimate(vision_judge.COMPARE) * (2 * comparisons)


def check_affordable(expected: Spend, max_cost: float | None, models: Models) -> None:
    unpriced = sorted(
        {model.name for model in (models.writer, models.judge, models.painter) if model and model.price is None}
    )
    if max_cost is not None and expected.unpriced:
        raise InputError(
            f"--max-cost cannot be kept, as the price of {' and '.join(unpriced)} is unknown. "
            "Give it with --price or --picture-price, or cap the run with --max-calls, --max-tokens or --max-pictures."
        )
    if max_cost is None and expected.cost > DEFAULT_MAX_COST:
        raise InputError(
            f"This run is estimated at ${expected.cost:.2f}, above the default cap of ${DEFAULT_MAX_COST:.2f}. "
            f"Nothing was spent. To go ahead, add --max-cost {math.ceil(expected.cost * 1.5)}."
        )


def essential(section: PlannedSection, job: Job) -> tuple[Priority, Spend]:
    """The worst case of what a section cannot do without: one draft, or one picture."""
    writer, call = job.models.writer, section.content_kind.call
    if writer and call and section.is_written and not (section.query or section.text):
        read = (call.instructions + _material_tokens(job)) * 2
        return Priority.TEXT, writer.worst_case(read, call.limit.at(section.words) + writer.headroom)
    if section.is_drawn and job.models.painter:
        wording = writer.worst_case(600, painter.COMBINE.limit.fixed + writer.headroom) * 3 if writer else Spend()
        tokens = painter.picture_tokens(job.inputs.frame.picture_size, painter.MOST_TOKENS_PER_MEGAPIXEL)
        return Priority.FIRST_PICTURE, wording + job.models.painter.worst_case(600, tokens, pictures=1)
    if section.is_drawn and writer and medium_of(job.inputs.frame.genre.medium, job.settings, job.models) == "drawings":
        read, written = vector_artist.DRAW.instructions * 2, vector_artist.most_tokens(writer) + writer.headroom
        return Priority.FIRST_PICTURE, writer.worst_case(read, written)
    return Priority.TEXT, Spend()


async def earmark(sections: list[PlannedSection], job: Job) -> None:
    """Near a cap, searches then narrow before any text is dropped."""
    needs = await job.run.pool.slow(lambda: [essential(section, job) for section in sections])
    for priority in (Priority.TEXT, Priority.FIRST_PICTURE):
        await job.run.budget.earmark(priority, sum((spend for rank, spend in needs if rank is priority), Spend()))
