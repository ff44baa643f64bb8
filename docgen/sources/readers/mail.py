"""Saved e-mail."""

import codecs
from collections.abc import Iterator
from contextlib import suppress
from email import errors, message_from_bytes, policy
from email.message import MIMEPart

from docgen.errors import InputError
from docgen.files.reading import decode
from docgen.sources.collector import Collector
from docgen.sources.readers.html.page import add_page
from docgen.sources.readers.omissions import Omissions
from docgen.sources.readers.plain_text import add_text
from docgen.text.inline import escape, one_line

_TEXT_KINDS = ("plain", "html")
_CUT_SHORT = (errors.StartBoundaryNotFoundDefect, errors.CloseBoundaryNotFoundDefect)


def read_eml(data: bytes, collector: Collector) -> None:
    message = message_from_bytes(data.removeprefix(codecs.BOM_UTF8), policy=policy.default)
    omissions, attachments = Omissions(collector), []
    collector.extract.title = one_line(message["Subject"])
    for part in _parts(message):
        if part["From"] or part["Subject"]:  # the message, or one that it forwards
            collector.heading(one_line(part["Subject"]), 1)
            fields = [f"{name}: {one_line(part[name])}" for name in ("From", "To", "Cc", "Date") if part[name]]
            collector.add(escape("\n".join(fields)))
        if part.is_multipart():
            continue
        if part.is_attachment() or part.get_content_type() not in ("text/plain", "text/html"):
            if not part["Content-ID"] or part.is_attachment():  # not a logo that the body shows
                attachments.append(part.get_filename() or part.get_content_type())
        elif part.get_content_subtype() == "html":
            add_page(_text(part, collector), collector, omissions)
        else:
            add_text(_text(part, collector), collector)
    omissions.warn()
    if any(isinstance(defect, _CUT_SHORT) for part in message.walk() for defect in part.defects):
        collector.extract.warnings.append(f"{collector.name} seems cut short; its end may be missing.")
    if attachments:
        collector.extract.warnings.append(
            f"{collector.name}: attachments are not read ({', '.join(attachments)}). Save them and add them as sources."
        )


def _parts(part: MIMEPart) -> Iterator[MIMEPart]:
    yield part
    children = list(part.iter_parts())
    if part.get_content_type() == "multipart/alternative":  # the same text, from the plainest to the richest
        texts = [child for child in children if child.is_multipart() or child.get_content_subtype() in _TEXT_KINDS]
        children = texts[-1:]
    for child in children:
        yield from _parts(child)


def _text(part: MIMEPart, collector: Collector) -> str:
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    if not collector.encoding and (declared := part.get_content_charset()):
        # As in mail programs, Latin-1 stands for its superset.
        with suppress(InputError):  # a wrong declaration counts as none
            return decode(data, collector.name, "cp1252" if declared == "iso-8859-1" else declared)
    return collector.decoded(data)
