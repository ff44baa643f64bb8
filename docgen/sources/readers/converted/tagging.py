"""anydoc reports neither raised, lowered nor hidden text, so a file has such text tagged before it is converted."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any, Literal

from docgen.sources.allowance import Allowance
from docgen.sources.readers.open_document import take_repeats
from docgen.sources.readers.package import parse_xml, tag_of
from docgen.sources.readers.styled import LONGEST_STYLE_CHAIN, shifted

Effect = Literal["raised", "lowered", "hidden"]
# Characters of private use, which no font of symbols takes.
_OPENING: dict[Effect, str] = {"raised": "\ue7f0", "lowered": "\ue7f1", "hidden": "\ue7f2"}
_CLOSING = "\ue7f3"
_TAG = re.compile(f"([{''.join(_OPENING.values())}{_CLOSING}])")

_RTF_TOKEN = re.compile(
    rb"(?P<text>(?:[^\\{}]|\\'..|\\u-?\d+ ?|\\[\\{}~_-]|\\e[nm]dash ?)+)|\\(?P<word>[a-z]+)(?P<number>-?\d+)? ?|\\?.",
    re.DOTALL,
)
_RTF_SCRIPTS: dict[bytes, Effect | None] = {b"super": "raised", b"sub": "lowered", b"nosupersub": None}
_RTF_USUAL_SHIFT = 6
_ODF = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
_STYLE, _TEXT = _ODF % "style", _ODF % "text"


def tagged(text: str, effect: Effect) -> str:
    return _OPENING[effect] + text + _CLOSING


def untagged(text: str) -> Iterator[tuple[str, Effect | None]]:
    effect = None
    for part in _TAG.split(text):
        if _TAG.fullmatch(part):
            effect = next((effect for effect, tag in _OPENING.items() if tag == part), None)
        elif part:
            yield part, effect


def tag_rtf(data: bytes) -> bytes:
    def character(tag: str) -> bytes:
        return b"{\\uc1\\u%d?}" % (ord(tag) - 0x10000)

    groups: list[tuple[Effect | None, bool, int]] = []
    script: Effect | None = None
    is_hidden, shift, is_attached = False, 0, False
    position, written = 0, []
    while token := _RTF_TOKEN.match(data, position):
        end, word = token.end(), token["word"]
        if token[0] == b"{":
            groups.append((script, is_hidden, shift))
        elif token[0] == b"}" and groups:
            script, is_hidden, shift = groups.pop()
        elif word == b"bin":
            end += max(int(token["number"] or 0), 0)
        elif word in (b"v", b"deleted"):
            is_hidden = token["number"] != b"0"
        elif word == b"plain":
            script, is_hidden, shift = None, False, 0
        elif word in _RTF_SCRIPTS:
            script = _RTF_SCRIPTS[word]
        elif word in (b"up", b"dn"):
            shift = int(token["number"] or _RTF_USUAL_SHIFT) * (1 if word == b"up" else -1)
        elif word in (b"par", b"pard", b"cell", b"line", b"tab"):
            is_attached = False
        elif word == b"footnote":  # it often stands in the group of its raised mark
            script, shift = None, 0
        effect: Effect | None = "hidden" if is_hidden else script or shifted(shift, is_attached)
        if not shift and (text := (token["text"] or b"").strip(b"\r\n")):
            is_attached = not text.endswith(b" ")
        if effect and token["text"] and token["text"].strip():
            written.append(character(_OPENING[effect]) + token[0] + character(_CLOSING))
        else:
            written.append(data[position:end])
        position = end
    return b"".join(written)


def tag_odt(data: bytes, allowance: Allowance) -> bytes:
    from lxml import etree

    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(out := io.BytesIO(), "w") as copy:
        parts = {name: archive.read(name) for name in archive.namelist()}
        if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
            return data
        content = parse_xml(parts["content.xml"])
        take_repeats(content, allowance)
        styles = {
            style.get(f"{_STYLE}name"): style
            for root in (parse_xml(parts.get("styles.xml") or b"<none/>"), content)
            for style in root.iter(f"{_STYLE}style")
        }
        _tag_odf_element(content, None, styles)
        for name, part in (parts | {"content.xml": etree.tostring(content, encoding="utf-8")}).items():
            copy.writestr(name, part)
    return out.getvalue()


def _tag_odf_element(element: Any, effect: Effect | None, styles: dict[str, Any]) -> None:
    if element.get(f"{_TEXT}display") == "none":  # a section, whose text no style can show
        styles, effect = {}, "hidden"
    elif tag_of(element) == "note" and effect != "hidden":
        effect = None
    else:
        effect = _odf_effect(element, effect, styles)
    if effect and (element.text or "").strip():
        element.text = tagged(element.text, effect)
    for child in element:
        _tag_odf_element(child, effect, styles)
        if effect and (child.tail or "").strip():
            child.tail = tagged(child.tail, effect)
    if element.tag == f"{_TEXT}change":  # where a tracked deletion was
        element.tail = tagged("deleted", "hidden") + (element.tail or "")


def _odf_effect(element: Any, inherited: Effect | None, styles: dict[str, Any]) -> Effect | None:
    settings: dict[str, str] = {}
    style = styles.get(element.get(f"{_TEXT}style-name"))
    for _ in range(LONGEST_STYLE_CHAIN):
        if style is None:
            break
        for properties in style.iter(f"{_STYLE}text-properties"):
            settings = dict(properties.attrib) | settings
        style = styles.get(style.get(f"{_STYLE}parent-style-name"))
    if settings.get(f"{_TEXT}display", "none" if inherited == "hidden" else "true") == "none":
        return "hidden"
    if not (position := settings.get(f"{_STYLE}text-position")):
        return None if inherited == "hidden" else inherited
    if re.match(r"0+%", position):
        return None
    return "lowered" if position.startswith(("sub", "-")) else "raised"
