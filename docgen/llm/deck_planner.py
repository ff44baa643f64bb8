"""A model plans a deck and writes most of it: in one call, or for a long one its parts first and then their slides."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

from docgen.calls import ModelCall, Tokens
from docgen.genres.deck import SLIDE
from docgen.llm.asker import Asker, Patience, Question
from docgen.llm.deck_replies import DeckPlan, Slide, Slides, check_slides, check_titles, sections_of
from docgen.llm.models import Model
from docgen.llm.plan_replies import Chapter
from docgen.llm.planning import ask_for_chapters, bounds_of_choices, material_for, size_of_material, values_of
from docgen.llm.replies import Bounds
from docgen.roles.length import Length
from docgen.roles.skeleton import COVER, Plan, PlannedSection, Skeleton
from docgen.roles.tasks import PlanningTask
from docgen.roles.transport import ChatModel
from docgen.runs.budget import Spend
from docgen.runs.tasks import gather
from docgen.sources.library import Library
from docgen.sources.model import SourceFigure
from docgen.sources.search import Index

USUAL_SLIDES = 12
_MOST_IN_ONE_REPLY, _SLIDES_PER_PART = 24, 10
_FEWEST_WITH_DIVIDERS, _FEWEST_IN_A_DIVIDED_PART = 16, 3
_TOKENS_PER_SLIDE = 550
_MOST_SENT_BACK = 2

# The size of each is the number of slides in its reply.
PLAN_DECK = ModelCall(
    prompt="plan_deck", reply=DeckPlan, limit=Tokens(900, _TOKENS_PER_SLIDE), usual=Tokens(300, 270), instructions=2400
)
PLAN_SLIDES = ModelCall(
    prompt="plan_slides", reply=Slides, limit=Tokens(200, _TOKENS_PER_SLIDE), usual=Tokens(0, 270), instructions=1800
)


def estimate_deck(model: Model[ChatModel], slides: int, library: Library) -> Spend:
    calls = 1 if slides - 1 <= _most_slides(model) else _parts(slides, model) + 1
    return model.estimate(PLAN_DECK, math.ceil(slides / calls), size_of_material(model, library)) * calls


def _most_slides(model: Model[ChatModel]) -> int:
    """That one reply can hold, in half the context."""
    return min(max(model.context // (2 * _TOKENS_PER_SLIDE), 3), _MOST_IN_ONE_REPLY)


def _parts(slides: int, model: Model[ChatModel]) -> int:
    return math.ceil(slides / min(_SLIDES_PER_PART, _most_slides(model)))


def _in_slides(length: Length | None) -> Length:
    """A deck's pages are its slides."""
    length = length or Length()
    pages = max(length.pages, 2) if length.pages else None
    return length.model_copy(update={"slides": length.slides or pages, "pages": None})


def _shares(total: int, weights: Sequence[int]) -> list[int]:
    ends = [round(total * upto / sum(weights)) for upto in accumulate(weights, initial=0)]
    return [end - start for start, end in pairwise(ends)]


@dataclass(frozen=True)
class DeckPlanner:
    asker: Asker
    library: Library

    async def plan(self, task: PlanningTask, known: Length) -> Skeleton:
        """With no sections, if the model finds that no deck is asked for. `known` holds no guess."""
        known, most = _in_slides(known), _most_slides(self.asker.model)
        patience = Patience(_MOST_SENT_BACK)
        if (known.slides or 0) - 1 > most:
            return await self._in_parts(task, known)

        def read(reply: DeckPlan) -> tuple[Plan, DeckPlan]:
            plan = reply.as_plan(task)
            plan.length = known.over(_in_slides(plan.length)) if plan.genre.has_slides else plan.length
            count = _count_of(plan)
            if not plan.genre.has_slides or ((count or 0) > most and len(reply.deck) != count):
                return plan, reply.model_copy(update={"deck": []})
            check_titles(reply.deck)
            with patience:
                check_slides(reply.deck, count)
                self._check_pictures(reply.deck, reply.cover, task, plan.length)
            return plan, reply

        count = known.slides and known.slides - 1
        is_settled = len(task.genres) == 1
        question = Question(
            PLAN_DECK,
            "plan/deck",
            self._values(task, task.plan, known) | {"most": most},
            read=read,
            size=count or most,
            material=await material_for(self.asker, self.library, task.plan.prompt, task.findings, survey=True),
            bounds={**_bounds(task, count or most, is_exact=bool(count) and is_settled), **bounds_of_choices(task)},
        )
        plan, reply = await self.asker.ask(question)
        if not plan.genre.has_slides:
            return Skeleton(plan=plan, sections=[])
        if not reply.deck:
            return await self._in_parts(task.settled_on(plan), _in_slides(plan.length))
        cover = [PlannedSection(id=COVER, content_type="image", image_prompt=reply.cover.strip())]
        sections = sections_of(self._counted(reply.deck, _count_of(plan)), task.findings, plan)
        return Skeleton(plan=plan, sections=[*(cover if reply.cover.strip() else ()), *sections])

    async def _in_parts(self, task: PlanningTask, length: Length) -> Skeleton:
        """Code shares out the slides, so that no model has to count far."""
        total = (length.slides or USUAL_SLIDES) - 1
        known = task.plan.model_copy(update={"length": length})
        reply = await ask_for_chapters(self.asker, self.library, task, known, _parts(total, self.asker.model))
        plan, chapters = reply.as_plan(task), reply.chapters[:total]
        if not plan.genre.has_slides:
            return Skeleton(plan=plan, sections=[])
        plan.length = length.over(_in_slides(plan.length))
        has_dividers = total >= max(_FEWEST_WITH_DIVIDERS, len(chapters) * (_FEWEST_IN_A_DIVIDED_PART + 1))
        weights = [max(chapter.words, 1) for chapter in chapters]
        # No part is much longer than another, so that each fits its reply.
        weights = [max(weight, max(weights) // 2) for weight in weights]
        counts = [1 + more for more in _shares(total - len(chapters) * (1 + has_dividers), weights)]
        pictures = _shares(plan.length.pictures or 0, weights)
        shares = (
            Length(slides=count, pictures=None if plan.length.pictures is None else drawn)
            for count, drawn in zip(counts, pictures, strict=True)
        )
        parts = await gather(partial(self._part, task, plan, chapters, *share) for share in enumerate(shares))
        slides: list[Slide] = []
        for chapter, part in zip(chapters, parts, strict=True):
            slides += [Slide(title=chapter.heading, opens_part=True), *part] if has_dividers else part
        return Skeleton(plan=plan, sections=sections_of(slides, task.findings, plan))

    async def _part(
        self, task: PlanningTask, plan: Plan, chapters: list[Chapter], index: int, share: Length
    ) -> list[Slide]:
        chapter, count, patience = chapters[index], share.slides or 1, Patience(_MOST_SENT_BACK)

        def read(reply: Slides) -> list[Slide]:
            check_titles(reply.deck)
            with patience:
                check_slides(reply.deck, count)
                self._check_pictures(reply.deck, "", task, share)
            return [slide.model_copy(update={"opens_part": False}) for slide in reply.deck]

        query = f"{chapter.heading} {chapter.covers} {chapter.search_terms}"
        material = await material_for(self.asker, self.library, query, task.findings, survey=False)
        place = {"chapter": chapter, "chapters": chapters, "before": index > 0, "after": index + 1 < len(chapters)}
        question = Question(
            PLAN_SLIDES,
            f"plan/deck/{index}",
            self._values(task, plan, share) | place | {"files": task.files[index :: len(chapters)]},
            read=read,
            size=count,
            material=material | {"figures": self._figures_of(index, chapters)},
            bounds={**_bounds(task, count, is_exact=True), "opens_part": None},
        )
        return self._counted(await self.asker.ask(question), count)

    def _check_pictures(self, slides: Sequence[Slide], cover: str, task: PlanningTask, length: Length | None) -> None:
        """Raises `ValueError`. Code could add one, but only to a slide that was planned without room for it."""
        images = (block for slide in slides for block in slide.blocks if block.content_type == "image")
        prompts = [cover, *(image.image_prompt or image.generation_hint for image in images)]
        drawn = sum(prompt.strip() not in ("", *self.library.figures, *task.files) for prompt in prompts)
        if length and length.pictures is not None and drawn < length.pictures:
            raise ValueError(f"{length.pictures} images are to be drawn, and there are {drawn}")

    def _figures_of(self, index: int, chapters: Sequence[Chapter]) -> list[SourceFigure]:
        """Each figure is offered to one part, the one that its caption matches best."""
        parts = Index((f"{c.heading} {c.covers} {c.search_terms}" for c in chapters), self.library.language)
        figures = list(self.library.figures.values())
        return [
            figure
            for place, figure in enumerate(figures)
            if next(iter(parts.ranked(figure.caption)), place * len(chapters) // len(figures)) == index
        ]

    def _values(self, task: PlanningTask, plan: Plan, stated: Length) -> dict[str, Any]:
        return values_of(task, plan, stated) | {"slide": SLIDE, "files": task.files}

    def _counted(self, slides: list[Slide], count: int | None) -> list[Slide]:
        """For a model that keeps miscounting. Dividers go first, and then the slides before the last."""
        if count is None or count == len(slides):
            return slides
        if count > len(slides):
            self.asker.run.warn("length", f"The model planned {len(slides)} slides where {count} were needed.")
            return slides
        kept = [slide for slide in slides if not slide.is_divider]
        kept = kept if len(kept) >= count else slides
        dropped = kept[count - 1 : -1]
        if dropped:
            titles = "; ".join(slide.heading for slide in dropped)
            self.asker.run.warn("length", f"The model planned too many slides, so these are left out: {titles}.")
        return [*kept[: count - 1], kept[-1]]


def _count_of(plan: Plan) -> int | None:
    """Without the cover."""
    return plan.length.slides - 1 if plan.length and plan.length.slides else None


def _bounds(task: PlanningTask, count: int, *, is_exact: bool) -> Bounds:
    size = {"maxItems": count} | ({"minItems": count} if is_exact else {})
    unused = () if task.findings else ("findings", "columns", "rows")
    return {"storyline": size, "deck": size, **dict.fromkeys(unused)}
