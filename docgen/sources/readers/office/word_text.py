"""The text of Word's paragraphs as it is shown, with tracked changes accepted."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from docgen.sources.allowance import Allowance
from docgen.sources.outline import Look
from docgen.sources.readers.equations import office_equation
from docgen.sources.readers.omissions import Omissions
from docgen.sources.readers.package import Part, find, first, tag_of
from docgen.sources.readers.styled import LONGEST_STYLE_CHAIN, Piece, Role, one_line, shifted
from docgen.sources.readers.symbols import UNKNOWN, from_symbol_font, is_symbol_font

_READ_ELSEWHERE = ("Fallback", "pPr", "rPr", "sdtPr", "tcPr", "trPr", "txbxContent", "rt", "moveFrom")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_LONGEST_SCRIPT = 20  # runs
_ROLES: dict[str, Role] = {"superscript": "raised", "subscript": "lowered"}


class WordText:
    def __init__(self, document: Part, omissions: Omissions, allowance: Allowance) -> None:
        self._omissions, self._allowance = omissions, allowance
        self._styles = {first(style, "@w:styleId"): style for style in find(document.by_kind("styles").root, "w:style")}
        self._chains: dict[str | None, list[Any]] = {}
        self._notes = {
            (f"{kind}Reference", first(note, "@w:id")): note
            for kind in ("footnote", "endnote")
            for note in find(document.by_kind(f"{kind}s").root, "*")
        }
        self._in_note = False

    def styles_of(self, element: Any) -> list[Any]:
        """Of a paragraph or a run: its style, and those that it is based on."""
        id = first(element, "w:pPr/w:pStyle/@w:val | w:rPr/w:rStyle/@w:val")
        if id not in self._chains:
            chain, style = list[Any](), self._styles.get(id)
            while style is not None and len(chain) < LONGEST_STYLE_CHAIN:
                chain.append(style)
                style = self._styles.get(first(style, "w:basedOn/@w:val"))
            self._chains[id] = chain
        return self._chains[id]

    def pieces(self, element: Any, inherited: tuple[Any, ...] = ()) -> Iterator[Piece]:
        match tag_of(element):
            case "r":
                yield from self._run(element, inherited)
            case "oMath" | "oMathPara":
                yield Piece(office_equation(element))
            case "del":
                if find(element, ".//w:delText | .//w:t"):
                    self._omissions.hidden()
            case "p":
                styles = tuple(self.styles_of(element))
                for child in element:
                    yield from self.pieces(child, styles)
                yield Piece("\n")
            case tag if tag not in _READ_ELSEWHERE:
                for child in element:
                    yield from self.pieces(child, inherited)

    def look_of(self, paragraph: Any) -> Look:
        styles = tuple(self.styles_of(paragraph))
        runs = [self._settings(run, styles) for run in find(paragraph, ".//w:r[normalize-space(w:t)]")] or [{}]
        alignment = next((value for owner in (paragraph, *styles) for value in find(owner, "w:pPr/w:jc/@w:val")), "")
        half_points = first(runs[0].get("sz"), "@w:val", "")
        return Look(
            size=int(half_points[:4]) / 2 if half_points.isdecimal() else 0,
            is_bold=all(_is_on(settings.get("b")) for settings in runs),
            is_centred=alignment == "center",
            is_upright=not _is_on(runs[0].get("i")),
        )

    def _settings(self, run: Any, inherited: tuple[Any, ...]) -> dict[str, Any]:
        owners = (*reversed(inherited), *reversed(self.styles_of(run)), run)
        return {tag_of(setting): setting for owner in owners for setting in find(owner, "w:rPr/*")}

    def _run(self, run: Any, inherited: tuple[Any, ...]) -> Iterator[Piece]:
        settings = self._settings(run, inherited)
        if _is_on(settings.get("vanish")):
            if "".join(find(run, "w:t/text()")).strip():
                self._omissions.hidden()
            return
        role = _ROLES.get(first(settings.get("vertAlign"), "@w:val")) or _shift(run, settings.get("position")) or "text"
        marks = ("~~",) if _is_on(settings.get("strike")) or _is_on(settings.get("dstrike")) else ()
        font = first(settings.get("rFonts"), "@w:ascii", "")
        for child in run:
            match tag := tag_of(child):
                case "t":
                    text = child.text or ""
                    yield Piece(self._symbols(text, font) if is_symbol_font(font) else text, role, marks)
                case "sym":
                    character = chr(int(first(child, "@w:char", "FFFD"), 16))
                    yield Piece(self._symbols(character, first(child, "@w:font", font)), role, marks)
                case "footnoteReference" | "endnoteReference":
                    yield from self._note(self._notes.get((tag, first(child, "@w:id"))))
                case "ruby":
                    yield from self.pieces(child, inherited)
                case "object" if find(child, "*[starts-with(@ProgID, 'Equation')]"):
                    self._omissions.unread("an equation of the old editor")
                case _ if tag in _CHARACTERS:
                    yield Piece(_CHARACTERS[tag])

    def _symbols(self, text: str, font: str) -> str:
        if UNKNOWN in (shown := from_symbol_font(text, font)):
            self._omissions.unread(f"a symbol of the font {font}")
        return shown

    def _note(self, note: Any) -> Iterator[Piece]:
        if note is None or self._in_note:
            self._omissions.unread("a footnote")
            return
        self._in_note = True
        text = one_line(self.pieces(note))
        self._in_note = False
        self._allowance.take_text(len(text))
        if text:
            yield Piece(text, "note")


def _shift(run: Any, position: Any) -> Role | None:
    if not (half_points := first(position, "@w:val", "")).removeprefix("-").isdecimal():
        return None
    text = ""
    for before in islice(run.itersiblings(preceding=True), _LONGEST_SCRIPT):
        text = text or "".join(find(before, "w:t/text()"))
        if find(before, "self::w:r[w:t][not(w:rPr/w:position[@w:val!='0'])]"):  # on the line
            return shifted(int(half_points), bool(text[-1:].strip()))
    return None


def _is_on(setting: Any) -> bool:
    return setting is not None and first(setting, "@w:val") not in ("0", "false", "off")
