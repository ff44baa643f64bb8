"""Keeping a section to its budget by writing more or rewriting, never by padding or cutting a sentence."""

from docgen.document import Text
from docgen.errors import CapReached, ModelError, SectionError
from docgen.kinds import text_of
from docgen.kinds.kind import Draft
from docgen.roles.protocols import Writer
from docgen.roles.tasks import WritingTask
from docgen.sources.library import Library
from docgen.text import prose
from docgen.writing.repeats import TOLERATED, SeenSentences

SHORT, LONG = 0.92, 1.15  # of the budget; between them the length score is at least 95
MOST_CONTINUATIONS = 5
_MOST_REWRITES = 2
_MOST_FRUITLESS = 2  # continuations in a row that bring nothing new
_FEWEST_WORDS = 20  # below this no correction is worth a call
_SHOWN_SO_FAR = 900  # tokens


def length_score(actual: int, requested: int) -> float:
    """LongWriter's score (arXiv 2408.07055): 100 for the exact length."""
    if actual >= requested:
        return max(100 * (1 - (actual / requested - 1) / 3), 0)
    return max(100 * (1 - (requested / actual - 1) / 2), 0) if actual else 0


def size_of(draft: Draft) -> int:
    return prose.length(text_of(draft.elements))


def shown_so_far(text: str) -> str:
    return prose.shortened(text, _SHOWN_SO_FAR, keep_end=True)


async def write_to_length(task: WritingTask, writer: Writer, library: Library) -> Draft:
    is_paragraph = task.section.content_type == "paragraph"
    write = _whole_paragraph if is_paragraph else lambda task, writer, library: writer.write(task, library)
    draft: Draft = await write(task, writer, library)
    for rewrite in range(1, _MOST_REWRITES + 1 if task.section.binding else 0):
        size = size_of(draft)
        too_long = size > max(task.words * LONG, task.words + _FEWEST_WORDS)
        if not too_long and (is_paragraph or size >= min(task.words * SHORT, task.words - _FEWEST_WORDS)):
            break
        again = task.model_copy(
            update={"step": f"{task.step}/length-{rewrite}", "draft": text_of(draft.elements), "wrong_length": size}
        )
        try:
            other = await write(again, writer, library)
        except (ModelError, SectionError):
            break
        draft = min(draft, other, key=lambda version: abs(size_of(version) - task.words))
    return draft


def _not_to_be_copied(task: WritingTask) -> SeenSentences:
    """Copies are dropped only where a budget sees to it that new text takes their place."""
    if not task.section.binding or task.plan.genre.has_refrains:
        return SeenSentences(refrains=task.plan.genre.has_refrains)
    return SeenSentences([*(excerpt.text for excerpt in task.earlier), *task.repeated, task.so_far])


def _echoes_allowed(task: WritingTask) -> float:
    """The share of a first draft that may nearly repeat what was said. Under a budget, more would be padding."""
    if not task.section.binding:
        return 1
    return 0 if task.repeated or task.so_far else TOLERATED


async def _whole_paragraph(task: WritingTask, writer: Writer, library: Library) -> Draft:
    """Continues a reply that was cut off or is too short. What is returned never ended at the token limit."""
    draft = await writer.write(task, library)
    seen, first, points = _not_to_be_copied(task), text_of(draft.elements), draft.slide_points
    # Figures from sources often stand in sentences built alike, one for each year or region.
    text = seen.news_in(
        first, echoes=_echoes_allowed(task), keep_figures=bool(task.passages)
    ) or SeenSentences().news_in(first)
    endings = [] if draft.cut_off else [text]
    fruitless = 0
    for number in range(1, MOST_CONTINUATIONS + 1):
        missing = task.words - prose.length(text)
        is_short = missing > max(task.words * (1 - SHORT), _FEWEST_WORDS / 2)
        if not (draft.cut_off or (is_short and (task.section.binding or draft.broke_off))):
            break
        joint = " " if draft.cut_off or draft.broke_off else "\n\n"
        if endings and (missing <= 0 or fruitless == _MOST_FRUITLESS):
            break
        more = {
            "step": f"{task.step}/more-{number}",
            "so_far": shown_so_far(text),
            "draft": "",
        }
        try:
            draft = await writer.write(task.model_copy(update={**more, "words": max(missing, _FEWEST_WORDS)}), library)
        except (ModelError, CapReached):
            if not endings:
                raise
            break
        # Text that is asked for only to reach a length has to be new, or it is padding.
        if added := seen.news_in(text_of(draft.elements)):
            text += joint + added
        points, fruitless = points or draft.slide_points, 0 if added else fruitless + 1
        endings += [] if draft.cut_off else [text]
    if not endings:
        raise SectionError(f"the reply was still cut off at the token limit after {MOST_CONTINUATIONS} continuations")
    return Draft([Text(text=min(endings, key=lambda ending: abs(prose.length(ending) - task.words)))], points)
