"""The tree that tells what each mark is, in reading order (ISO 32000-1, section 14.7; ISO 14289-1)."""

from collections.abc import Sequence
from typing import Any

from docgen.renderers.pdf.marks import Tag
from docgen.renderers.pdf.objects import Indirect, text_string

_DEEPEST_HEADING = 6


class Element(Indirect):
    def __init__(self, document: Any, entries: str) -> None:
        super().__init__(document, entries)
        self.kids: list[str] = []
        self.page: str | None = None
        """That of its first content. Content on any other must name its own."""

    def format(self, _: Any) -> bytes:
        page = f"/Pg {self.page}" if self.page else ""
        return f"<<{self.entries}{page}/K[{' '.join(self.kids)}]>>".encode("ascii")


class HeadingDepths:
    """Neither tags nor bookmarks may skip a level, though a document's headings may."""

    def __init__(self) -> None:
        self._open: list[int] = []

    def next(self, level: int) -> int:
        """From 1 on."""
        self._open = [*(earlier for earlier in self._open if earlier < level), level]
        return len(self._open)


class Structure:
    """It grows as the pages are painted: an element joins its parent when its first mark does."""

    def __init__(self, document: Any, page_count: int) -> None:
        self._document = document
        self.root = Indirect(document)
        self._top = Element(document, f"/S/Document/P {self.root.ref}")
        self._elements: dict[Tag, Element] = {}
        self._roles: dict[Tag, str] = {}
        self._notes: dict[int, Element] = {}
        self._depths = HeadingDepths()
        self._contents: list[list[str]] = [[] for _ in range(page_count)]
        """Per page, the element that each stretch of marked content belongs to."""
        self._annotations: list[str] = []

    def element(self, tag: Tag | None) -> Element:
        if tag is None:
            return self._top
        if tag not in self._elements:
            is_note = tag.role == "Note"
            self._elements[tag] = self.note(tag.number, tag.parent) if is_note else self._new(tag)
        return self._elements[tag]

    def note(self, number: int, marked_in: Tag | None) -> Element:
        """A footnote is read where it is first marked, wherever it is printed."""
        if number not in self._notes:
            self._notes[number] = self._child(self.element(marked_in), f"/S/Note/ID({_note_id(number)})")
        return self._notes[number]

    def open_content(self, tag: Tag, page_index: int, page: str) -> str:
        """The operator that starts a stretch of this tag's content."""
        element, owners = self.element(tag), self._contents[page_index]
        element.page = element.page or page
        number = len(owners)
        element.kids.append(str(number) if element.page == page else f"<</Type/MCR/Pg {page}/MCID {number}>>")
        owners.append(element.ref)
        return f"/{self._roles.get(tag, tag.role)}<</MCID {number}>>BDC"

    def add_annotation(self, tag: Tag, annotation: Indirect, page: str) -> None:
        element = self.element(tag)
        element.kids.append(f"<</Type/OBJR/Pg {page}/Obj {annotation.ref}>>")
        annotation.entries += f"/StructParent {len(self._contents) + len(self._annotations)}"
        self._annotations.append(element.ref)

    def add_bounds(self, tag: Tag, bounds: Sequence[float]) -> None:
        self.element(tag).entries += f"/A<</O/Layout/BBox[{' '.join(f'{edge:.1f}' for edge in bounds)}]>>"

    def finish(self) -> None:
        owners = [*(f"[{' '.join(page)}]" for page in self._contents), *self._annotations]
        numbers = "\n".join(f"{key} {owner}" for key, owner in enumerate(owners))
        ids = " ".join(f"({_note_id(number)}) {note.ref}" for number, note in sorted(self._notes.items()))
        self.root.entries = (
            f"/Type/StructTreeRoot/K {self._top.ref}/RoleMap<</Title/P>>/ParentTreeNextKey {len(owners)}"
            f"/ParentTree {Indirect(self._document, f'/Nums[{numbers}]').ref}"
        )
        if ids:
            self.root.entries += f"/IDTree {Indirect(self._document, f'/Names[{ids}]').ref}"

    def _new(self, tag: Tag) -> Element:
        if tag.role == "H":
            self._roles[tag] = f"H{min(self._depths.next(tag.number), _DEEPEST_HEADING)}"
        entries = f"/S/{self._roles.get(tag, tag.role)}"
        if tag.alt:
            entries += f"/Alt{text_string(tag.alt)}"
        if tag.scope or tag.columns > 1:
            scope = f"/Scope/{tag.scope}" if tag.scope else ""
            span = f"/ColSpan {tag.columns}" if tag.columns > 1 else ""
            entries += f"/A<</O/Table{scope}{span}>>"
        if tag.numbering:
            entries += f"/A<</O/List/ListNumbering/{tag.numbering}>>"
        return self._child(self.element(tag.parent), entries)

    def _child(self, parent: Element, entries: str) -> Element:
        child = Element(self._document, f"{entries}/P {parent.ref}")
        parent.kids.append(child.ref)
        return child


def _note_id(number: int) -> str:
    """Padded, because a name tree is sorted as text."""
    return f"note{number:06}"
