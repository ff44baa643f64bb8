"""The progress of a document, in the same words wherever it runs."""

from collections.abc import Sequence

from docgen.runs.events import Announcement, Progress

_STRUCTURE_ENDS, _CONTENT_ENDS = 33, 90

PLANNING = Progress("Generating structure...", 0, "structure")
MERGING = Progress("Merging content...", _CONTENT_ENDS, "integration")
RENDERING = Progress("Rendering final document...", 95, "integration")


def planned(sections: int) -> Progress:
    return Progress(f"Structure generated: {sections} sections", _STRUCTURE_ENDS, "structure")


def editing(edits: Sequence[str]) -> Progress:
    lines = (f"{number:3d}. {edit}" for number, edit in enumerate(edits, 1))
    return Announcement("\n".join(["Edits:", *lines]), _STRUCTURE_ENDS, "structure")


def drawing(order: float) -> Progress:
    return Progress(f"Generating image for section {order}...", _STRUCTURE_ENDS, "content")


def filled(done: int, total: int) -> Progress:
    share = _STRUCTURE_ENDS + (_CONTENT_ENDS - _STRUCTURE_ENDS) * done // total
    return Progress(f"Generating content for section {done}/{total}...", share, "content")


def finished(errors: int) -> Progress:
    return Progress(f"Document generated with {errors} error{'' if errors == 1 else 's'}", 100, "integration")
