"""In a deck, what the planner left over may not land under the last slide's title."""

from docgen.roles.skeleton import PlannedSection, Skeleton, planned_heading
from docgen.runs.run import Run


def add_picture_slides(skeleton: Skeleton, pictures: list[PlannedSection], run: Run) -> None:
    """Each gets a slide before the last, unless the slides are counted."""
    sections, length = skeleton.sections, skeleton.plan.length
    if pictures and length and length.slides:
        names = ", ".join(picture.file or "" for picture in pictures)
        run.warn("source", f"No slide shows {names}. Place a picture with an outline, or ask for more slides.")
        return
    headings = [index for index, section in enumerate(sections) if section.level]
    place, level = (headings[-1], sections[headings[-1]].level) if len(headings) > 1 else (len(sections), 1)
    sections[place:place] = [
        section for picture in pictures for section in (planned_heading(picture.caption, level), picture)
    ]
