"""The switches in settings.xml, whose order the schema fixes (ECMA-376, 17.15.1.78)."""

from itertools import takewhile
from typing import Any

from docx.oxml.ns import qn

from docgen.renderers.office.ooxml import Element, remove
from docgen.renderers.word.markup import W

_WORD_2013 = 15
_AFTER_FOOTNOTES = ("endnotePr", "compat", "docVars", "rsids", "attachedSchema", "themeFontLang", "clrSchemeMapping",
    "doNotIncludeSubdocsInStats", "doNotAutoCompressPictures", "forceUpgrade", "captions", "readModeInkLockDown",
    "smartTagType", "shapeDefaults", "doNotEmbedSmartTags", "decimalSymbol", "listSeparator")  # fmt: skip


class Settings:
    def __init__(self, document: Any, *, from_template: bool) -> None:
        self._root = document.settings.element
        for element in self._root.xpath("w:updateFields | w:zoom[not(@w:percent)]"):
            remove(element)
        modes = self._root.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']")
        if not from_template:  # the stock file would open in compatibility mode
            modes[0].set(qn("w:val"), str(_WORD_2013))
        self.tables_hang = not any(mode.get(qn("w:val")) == str(_WORD_2013) for mode in modes)
        """Whether Word aligns the text of a table with the margin, and not its edge."""

    def hyphenate(self) -> None:
        """For the stock file: a template has made its choice."""
        (position,) = (self._root.index(tab_stop) + 1 for tab_stop in self._root.xpath("w:defaultTabStop"))
        switches = [W("autoHyphenation"), W("consecutiveHyphenLimit", val=2), W("doNotHyphenateCaps")]
        self._root[position:position] = switches

    def list_footnote_separators(self, ids: list[int]) -> None:
        """Word uses only those that are listed (17.11.9)."""
        if not self._root.xpath("w:footnotePr"):
            self._root.insert(len(list(takewhile(_precedes_footnotes, self._root))), W("footnotePr"))
        (properties,) = self._root.xpath("w:footnotePr")
        numbering = [child for child in properties if child.tag != qn("w:footnote")]
        properties[:] = [*numbering, *(W("footnote", id=id) for id in ids)]


def _precedes_footnotes(setting: Element) -> bool:
    """The settings of other namespaces all come later."""
    name = str(setting.tag).rpartition("}")[2]
    return setting.tag == qn(f"w:{name}") and name not in _AFTER_FOOTNOTES
