"""Which lines rest on what has changed."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby

from docgen.document import Document
from docgen.kinds import text_of
from docgen.pipeline.contents import Contents
from docgen.pipeline.refresh.wording import FINDING
from docgen.pipeline.structure.links import under
from docgen.roles.refreshing import Batch, Difference, Line
from docgen.roles.skeleton import PlannedSection
from docgen.sources.library import Library
from docgen.text import prose
from docgen.writing.citations import citations_in
from docgen.writing.claims.sentences import as_read
from docgen.writing.facts import Evidence

_LONGEST_TOPIC = 3  # words of a line that only names its subject


@dataclass(frozen=True, kw_only=True)
class News:
    """All that has changed under a document."""

    document: Document
    """As it was stored."""
    contents: Contents
    findings: Mapping[str, Difference]
    exhibits: Mapping[str, Difference]
    cited: Mapping[str, Difference]
    """These three are by id."""
    uncited: Callable[[str], list[Difference]]
    """What has changed in the passages that match a text."""

    def behind(self, line: Line) -> list[Difference]:
        """The title rests on everything, as does a section that the user added by hand."""
        if line.role == FINDING:
            finding = self.contents.skeleton.findings[int(line.place[-2])]
            return [self.findings[finding.id]] if finding.id in self.findings else []
        return self._by_section.get(line.section or "", self._everything)

    @cached_property
    def _everything(self) -> list[Difference]:
        return _distinct(*self._by_section.values(), list(self.findings.values()))

    @cached_property
    def _by_section(self) -> dict[str, list[Difference]]:
        sections = self.contents.skeleton.sections
        own = {section.id: self._own(section) for section in sections}
        found = {section.id: _distinct(*(own[id] for id in self._read_by(section.id))) for section in sections}
        for heading in (section for section in sections if section.level):
            found[heading.id] = _distinct(own[heading.id], *(found[below.id] for below in under(heading, sections)))
        for picture in (section for section in sections if section.content_type == "image"):
            found[picture.id] = _distinct(own[picture.id], found.get(picture.parent_id or "", []))
        return found

    def _read_by(self, id: str) -> list[str]:
        """The section, and all that its writer was shown, at first or second hand."""
        reached = [id]
        for each in reached:
            reached += [need for need in self.contents.graph.needs(each) if need not in reached]
        return reached

    @cached_property
    def _texts(self) -> dict[str | None, str]:
        return {
            section.id: "\n".join(
                [text_of(section.elements), *(section.slide_points or ()), section.takeaway or "", section.notes or ""]
            )
            for section in self.document.sections
        }

    def _own(self, section: PlannedSection) -> list[Difference]:
        content, text = self.contents.finished.get(section.id), self._texts.get(section.id, "")
        exhibit = self._of_exhibit(section.id)
        is_computed = bool(content and any(getattr(element, "origin", None) for element in content.elements))
        if is_computed and not (content and (content.takeaway or content.notes)):
            return exhibit
        # What the planner wrote may rest on any finding, and so may a section for which it named none.
        rests_on_any = section.text or section.has_talk or not section.findings
        is_plain_heading = (
            section.level and not self.contents.skeleton.plan.genre.has_slides and not re.search(r"\d", text)
        )
        named = list(self.findings) if rests_on_any else section.findings
        cited = citations_in(text)
        passages = (
            [self.cited[id] for id in cited if id in self.cited] if cited or section.level else self.uncited(text)
        )
        return [
            *exhibit,
            *(self.findings[id] for id in named if id in self.findings and not is_plain_heading),
            *passages,
            *self._beside(section),
        ]

    def _beside(self, section: PlannedSection) -> list[Difference]:
        """Text that no writer made was not said to depend on the exhibits under its heading, but may."""
        if section.level or not (section.given or section.text or section.from_user):
            return []
        neighbours = (other for other in self.contents.skeleton.sections if other.parent_id == section.parent_id)
        return _distinct(*(self._of_exhibit(other.id) for other in neighbours))

    def _of_exhibit(self, id: str) -> list[Difference]:
        """One that shows a finding is not shown beside it."""
        if id not in self.exhibits:
            return []
        sql = query.sql if (query := self.contents.sections[id].query) else ""
        shown = (one.id for one in self.contents.skeleton.findings if sql and one.query and one.query.sql == sql)
        return [self.findings.get(next(shown, ""), self.exhibits[id])]


def _distinct(*lists: Sequence[Difference]) -> list[Difference]:
    """A passage that one line cites and another only matches stands once, with its id."""
    found: dict[tuple[str, str, str], Difference] = {}
    for difference in chain(*lists):
        content = difference.title, difference.old, difference.new
        if difference.passage or content not in found:
            found[content] = difference
    return list(found.values())


def batches_of(lines: Sequence[Line], news: News, most_tokens: int) -> list[Batch]:
    """Neighbours share a call while their lines fit in a quarter of `most_tokens`, and their news in the whole."""
    batches: list[Batch] = []
    for piece in _pieces([line for line in lines if news.behind(line)], most_tokens // 4):
        differences = _distinct(*map(news.behind, piece))
        if batches:
            last = batches[-1]
            joined = Batch([*last.lines, *piece], _distinct(last.differences, differences))
            news_tokens = sum(prose.tokens(each.old + each.new) for each in joined.differences)
            adds_nothing = len(joined.differences) == len(last.differences)
            if _tokens(joined.lines) <= most_tokens // 4 and (adds_nothing or news_tokens <= most_tokens):
                batches[-1] = joined
                continue
        batches.append(Batch(piece, differences))
    return batches


def _pieces(lines: Sequence[Line], most_tokens: int) -> Iterator[list[Line]]:
    """Whole sections, unless one is too long."""
    for _, section in groupby(lines, key=lambda line: line.section):
        piece: list[Line] = []
        for line in section:
            if piece and _tokens([*piece, line]) > most_tokens:
                yield piece
                piece = []
            piece.append(line)
        yield piece


def _tokens(lines: Sequence[Line]) -> int:
    return sum(prose.tokens(line.text) for line in lines)


def may_be_stale(line: Line, news: News, library: Library) -> bool:
    """As far as code can tell: it holds a figure, or speaks of something that has changed."""
    text = as_read(line.text)
    differences = [each for each in news.behind(line) if each.is_table or text not in as_read(each.new)]
    if not differences or line.role == FINDING:
        return False
    is_topic = line.role == "caption" or (bool(line.role) and prose.length(text) <= _LONGEST_TOPIC)
    has_figure = re.search(r"\d", text) is not None
    terms = set(library.index.terms(text))
    return any(
        (has_figure and each.is_table) or not terms.isdisjoint(library.index.terms(_changed_part(each, is_topic)))
        for each in differences
    )


def outdated_figures(line: Line, news: News, language: str) -> list[str]:
    """Those that stood in what has changed, and no longer do."""
    differences = news.behind(line)
    unknown = Evidence([each.old for each in differences], language).unsupported(line.text)
    missing = Evidence([each.new for each in differences], language).unsupported(line.text)
    return [figure for figure in missing if figure not in unknown]


def _changed_part(difference: Difference, without_subject: bool) -> str:
    """The rows or sentences that differ, and what a table's columns are called."""
    old, new = ([s.strip() for s in prose.sentences(text)] for text in (difference.old, difference.new))
    # A row that has only moved has changed its rank.
    changed = {row for _, row in set(enumerate(old)) ^ set(enumerate(new))} if difference.is_table else {*old} ^ {*new}
    if without_subject and not difference.is_table:
        return " ".join(set(prose.words(difference.old)) - set(prose.words(difference.new)))
    subject = old[:1] if difference.is_table and not without_subject else []
    return " ".join([*changed, *subject])
