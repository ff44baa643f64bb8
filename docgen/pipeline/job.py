"""One document under way: its inputs, its sources, and who plays each role."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from docgen.analysis.database import with_early_start
from docgen.builtin.drawing_judge import DrawingJudge
from docgen.builtin.illustrator import KitIllustrator
from docgen.builtin.planner import SourcePlanner
from docgen.builtin.scene_judge import PixelJudge
from docgen.builtin.writer import SourceWriter
from docgen.document import CitedPassage
from docgen.errors import Notice
from docgen.illustration.panel import GuestJudge, Panel
from docgen.llm.asker import Asker
from docgen.llm.checker import ModelChecker
from docgen.llm.models import Models
from docgen.llm.painter import Painter
from docgen.llm.planner import ModelPlanner
from docgen.llm.prompting import Prompts
from docgen.llm.set_designer import SetDesigner
from docgen.llm.vector_artist import VectorArtist
from docgen.llm.vision_judge import VisionJudge
from docgen.llm.writer import ModelWriter
from docgen.pipeline.inputs import Frame, Inputs
from docgen.pipeline.keys import Keys
from docgen.pipeline.medium import medium_of
from docgen.pipeline.service import Service
from docgen.roles.protocols import Illustrator, Judge, Roles
from docgen.roles.skeleton import Plan
from docgen.runs.run import Run
from docgen.settings import Settings
from docgen.sources.library import Library
from docgen.sources.steps import read_sources


@dataclass(frozen=True, kw_only=True)
class Job:
    inputs: Inputs
    library: Library
    settings: Settings
    models: Models
    run: Run
    temperature: float | None = None
    """Set while tuning, in place of each call's own."""

    @cached_property
    def roles(self) -> Roles:
        roles = assign_roles(self.models, self.settings, self.inputs.prompts, self.run, self.temperature)
        return roles if self.inputs.brief.check else replace(roles, checker=None)

    @cached_property
    def keys(self) -> Keys:
        return Keys(self.inputs, self.models, self.settings, self.run)

    def draws(self, plan: Plan) -> bool:
        """Whether its pictures are drawings, where no image model paints them."""
        return medium_of(plan.medium, self.settings, self.models) == "drawings"


async def start_job(inputs: Inputs, service: Service, run: Run, cited: Sequence[CitedPassage] = ()) -> Job:
    """Reads the sources, and only then turns to a server."""
    read = partial(read_sources, inputs.sources, inputs.language, run, cited)
    library = await with_early_start((source.name for source in inputs.sources if not source.background), read)
    return Job(inputs=inputs, library=library, settings=service.settings, models=await service.models(), run=run)


async def keep_frame(job: Job) -> None:
    """Another theme costs no call: content that was paid for keeps the frame that it was made for."""
    if not (job.models.writer or job.models.painter):
        return
    inputs, journal = job.inputs, job.run.journal
    earlier = await journal.recall(job.keys.frame(), Frame.model_validate_json)
    if earlier is None:
        await journal.record(job.keys.frame(), inputs.frame)
    elif earlier != inputs.frame:
        # An earlier docgen took a request for slides for a report, whatever the theme.
        is_of_theme = earlier.picture_size != inputs.frame.picture_size or not inputs.frame.genre.has_slides
        inputs.frame = earlier
        reused = "The content was made for another theme and is reused. Add --fresh to make it anew."
        inputs.notices += [Notice("theme", reused)] if is_of_theme else []


def assign_roles(
    models: Models, settings: Settings, prompts: Prompts, run: Run, temperature: float | None = None
) -> Roles:
    writer = Asker(models.writer, prompts, run, temperature) if models.writer else None
    auditor = Asker(models.judge, prompts, run) if models.judge else None

    def panel(usual: Sequence[str], measuring: Judge | None = None) -> Judge:
        is_optional = "pixels" in usual and not (settings.judges or settings.judge)
        judges: list[Judge] = []
        for choice in settings.judges or usual:
            if choice == "vision":
                judges += [VisionJudge(auditor, is_optional)] if auditor else []
            else:
                judges.append((measuring or PixelJudge(run)) if isinstance(choice, str) else GuestJudge(choice, run))
        return Panel(judges, run)

    scenes = SetDesigner(run, writer) if writer else KitIllustrator(run)
    illustrators: list[tuple[Illustrator, Judge]] = [(scenes, panel(["pixels", "vision"]))]
    if writer:
        drawings = VectorArtist(run, writer, auditor), panel(["pixels", "vision"], DrawingJudge())
        illustrators = [drawings] if settings.painter == "drawings" else [drawings, *illustrators]
    if models.painter:
        illustrators.insert(0, (Painter(models.painter, run, writer, auditor), panel(["vision"])))
    checker = ModelChecker(auditor) if auditor else None
    if writer:
        return Roles(ModelPlanner(writer), ModelWriter(writer), illustrators, checker)
    return Roles(SourcePlanner(run), SourceWriter(run), illustrators, checker)
