"""Where the nodes, groups and labels of a graph stand."""

from dataclasses import dataclass, replace
from functools import cached_property

from docgen.renderers.layout.diagrams.alignment import PADDING, align
from docgen.renderers.layout.diagrams.grid import OPPOSITE, Cell, Placed, Placement, Rect, is_vertical
from docgen.renderers.layout.diagrams.layers import Layers, Lineage, Link, Slot, build_layers, shared_groups
from docgen.renderers.layout.diagrams.ordering import order
from docgen.renderers.layout.diagrams.spacing import space
from docgen.text.mermaid.model import Direction, Edge, Graph

LOOP = 4  # cells between a node and the label of its loop


@dataclass(frozen=True)
class Sizes:
    """Widths and heights, in even numbers of cells."""

    nodes: dict[str, Cell]
    titles: dict[str, Cell]
    labels: dict[int, Cell]


def place(graph: Graph, sizes: Sizes, direction: Direction) -> Placement:
    return _Level(graph, sizes, graph.lineages(), (), direction).placement()


@dataclass(frozen=True)
class _Level:
    """The whole graph, or a closed group: one whose border no edge crosses, so that it is laid out by itself."""

    graph: Graph
    sizes: Sizes
    lineages: dict[str, Lineage]
    path: Lineage
    direction: Direction

    def placement(self) -> Placement:
        nodes = self._nodes()
        titles = [
            Slot("title", groups, id=id, across=self.sizes.titles[id][0], along=self.sizes.titles[id][1])
            for id, groups in self._members.items()
            if id in self.sizes.titles and id not in self._closed and is_vertical(self.direction)
        ]
        layers = build_layers(nodes, self._links(), titles, reverse=self.direction in ("up", "left"))
        order(layers)
        across = align(layers, self._headroom)
        along, extents = space(layers, across, self._least_length)
        centres = {slot: self._upright((across[slot], along[slot.layer])) for slot in across}
        placement = Placement()
        for slot, centre in centres.items():
            self._put(placement, slot, centre, layers)
        for group, (start, end) in extents.items():
            self._put_group(placement, group, start, end, {slot: across[slot] for slot in layers.inside(group)})
        return placement

    def _upright(self, pair: Cell) -> Cell:
        """Across and along from x and y, or the reverse."""
        return pair if is_vertical(self.direction) else (pair[1], pair[0])

    def _is_closed(self, id: str) -> bool:
        ends = ((self.lineages[edge.source], self.lineages[edge.target]) for edge in self.graph.edges)
        return all((id in source[:-1]) == (id in target[:-1]) for source, target in ends)

    @cached_property
    def _members(self) -> dict[str, Lineage]:
        """The nodes and groups of this level, with their lineage from here."""
        depth = len(self.path)
        closed = {group.id for group in self.graph.groups if self._is_closed(group.id)}
        return {
            id: lineage[depth:]
            for id, lineage in self.lineages.items()
            if lineage[:-1][:depth] == self.path and closed.isdisjoint(lineage[depth:-1])
        }

    @cached_property
    def _closed(self) -> dict[str, Placement]:
        contents = {}
        for group in self.graph.groups:
            if group.id in self._members and self._is_closed(group.id):
                inner = replace(self, path=self.lineages[group.id], direction=group.direction or self.direction)
                contents[group.id] = inner.placement()
        return contents

    @cached_property
    def _edges(self) -> dict[int, Edge]:
        edges = enumerate(self.graph.edges)
        return {index: edge for index, edge in edges if {edge.source, edge.target} <= self._members.keys()}

    @cached_property
    def _loops(self) -> dict[str, list[int]]:
        """Edges from something to itself or to a group around it, by the node that their labels stand beside."""
        loops: dict[str, list[int]] = {}
        for index, edge in self._edges.items():
            outer, inner = sorted((self._members[edge.source], self._members[edge.target]), key=len)
            if outer[-1] in inner:
                host = next(id for id in self._box_sizes if inner[-1] in self._members[id])
                loops.setdefault(host, []).append(index)
        return loops

    @cached_property
    def _box_sizes(self) -> dict[str, Cell]:
        sizes = {id: size for id, size in self.sizes.nodes.items() if id in self._members}
        for id, content in self._closed.items():
            (width, height), title = content.bounds.grown(PADDING).size, self.sizes.titles.get(id, (0, 0))
            sizes[id] = _even(max(width, title[0] + 2 * PADDING)), _even(height + title[1])
        return sizes

    def _loop_labels(self, id: str) -> dict[int, Cell]:
        return {edge: self._upright(self.sizes.labels[edge]) for edge in self._loops[id] if edge in self.sizes.labels}

    def _nodes(self) -> list[Slot]:
        decisions = {node.id for node in self.graph.nodes if node.role == "decision"}
        slots = []
        for id, size in self._box_sizes.items():
            slot = Slot("node", self._members[id][:-1], id=id, branches=id in decisions)
            slot.across, slot.along = self._upright(size)
            if id in self._loops:
                labels = self._loop_labels(id).values()
                slot.overhang = LOOP + sum(across + 1 for across, _ in labels)
                slot.along = max([slot.along + 4, *(along for _, along in labels)])
            slots.append(slot)
        return slots

    def _links(self) -> list[Link]:
        loops, links = {index for indexes in self._loops.values() for index in indexes}, []
        for index, edge in self._edges.items():
            if index not in loops:
                label = None
                if index in self.sizes.labels:
                    label = Slot(
                        "label", shared_groups(self._members[edge.source], self._members[edge.target]), edge=index
                    )
                    label.across, label.along = self._upright(self.sizes.labels[index])
                links.append(Link(index, edge.source, edge.target, label))
        return links

    def _headroom(self, group: Lineage) -> int:
        return 0 if is_vertical(self.direction) else self.sizes.titles.get(group[-1], (0, 0))[1]

    def _least_length(self, group: Lineage) -> int:
        return 0 if is_vertical(self.direction) else self.sizes.titles.get(group[-1], (0, 0))[0] + 2 * PADDING

    def _put(self, placement: Placement, slot: Slot, centre: Cell, layers: Layers) -> None:
        if slot.kind == "node":
            self._put_node(placement, slot, centre)
        elif slot.kind == "label":
            flow: Direction = "down" if is_vertical(self.direction) else "right"
            rect = Rect.at(centre, self.sizes.labels[slot.edge])
            placement.labels[slot.edge] = Placed(rect, OPPOSITE[flow] if slot.edge in layers.backward else flow)
        elif slot.kind == "lane":
            placement.lanes.append(Rect.at(centre, (0, 0)))

    def _put_node(self, placement: Placement, slot: Slot, centre: Cell) -> None:
        rect = Rect.at(centre, self._box_sizes[slot.id])
        placement.boxes[slot.id] = Placed(rect, self.direction)
        if content := self._closed.get(slot.id):
            bounds = content.bounds
            placement.add(content, centre[0] - bounds.centre[0], rect.bottom - PADDING - bounds.bottom)
            self._put_title(placement, slot.id)
        if slot.id in self._loops:
            across, along = self._upright(centre)
            across += slot.across // 2 + LOOP
            placement.lanes.append(Rect.at(self._upright((across - 1, along - slot.along // 2 - 1)), (0, 0)))
            for edge, size in self._loop_labels(slot.id).items():
                label = Rect.at(self._upright((across + size[0] // 2, along)), self.sizes.labels[edge])
                placement.labels[edge] = Placed(label, self.direction)
                across += size[0] + 1

    def _put_group(self, placement: Placement, group: Lineage, start: int, end: int, inside: dict[Slot, int]) -> None:
        def margin(slot: Slot, *, leading: bool) -> int:
            levels = range(len(group), len(slot.groups) + 1)
            return slot.across // 2 + sum(PADDING + leading * self._headroom(slot.groups[:level]) for level in levels)

        first = min(centre - margin(slot, leading=True) for slot, centre in inside.items())
        last = max(centre + margin(slot, leading=False) + slot.overhang for slot, centre in inside.items())
        corners = (
            self._upright((first, start)),
            self._upright((first + _even(last - first), start + _even(end - start))),
        )
        placement.boxes[group[-1]] = Placed(Rect(*corners[0], *corners[1]), self.direction)
        self._put_title(placement, group[-1])

    def _put_title(self, placement: Placement, id: str) -> None:
        if id in self.sizes.titles:
            (left, top, _, _), (width, height) = placement.boxes[id].rect, self.sizes.titles[id]
            placement.titles[id] = Rect(0, 0, width, height).moved(left + 2, top + 1)


def _even(cells: int) -> int:
    return cells + cells % 2
