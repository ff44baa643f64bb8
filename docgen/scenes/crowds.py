"""An element with a count, as so many elements."""

from collections.abc import Iterator, Mapping

from docgen.scenes.reading import Mention, prop_named
from docgen.scenes.schema import MOST_BATCHES, MOST_ELEMENTS, Batch, Element, Layout

_LONGEST_ROW = 4
_GAP = 1.15  # from one to the next, in widths


def spread_out(layout: Layout, cast: Mapping[str, Mention]) -> Layout:
    """A batch that grows too large goes on in another. Those past the last are set aside, with the reason."""
    batches: list[Batch] = []
    for batch in layout.batches:
        elements = [copy for element in batch.elements for copy in _copies(element, cast)]
        for start in range(0, len(elements), MOST_ELEMENTS):
            name = f"{batch.batch_name}_{start // MOST_ELEMENTS + 1}" if start else batch.batch_name
            changes = {"batch_name": name, "elements": elements[start : start + MOST_ELEMENTS]}
            batches.append(batch.model_copy(update=changes))
    surplus = {batch.batch_name: f"a scene has at most {MOST_BATCHES} batches" for batch in batches[MOST_BATCHES:]}
    return layout.model_copy(update={"batches": batches[:MOST_BATCHES], "rejected": layout.rejected | surplus})


def _copies(element: Element, cast: Mapping[str, Mention]) -> Iterator[Element]:
    """Around its position, with every other one behind its neighbours if the row would be long."""
    if element.count == 1:
        yield element
        return
    (x, y, z), width = element.position, _width(element, cast) * _GAP
    is_staggered = element.count > _LONGEST_ROW
    for index in range(element.count):
        across = (index - (element.count - 1) / 2) * width * (0.6 if is_staggered else 1)
        back = index % 2 * width * (1 if is_staggered else 0.2)
        changes = {"position": (x + across, y - back, z + back * element.airborne), "count": 1}
        further = {"name": f"{element.name}_{index + 1}", "holds": []} if index else {}
        yield Element.model_validate(element.model_dump() | changes | further)


def _width(element: Element, cast: Mapping[str, Mention]) -> float:
    name = element.prop or element.name
    if element.element_type == "prop" and (member := cast.get(name)):
        return float(member.prop.size[0]) * member.size
    if element.element_type == "prop" and (prop := prop_named(name)):
        return float(prop.size[0] * (element.scale[2] / prop.size[2] if element.scale else 1))
    return element.scale[0] if element.scale else 1
