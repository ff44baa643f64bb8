"""Equations of Office and of the web on one line of Unicode, such as (a+b)/2 or √49."""

import re
from collections.abc import Sequence
from typing import Any

from docgen.sources.readers.package import find, first, tag_of
from docgen.sources.readers.styled import lowered, raised


def _operand(text: str) -> str:
    return text if re.fullmatch(r"[\d.]+|[^\W\d]+|\([^()]*\)", text) else f"({text})"


def _fraction(above: str, below: str) -> str:
    return f"{_operand(above)}/{_operand(below)}"


def _in_sequence(parts: Sequence[tuple[str, bool]]) -> str:
    """Each part says if it is a fraction, which is bracketed where it touches a term: 2(1/2), not 21/2."""
    line = ""
    for index, (text, is_fraction) in enumerate(parts):
        following = parts[index + 1][0] if index + 1 < len(parts) else ""
        touches = re.match(r"[\w)]", line[-1:]) or re.match(r"[\w(√]", following)
        line += f"({text})" if is_fraction and touches else text
    return line


def office_equation(element: Any) -> str:
    def part(name: str) -> str:
        return "".join(map(office_equation, find(element, f"m:{name}")))

    def setting(name: str, default: str) -> str:
        return str(first(element, f"*/m:{name}/@m:val", default))

    match tag_of(element):
        case "t":
            return str(element.text or "")
        case "del":
            return ""
        case "f" if setting("type", "bar") == "noBar":
            return f"{part('num')} choose {part('den')}"
        case "f":
            return _fraction(part("num"), part("den"))
        case "rad":
            return f"{raised(part('deg'))}√{_operand(part('e'))}"
        case "sSup" | "sSub" | "sSubSup":
            return part("e") + lowered(part("sub")) + raised(part("sup"))
        case "sPre":
            return lowered(part("sub")) + raised(part("sup")) + part("e")
        case "nary":
            return f"{setting('chr', '∫')}{lowered(part('sub'))}{raised(part('sup'))} {part('e')}"
        case "limLow":
            return part("e") + lowered(part("lim"))
        case "limUpp":
            return part("e") + raised(part("lim"))
        case "func":
            return f"{part('fName')} {_operand(part('e'))}"
        case "acc":
            return part("e") + setting("chr", "\u0302")
        case "bar":
            return part("e") + "\u0305"
        case "d":
            inner = setting("sepChr", "|").join(map(office_equation, find(element, "m:e")))
            return setting("begChr", "(") + inner + setting("endChr", ")")
        case "m" | "eqArr" | "oMathPara":
            return "; ".join(map(office_equation, find(element, "m:mr | m:e | m:oMath")))
        case "mr":
            return ", ".join(map(office_equation, find(element, "m:e")))
        case _:
            children = [(office_equation(child), tag_of(child) == "f") for child in element]
            return _in_sequence([child for child in children if child[0]])


def mathml_element(tag: str, children: Sequence[tuple[str, str]]) -> str:
    """From the tag and the text of each of its children."""
    match tag, [text for _, text in children]:
        case "annotation" | "annotation-xml" | "mphantom", _:
            return ""
        case "mfrac", [above, below]:
            return _fraction(above, below)
        case "msqrt", texts:
            return f"√{_operand(''.join(texts))}"
        case "mroot", [base, degree]:
            return f"{raised(degree)}√{_operand(base)}"
        case "msup" | "mover", [base, above]:
            return base + raised(above)
        case "msub" | "munder", [base, below]:
            return base + lowered(below)
        case "msubsup" | "munderover", [base, below, above]:
            return base + lowered(below) + raised(above)
        case "mfenced", texts:
            return f"({', '.join(texts)})"
        case "mtable", texts:
            return "; ".join(texts)
        case "mtr", texts:
            return ", ".join(texts)
        case _:
            return _in_sequence([(text, child == "mfrac") for child, text in children])
