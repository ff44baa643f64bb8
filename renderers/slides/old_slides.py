"""Taking a template's own slides out of it, with every trace that another part keeps of them."""

from typing import Any

from lxml import etree
from pptx.opc.constants import CONTENT_TYPE
from pptx.opc.oxml import serialize_part_xml
from pptx.opc.package import XmlPart
from pptx.oxml import parse_xml

from docgen.renderers.office.ooxml import NAMESPACES, Element, remove

# The extended properties list the slides' titles.
_DROPPED_RELATIONSHIPS = {
    *("slide", "notesSlide", "comments", "commentAuthors", "authors", "changesInfo", "revisionInfo"),
    *("thumbnail", "extended-properties", "printerSettings"),
}
_SETTINGS = (CONTENT_TYPE.PML_PRES_PROPS, CONTENT_TYPE.PML_VIEW_PROPS)
_TRACES = (
    "//p:custShowLst | //p:showPr/p:custShow | //p:showPr/p:sldRg | //p:ext[*[local-name()='sectionLst']]"
    " | //p:ext[*[local-name()='sectionPr']] | //*[starts-with(@action, 'ppaction://customshow')]"
)


def remove_old_slides(package: Any) -> None:
    """A part is saved if anything leads to it, so one reference left would keep a whole slide."""
    _drop_relationships(package._rels)
    for part in package.iter_parts():  # it follows a part's relationships only after handing it out
        dropped = _drop_relationships(part.rels)
        if isinstance(part, XmlPart):
            _remove_traces(part._element, dropped)
        elif part.content_type in _SETTINGS or (dropped and part.content_type.endswith("xml")):
            _remove_traces(root := parse_xml(part.blob), dropped)
            part.blob = serialize_part_xml(root)


def _drop_relationships(relationships: Any) -> list[str]:
    ids = [
        id
        for id, relationship in relationships.items()
        if relationship.reltype.rpartition("/")[2] in _DROPPED_RELATIONSHIPS
        or (not relationship.is_external and relationship.target_part.content_type == CONTENT_TYPE.PML_SLIDE)
    ]
    for id in ids:
        relationships.pop(id)
    return ids


def _remove_traces(root: Element, dropped: list[str]) -> None:
    search = etree.XPathEvaluator(root, namespaces=NAMESPACES)
    referring = [id.getparent() for id in search("//@r:id") if id in dropped]
    for element in {*referring, *search(_TRACES)}:
        remove(element)
