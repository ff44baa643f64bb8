"""A model's SVG, copied through an allow-list. Nothing that runs, or that names a file or an address, gets through."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

MOST_BYTES, MOST_ELEMENTS, MOST_LEVELS = 100_000, 2000, 20
_LARGEST_NUMBER = 100_000
_MOST_RULES = 100

SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
GRADIENTS = {"linearGradient", "radialGradient"}
_ELEMENTS = SHAPES | GRADIENTS | {"svg", "g", "defs", "symbol", "use", "clipPath", "stop", "text", "tspan"}
_ELEMENTS |= {"icon", "person"}
_UNSEEN = {"title", "desc", "metadata", "style", "marker"}  # every marker becomes the one arrowhead
_MEASURES = {
    "x", "y", "dx", "dy", "width", "height", "cx", "cy", "r", "rx", "ry", "fx", "fy", "x1", "y1", "x2", "y2", "d",
    "points", "transform", "viewBox", "offset", "gradientTransform", "size", "font-size", "stroke-width",
    "stroke-dasharray", "opacity", "fill-opacity", "stroke-opacity", "stop-opacity",
}  # fmt: skip
_ATTRIBUTES = _MEASURES | {
    "id", "href", "fill", "stroke", "color", "stop-color", "fill-rule", "stroke-linecap", "stroke-linejoin",
    "clip-path", "gradientUnits", "marker-start", "marker-end", "font-weight", "font-style", "text-anchor",
    "dominant-baseline", "name", "pose", "facing", "skin", "hair", "hair-color", "top", "bottom",
}  # fmt: skip
_PLAIN = re.compile(r"[\w\s.,()%#+-]*")
_OWN_ID = re.compile(r"#[\w-]+|url\(#[\w-]+\)")
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)


class Cleaned(NamedTuple):
    root: Element
    removed: list[str]
    """What was left out, and would have shown or done something."""

    @property
    def svg(self) -> str:
        return as_text(self.root)


def as_text(element: Element) -> str:
    return str(etree.tostring(element, encoding="unicode", with_tail=False))


def numbers_in(value: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(value)]


def cleaned(text: str) -> Cleaned:
    """Raises `ValueError` with words that a model can act on."""
    source = _parsed(text)
    if sum(1 for _ in source.iter()) > MOST_ELEMENTS:
        raise ValueError(f"the SVG has more than the limit of {MOST_ELEMENTS:,} elements")
    removed: list[str] = []
    root = _copy(source, _rules(source), removed, 1)
    return Cleaned(root, list(dict.fromkeys(removed)))


def _parsed(text: str) -> Element:
    if len(text.encode()) > MOST_BYTES:
        raise ValueError(f"the SVG is larger than the limit of {MOST_BYTES:,} bytes")
    if "<!ENTITY" in text:
        raise ValueError("the SVG may declare no entity")
    start, end = text.find("<svg"), text.rfind("</svg>")
    if not 0 <= start < end:
        raise ValueError("a whole drawing is needed, from <svg to </svg>")
    # Models write "R&D" and "&nbsp;" as in HTML, and use xlink without declaring it.
    markup = re.sub(r"&(#?\w+;)?", lambda found: html.escape(html.unescape(found[0])), text[start:end])
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(markup.replace("xlink:href", "href") + "</svg>", parser)
    except etree.XMLSyntaxError as error:
        raise ValueError(f"the SVG is not well-formed: {error.msg}") from None


def _name(tag: object) -> str:
    return str(tag).rpartition("}")[2]


def _declarations(style: str) -> dict[str, str]:
    pairs = (declaration.partition(":") for declaration in style.split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if value}


def _rules(source: Element) -> dict[str, dict[str, str]]:
    """By selector. Only those for one element or one class will match."""
    sheet = "".join(element.text or "" for element in source.iter() if _name(element.tag) == "style")
    if sheet.count("}") > _MOST_RULES:
        raise ValueError(f"the SVG has more than the limit of {_MOST_RULES} style rules")
    rules: dict[str, dict[str, str]] = {}
    for rule in sheet.split("}"):
        selectors, _, style = rule.partition("{")
        allowed = {name: value for name, value in _declarations(style).items() if name in _ATTRIBUTES}
        for selector in selectors.split(","):
            rules.setdefault(selector.strip(), {}).update({name: value[:100] for name, value in allowed.items()})
    return rules


def _copy(source: Element, rules: dict[str, dict[str, str]], removed: list[str], level: int) -> Element:
    if level > MOST_LEVELS:
        raise ValueError(f"the SVG is nested more deeply than the limit of {MOST_LEVELS} levels")
    tag = _name(source.tag)
    copy = etree.Element(tag, dict(_attributes(source, rules, removed)))
    has_words = tag in ("text", "tspan")
    copy.text = source.text if has_words else None
    for child in source:
        if (name := _name(child.tag)) in _ELEMENTS:
            copy.append(kept := _copy(child, rules, removed, level + 1))
            kept.tail = child.tail if has_words else None
        elif name not in _UNSEEN:
            removed.append(f"<{name[:40]}>")
    return copy


def _attributes(source: Element, rules: dict[str, dict[str, str]], removed: list[str]) -> Iterator[tuple[str, str]]:
    stated = {_name(name): str(value) for name, value in source.items()}
    for selector in (_name(source.tag), *(f".{name}" for name in stated.get("class", "").split())):
        stated |= rules.get(selector, {})
    for name, written in (stated | _declarations(stated.get("style", ""))).items():
        value = re.sub("['\"]", "", written).strip()
        if name in _MEASURES and any(abs(number) > _LARGEST_NUMBER for number in numbers_in(value)):
            raise ValueError(f'a number in "{name}" is beyond the limit of {_LARGEST_NUMBER:,}')
        refers = name == "href" or "url(" in value.lower().replace(" ", "")
        if name not in _ATTRIBUTES:
            removed += [f'the attribute "{name[:40]}"'] if refers or name.startswith("on") else []
        elif (_OWN_ID if refers else _PLAIN).fullmatch(value):
            yield name, value
        else:
            removed.append(f'the value of "{name}"')
