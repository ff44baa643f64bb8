"""A prompt as a tree: a parser, and serializers for storage, for plain sentences and for weights."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, cast, get_args

from docgen.illustration.repair import words

Kind = Literal[
    "ANCHOR",
    "SUBJECT",
    "ENTITY",
    "RELATION",
    "ACTION",
    "MOTION",
    "ENVIRONMENT",
    "STATIC",
    "DETAIL",
    "STYLE",
    "NEGATIVE",
]
_HEAVIEST = 1000.0
_ALIASES = {"SEQUENCE": "SUBJECT", "TIME": "STATIC"}
_LABELS = "|".join([*get_args(Kind), *_ALIASES])
_LINE = re.compile(rf"( *)({_LABELS})(?:\[(\d+(?:\.\d+)?)\])? \| (.*)")
_PIECE = re.compile(
    rf"""\[negative:(?P<negative>[^\]]*)\]
    | [(\[](?P<weighted>[^()\[\]]+):\s*(?P<weight>\d+(?:\.\d+)?)[)\]]
    | (?P<scoped>ENTITY|RELATION)\[(?P<names>[^\]]*)\]\{{(?P<attributes>[^}}]*)\}}
    | (?P<label>{_LABELS})(?:\[(?P<argument>[^\]]*)\])?:\s*(?P<labelled>.*?)(?:\.(?=\s|$)|\n|$|(?=\[negative:))
    | (?P<phrase>(?:(?!\[negative:|\([^()]+:\s*[\d.]+\))(?:[^,;.\n]|\.(?=\d)))+)""",
    re.VERBOSE,
)
_AND = re.compile(rf"(?<!\s)\s+and\s+(?=(?:{'|'.join(sorted(words.DETERMINERS))})\b)|\bBREAK\b|\bAND\b")


@dataclass(frozen=True)
class Node:
    kind: Kind
    content: str
    weight: float = 1.0
    children: tuple["Node", ...] = ()
    """A subject's actions, an entity's attributes, or the two ends of a relation."""

    @property
    def text(self) -> str:
        return " ".join([self.content, *(child.text for child in self.children)])


Tree = tuple[Node, ...]


def is_notation(text: str) -> bool:
    return bool(text) and all(_LINE.fullmatch(line) for line in text.split("\n"))


def has_weights(text: str) -> bool:
    return re.search(r"\[negative:|:\s*\d+(\.\d+)?[)\]]", text) is not None


def notation(tree: Tree, depth: int = 0) -> str:
    """A node to a line. `parse` gives the same tree back."""
    lines = []
    for node in tree:
        lines.append(f"{'  ' * depth}{node.kind}{'' if node.weight == 1 else f'[{node.weight:g}]'} | {node.content}")
        lines += [notation(node.children, depth + 1)] if node.children else []
    return "\n".join(lines)


def parse(text: str) -> Tree:
    """Reads prose, comma-separated tags, weights, labelled blocks or `notation`."""
    if not is_notation(text):
        return tuple(_free_form(text))
    nodes: list[Node] = []
    for line in filter(None, map(_LINE.fullmatch, text.split("\n"))):
        node = Node(cast(Kind, _ALIASES.get(line[2], line[2])), line[4], _weight(line[3] or "1"))
        if line[1] and nodes:
            nodes[-1] = replace(nodes[-1], children=(*nodes[-1].children, node))
        else:
            nodes.append(node)
    return tuple(nodes)


def _weight(digits: str) -> float:
    """Within what `notation` writes without an exponent, and so reads back."""
    return min(round(float(digits), 2), _HEAVIEST)


def _free_form(text: str) -> Iterator[Node]:
    position = 0
    while position < len(text):
        piece = None if text[position].isspace() else _PIECE.match(text, position)
        position = piece.end() if piece else position + 1
        if piece:
            yield from (node for node in _nodes_of(piece) if words.words_of(node.content))


def clean(text: str) -> str:
    return " ".join(re.sub(r"[()\[\]{}]", " ", text).split()).strip(",")


def _nodes_of(piece: re.Match[str]) -> Iterator[Node]:
    if piece["negative"] is not None:
        yield from (Node("NEGATIVE", clean(negative)) for negative in piece["negative"].split(","))
    elif piece["weighted"]:
        yield Node("DETAIL", clean(piece["weighted"]), _weight(piece["weight"]))
    elif piece["scoped"]:
        names = [clean(name) for name in piece["names"].split(",")]
        values = [clean(value.rpartition(":")[2]) for value in piece["attributes"].split(",") if value.strip()]
        if piece["scoped"] == "ENTITY":
            yield Node("ENTITY", names[0], children=tuple(Node("DETAIL", value) for value in values))
        else:
            yield Node("RELATION", " ".join(values), children=tuple(Node("ENTITY", name) for name in names))
    elif piece["label"]:
        weight = _weight(piece["argument"]) if re.fullmatch(r"\d+(\.\d+)?", piece["argument"] or "") else 1
        yield Node(
            cast(Kind, _ALIASES.get(piece["label"], piece["label"])),
            clean(piece["labelled"]),
            weight,
        )
    else:
        for clause in _AND.split(piece["phrase"]):
            yield from _clause(clean(clause).split())


def _clause(tokens: list[str]) -> Iterator[Node]:
    """Subject, what it does, and where."""
    lower = [token.lower() for token in tokens]
    if not tokens:
        return
    if set(lower) & words.STYLES and len(tokens) <= 4:
        yield Node("STYLE", " ".join(tokens))
        return
    if lower[-1] in words.LIGHT_AND_SURFACE and lower[0] not in words.DETERMINERS:
        yield Node("DETAIL", " ".join(tokens))
        return
    starts = [i for i, word in enumerate(lower) if word in words.PREPOSITIONS and set(lower[i : i + 5]) & words.PLACES]
    bare_place = bool(set(lower) & words.CHANGE or lower[-1] in words.PLACES) and lower[0] not in words.DETERMINERS
    place = min(starts, default=0 if bare_place else len(tokens))
    verbs = [i for i in range(place) if words.is_verb(lower[i]) and (i == 0 or lower[i - 1] not in words.DETERMINERS)]
    verb = verbs[0] if verbs else place
    action = (Node("ACTION", " ".join(tokens[verb:place])),) if verb < place else ()
    yield from [Node("SUBJECT", " ".join(tokens[:verb]), children=action)] if verb else action
    yield Node("ENVIRONMENT", " ".join(tokens[place:]))


def phrase(node: Node) -> str:
    parts = [child.content for child in node.children]
    if node.kind == "ENTITY":
        return " ".join([*parts, node.content])
    if node.kind == "RELATION" and len(parts) == 2:
        return f"{parts[0]} {node.content} {parts[1]}"
    return " ".join([node.content, *parts])


def sentences(tree: Tree) -> str:
    """For models that read no syntax: weights and negatives are said in words."""
    frames = {
        "ANCHOR": "Keep exactly: {}",
        "STATIC": "Unchanging: {}",
        "MOTION": "One frozen moment of {}",
        "STYLE": "Style: {}",
    }
    statements = []
    for node in tree:
        if node.weight > 1:
            frame = "Emphasise {}"
        elif node.weight < 1:
            frame = "Small, in the background: {}"
        else:
            frame = frames.get(node.kind, "{}")
        statements += [frame.format(phrase(node))] if node.kind != "NEGATIVE" else []
    if negatives := [node.content for node in tree if node.kind == "NEGATIVE"]:
        statements.append(f"Avoid {', '.join(negatives)}")
    return " ".join(f"{sentence[0].upper()}{sentence[1:].rstrip('.')}." for sentence in statements if sentence)


def weighted(tree: Tree) -> str:
    """Stable Diffusion's syntax."""
    text = ""
    for node in (node for node in tree if node.kind != "NEGATIVE"):
        term = phrase(node) if node.weight == 1 else f"({phrase(node)}:{node.weight:g})"
        if text:
            text += " BREAK " if node.kind in ("ENTITY", "RELATION") else ", "
        text += term
    negatives = ", ".join(node.content for node in tree if node.kind == "NEGATIVE")
    return f"{text} [negative: {negatives}]".strip() if negatives else text


def content_words(tree: Tree) -> set[str]:
    return words.content_words(" ".join(node.text for node in tree))
