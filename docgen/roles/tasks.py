"""What a planner and a writer are given, and a writer's answer."""

from dataclasses import dataclass

from pydantic import BaseModel

from docgen.analysis.findings import Finding
from docgen.brief import Brief
from docgen.brief.query import TableQuery
from docgen.document import Table
from docgen.formulas.grids import has_formulas
from docgen.formulas.notation import MOST_LINES_SHOWN, written_table
from docgen.kinds.kind import Draft
from docgen.roles.skeleton import Plan, PlannedSection
from docgen.sources.model import Passage


class PlanningTask(BaseModel):
    brief: Brief
    plan: Plan
    """Its title, genre and length are guessed from the prompt, for a planner that cannot read."""
    words: int | None
    pictures: int | None
    asked: Brief
    """The brief with nothing guessed."""
    genres: list[str]
    """Those that the brief leaves open."""
    themes: dict[str, str] = {}
    """Likewise, each with its purpose."""
    props: list[str] = []
    """All that a scene can show. Empty unless the pictures may well be scenes."""
    media: list[str] = []
    """The illustrators that may serve, in their order."""
    findings: list[Finding] = []
    files: list[str] = []
    """The pictures among the sources."""
    citable: dict[str, str] = {}
    """The names of the files that can be cited, by the start of their passages' ids."""
    source_authors: dict[str, str] = {}
    """By the name of each file whose properties give one."""

    @property
    def chooses_medium(self) -> bool:
        return "drawings" in self.media and "scenes" in self.media

    def settled_on(self, plan: Plan) -> "PlanningTask":
        """For the calls that follow the one which chose the genre, the theme and the medium."""
        media = [name for name in self.media if name in ("painter", plan.medium) or not self.chooses_medium]
        props = self.props if "scenes" in media else []
        settled = {"plan": plan, "genres": [plan.genre_name], "themes": {}, "media": media, "props": props}
        return self.model_copy(update=settled)


class Neighbour(BaseModel):
    """A line of the outline around a section."""

    id: str
    content_type: str
    about: str
    is_exhibit: bool


class Excerpt(BaseModel):
    """Finished content of a section that another depends on."""

    about: str
    text: str
    computed_from: str = ""
    unsupported: list[str] = []
    """Its figures that were themselves not found in the sources, and so are no evidence."""


class SectionChange(BaseModel):
    """Of a section that another depends on. One that was added has no `before`, and a removed one no `after`."""

    id: str
    about: str
    before: str
    after: str


class WritingTask(BaseModel):
    plan: Plan
    section: PlannedSection
    around: list[Neighbour] = []
    before: str = ""
    after: str = ""
    """These two are read by users' copies of older templates."""
    passages: list[Passage] = []
    has_all_sources: bool = False
    findings: list[Finding] = []
    has_findings: bool = False
    """Whether any section has, so that all prompts start alike."""
    earlier: list[Excerpt] = []
    calculations: list[str] = []
    """Behind the derived figures that it may take over from the plan, its draft or the sections that it is shown."""
    supplied: str = ""
    """All that the brief itself says, where particulars are checked against that."""
    step: str = "draft"
    """Tells apart the calls of one section."""
    words: int = 0
    so_far: str = ""
    """Set when the text is to be continued."""
    draft: str = ""
    """Set when the text is to be rewritten, for the reasons below."""
    fault: str = ""
    wrong_length: int = 0
    unsupported: list[str] = []
    repeated: list[str] = []
    instruction: str = ""
    changes: list[SectionChange] = []
    talk_wanted: list[str] = []
    """Those of "takeaway" and "notes" that are to be written too."""
    tables: dict[str, Table] = {}
    """By id, those whose cells it may read."""

    @property
    def must_fill(self) -> bool:
        """Whether the document falls short of what was asked if this section does."""
        pages = (self.plan.length and self.plan.length.pages) or 0
        fills_pages = pages > 1 and not (self.plan.genre.is_sent or self.plan.genre.picture_pages)
        return self.section.binding or bool(self.wrong_length) or fills_pages

    @property
    def tables_shown(self) -> dict[str, str]:
        """With their rows' numbers, in a document that calculates."""
        others = {id: table for id, table in self.tables.items() if id != self.section.id}
        calculates = self.plan.genre.is_calculated or any(map(has_formulas, self.tables.values()))
        return {id: written_table(table, MOST_LINES_SHOWN) for id, table in others.items()} if calculates else {}


@dataclass(frozen=True, kw_only=True)
class ComputedDraft(Draft):
    """An exhibit that code worked out, so that it needs no checking."""

    query: TableQuery | None
    """None if the data cannot answer, which the exhibit then says."""
    warnings: list[str]
