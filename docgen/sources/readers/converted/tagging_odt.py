"""Raised, lowered and hidden text in OpenDocument texts."""

import io
import re
import zipfile
from typing import Any

from docgen.sources.allowance import Allowance
from docgen.sources.readers.converted.tagging import Effect, tagged
from docgen.sources.readers.open_document import STYLE, TEXT, is_encrypted, take_repeats
from docgen.sources.readers.package import parse_xml, tag_of
from docgen.sources.readers.styled import LONGEST_STYLE_CHAIN


def tag_odt(data: bytes, allowance: Allowance) -> bytes:
    from lxml import etree

    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(out := io.BytesIO(), "w") as copy:
        if is_encrypted(archive):
            return data
        parts = {name: archive.read(name) for name in archive.namelist()}
        content = parse_xml(parts["content.xml"])
        take_repeats(content, allowance)
        styles = {
            style.get(f"{STYLE}name"): style
            for root in (parse_xml(parts.get("styles.xml") or b"<none/>"), content)
            for style in root.iter(f"{STYLE}style")
        }
        _tag_element(content, None, styles)
        for name, part in (parts | {"content.xml": etree.tostring(content, encoding="utf-8")}).items():
            copy.writestr(name, part)
    return out.getvalue()


def _tag_element(element: Any, effect: Effect | None, styles: dict[str, Any]) -> None:
    if element.get(f"{TEXT}display") == "none":  # a section, whose text no style can show
        styles, effect = {}, "hidden"
    elif tag_of(element) == "note" and effect != "hidden":
        effect = None
    else:
        effect = _effect(element, effect, styles)
    if effect and (element.text or "").strip():
        element.text = tagged(element.text, effect)
    for child in element:
        _tag_element(child, effect, styles)
        if effect and (child.tail or "").strip():
            child.tail = tagged(child.tail, effect)
    if element.tag == f"{TEXT}change":  # where a tracked deletion was
        element.tail = tagged("deleted", "hidden") + (element.tail or "")


def _effect(element: Any, inherited: Effect | None, styles: dict[str, Any]) -> Effect | None:
    settings: dict[str, str] = {}
    style = styles.get(element.get(f"{TEXT}style-name"))
    for _ in range(LONGEST_STYLE_CHAIN):
        if style is None:
            break
        for properties in style.iter(f"{STYLE}text-properties"):
            settings = dict(properties.attrib) | settings
        style = styles.get(style.get(f"{STYLE}parent-style-name"))
    if settings.get(f"{TEXT}display", "none" if inherited == "hidden" else "true") == "none":
        return "hidden"
    if not (position := settings.get(f"{STYLE}text-position")):
        return None if inherited == "hidden" else inherited
    if re.match(r"0+%", position):
        return None
    return "lowered" if position.startswith(("sub", "-")) else "raised"
