"""What a document will probably cost, worked out before anything is spent."""

import math
from collections.abc import Sequence

from docgen.errors import InputError
from docgen.llm.asker import PICTURE_TOKENS
from docgen.llm.models import Models
from docgen.llm.painter import MOST_TOKENS_PER_MEGAPIXEL, USUAL_TOKENS_PER_MEGAPIXEL
from docgen.llm.planner import WORDS_PER_SECTION
from docgen.pipeline import sizing
from docgen.pipeline.content.graph import Work
from docgen.pipeline.inputs import Inputs
from docgen.pipeline.structure import outline_of
from docgen.roles.skeleton import PlannedSection
from docgen.runs.budget import Priority, Spend
from docgen.runs.run import Run
from docgen.settings import DEFAULT_MAX_COST
from docgen.sources.library import Library
from docgen.text import prose

_INSTRUCTIONS, _SCENE_INSTRUCTIONS = 450, 2200  # tokens
_TOKENS_PER_WORD = 1.7
_USUAL_WORDS, _USUAL_PICTURES = 1200, 2
_CORRECTED = 0.4  # the share of checked sections that take a further call


def estimate_document(order: Inputs, library: Library, models: Models, source_tokens: int) -> Spend:
    """Searches are counted at their full size, though many stop early."""
    brief, frame = order.brief, order.frame
    words, pictures = (
        sizing.words_wanted(brief, frame.picture_book),
        sizing.pictures_wanted(brief, frame.picture_book),
    )
    total = Spend()
    if brief.outline:
        sections = outline_of(order).sections
        sizing.share_words(sections, words, frame.picture_book)
        pictures = pictures or sum(section.is_drawn for section in sections)
    else:
        pictures = (_USUAL_PICTURES if models.writer else 0) if pictures is None else pictures
        count = max(
            math.ceil((words or _USUAL_WORDS) / WORDS_PER_SECTION),
            pictures if frame.picture_book else 0,
            brief.slides or 0,
            3,
        )
        sections = [
            PlannedSection(content_type="paragraph", words=(words or _USUAL_WORDS) // count, binding=bool(words))
        ] * count
        if models.writer:
            plans = 1 if count <= 30 else 1 + math.ceil(count / 12)
            total += models.writer.spend(
                plans * (900 + min(library.size, source_tokens)),
                300 + (count * 2 + pictures) * 80,
                calls=plans,
            )
    if models.writer:
        texts = [section for section in sections if section.is_written and not section.query]
        parts = sum(math.ceil(section.words / brief.max_section_length) for section in texts)
        checked = _CORRECTED * (library.has_facts or any(section.binding for section in texts))
        calls = math.ceil(parts * (1 + checked)) + sum(section.words > brief.max_section_length for section in texts)
        written = (
            sum(section.words * _TOKENS_PER_WORD + 60 for section in texts) * (1 + checked)
            + calls * models.writer.headroom // 8
        )
        total += models.writer.spend(calls * _prompt_tokens(order, library, source_tokens), int(written), calls=calls)
    return total + estimate_search(order.search.most_pictures, frame.picture_size, models) * pictures


def _prompt_tokens(order: Inputs, library: Library, source_tokens: int) -> int:
    return _INSTRUCTIONS + prose.tokens(order.brief.prompt) + min(library.size, source_tokens)


def estimate_search(candidates: int, size: tuple[int, int], models: Models) -> Spend:
    total, writer = Spend(), models.writer
    if models.painter and not models.painter.lacks_pictures:
        total += (
            models.painter.spend(200, int(size[0] * size[1] / 1e6 * USUAL_TOKENS_PER_MEGAPIXEL), pictures=1)
            * candidates
        )
        if models.judge:
            total += models.judge.spend(_INSTRUCTIONS + PICTURE_TOKENS, 250) * (
                candidates + (3 if candidates > 1 else 1)
            )
        return total + (writer.spend(250, 120) * math.ceil(candidates * 2.4) if writer else Spend())
    return writer.spend(_SCENE_INSTRUCTIONS, 900) * math.ceil(candidates * 1.4) if writer else total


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


def essential(section: PlannedSection, work: Work, run: Run) -> tuple[Priority, Spend]:
    """The worst case of what a section cannot do without: one draft, or one picture."""
    models = run.roles.models
    writer, painter = models.writer, models.painter
    if section.is_written and not section.query and writer:
        read = _prompt_tokens(work.order, work.library, run.roles.writer.source_tokens) * 2
        return Priority.TEXT, writer.worst_case(read, section.words * 4 + 900 + writer.headroom)
    if section.is_drawn and painter:
        width, height = work.order.frame.picture_size
        wording = writer.worst_case(600, 500 + writer.headroom) * 3 if writer else Spend()
        return Priority.FIRST_PICTURE, wording + painter.worst_case(
            600, int(width * height / 1e6 * MOST_TOKENS_PER_MEGAPIXEL), 1
        )
    return Priority.TEXT, Spend()


async def earmark_sections(work: Work, run: Run) -> None:
    """Near a cap, searches then narrow before any text is dropped."""
    needs: Sequence[tuple[Priority, Spend]] = await run.pool.slow(
        lambda: [essential(s, work, run) for s in work.skeleton.sections]
    )
    for priority in (Priority.TEXT, Priority.FIRST_PICTURE):
        await run.budget.earmark(priority, sum((spend for own, spend in needs if own is priority), Spend()))
