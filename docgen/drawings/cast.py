"""A character is drawn once. Its group is then handed to every later drawing."""

import re
from collections.abc import Iterable, Mapping, Sequence

from lxml import etree

from docgen.drawings.cleaning import Element, as_text
from docgen.drawings.painting import source_of


def id_of(name: str) -> str:
    return "cast-" + re.sub(r"\W+", "-", name.casefold()).strip("-")


def drawn_before(names: Iterable[str], pictures: Sequence[bytes]) -> dict[str, str]:
    """The SVG of those characters that one of the pictures has, by id."""
    wanted = set(map(id_of, names))
    sources = filter(None, map(source_of, reversed(pictures)))
    groups = (group for source in sources for group in source.root.iter())
    return {id: as_text(group) for group in groups if (id := group.get("id", "")) in wanted}


def add_cast(root: Element, groups: Mapping[str, str]) -> None:
    """Those that the drawing has not posed anew."""
    present = {element.get("id") for element in root.iter()}
    if absent := [group for id, group in groups.items() if id not in present]:
        etree.SubElement(root, "defs").extend(map(etree.fromstring, absent))
