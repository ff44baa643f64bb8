"""The drafts of a whole deck, in order: the cover, an agenda where it helps, dividers, and the slides of each topic."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from docgen.renderers.book.blocks import Caption, Chart, Diagram, Figure
from docgen.renderers.book.picture_pages import cover_alt, cover_figure, cover_picture
from docgen.renderers.deck.content import Draft, Grid, Piece, Prose, SlideParagraph
from docgen.renderers.deck.count import SlideFitter
from docgen.renderers.deck.dividing import divided, joined
from docgen.renderers.deck.exhibits import caption_of
from docgen.renderers.deck.layouts import Composer
from docgen.renderers.deck.topics import Topic, topics_of
from docgen.text.inline import Spans, literal, plain

_FEWEST_ON_AN_AGENDA = 3
_FEWEST_WITH_A_CLOSING = 4  # slides
_LONGEST_TITLE = 80  # characters


def drafts_of(composer: Composer) -> list[Draft]:
    stage, book = composer.stage, composer.stage.book
    topics, drafts = topics_of(stage), list(_opening(composer))
    title, parts = drafts[0].title if drafts else (), 0
    for number, (topic, following) in enumerate(zip(topics, [*topics[1:], None], strict=True), 1):
        title = topic.heading.spans if topic.heading else title
        titled = [replace(draft, title=title, topic=number) for draft in topic.drafts]
        if topic.heading:
            first, *others = titled or [Draft(title=title, topic=number)]
            titled = [replace(first, anchors=(topic.heading.anchor, *first.anchors)), *others]
        if _opens_a_part(topic, following):
            parts += 1
            drafts.append(replace(titled[0], role="section", pieces=(_lines(literal(f"{parts:02}")),)))
        else:
            drafts += joined((part for draft in titled for part in divided(draft, composer)), composer)
    drafts, agenda = drafts or [Draft(title=title)], _agenda(topics, drafts, composer)
    if agenda and parts >= _FEWEST_ON_AN_AGENDA:
        drafts.insert(int(drafts[0].role == "cover"), agenda)
    drafts = SlideFitter(drafts, composer, agenda).met(book.slides) if book.slides else drafts
    return _with_closing([drafts[0], *_titled_by_caption(drafts, composer)], composer)


def _lines(*texts: Spans) -> Prose:
    return Prose(tuple(SlideParagraph(spans) for spans in texts if spans))


def _opening(composer: Composer) -> Iterator[Draft]:
    """The cover, and after it the cover's picture if a template has no place for one."""
    book, layouts = composer.stage.book, composer.stage.design.layouts
    title = literal(book.title) if book.shows_title or book.genre.has_letterhead else ()
    figure, pieces = cover_figure(book), list[Piece]([_lines(literal(book.subtitle), literal(book.byline))])
    borrowed = cover_picture(book) if book.genre.picture_pages else None
    if "cover_picture" in layouts and (figure or borrowed):
        pieces.append(figure or Figure(borrowed, cover_alt(book), Caption()))
    if title or book.subtitle or book.byline or len(pieces) > 1:
        yield Draft(title=title, pieces=tuple(pieces), role="cover")
    if figure and "cover_picture" not in layouts and not book.slides:
        yield Draft(title=title, pieces=(figure,))
    elif figure and "cover_picture" not in layouts:
        composer.stage.job.warn("template", "The template's cover has no place for a picture, so that is left out.")


def _opens_a_part(topic: Topic, following: Topic | None) -> bool:
    is_bare = not any(draft.pieces or draft.takeaways for draft in topic.drafts)
    heading, below = topic.heading, following.heading if following else None
    return bool(is_bare and heading and below and below.level > heading.level)


def _agenda(topics: Sequence[Topic], drafts: Sequence[Draft], composer: Composer) -> Draft | None:
    book, headings = composer.stage.book, [topic.heading for topic in topics if topic.heading]
    top = min((heading.level for heading in headings), default=1)
    dividers = [draft.title for draft in drafts if draft.role == "section"]
    titles = dividers if len(dividers) >= _FEWEST_ON_AN_AGENDA else [h.spans for h in headings if h.level == top]
    points = (SlideParagraph(spans, "bullet", number=n, marker=f"{n}.") for n, spans in enumerate(titles, 1))
    agenda = Draft(title=literal(book.labels.contents), pieces=(Prose(tuple(points)),), role="agenda")
    is_wanted = book.genre.has_contents and len(titles) >= _FEWEST_ON_AN_AGENDA
    return agenda if is_wanted and composer.composed(agenda) else None


def _titled_by_caption(drafts: Sequence[Draft], composer: Composer) -> Iterator[Draft]:
    """An exhibit with no text says what it shows, rather than repeat the title of the slide before."""
    is_retitled = False
    for before, draft in pairwise(drafts):
        exhibits = [] if draft.paragraphs else [e for e in draft.exhibits if isinstance(e, Chart | Grid | Diagram)]
        captions = {caption_of(exhibit) for exhibit in exhibits}
        caption = captions.pop() if len(captions) == 1 else ()
        repeats = is_retitled if draft.continues else draft.title == before.title
        retitled = replace(draft, title=caption)
        is_retitled = repeats and 0 < len(plain(caption)) <= _LONGEST_TITLE and bool(composer.composed(retitled))
        yield retitled if is_retitled else draft


def _with_closing(drafts: list[Draft], composer: Composer) -> list[Draft]:
    last = replace(drafts[-1], role="closing")
    is_due = len(drafts) >= _FEWEST_WITH_A_CLOSING and not (drafts[-1].role or last.continues)
    return [*drafts[:-1], last] if is_due and composer.composed(last) else drafts
