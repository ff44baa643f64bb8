"""What all of a model's text goes through: its figures are looked up, its blanks shown and its citations checked."""

import re
from collections.abc import Sequence

from docgen.document import CITATION, Quote
from docgen.kinds import text_of
from docgen.kinds.kind import Draft
from docgen.roles.tasks import ComputedDraft, Excerpt, WritingTask
from docgen.runs.run import Run
from docgen.sources.library import Library
from docgen.text import prose
from docgen.writing import blanks
from docgen.writing.citations import without_false_citations
from docgen.writing.claims.sentences import sentences_in
from docgen.writing.derived import Derived, used_in
from docgen.writing.facts import Evidence
from docgen.writing.lookup import passages_on

_MOST_LOOKED_UP = 3000  # tokens


def evidence_for(task: WritingTask, *further: str) -> Evidence:
    """A planned hint is no evidence for a figure, unless the user wrote it."""
    section = task.section
    texts = [" ".join((*passage.headings, passage.text)) for passage in task.passages if not passage.background]
    texts += [task.plan.prompt, task.instruction, section.heading, task.plan.title, task.plan.stationery, *further]
    texts += [f"{finding.title}\n{finding.text}" for finding in task.findings]
    texts += [*map(_as_evidence, task.earlier), task.plan.today[:4]]
    return Evidence([*texts, section.generation_hint if section.from_user else ""], task.plan.language)


def _as_evidence(excerpt: Excerpt) -> str:
    doubted = "|".join(map(re.escape, excerpt.unsupported))
    return re.sub(rf"(?<![\d.,])(?:{doubted})(?![.,]?\d)", " ", excerpt.text) if doubted else excerpt.text


def with_passages_on(missing: Sequence[str], draft: Draft, task: WritingTask, library: Library) -> WritingTask:
    """With what the sources say on the sentences that hold those figures. The plan may have given one of them."""
    text = "\n".join([text_of(draft.elements), *draft.slide_points])
    doubted = [sentence for sentence in sentences_in(text) if any(figure in sentence for figure in missing)]
    # An operand is written without the marks by which the sources group its digits.
    operands = " ".join(f"{int(figure):,}" for figure in missing if re.fullmatch(r"\d{5,18}", figure))
    room = min(sum(prose.tokens(passage.text) for passage in task.passages) // 2, _MOST_LOOKED_UP)
    found = passages_on([f"{sentence} {operands}" for sentence in doubted], library, room, known=task.passages)
    return task.model_copy(update={"passages": [*task.passages, *found]})


def derived_for(task: WritingTask, calculations: Sequence[str], evidence: Evidence) -> Derived:
    return Derived([*task.calculations, *calculations], evidence, task.plan.language)


def calculations_behind(text: str, task: WritingTask, calculations: Sequence[str], *further: str) -> list[str]:
    """Those whose results the text states, and whose operands were shown."""
    used = used_in(text, [*task.calculations, *calculations], task.plan.language)
    sound = derived_for(task, calculations, evidence_for(task, *further)).sound if used else []
    return [record for record in used if record in sound]


def unsupported_in(draft: Draft, task: WritingTask, evidence: Evidence) -> list[str]:
    if isinstance(draft, ComputedDraft):
        return []
    derived = derived_for(task, draft.calculations, evidence)
    missing = derived.unsupported("\n".join([text_of(draft.elements), *draft.slide_points]))
    quoted = (CITATION.sub("", element.text) for element in draft.elements if isinstance(element, Quote))
    return missing + [f'"{prose.shortened(text, 30)}"' for text in quoted if not evidence.has_wording(text)]


def with_blanks_and_true_citations(draft: Draft, task: WritingTask, library: Library, run: Run) -> Draft:
    draft, false = without_false_citations(_with_blanks(draft, task, library, run), task)
    if false and task.plan.cites:
        removed = f"Removed citations of passages that the section was not given: {', '.join(false)}."
        run.warn("citation", removed, task.section.id)
    return draft


def _with_blanks(draft: Draft, task: WritingTask, library: Library, run: Run) -> Draft:
    def given() -> str:
        material = (item.text for items in (library.passages, task.findings) for item in items)
        return "\n".join([task.supplied, task.plan.stationery, task.instruction, task.draft, *material])

    if task.plan.genre.is_sent and not task.plan.may_invent:
        draft, invented = blanks.without_invented_identifiers(draft, given)
        if invented:
            run.warn("blank", f"Left blank, as you did not give it: {'; '.join(invented)}.", task.section.id)
    draft, missing = blanks.with_visible_blanks(draft)
    if named := [what for what in missing if what != "…"]:
        run.warn("blank", blanks.reminder(named), task.section.id)
    return draft
