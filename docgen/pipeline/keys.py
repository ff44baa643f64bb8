"""The keys of finished work. They hold what the user asked, and never docgen's prompts or a whole class.

Changing what goes into a key makes every user pay again. A new field may join a list if it has a default,
because values at their default are left out.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import BaseModel

from docgen.brief import Brief
from docgen.brief.outline import Entry
from docgen.brief.query import KEYS_OF_RELEASE_1
from docgen.brief.search import Search
from docgen.files.names import digest
from docgen.llm.models import Model, Models
from docgen.pipeline.inputs import Inputs
from docgen.pipeline.medium import medium_of
from docgen.roles.pictures import PictureTask
from docgen.roles.skeleton import Content, FirstPlan, Plan, PlannedSection, Skeleton
from docgen.roles.tasks import WritingTask
from docgen.runs.run import Run
from docgen.settings import Settings

_SHARED = {"prompt", "title", "language", "audience", "voice", "terms", "cast", "style"}
BRIEF_FIELDS = _SHARED | {"format_version", "genre", "words", "pages", "slides", "illustrations", "max_section_length"}
ENTRY_FIELDS = {
    "content_type",
    "hint",
    "id",
    "words",
    "depends_on",
    "caption",
    "file",
    "figure",
    "query",
    "kind",
    "format",
    "highlight",
    "given",
    "beside",
    "takeaway",
    "notes",
}
_SECTION = {
    "id", "content_type", "generation_hint", "image_prompt", "heading", "words", "binding", "from_user", "caption",
    "search_terms", "query", "kind", "passages", "text", "format", "highlight", "findings", "takeaway", "notes",
}  # fmt: skip
_CORRECTION = {"step", "words", "so_far", "repeated"}
_PICTURE = {"id", "prompt", "cast", "style", "size", "references"}
SEARCH_FIELDS = {
    "beam_width", "batch_size", "max_iterations", "alpha", "beta", "good_enough", "adaptive", "refine_both", "beams",
    "frugal",
}  # fmt: skip
_REVISED = {"id", "content_type", "generation_hint", "image_prompt", "given"}


def _stated(model: BaseModel, fields: set[str] | None = None) -> dict[str, Any]:
    return model.model_dump(mode="json", include=fields, exclude_defaults=True)


def _chosen(model: Model[Any] | None) -> Any:
    if model is None or model.endpoint is None:
        return model and model.name
    name = None if model.is_default else model.name
    return [model.endpoint.address, name, model.endpoint.context, model.reads_weights]


def digest_of_settings(brief: Brief) -> str:
    return digest(_stated(brief, BRIEF_FIELDS))


def digest_of_entry(entry: Entry) -> str:
    """A heading's first level may go unsaid."""
    given = {key: value for key, value in (entry.given or {}).items() if (key, value) != ("level", 1)}
    return digest(_stated(entry, ENTRY_FIELDS - {"given"}), given)


def judge_names(settings: Settings) -> list[str]:
    return [judge if isinstance(judge, str) else type(judge).__qualname__ for judge in settings.judges]


@dataclass(frozen=True)
class Keys:
    inputs: Inputs
    models: Models
    settings: Settings
    run: Run

    def frame(self) -> str:
        brief = self.inputs.brief
        name = [self.inputs.stem, brief.prompt, brief.title]
        # Outlines with no name of any kind would otherwise pass for one document.
        entries = [] if any(name) else [_stated(entry, ENTRY_FIELDS) for entry in brief.outline]
        return self._key("frames", *name, *entries, *filter(None, [brief.genre]))

    def plan(self) -> str:
        brief, inputs = self.inputs.asked, self.inputs
        outline = [_stated(entry, ENTRY_FIELDS) for entry in brief.outline]
        # An outline is named after its file if it has no other name.
        stem = None if brief.prompt or brief.title else inputs.stem
        asked = [_stated(brief, BRIEF_FIELDS), outline, stem, list(inputs.pictures), inputs.frame.genre_name]
        return self._key("plans", asked, self._writing)

    def saved_plan(self, brief: Brief) -> str:
        """Of the brief that `plan` wrote, however its outline is edited."""
        return self._key("plans", "saved", brief.prompt or brief.title, self.inputs.language, self._writing)

    def findings(self) -> str:
        """The outline is left out, so that editing it asks nothing again."""
        return self._key("findings", self.frame(), self.inputs.language, self._writing)

    def section(self, task: WritingTask, needs: Sequence[Content | None]) -> str:
        """The neighbours are left out, so that editing one entry of an outline rewrites only that one."""
        section = [_stated(task.section, _SECTION), _stated(task, _CORRECTION)]
        return self._key("sections", _shared(task.plan), section, _shown(needs), self._writing)

    def update(self, section: PlannedSection, plan: Plan, needs: Sequence[Content | None]) -> str:
        """A section as a revision of others left it. Like the revision, it holds whichever model made it."""
        return self._key("updates", _shared(plan), _stated(section, _SECTION), _shown(needs), self._sources)

    def check(self, id: str, content: Content) -> str:
        said = [_shown([content]), content.slide_points, content.takeaway, content.notes]
        return self._key(
            "checks", id, said, self.inputs.brief.prompt, self._sources, _chosen(self.models.judge), self._prompts
        )

    def upgrade(self) -> str:
        return self._key("upgrades", self.frame())

    def casting(self, plan: Plan) -> str:
        """The pictures are left out, so that one that is edited or added has the looks and props of the others."""
        return self._key(
            "castings", plan.prompt or plan.title or self.frame(), _chosen(self.models.writer), self._prompts
        )

    def picture(self, task: PictureTask) -> str:
        return self._key("sections", _stated(task, _PICTURE), self._drawing, *self._medium(bool(task.canvas)))

    def all_text(self, skeleton: Skeleton) -> str:
        fields = _SECTION | {"given", "beside", "depends_on"}
        sections = [_stated(section, fields) for section in skeleton.sections if section.is_body_text]
        return self._key("finished", _shared(skeleton.plan), sections, self.inputs.brief.parallel, self._writing)

    def all_pictures(self, skeleton: Skeleton) -> str:
        sections = [_stated(section, _SECTION) for section in skeleton.sections if section.is_drawn]
        look = [skeleton.plan.cast, skeleton.plan.style, self.inputs.picture_size_for(skeleton.plan)]
        draws = medium_of(skeleton.plan.medium, self.settings, self.models) == "drawings"
        return self._key("finished", look, sections, self._drawing, *self._medium(draws))

    def edition(self, skeleton: Skeleton) -> str:
        """What revisions made of this plan. Like a revision, it holds whichever model made it."""
        return self._key("editions", self.first_plan(skeleton).digest, self._sources)

    def first_plan(self, skeleton: Skeleton) -> FirstPlan:
        if skeleton.edited_from:
            return skeleton.edited_from
        sections = [_stated(section, _SECTION | {"given", "beside", "file", "figure"}) for section in skeleton.sections]
        return FirstPlan(digest=digest(_shared(skeleton.plan), sections), title=skeleton.plan.title)

    def all_edited(self, skeleton: Skeleton, what: str) -> str:
        return self._key("finished", self.edition(skeleton), what)

    def revision(self, section: PlannedSection, plan: Plan) -> str:
        """No model is part of it: what the user made of a section holds whoever writes the rest."""
        what = _stated(section, _REVISED | {"beside", "query"})
        return self._key("revisions", "checked", plan.prompt, self.inputs.brief.title, what)

    def revision_of_release_1(self, section: PlannedSection, plan: Plan) -> str:
        """Never written again, as `release1` needs these records to find the sections that followed from them."""
        query = section.query and section.query.model_dump(include=KEYS_OF_RELEASE_1)
        what = section.model_dump(include=_REVISED) | {"query": query}
        return self._key("revisions", plan.prompt, self.inputs.brief.title, what)

    def _key(self, kind: str, *parts: Any) -> str:
        return self.run.journal.key(kind, *parts)

    def _medium(self, draws: bool) -> list[str]:
        """Behind an image model it is only the fallback, and no reason to pay for a picture again."""
        return ["drawings"] if draws and not self.models.painter else []

    @cached_property
    def _prompts(self) -> str:
        prompts = self.inputs.prompts
        lessons = {
            name: [module.rules, [(shown.request, shown.reply) for shown in module.demonstrations]]
            for name, module in prompts.modules.items()
        }
        return digest(prompts.replacements, lessons, self.run.seed)

    @cached_property
    def _sources(self) -> str:
        return digest(
            [
                (source.name, source.sha256, source.background, *filter(None, [source.encoding]))
                for source in self.inputs.sources
            ]
        )

    @cached_property
    def _writing(self) -> str:
        return digest(self._sources, _chosen(self.models.writer), self._prompts)

    @cached_property
    def _drawing(self) -> str:
        models = [_chosen(model) for model in (self.models.writer, self.models.judge, self.models.painter)]
        # `standard` has no values in a key, as before it was frugal.
        search = {} if self.inputs.search == Search() else _stated(self.inputs.search, SEARCH_FIELDS)
        return digest(search, models, judge_names(self.settings), self._prompts)


def _shared(plan: Plan) -> dict[str, Any]:
    return _stated(plan, _SHARED | {"genre_name"})


def _shown(needs: Sequence[Content | None]) -> list[Any]:
    return [content and [_stated(element) for element in content.elements] for content in needs]
