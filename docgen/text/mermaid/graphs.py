"""The kinds of diagram that are boxes and lines, from merman's JSON."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from docgen.text.inline import Spans, joined, literal
from docgen.text.mermaid.labels import read_label
from docgen.text.mermaid.model import Direction, Edge, Graph, Group, Node, Role, Stroke, Tip

Json = dict[str, Any]

_DIRECTIONS: dict[str | None, Direction] = {"TB": "down", "TD": "down", "BT": "up", "LR": "right", "RL": "left"}
_SHAPES: dict[Role, str] = {
    "rounded": "round rounded roundedRect event delay",
    "terminal": "stadium pill terminal",
    "circle": "circle circ doublecircle double-circle dbl-circ ellipse",
    "decision": "diamond diam decision question choice",
    "preparation": "hexagon hex prepare",
    "data": "lean_right lean_left lean-r lean-l lean-right lean-left in-out out-in trapezoid inv_trapezoid trap-b "
    "trap-t manual-input sl-rect",
    "store": "cylinder cyl db database h-cyl das lin-cyl disk datastore",
    "note": "note comment brace brace-l brace-r braces text",
    "start": "stateStart start sm-circ small-circle f-circ filled-circle junction",
    "end": "stateEnd stop fr-circ framed-circle",
    "fork": "fork join",
}
_ROLES = {shape: role for role, shapes in _SHAPES.items() for shape in shapes.split()}
_STROKES: dict[str, Stroke] = {"dotted": "dashed", "thick": "thick", "invisible": "invisible"}
_TIPS: dict[str, Tip] = {"point": "arrow", "circle": "circle", "cross": "cross"}
_RELATIONS: dict[int, Tip] = {0: "hollow diamond", 1: "triangle", 2: "diamond", 3: "arrow", 4: "circle"}
_CARDINALITIES: dict[str, Tip] = {
    "ONLY_ONE": "one",
    "ZERO_OR_ONE": "zero or one",
    "ONE_OR_MORE": "one or more",
    "ZERO_OR_MORE": "zero or more",
}


def flow_chart(data: Json) -> Graph:
    parents = {member: group["id"] for group in reversed(data["subgraphs"]) for member in group["nodes"]}
    groups = {
        group["id"]: Group(group["id"], _label(group, "title"), parents.get(group["id"]), _DIRECTIONS.get(group["dir"]))
        for group in data["subgraphs"]
    }
    nodes = [
        _node(node["id"], _label(node), _ROLES.get(node["shape"], "step"), parents.get(node["id"]))
        for node in data["nodes"]
        if node["id"] not in groups
    ]
    edges = []
    for edge in data["edges"]:
        head = _TIPS.get(edge["type"].rpartition("_")[2], "none")
        tail = head if edge["type"].startswith("double") else "none"
        edges.append(Edge(edge["from"], edge["to"], _label(edge), _STROKES.get(edge["stroke"], "solid"), tail, head))
    return _graph(data, nodes, edges, list(groups.values()))


def state_diagram(data: Json) -> Graph:
    states = {state["id"]: state for state in data["nodes"] if state["shape"] != "noteGroup"}
    noted = {
        note: state
        for edge in data["edges"]
        for note, state in ((edge["start"], edge["end"]), (edge["end"], edge["start"]))
        if states[note]["shape"] == "note"
    }
    nodes, groups = [], []
    for id, state in states.items():
        role, parent = _ROLES.get(state["shape"], "rounded"), states[noted.get(id, id)].get("parentId")
        label = () if role == "decision" else read_label("\n".join(_lines(state["label"])), markdown=True)
        if state["isGroup"]:
            groups.append(Group(id, label, parent))
        else:
            details = read_label("\n".join(_lines(state.get("description"))))
            nodes.append(replace(_node(id, label, role, parent), details=details))
    edges = [
        Edge(edge["start"], edge["end"], stroke="dashed", head="none")
        if edge["arrowhead"] == "none"
        else Edge(edge["start"], edge["end"], read_label(edge["label"]))
        for edge in data["edges"]
    ]
    return _graph(data, nodes, edges, groups)


def class_diagram(data: Json) -> Graph:
    nodes, edges = [], []
    for id, entry in data["classes"].items():
        name = [*(literal(f"«{annotation}»") for annotation in entry["annotations"]), read_label(entry["text"])]
        members = [read_label(member["displayText"]) for member in entry["members"] + entry["methods"]]
        nodes.append(Node(id, joined(name, "\n"), "record", entry["parent"], joined(members, "\n")))
    nodes += [Node(interface["id"], read_label(interface["label"]), "note") for interface in data["interfaces"]]
    for link in data["relations"]:
        counts = [read_label(link[key]) for key in ("relationTitle1", "relationTitle2") if link[key] != "none"]
        label = joined([read_label(link["title"]), joined(counts, " : ")], "\n")
        tail, head = (_RELATIONS.get(link["relation"][key], "none") for key in ("type1", "type2"))
        stroke: Stroke = "dashed" if link["relation"]["lineType"] else "solid"
        edges.append(Edge(link["id1"], link["id2"], label, stroke, tail, head))
    for note in data["notes"]:
        nodes.append(Node(note["id"], read_label(note["text"]), "note"))
        if note.get("class") in data["classes"]:
            edges.append(Edge(note["class"], note["id"], stroke="dashed", head="none"))
    return _graph(data, nodes, edges, [Group(name, read_label(name)) for name in data["namespaces"]])


def entity_diagram(data: Json) -> Graph:
    nodes, edges = [], []
    for entity in data["entities"].values():
        attributes = [
            read_label(f"{field['name']}: {field['type']} {', '.join(field['keys'])} {field['comment']}")
            for field in entity["attributes"]
        ]
        name = read_label(entity["alias"] or entity["label"])
        nodes.append(Node(entity["id"], name, "record", details=joined(attributes, "\n")))
    for link in data["relationships"]:
        # Mermaid names each cardinality after the entity at the other end.
        tail, head = (_CARDINALITIES.get(link["relSpec"][key], "none") for key in ("cardB", "cardA"))
        stroke: Stroke = "solid" if link["relSpec"]["relType"] == "IDENTIFYING" else "dashed"
        edges.append(Edge(link["entityA"], link["entityB"], read_label(link["roleA"]), stroke, tail, head))
    return _graph(data, nodes, edges, [])


def mind_map(data: Json) -> Graph:
    root = data.get("rootNode")
    ideas = list(_ideas(root)) if root else []
    nodes = [
        Node(str(idea["id"]), read_label(idea["descr"], markdown=True), "terminal" if idea is root else "rounded")
        for idea in ideas
    ]
    edges = [Edge(str(idea["id"]), str(child["id"]), head="none") for idea in ideas for child in idea["children"]]
    return Graph(tuple(nodes), tuple(edges), (), "right")


def _ideas(idea: Json) -> Iterator[Json]:
    yield idea
    for child in idea["children"]:
        yield from _ideas(child)


def _lines(text: str | list[str] | None) -> list[str]:
    return text if isinstance(text, list) else [text or ""]


def _label(entry: Json, key: str = "label") -> Spans:
    return read_label(entry.get(key), markdown=entry.get("labelType") == "markdown", keep_quotes=True)


def _node(id: str, label: Spans, role: Role, group: str | None) -> Node:
    return Node(id, () if role in ("start", "end", "fork") else label, role, group)


def _graph(data: Json, nodes: list[Node], edges: list[Edge], groups: list[Group]) -> Graph:
    """An empty group becomes a node."""
    filled = {node.group for node in nodes} | {group.group for group in groups}
    nodes = nodes + [Node(group.id, group.label, group=group.group) for group in groups if group.id not in filled]
    groups = [group for group in groups if group.id in filled]
    return Graph(tuple(nodes), tuple(edges), tuple(groups), _DIRECTIONS.get(data["direction"], "down"))
