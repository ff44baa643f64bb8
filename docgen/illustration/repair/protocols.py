"""The five transformations. They rearrange; any new word is the auditor's."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from docgen.illustration.repair import words
from docgen.illustration.repair.tree import Kind, Node, Tree, clean, phrase
from docgen.roles.failures import Failure, Protocol

MOST_ENTITIES = 3
DETAIL_WEIGHT = 0.3
_EMPHASIS = {"CRITICAL": 1.5, "MAJOR": 1.3, "MINOR": 1.2}
_RANKS = {
    "ANCHOR": 0,
    "SUBJECT": 1,
    "ENTITY": 1,
    "RELATION": 1,
    "ACTION": 2,
    "MOTION": 2,
    "ENVIRONMENT": 3,
    "STATIC": 3,
    "DETAIL": 4,
    "STYLE": 5,
    "NEGATIVE": 6,
}
_FIXED = ("ANCHOR", "NEGATIVE")
_ONCE_ANCHORED: dict[Kind, Kind] = {"ACTION": "MOTION", "ENVIRONMENT": "STATIC"}
_PART = "|".join(words.BODY_PARTS)
_COUNTED_PART = re.compile(rf"\b({'|'.join(words.NUMBERS)}|\d{{1,3}})[ -]({_PART})(s|ed|ged)?\b", re.I)
_SIZED_PART = re.compile(rf"\b(?:{'|'.join(sorted(words.SIZES))}) ((?:{_PART})s?)\b", re.I)
_RELATION = re.compile(rf"(?<!\s)\s+({'|'.join(words.RELATIONS)})\s+", re.I)


def is_affected(node: Node, failure: Failure) -> bool:
    return bool(words.content_words(node.text) & words.content_words(failure.affected_segment))


def _suggested(failure: Failure, tree: Tree) -> list[str]:
    present = {node.content.lower() for node in tree}
    return [
        suggestion
        for suggestion in dict.fromkeys(map(clean, failure.suggestion.split(",")))
        if words.words_of(suggestion) and suggestion.lower() not in present
    ]


def reconstruct_hierarchy(tree: Tree, failure: Failure) -> Tree:
    """A: subject, action, environment, detail; entities after the third become details."""
    entities = [index for index, node in enumerate(tree) if node.kind in ("SUBJECT", "ENTITY")]
    # The first entity leads. Of the others, those that the auditor says compete give way first.
    kept = entities[:1] + sorted(entities[1:], key=lambda index: is_affected(tree[index], failure))
    demoted = kept[MOST_ENTITIES:]
    nodes = (
        Node("DETAIL", phrase(node), DETAIL_WEIGHT) if index in demoted else node for index, node in enumerate(tree)
    )
    return tuple(sorted(nodes, key=lambda node: _RANKS[node.kind]))


def rebalance_weights(tree: Tree, failure: Failure) -> Tree:
    """B: the suppressed descriptors gain weight, and style goes last."""
    weight = _EMPHASIS[failure.severity]
    free = [node for node in tree if node.kind not in (*_FIXED, "STYLE")]
    visual = [node for node in free if set(words.words_of(node.text)) & words.LIGHT_AND_SURFACE]
    suppressed = [node for node in free if is_affected(node, failure)] or visual
    nodes = [replace(node, weight=weight) if node in suppressed else node for node in tree]
    nodes += [Node("DETAIL", suggestion, weight) for suggestion in _suggested(failure, tree)]
    return tuple(sorted(nodes, key=lambda node: max(_RANKS[node.kind], _RANKS["DETAIL"])))


def inject_negatives(tree: Tree, failure: Failure) -> Tree:
    """C: an impossible body is corrected where it is described, and the symptom is named as a negative."""
    creatures = {word.removesuffix("s") for node in tree for word in words.words_of(node.text)} | set(
        words.words_of(" ".join(n.text for n in tree))
    )
    negatives: list[str] = []

    def counted(match: re.Match[str]) -> str:
        part = match[2].lower()
        count = int(match[1]) if match[1].isdecimal() else words.NUMBERS.index(match[1].lower())
        usual = 4 if part == "leg" and creatures & words.FOUR_LEGGED else words.BODY_PARTS[part]
        if count <= usual or creatures & words.MANY_LIMBED or (part, count) == ("finger", 10):
            return match[0]
        negatives.append(f"extra {part}s")
        ending = match[3] if (match[3] or "s") != "s" else "s" * (usual > 1)
        return f"{words.NUMBERS[usual]}{match[0][len(match[1])]}{match[2]}{ending}"

    def sized(match: re.Match[str]) -> str:
        negatives.append(match[0].lower())
        return match[1]

    def mended(node: Node) -> Node:
        content = _COUNTED_PART.sub(counted, node.content)
        if failure.error_type == "Proportion Distortion":
            content = _SIZED_PART.sub(sized, content)
        return replace(node, content=content, children=tuple(map(mended, node.children)))

    nodes = tuple(node if node.kind in _FIXED else mended(node) for node in tree)
    return _with_negatives(nodes, [*negatives, *_suggested(failure, tree)])


def _with_negatives(tree: Tree, negatives: list[str]) -> Tree:
    return (*tree, *(node for negative in dict.fromkeys(negatives) if (node := Node("NEGATIVE", negative)) not in tree))


def anchor_identity(tree: Tree, failure: Failure) -> Tree:
    """D: the identity is fixed, motion becomes one phase of it, and the surroundings stand still."""
    subjects = [node for node in tree if node.kind in ("SUBJECT", "ENTITY")]
    hero = next((node for node in subjects if is_affected(node, failure)), next(iter(subjects), None))
    about_motion = failure.error_type == "Motion Incoherence"
    extra = _suggested(failure, tree)
    nodes: list[Node] = []
    drifting: list[str] = []
    for node in tree:
        if node.kind not in _FIXED and set(words.words_of(node.content)) & words.CHANGE and node is not hero:
            drifting.append(phrase(node))
        elif node is hero:
            actions = node.children if node.kind == "SUBJECT" else ()
            nodes.append(
                Node(
                    "ANCHOR",
                    ", ".join([node.content if actions else phrase(node), *([] if about_motion else extra)]),
                )
            )
            nodes += [Node("MOTION", action.content) for action in actions]
        else:
            nodes.append(replace(node, kind=_ONCE_ANCHORED.get(node.kind, node.kind)))
    nodes += [Node("MOTION", suggestion) for suggestion in extra if about_motion]
    return _with_negatives(tuple(sorted(nodes, key=lambda node: _RANKS[node.kind])), drifting)


def segregate_entities(tree: Tree, failure: Failure) -> Tree:
    """E: each attribute is bound to its own entity, and relations are stated apart."""
    return tuple(part for node in tree for part in (_scoped(node) if node.kind == "SUBJECT" else [node]))


def _scoped(subject: Node) -> Iterator[Node]:
    pieces = _RELATION.split(subject.content)
    entities = [_entity(piece) for piece in pieces[::2]]
    yield from (replace(entity, weight=subject.weight) for entity in entities)
    for index, relation in enumerate(pieces[1::2]):
        # "With" attaches to the nearest thing; a place is where the first thing is.
        start = entities[index if relation.lower() == "with" else 0]
        yield Node(
            "RELATION",
            relation,
            children=(Node("ENTITY", start.content), Node("ENTITY", entities[index + 1].content)),
        )
    yield from (Node("ACTION", f"{entities[0].content} {action.content}") for action in subject.children)


def _entity(noun_phrase: str) -> Node:
    tokens = noun_phrase.split()
    tokens = tokens[1:] if len(tokens) > 1 and tokens[0].lower() in ("a", "an", "the") else tokens
    head = next((index - 1 for index, token in enumerate(tokens) if index and token.lower() == "of"), len(tokens) - 1)
    # Colour and texture go last, which puts them nearest to their noun.
    attributes = sorted(tokens[:head], key=lambda word: (word.lower() in words.COLORS, word.lower() in words.TEXTURES))
    return Node("ENTITY", " ".join(tokens[head:]), children=tuple(Node("DETAIL", word) for word in attributes))


TRANSFORMS: dict[Protocol, Callable[[Tree, Failure], Tree]] = {
    Protocol.A: reconstruct_hierarchy,
    Protocol.B: rebalance_weights,
    Protocol.C: inject_negatives,
    Protocol.D: anchor_identity,
    Protocol.E: segregate_entities,
}
