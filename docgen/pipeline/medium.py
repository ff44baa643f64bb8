"""What makes a document's pictures where no image model does, and the canvas that its drawings are made on."""

from docgen.drawings.canvas import as_cover, canvas_for
from docgen.genres.genre import Medium
from docgen.llm.models import Models
from docgen.pipeline.inputs import Inputs
from docgen.renderers.themes.loading import theme_of
from docgen.roles.pictures import Canvas
from docgen.roles.skeleton import COVER, Plan
from docgen.settings import Settings


def medium_of(planned: Medium, settings: Settings, models: Models) -> Medium:
    if isinstance(settings.painter, str):
        return settings.painter
    return planned if models.writer else "scenes"


def canvas_of(id: str, plan: Plan, inputs: Inputs) -> Canvas:
    """For the picture of that section."""
    theme = theme_of(inputs.theme_for(plan)).suited_to(plan.genre)
    on_slides = plan.genre.has_slides or ("pptx" in plan.formats and plan.may_become_slides)
    canvas = canvas_for(theme, plan.language, inputs.picture_size_for(plan), on_slides=on_slides)
    return as_cover(canvas) if id == COVER and plan.genre.has_slides else canvas
