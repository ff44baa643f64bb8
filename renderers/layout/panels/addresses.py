"""Whether a line ends inside an e-mail address or a link, which could then be misread."""

import re
from collections.abc import Iterable

from docgen.renderers.layout.drawing import Box, Part, Passage, Surface
from docgen.text.inline import cut, literal, plain

_WORD = re.compile(r"[!-~]+")
_OF_AN_ADDRESS = re.compile(r"\w@\w|://|\w\w\.[a-z]{2}")
_WIDTHS = (1, 1.08)  # the reader's font may run narrower than the one that is measured


def breaks_an_address(parts: Iterable[Part], surface: Surface) -> bool:
    boxes = (part for part in parts if isinstance(part, Box))
    return any(_breaks(one, box.frame.width - 2 * box.insets[0], surface) for box in boxes for one in box.text)


def with_address_below(passage: Passage, width: float, surface: Surface) -> Passage:
    """Rather than be broken, the address after a name takes a line of its own."""
    if not _breaks(passage, width, surface) or not (start := _addresses(passage)[-1].start()):
        return passage
    moved = passage._replace(spans=(*cut(passage.spans, 0, start), *literal("\n"), *cut(passage.spans, start)))
    return passage if _breaks(moved, width, surface) else moved


def _addresses(passage: Passage) -> list[re.Match[str]]:
    return [word for word in _WORD.finditer(plain(passage.spans)) if _OF_AN_ADDRESS.search(word[0])]


def _breaks(passage: Passage, width: float, surface: Surface) -> bool:
    return any(
        address.start() < end < address.end()
        for address in _addresses(passage)
        for share in _WIDTHS
        for end in surface.line_ends(passage, width * share)
    )
