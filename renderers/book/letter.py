"""The addresses of a letter or an invoice, and a letter's subject line and sign-off."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TypeGuard

from docgen.genres.letter_customs import custom_for
from docgen.renderers.book import Book, Section
from docgen.renderers.book.blocks import Address, Block, FieldGroup, LetterOpening, Paragraph
from docgen.renderers.book.lines import lines_of
from docgen.renderers.book.particulars import holds_date, holds_name, opening_fields, values_of
from docgen.text.inline import Span, Spans, bolded, joined, literal, plain, uncited

_SIGN_OFF = "sign-off"
_LONGEST_SHORT_LINE = 70  # characters
_SALUTATION = re.compile(r"(Dear|Hello|Hi|To whom)\b[^,]*|.*,", re.I)
_NOT_POSTAL = re.compile(r"[@:]|www\.|\+\d|\d{8}|(\d[ ()/.-]{0,2}){10}")


def arrange_letter(book: Book) -> None:
    fields = opening_fields(book.blocks)
    sections = _with_sign_off(_without(fields, book.sections))
    signed = [plain(b.spans) for s in sections for b in s.blocks if isinstance(b, Paragraph) and b.is_sign_off]
    opening = _opening(book, [group for block in fields for group in block.groups], signed)
    if opening.custom.greets_first and opening.subject and sections and _greets(first := sections[0].blocks[0]):
        *above, subject = opening.reduced
        opening = replace(opening, salutation=first.spans, reduced=(*above, first, subject))
        sections = _without([first], sections)
    book.sections, book.shows_title, book.subtitle = [Section((opening,)), *sections], False, ""


def address_invoice(book: Book) -> None:
    """Parties with titles stay side by side, and so do all in the formats that have no page to post."""
    fields = opening_fields(book.blocks)
    groups = [group for block in fields for group in block.groups]
    if len(groups) < 2 or not all(not group.title and _is_address(group) for group in groups[:2]):
        return
    title = literal(book.title if book.shows_title else "")
    opening = replace(_opening(book, groups, ()), title=title, subject=literal(book.subtitle), reduced=tuple(fields))
    book.sections = [Section((opening,)), *_without(fields, book.sections)]


def _without(blocks: Sequence[Block], sections: Sequence[Section]) -> list[Section]:
    rest = (replace(s, blocks=tuple(b for b in s.blocks if not any(b is gone for gone in blocks))) for s in sections)
    return [section for section in rest if section.blocks]


def _greets(block: Block) -> TypeGuard[Paragraph]:
    if not isinstance(block, Paragraph) or block.is_sign_off:
        return False
    text = plain(block.spans)
    return len(text) <= _LONGEST_SHORT_LINE and bool(_SALUTATION.fullmatch(text))


def _is_address(group: FieldGroup) -> bool:
    """References differ from one in that each has a label."""
    return not group.items or any(not field.label for field in group.items)


def _opening(book: Book, groups: Sequence[FieldGroup], signed: Sequence[str]) -> LetterOpening:
    parties = _parties(groups, book.author)
    references = tuple(group for group in groups if not any(group is party for party in parties))
    *_, sender, recipient = Address(), Address(), *map(_address, parties)
    postal = list(takewhile(lambda line: not _NOT_POSTAL.search(line), (plain(uncited(s)) for s in sender.lines)))
    is_named = bool(sender.lines) and holds_name([*values_of(groups), *signed], book.author)
    if book.author and not is_named:
        sender = replace(sender, lines=(*sender.lines, literal(book.author)))
    date = () if holds_date(values_of(references), book.date, book.language) else literal(book.date)
    subject = joined([bolded(literal(book.title if book.shows_title else "")), literal(book.subtitle)])
    split = max(len(postal), 1)
    contacts = joined(joined(lines, " · ") for lines in (sender.lines[1:split], sender.lines[split:]))
    texts = [
        *(joined([address.role, *address.lines]) for address in (sender, recipient)),
        *(joined([group.title, *_lines(group)]) for group in references),
        date,
        subject,
    ]
    custom = custom_for(book.language)
    return LetterOpening(
        custom=custom,
        sender=sender,
        contacts=contacts,
        return_line=" · ".join(postal) if len(postal) > 1 and custom.has_return_line else "",
        recipient=recipient,
        references=references,
        date=date,
        salutation=(),
        title=(),
        subject=subject,
        reduced=tuple(Paragraph(spans) for spans in texts if spans),
    )


def _parties(groups: Sequence[FieldGroup], author: str) -> list[FieldGroup]:
    """The sender, if there is one, and the recipient."""
    parties = list(filter(_is_address, groups))[:2]
    if not parties and len(groups) > 1:
        parties = list(groups[:2])
    if author and [holds_name(values_of([party]), author) for party in parties] == [False, True]:
        parties.reverse()
    return parties


def _address(group: FieldGroup) -> Address:
    """A title of one word says whose address it is. A longer one is its first line."""
    if len(plain(group.title).split()) > 1:
        return Address((), (group.title, *_lines(group)))
    return Address(group.title, tuple(_lines(group)))


def _lines(group: FieldGroup) -> Iterator[Spans]:
    for field in group.items:
        colon = Span(" " if plain(field.label).endswith((":", ".")) else ": ")
        yield from lines_of((*field.label, colon, *field.value) if field.label else field.value)


def _with_sign_off(sections: list[Section]) -> list[Section]:
    for index, section in enumerate(sections):
        if section.id == _SIGN_OFF and (blocks := _signed(section.blocks)):
            return [*sections[:index], replace(section, blocks=blocks), *sections[index + 1 :]]
    for index, section in reversed(list(enumerate(sections))):
        for place, block in reversed(list(enumerate(section.blocks))):
            if isinstance(block, Paragraph) and _is_brief(block) and 2 <= len(lines_of(block.spans)) <= 5:
                blocks = (*section.blocks[:place], replace(block, is_sign_off=True), *section.blocks[place + 1 :])
                return [*sections[:index], replace(section, blocks=blocks), *sections[index + 1 :]]
    return sections


def _signed(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """The closing phrase and the name may have come as several paragraphs, after a last sentence."""
    for start, block in enumerate(blocks):
        if _is_brief(block) and not (_is_sentence(block) and start < len(blocks) - 1):
            parts = [part.spans for part in takewhile(_is_brief, blocks[start:]) if isinstance(part, Paragraph)]
            return (*blocks[:start], Paragraph(joined(parts), is_sign_off=True), *blocks[start + len(parts) :])
    return ()


def _is_brief(block: Block) -> bool:
    """A first line with a colon opens a list, such as that of the enclosures."""
    if not isinstance(block, Paragraph) or block.error:
        return False
    lines = plain(block.spans).split("\n")
    return ":" not in lines[0] and all(len(line) <= _LONGEST_SHORT_LINE for line in lines)


def _is_sentence(block: Block) -> bool:
    return isinstance(block, Paragraph) and bool(re.fullmatch(r".*[.!?。]", plain(block.spans)))
