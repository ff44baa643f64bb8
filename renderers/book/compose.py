"""From document JSON to a `Book`. Whatever is odd about the input is settled here, once for all formats."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import assert_never

from docgen import document as source
from docgen.files import pictures
from docgen.files.names import slug
from docgen.formulas.calculation import Calculation
from docgen.formulas.filling import filled_parts
from docgen.genres import GENRES
from docgen.genres.genre import Genre
from docgen.kinds import KINDS, text_of
from docgen.kinds.steps import is_timeline
from docgen.renderers.book import Book, Section
from docgen.renderers.book.arranging import arrange
from docgen.renderers.book.blocks import (
    Block,
    Card,
    Cards,
    Field,
    FieldGroup,
    Fields,
    Heading,
    KeyFigure,
    KeyFigures,
    List,
    Paragraph,
    Quote,
    Step,
    Steps,
)
from docgen.renderers.book.charts import chart_blocks
from docgen.renderers.book.exhibits import Exhibits, code_block
from docgen.renderers.book.links import LONGEST_NAME, Index, Links, ids_referred_to
from docgen.renderers.book.pictures import DecodedPictures
from docgen.renderers.book.prose import Prose
from docgen.renderers.book.quiz import Quiz
from docgen.renderers.book.quotations import with_speaker_below
from docgen.renderers.book.specimens import specimen
from docgen.renderers.book.sums import wrong_sums
from docgen.renderers.job import RenderJob
from docgen.text import inline
from docgen.text.icons import find_icon
from docgen.text.inline import clean, one_line
from docgen.text.languages import language_by_script

_MOST_BLANKS_IN_A_ROW = 4  # such as a pupil's name and class
_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}")


def compose(document: source.Document, job: RenderJob) -> list[tuple[Book, RenderJob]]:
    """One book per file to be written, each with the job that names it."""
    metadata, parts = document.metadata, document.documents
    job = replace(job, theme=job.theme.suited_to(_genre_of(metadata, job)).with_legible_accent())
    if metadata.split_strategy == "single_document" or len(parts) < 2:
        title = metadata.title or next((part.title for part in parts if part.title), "")
        return [(_book_of(parts, title, metadata, job), job)]
    return [
        (
            _book_of([part], part.title or metadata.title, metadata, job),
            replace(job, stem=f"{job.stem}-{number}" + (f"-{slug(part.title, length=20)}" if part.title else "")),
        )
        for number, part in enumerate(parts, 1)
    ]


def _book_of(parts: Sequence[source.Part], title: str, metadata: source.Metadata, job: RenderJob) -> Book:
    language = _language_of(metadata, title)
    parts, filled = filled_parts(parts, language)
    for fault in filled.faults:
        job.warn("formula", f"{fault}.")
    empty_book = partial(_empty_book, title, metadata, job, filled.calculation)
    sections = [section for part in parts for section in part.sections]
    texts = list(map(_all_text, sections))
    decoded, wanted, known = DecodedPictures(sections), ids_referred_to(texts), Index()

    def index_from(earlier: Index) -> Index:
        links = Links(metadata, replace(job, warnings={}), earlier)
        _Composer(empty_book(), links, decoded, wanted).compose(parts)
        return links.found

    if wanted or any("[^" in text for text in texts):
        known = _settled(index_from)
    book = empty_book()
    links = Links(metadata, job, known, marks_lone_source=book.genre.has_slides)  # a slide is shown on its own
    return _Composer(book, links, decoded, wanted).compose(parts)


def targets_in(document: source.Document, job: RenderJob) -> dict[str, tuple[str, str]]:
    """By id, the anchor and the name of each heading and each numbered exhibit."""
    metadata, job = document.metadata, replace(job, warnings={})
    parts, filled = filled_parts(document.documents, _language_of(metadata, metadata.title))
    sections = [section for part in parts for section in part.sections]
    # An exhibit with no caption has a number only if text refers to it.
    ids = {section.id for section in sections if section.id and _has_a_name(section)}
    decoded, ids = DecodedPictures(sections), ids | ids_referred_to(map(_all_text, sections))

    def index_from(earlier: Index) -> Index:
        links = Links(metadata, job, earlier)
        _Composer(_empty_book(metadata.title, metadata, job, filled.calculation), links, decoded, ids).compose(parts)
        return links.found

    return _settled(index_from).targets


def _has_a_name(section: source.AnySection) -> bool:
    names = (getattr(element, key, "") for element in section.elements for key in ("caption", "title"))
    return section.content_type == "heading" or any(names)


def _all_text(section: source.AnySection) -> str:
    return f"{text_of(section.elements)}\n{section.takeaway or ''}\n{section.notes or ''}"


def _settled(index_from: Callable[[Index], Index]) -> Index:
    known = index_from(Index())
    return index_from(known) if _names_an_exhibit(known) else known  # captions may have gained numbers


def _names_an_exhibit(index: Index) -> bool:
    return any(anchor.startswith("exhibit") for anchor, _ in index.targets.values())


def _genre_of(metadata: source.Metadata, job: RenderJob) -> Genre:
    of_theme = job.theme.genre
    return of_theme if of_theme.picture_pages else GENRES.get(metadata.genre or "", of_theme)


def _language_of(metadata: source.Metadata, title: str) -> str:
    language = (metadata.language or "").replace("_", "-")
    return language if _LANGUAGE_TAG.fullmatch(language) else language_by_script(title) or "en"


def _empty_book(title: str, metadata: source.Metadata, job: RenderJob, calculation: Calculation) -> Book:
    logo = None
    try:
        logo = pictures.from_base64(job.theme.logo) if job.theme.logo else None
    except pictures.BrokenPicture as error:
        job.warn("picture", f"The theme's logo cannot be shown: {error}.")
    return Book(
        title=one_line(inline.plain(inline.parse(title))),
        language=_language_of(metadata, title),
        calculation=calculation,
        genre=_genre_of(metadata, job),
        subtitle=one_line(metadata.subtitle),
        author=one_line(metadata.author),
        date=one_line(metadata.date),
        pages=metadata.pages,
        slides=metadata.slides,
        logo=logo,
    )


class _Composer:
    def __init__(self, book: Book, links: Links, decoded: DecodedPictures, wanted: set[str]) -> None:
        self.book, self.links, self.wanted = book, links, wanted
        numbered = book.genre.numbers_captions or (_names_an_exhibit(links.known) and not book.genre.picture_pages)
        self.exhibits = Exhibits(book, links, decoded, numbers_captions=numbered)
        self.prose = Prose(links, self.exhibits, self.blocks)
        self.spans = self.prose.spans
        self.quiz = Quiz(book, self.spans)
        self._slugs: Counter[str] = Counter()
        self._last_heading: tuple[str, str] | None = None

    def compose(self, parts: Sequence[source.Part]) -> Book:
        book = self.book
        for part in parts:
            sections = [self.section(section) for section in part.in_order()]
            title = one_line(part.title)
            if len(parts) > 1 and title and _opening_heading(sections) != title:
                sections.insert(0, Section((self.heading(title, 1),)))
            book.sections += [section for section in sections if section.blocks]
        opening = _opening_heading(book.sections)
        book.shows_title = bool(book.title) or book.genre.cover != "never"
        book.title = book.title or opening or one_line(self.links.job.stem)
        if book.shows_title and opening == book.title:  # the cover already says it
            book.sections[0] = replace(book.sections[0], blocks=book.sections[0].blocks[1:])
        arrange(book)
        for message in wrong_sums(book):
            self.links.job.warn("sum", message)
        book.notes = self.links.notes()
        book.references = self.links.references()
        if self.links.has_lone_source and book.references:
            note = inline.literal(f"{book.labels.source}: {book.references.pop().text}")
            book.sections.append(Section((Paragraph(note, is_source=True),)))
        return book

    def section(self, section: source.AnySection) -> Section:
        self.links.section += 1
        self.exhibits.wanted_as = section.id if section.id in self.wanted else None
        blocks = (*self.blocks(section), *self.prose.inline_pictures(), *self.asides(section))
        if self.exhibits.wanted_as and self._last_heading and not section.error:  # it is found under its heading
            self.links.found.targets[self.exhibits.wanted_as] = self._last_heading
        points = tuple(spans for point in section.slide_points or () if (spans := self.spans(point)))
        return Section(blocks, points, section.id)

    def asides(self, section: source.AnySection) -> Iterator[Paragraph]:
        if spans := self.spans(one_line(section.takeaway)):
            yield Paragraph(spans, role="takeaway")
        yield from (Paragraph(spans, role="notes") for spans in self.prose.paragraphs(section.notes or "") if spans)

    def blocks(self, section: source.AnySection) -> Iterator[Block]:
        match section:
            case source.FailedSection():
                if section.title:
                    yield Paragraph((inline.Span(one_line(section.title), bold=True),))
                texts = [element.text for element in section.elements] or [f"[ERROR: {section.error_message}]"]
                yield from (Paragraph(inline.literal(clean(text)), error=True) for text in texts)
            case source.HeadingSection():
                yield from (self.heading(e.text, e.level) for e in section.elements if clean(e.text).strip())
            case source.ParagraphSection():
                yield from (block for text in section.elements for block in self.prose.blocks(text.text))
            case source.ListSection():
                yield from self.plain_list(section)
            case source.TableSection():
                yield from (block for table in section.elements for block in self.exhibits.table(table))
            case source.ImageSection():
                yield from (self.exhibits.figure(e, is_drawn=bool(section.image_prompt)) for e in section.elements)
            case source.CodeSection():
                yield from (code_block(code.code, code.language) for code in section.elements)
            case source.QuoteSection():
                yield from (Quote(self.prose.paragraphs(e.text), self.spans(e.attribution)) for e in section.elements)
            case source.ChartSection():
                for chart in section.elements:
                    yield from (self.exhibits.tied(block, chart) for block in chart_blocks(chart, self.exhibits))
            case source.CalloutSection():
                yield from (self.prose.callout(e, self.prose.blocks(e.text)) for e in section.elements)
            case source.KeyFiguresSection():
                yield from (self.key_figures(figures) for figures in section.elements if figures.items)
            case source.CardsSection():
                yield from (self.cards(cards) for cards in section.elements if cards.items)
            case source.StepsSection():
                yield from (self.steps(steps) for steps in section.elements if steps.items)
            case source.FieldsSection():
                yield from self.fields([group for group in section.elements if group.title or group.items])
            case source.DiagramSection():
                yield from (block for diagram in section.elements for block in self.exhibits.diagram(diagram))
            case source.EquationSection():
                yield from (block for equation in section.elements for block in self.exhibits.equation(equation))
            case source.QuestionsSection():
                yield from (self.quiz.questions(questions) for questions in section.elements if questions.items)
            case source.AnswersSection():
                yield from (self.quiz.answers(answers) for answers in section.elements if answers.items)
            case source.SpecimenSection():
                yield from (specimen(given, self.prose) for given in section.elements)
            case _:
                assert_never(section)

    def heading(self, text: str, level: int) -> Heading:
        spans = self.spans(re.sub(r"^\s*#{1,6} ", "", one_line(text)))
        name = re.sub(r"[^\w -]", "", inline.plain(inline.uncited(spans)).lower()).replace(" ", "-")[:LONGEST_NAME]
        earlier = self._slugs[name]
        self._slugs[name] += 1
        heading = Heading(spans, level, f"section_{self._slugs.total()}", f"{name}-{earlier}" if earlier else name)
        self._last_heading = heading.anchor, heading.text
        self.links.found.targets.setdefault(heading.slug, self._last_heading)
        return heading

    def plain_list(self, section: source.ListSection) -> Iterator[Block]:
        entries = [item for element in section.elements for item in element.items]
        start = next((element.start for element in section.elements if element.start is not None), 1)
        if items := tuple(self.prose.items(entries, start if section.content_type == "numbered_list" else None)):
            yield List(items)

    def key_figures(self, figures: source.KeyFigures) -> KeyFigures:
        items = (KeyFigure(*map(self.spans, (item.value, item.label, item.change))) for item in figures.items)
        ids = figures.origin.table_ids if figures.origin and self.book.genre.has_slides else ()
        sources = self.spans("".join(f"[@{id}]" for id in ids))
        return KeyFigures(tuple(items), self._reduced("key_figures", figures), sources)

    def cards(self, cards: source.Cards) -> Cards:
        def card(item: source.Card) -> Card:
            if item.icon and not find_icon(item.icon):
                self.links.job.warn(
                    "icon", f'There is no icon "{one_line(item.icon)[:40]}". Use a name from lucide.dev.'
                )
            text = with_speaker_below(self.spans(item.text))
            return Card(self.spans(item.title), text, find_icon(item.icon) if item.icon else None)

        return Cards(tuple(map(card, cards.items)), self._reduced("cards", cards))

    def steps(self, steps: source.Steps) -> Steps:
        dated = is_timeline(steps)
        items = (
            Step(*map(self.spans, (item.label if dated else str(number), item.title, item.text)))
            for number, item in enumerate(steps.items, 1)
        )
        return Steps(tuple(items), dated, self._reduced("steps", steps), dated and self.book.genre.timelines_run_down)

    def fields(self, groups: Sequence[source.Fields]) -> Iterator[Fields]:
        def group(fields: source.Fields) -> FieldGroup:
            items = (Field(self.spans(item.label), self.spans(item.value)) for item in fields.items)
            return FieldGroup(self.spans(fields.title), tuple(items))

        shown = tuple(map(group, groups))
        match shown:
            case [FieldGroup((), items)] if 1 < len(items) <= _MOST_BLANKS_IN_A_ROW and all(f.has_blank for f in items):
                shown = tuple(FieldGroup((), (item,)) for item in items)
        if groups:
            yield Fields(shown, self._reduced("fields", *groups))

    def _reduced(self, content_type: source.ContentType, *elements: source.Element) -> tuple[Block, ...]:
        reduce, wanted_as = KINDS[content_type].reduce, self.exhibits.wanted_as
        assert reduce
        self.exhibits.wanted_as = None  # most formats do not show these, so nothing may refer to them
        blocks = tuple(block for element in elements for section in reduce(element) for block in self.blocks(section))
        self.exhibits.wanted_as = wanted_as
        return blocks


def _opening_heading(sections: Sequence[Section]) -> str | None:
    first = next((section.blocks[0] for section in sections if section.blocks), None)
    return first.text if isinstance(first, Heading) else None
