"""A graph as layers of slots, in which every link joins neighbouring layers.

This is the method of Sugiyama, Tagawa and Toda. "Along" is the direction of the flow, and "across" that of a layer.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from docgen.renderers.layout.diagrams.ranking import ranks_of

Lineage = tuple[str, ...]


@dataclass(eq=False)
class Slot:
    kind: Literal["node", "label", "title", "lane", "filler"]
    """A lane keeps room for an edge that passes. A filler holds a group's place where it has nothing else."""
    groups: Lineage
    id: str = ""
    edge: int = -1
    across: int = 0
    along: int = 0
    overhang: int = 0
    """Room after it in its layer, for a loop."""
    branches: bool = False
    """Whether it is a decision, whose lines may as well leave at its sides."""
    returns: bool = False
    """Whether its edge closes a loop."""
    layer: int = 0
    position: int = 0
    before: list["Slot"] = field(default_factory=list)
    after: list["Slot"] = field(default_factory=list)


class Link(NamedTuple):
    edge: int
    source: str
    target: str
    label: Slot | None


@dataclass
class Layers:
    rows: list[list[Slot]]
    spans: dict[Lineage, range]
    """The layers of each group."""
    backward: set[int]
    """The edges that run from a later layer to an earlier one."""

    def inside(self, group: Lineage) -> list[Slot]:
        return [slot for index in self.spans[group] for slot in self.rows[index] if slot.groups[: len(group)] == group]


def build_layers(nodes: list[Slot], links: list[Link], titles: list[Slot], *, reverse: bool) -> Layers:
    members: dict[str, list[Slot]] = defaultdict(list)
    for node in nodes:
        for id in (*node.groups, node.id):
            members[id].append(node)
    pairs = [
        (source.id, target.id) for link in links for source in members[link.source] for target in members[link.target]
    ]
    ranks = {id: -rank if reverse else rank for id, rank in ranks_of([node.id for node in nodes], pairs).items()}

    # Titles and labels get layers of their own, between those of the nodes.
    levels: dict[Slot, float] = {node: ranks[node.id] for node in nodes}
    for title in titles:
        levels[title] = min(levels[node] for node in members[title.id]) - 0.4 / len(title.groups)
    ends = []
    for link in links:
        sources, targets = (sorted(members[id], key=levels.__getitem__) for id in (link.source, link.target))
        source, target = (sources[0], targets[-1]) if reverse else (sources[-1], targets[0])
        ends.append((source, target))
        if link.label:
            levels[link.label] = levels[source] + (0.5 if levels[target] > levels[source] else -0.5)
    indexes = {level: index for index, level in enumerate(sorted(set(levels.values())))}
    layers = Layers([[] for _ in indexes], {}, set())
    for slot, level in levels.items():
        slot.layer = indexes[level]
        layers.rows[slot.layer].append(slot)
        for depth in range(1, len(slot.groups) + 1):
            span = layers.spans.get(slot.groups[:depth], range(slot.layer, slot.layer + 1))
            layers.spans[slot.groups[:depth]] = range(min(span.start, slot.layer), max(span.stop, slot.layer + 1))

    for link, (source, target) in zip(links, ends, strict=True):
        _thread(layers, link, source, target, returns=(source.layer > target.layer) != reverse)
    for group, span in sorted(layers.spans.items(), key=lambda entry: -len(entry[0])):
        for index in set(span) - {slot.layer for slot in layers.inside(group)}:
            layers.rows[index].append(Slot("filler", group, layer=index))
    return layers


def _thread(layers: Layers, link: Link, source: Slot, target: Slot, *, returns: bool) -> None:
    """Gives an edge a slot in each layer that it passes. One that returns runs beside its ends too."""
    first, last = sorted((source, target), key=lambda slot: slot.layer)
    if first is target:
        layers.backward.add(link.edge)
    shared = shared_groups(source.groups, target.groups)
    entered = () if returns or target.id != link.target else target.groups
    chain = []
    for index in range(first.layer + (not returns), last.layer + returns):
        if link.label and link.label.layer == index:
            slot = link.label
        else:
            slot = Slot("lane", shared, edge=link.edge, layer=index)
            layers.rows[index].append(slot)
        # A line that is about to reach its node is already inside the node's groups, clear of their titles.
        around = [entered[:depth] for depth in range(len(shared) + 1, len(entered) + 1)]
        slot.groups = max([shared, *(group for group in around if index in layers.spans[group])], key=len)
        slot.returns = returns
        chain.append(slot)
    joints = [*pairwise(chain), (first, chain[1]), (chain[-2], last)] if returns else pairwise([first, *chain, last])
    for upper, lower in joints:
        upper.after.append(lower)
        lower.before.append(upper)


def shared_groups(one: Lineage, other: Lineage) -> Lineage:
    return tuple(group for group, same in zip(one, other, strict=False) if group == same)
