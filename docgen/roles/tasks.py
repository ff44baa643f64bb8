"""What a planner and a writer are given, and a writer's answer."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from docgen.brief import Brief
from docgen.roles.skeleton import Plan, PlannedSection
from docgen.sources.model import Passage


class PlanningTask(BaseModel):
    brief: Brief
    plan: Plan
    words: int | None
    pictures: int | None


class Excerpt(BaseModel):
    """Finished content of a section that another depends on."""

    about: str
    text: str
    computed_from: str = ""
    is_evidence: bool = True
    """False if it holds a figure that was itself found unsupported."""


class WritingTask(BaseModel):
    plan: Plan
    section: PlannedSection
    before: str = ""
    after: str = ""
    passages: list[Passage] = []
    has_all_sources: bool = False
    earlier: list[Excerpt] = []
    step: str = "draft"
    """Tells apart the calls of one section."""
    words: int = 0
    so_far: str = ""
    """Set when the text is to be continued."""
    draft: str = ""
    """Set when the text is to be rewritten, for the reasons below."""
    wrong_length: int = 0
    unsupported: list[str] = []
    repeated: list[str] = []
    instruction: str = ""


@dataclass(frozen=True)
class Draft:
    elements: list[dict[str, Any]]
    slide_points: list[str] = field(default_factory=list)
    cut_off: bool = False
    """The reply ran into the token limit, so the text must be continued."""
    broke_off: bool = False
    """The reply ended in mid-sentence. Its whole sentences can stand, but the writer had more to say."""
