"""Work on a whole document that goes on without the sections at which it breaks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TypeVar

from docgen.document import AnySection, Document, FailedSection, SectionBase, Text
from docgen.errors import FORESEEN, Notice, unexpected
from docgen.renderers.job import RenderError

T = TypeVar("T")


def failed(section: AnySection, cause: str) -> FailedSection:
    """It keeps its place and its plan, and says why it shows nothing."""
    kept = section.model_dump(include=set(SectionBase.model_fields) - {"slide_points", "takeaway", "notes"})
    said = {"error": True, "errorMessage": cause, "elements": [Text(text=f"[ERROR: {cause}]")]}
    return FailedSection.model_validate(kept | said | {"content_type": section.content_type})


def salvaged(work: Callable[[Document], T], document: Document, doing: str) -> tuple[T, list[Notice]]:
    """The result, and an error for each section that had to give way. Raises what no section is to blame for."""
    given_up: set[int] = set()
    errors: list[Notice] = []
    while True:
        try:
            return work(document), errors
        except (*FORESEEN, RenderError):
            raise
        except Exception:
            sections = dict(enumerate(section for part in document.documents for section in part.sections))
            search = _Search(work, document, sections)
            culprits = {} if search.error_with([]) else search.culprits_among(list(sections), beside=[])
            if not culprits or given_up & culprits.keys():
                raise
        for place, error in culprits.items():
            cause = f"It could not be {doing}, after {unexpected(error)}."
            errors.append(Notice("error", cause, sections[place].id or f"section {place + 1}"))
            sections[place] = failed(sections[place], cause)
        given_up |= culprits.keys()
        document = _with_only(sections, document)


def _with_only(sections: Mapping[int, AnySection], document: Document) -> Document:
    """`sections` are known by their places, counted through all parts."""
    places, parts = count(), []
    for part in document.documents:
        in_part = [next(places) for _ in part.sections]
        parts.append(part.model_copy(update={"sections": [sections[place] for place in in_part if place in sections]}))
    return document.model_copy(update={"documents": parts})


@dataclass(frozen=True)
class _Search:
    """By halving, since a writer lays out pages and not sections, and cannot say which one it broke at."""

    work: Callable[[Document], object]
    document: Document
    sections: Mapping[int, AnySection]

    def error_with(self, places: Sequence[int]) -> Exception | None:
        try:
            self.work(_with_only({place: self.sections[place] for place in places}, self.document))
        except Exception as error:
            return error
        return None

    def culprits_among(self, suspects: list[int], beside: list[int]) -> dict[int, Exception]:
        if not (error := self.error_with([*beside, *suspects])):
            return {}
        if len(suspects) < 2:
            return dict.fromkeys(suspects, error)
        first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
        alone = self.culprits_among(first, beside) | self.culprits_among(second, beside)
        return alone or self.culprits_among(second, [*beside, *first])
