"""The warning that lists a section's figures and quotations which are not in the sources."""

from dataclasses import replace

from docgen.errors import Notice
from docgen.roles.tasks import WritingTask
from docgen.runs.run import Run

_NOT_FOUND = "Not found in the sources: "


def warn_of_unsupported(missing: list[str], task: WritingTask, run: Run) -> None:
    if missing:
        run.warn("unsupported", _NOT_FOUND + "; ".join(missing), task.section.id)


def not_found_in(notice: Notice) -> list[str]:
    return notice.message.removeprefix(_NOT_FOUND).split("; ") if notice.message.startswith(_NOT_FOUND) else []


def without_corrected(notice: Notice, removed: str, remaining: str) -> Notice | None:
    """A warning of figures that were not found, less those that a correction has since taken out."""
    if not (figures := not_found_in(notice)):
        return notice
    left = [figure for figure in figures if figure in remaining or figure not in removed]
    return replace(notice, message=_NOT_FOUND + "; ".join(left)) if left else None
