"""What the planners of pages and of slides have in common."""

from functools import partial
from typing import Any, get_args

from docgen.analysis.findings import Finding
from docgen.calls import ModelCall, Tokens
from docgen.genres import GENRES
from docgen.genres.genre import Medium
from docgen.genres.report import REPORT
from docgen.kinds import KINDS
from docgen.llm.analyst import findings_size
from docgen.llm.asker import Asker, Question
from docgen.llm.material import planning_material
from docgen.llm.models import Model
from docgen.llm.plan_replies import Chapters
from docgen.llm.replies import Bounds
from docgen.roles.length import Length
from docgen.roles.skeleton import Plan
from docgen.roles.tasks import PlanningTask
from docgen.roles.transport import ChatModel
from docgen.sources.library import Library
from docgen.text import prose

# Its size is the number of chapters.
PLAN_CHAPTERS = ModelCall(prompt="plan_chapters", reply=Chapters, limit=Tokens(900, 300), usual=Tokens(300, 90))


def _room_for_material(model: Model[ChatModel]) -> int:
    return max(min(model.context // 4, 8000), model.context // 8)


def size_of_material(model: Model[ChatModel], library: Library) -> int:
    """In tokens, for an estimate."""
    return min(library.size, _room_for_material(model)) + findings_size(model) * library.has_data


def values_of(task: PlanningTask, plan: Plan, stated: Length) -> dict[str, Any]:
    """`stated` holds no guess. `words`, `pictures` and `slides` may, and are read by users' older templates."""
    length = plan.length or Length()
    return {
        "plan": plan,
        "brief": task.asked,
        "stated": stated,
        "today": plan.today,
        "genres": [GENRES[name] for name in task.genres],
        "themes": task.themes,
        "kinds": list(KINDS.values()),
        "props": task.props,
        "media": task.media,
        "citable": task.citable,
        "source_authors": task.source_authors,
        "chooses_medium": task.chooses_medium,
        "words_per_page": REPORT.words_per_page,
        "units_per_word": prose.units_per_word(plan.language),
        "longest": task.brief.max_section_length,
        "words": length.in_words(plan.genre, plan.language),
        "pictures": length.in_pictures(plan.genre),
        "slides": length.slides,
    }


def bounds_of_choices(task: PlanningTask) -> Bounds:
    return {
        "genre": {"enum": task.genres},
        "theme": {"enum": ["", *task.themes]} if task.themes else None,
        "medium": {"enum": [*get_args(Medium), "none"]} if task.chooses_medium else None,
        "source_titles": {"maxItems": len(task.citable)} if task.citable else None,
    }


async def material_for(
    asker: Asker, library: Library, query: str, findings: list[Finding], *, survey: bool
) -> dict[str, Any]:
    room = _room_for_material(asker.model)
    material = await asker.run.pool.slow(partial(planning_material, library, query, room, survey=survey))
    return material | {"findings": findings}


async def ask_for_chapters(asker: Asker, library: Library, task: PlanningTask, known: Plan, count: int) -> Chapters:
    def read(reply: Chapters) -> Chapters:
        if not reply.chapters:
            raise ValueError("the plan has no chapters")
        return reply

    question = Question(
        PLAN_CHAPTERS,
        "plan",
        values_of(task, known, known.length or Length()) | {"count": count},
        read=read,
        size=count,
        material=await material_for(asker, library, task.plan.prompt, task.findings, survey=True),
        bounds={"chapters": {"maxItems": count + 3}, **bounds_of_choices(task)},
    )
    return await asker.ask(question)
