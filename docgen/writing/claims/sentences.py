"""The sentences of a text, as they are written and as they are read."""

import re

from docgen.document import CITATION
from docgen.text import inline, prose

_FENCED = re.compile(r"^ *(```|~~~|\$\$).*?(?:\1 *$|\Z)", re.M | re.S)
_MARKER = re.compile(r"^\s*(?:(?:[-*+>]|#{1,6}|\d{1,3}[.)]|\[\^[^\]]+\]:)\s+)*")
_REFERENCE = re.compile(r"( ?\()?\[\]\(<?#[^()\s]*\)(?(1)\))")
_PICTURE = re.compile(r'!\[[^\[\]]*\]\(<?data:[^\s()]*(?: "(?P<caption>[^"\n]*)")?\)')
_RULE = re.compile(r"[\s|:*_=-]*")


def sentences_in(markdown: str) -> list[str]:
    """Each stands in the text exactly so, with its citations. A heading, an item and a table's row are one each."""
    text = _FENCED.sub("", _PICTURE.sub(r"\n\g<caption>\n", markdown))  # a picture's megabytes are no words
    lines = (_MARKER.sub("", line) for line in text.splitlines())
    found = (sentence.strip() for line in lines if not _RULE.fullmatch(line) for sentence in prose.sentences(line))
    return [sentence for sentence in found if prose.words(as_read(sentence))]


def as_read(sentence: str) -> str:
    """A reference has no number before the document is laid out, so it is left out."""
    text = _REFERENCE.sub(lambda found: "" if found[1] else "…", CITATION.sub("", sentence))
    return inline.one_line(inline.plain(inline.parse(text)))
