"""Putting a document's stored queries to the new data. It costs no call."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

from docgen.analysis.answers import answer
from docgen.analysis.comparing import has_same_figures
from docgen.analysis.database import BadQuery, NoRows
from docgen.analysis.findings import Finding, finding_of
from docgen.analysis.spans import outrun_period, spans_of
from docgen.brief.query import TableQuery
from docgen.document import Chart, Element, KeyFigures, Origin, Table
from docgen.errors import InputError, Notice
from docgen.pipeline.contents import Contents
from docgen.pipeline.refresh.queries import Exhibit, possible_queries, renamed
from docgen.roles.refreshing import Difference
from docgen.roles.skeleton import Content, PlannedSection
from docgen.roles.tasks import ComputedDraft
from docgen.sources.library import Library
from docgen.text.labels import labels_for
from docgen.writing.tables import computed_draft, held_to_a_slide, must_fit_a_slide

_NO_ROWS = "(no rows)"
_DATA = {"headers", "rows", "categories", "series", "items"}


@dataclass
class Answers:
    findings: list[Finding] = field(default_factory=list)
    differences: dict[str, Difference] = field(default_factory=dict)
    """By the ids of the findings that came out differently."""
    exhibits: dict[str, Content] = field(default_factory=dict)
    """All that are computed, changed or not."""
    spans: list[str] = field(default_factory=list)
    """What has become of the dates that the queries read."""
    notices: list[Notice] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Rerun:
    contents: Contents
    queries: Mapping[str, TableQuery]
    """Those that a writer chose, by section."""
    before: Library | None
    now: Library
    names: Mapping[str, str]
    """The new name or id of each file and table."""

    def answers(self) -> Answers:
        """Raises `InputError`, which names every query that the new data cannot answer."""
        answers = Answers()
        faults: dict[str, list[str]] = {}
        for finding in self.contents.skeleton.findings:
            try:
                self._add_finding(finding, answers)
            except BadQuery as error:
                faults.setdefault(_cause(error), []).append(finding.id)
        for id, content in self.contents.finished.items():
            try:
                self._add_exhibit(self.contents.sections[id], content, answers)
            except BadQuery as error:
                faults.setdefault(_cause(error), []).append(id)
        if faults:
            causes = (f"\n  {', '.join(dict.fromkeys(ids))}: {cause}" for cause, ids in faults.items())
            raise InputError(f"The new data do not fit the stored queries. Nothing was spent.{''.join(causes)}")
        answers.spans = list(dict.fromkeys(answers.spans))
        return answers

    def _add_finding(self, finding: Finding, answers: Answers) -> None:
        if not finding.query:
            answers.findings.append(finding)
            return
        query, old = renamed(finding.query, self.names), finding.text
        new = _answer_text(query, self.now)
        if self.before:  # so that another docgen's way of writing an answer is no change
            with suppress(BadQuery):
                old = _answer_text(finding.query, self.before)
        answers.findings.append(finding.model_copy(update={"query": query, "text": new}))
        if new != old:
            answers.differences[finding.id] = Difference(title=finding.title, old=old, new=new, is_table=True)
        self._note_periods(query.sql or answer(query, self.now).origin.sql or "", f'"{finding.title}"', None, answers)

    def _add_exhibit(self, section: PlannedSection, content: Content, answers: Answers) -> None:
        stored = next(iter(content.elements), None)
        if not (isinstance(stored, Exhibit) and stored.origin and section.is_written):
            return
        query, old = self._query_of(section, stored, stored.origin)
        query = renamed(query, self.names)
        try:
            draft = self._computed(section, stored, query, self.now)
        except NoRows as error:
            draft = _emptied(stored, query, error)
        new = draft.elements[0]
        assert isinstance(new, Exhibit)
        if _data(new) == _data(old):
            new = stored.model_copy(update={"origin": new.origin, **_caption_if_noted(stored, new, self.now.language)})
        elif isinstance(new, Table) and isinstance(old, Table) and new.headers == old.headers:
            new = _with_headers_of(stored, new)
        answers.exhibits[section.id] = content.model_copy(update={"elements": [new], "query": query})
        answers.notices += [Notice("source", warning, section.id) for warning in draft.warnings]
        if all(not finding.query or finding.query.sql != stored.origin.sql for finding in answers.findings):
            self._note_periods((new.origin and new.origin.sql) or "", "Its query", section.id, answers)

    def _query_of(self, section: PlannedSection, stored: Exhibit, origin: Origin) -> tuple[TableQuery, Element]:
        """The one that gives the stored exhibit from the earlier data, and what it gives."""
        queries = list(possible_queries(stored, origin, [self.queries.get(section.id), section.query]))
        computed = self._each_computed(section, stored, queries, self.before) if self.before else iter(())
        if first := next(computed, None):
            return next((pair for pair in chain([first], computed) if has_same_figures(stored, pair[1])), first)
        if not queries:
            raise BadQuery("the document does not say how it was computed")
        return queries[0], stored

    def _each_computed(
        self, section: PlannedSection, stored: Exhibit, queries: list[TableQuery], library: Library
    ) -> Iterator[tuple[TableQuery, Element]]:
        for query in queries:
            with suppress(BadQuery):
                yield query, self._computed(section, stored, query, library).elements[0]

    def _computed(self, section: PlannedSection, stored: Exhibit, query: TableQuery, library: Library) -> ComputedDraft:
        """In the look of the stored exhibit."""
        look: dict[str, object] = {}
        if not isinstance(stored, KeyFigures):
            caption = without_note(stored.title if isinstance(stored, Chart) else stored.caption, library.language)
            look = {"caption": caption, "highlight": stored.highlight or []}
        if isinstance(stored, Chart):
            look |= {"kind": stored.kind, "format": stored.format}
        draft = computed_draft(section.model_copy(update=look), query, library)
        return held_to_a_slide(draft, library) if must_fit_a_slide(section, self.contents.skeleton.plan) else draft

    def _note_periods(self, sql: str, name: str, section: str | None, answers: Answers) -> None:
        now, before = spans_of(self.now, sql), spans_of(self.before, sql) if self.before else []
        language, earlier = self.now.language, {(span.table, span.column): span for span in before}
        for span in now:
            if (old := earlier.get((span.table, span.column))) != span:
                was = f" (before: {old.text('en')})" if old else ""
                answers.spans.append(f'"{span.column}" of {span.table} now covers {span.text("en")}{was}.')
        if outrun := outrun_period(sql, now, before, language):
            period, span = outrun
            message = (
                f'{name} is tied to {period}, but "{span.column}" now runs to {span.last.text("en")}. '
                "If it is meant to show the latest period, revise it."
            )
            answers.notices.append(Notice("period", message, section))


def without_note(caption: str, language: str) -> str:
    """Code adds the note on partial periods, and adds it anew."""
    opening = re.escape(labels_for(language).incomplete.partition("{")[0])
    return re.sub(rf"(?:\. )?\\?\*{opening}.*", "", caption)


def _caption_if_noted(stored: Exhibit, new: Exhibit, language: str) -> dict[str, str]:
    key = "title" if isinstance(stored, Chart) else "caption"
    caption = getattr(stored, key, "")
    return {key: getattr(new, key)} if caption != without_note(caption, language) else {}


def _with_headers_of(stored: Exhibit, new: Table) -> Table:
    """The user may have reworded them."""
    fits = isinstance(stored, Table) and len(stored.headers) == len(new.headers)
    return new.model_copy(update=stored.model_dump(include={"headers"})) if fits else new


def _emptied(stored: Exhibit, query: TableQuery, error: NoRows) -> ComputedDraft:
    if isinstance(stored, KeyFigures):
        raise error
    nothing: dict[str, object] = {"rows": []} if isinstance(stored, Table) else {"categories": [], "series": []}
    return ComputedDraft([stored.model_copy(update=nothing)], query=query, warnings=[f"It is empty now: {error}."])


def _data(element: Element) -> object:
    return element.model_dump(include=_DATA)


def _answer_text(query: TableQuery, library: Library) -> str:
    try:
        return finding_of("", "", query, library, lambda: None).text
    except NoRows:
        return _NO_ROWS


def _cause(error: BadQuery) -> str:
    """DuckDB follows it with the query."""
    return " ".join(str(error).partition("\nLINE")[0].removeprefix("Binder Error:").split())
