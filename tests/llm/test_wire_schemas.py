import docgen.pipeline.build  # noqa: F401  (it declares every reply)
from docgen.calls import Reply
from docgen.llm.replies import wire_schema


def kinds_of(reply):
    return [kind for direct in reply.__subclasses__() for kind in (direct, *kinds_of(direct))]


def is_typed(node):
    inner = [
        *node.get("properties", {}).values(),
        *node.get("anyOf", ()),
        *([node["items"]] if "items" in node else ()),
    ]
    return ("type" in node or "anyOf" in node) and all(map(is_typed, inner))


def test_every_value_of_every_reply_has_a_type():
    replies = kinds_of(Reply)
    assert len(replies) > 20
    assert [reply.__name__ for reply in replies if not is_typed(wire_schema(reply))] == []
