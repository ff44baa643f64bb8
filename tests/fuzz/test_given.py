"""An outline's given content, with any value of the wrong type, is refused with its place or is shown."""

import pytest

import docgen
from docgen.kinds import KINDS
from tests.builders import FORMATS
from tests.fuzz.inputs import ODD_VALUES, fuzzed, mistyped

FORMAT = {"style": "currency", "currency": "EUR", "decimals": 1, "compact": True}
ORIGIN = {"source": "a.csv", "range": "A1", "filter": "", "passage": "s1t1", "sql": "SELECT 1"}
ITEMS = {"items": ["a", {"text": "b", "items": ["c"], "checked": True}], "start": 2}
ENTRY_KEYS = "content_type beside id words depends_on caption query kind format highlight takeaway sql".split()
GIVEN = {
    "heading": {"text": "a", "level": 2},
    "paragraph": {"text": "a"},
    "bullet_list": ITEMS,
    "numbered_list": ITEMS,
    "table": {
        "headers": ["a", "b"],
        "rows": [["c", 1], ["d", {"formula": "=B2", "value": 1, "format": FORMAT}]],
        "caption": "e",
        "columnTypes": ["text", "number"],
        "columnFormats": [None, FORMAT],
        "highlight": ["c"],
        "origin": ORIGIN,
    },
    "image": {"base64Data": "AAAA", "url": "a.png", "altText": "a", "caption": "b"},
    "code_block": {"code": "a", "language": "python"},
    "quote": {"text": "a", "attribution": "b"},
    "chart": {
        "kind": "line",
        "title": "a",
        "categories": ["b", "c"],
        "series": [{"name": "d", "values": [1, 2], "format": FORMAT}],
        "format": FORMAT,
        "highlight": ["b"],
        "joinsGaps": True,
    },
    "callout": {"kind": "tip", "title": "a", "text": "b"},
    "key_figures": {"items": [{"value": "1", "label": "a", "change": "+1"}], "origin": ORIGIN},
    "cards": {"items": [{"title": "a", "text": "b", "icon": "ship"}, "c"]},
    "steps": {"items": [{"label": "2024", "title": "a", "text": "b"}, "c"]},
    "fields": {"title": "a", "items": [{"label": "b", "value": "c"}, "d"]},
    "diagram": {"source": "flowchart LR\nA --> B", "caption": "a", "altText": "b"},
    "equation": {"latex": "x^2"},
    "questions": {"items": [{"text": "a", "choices": ["b", "c"], "lines": 1}, "d"]},
    "answers": {"items": [{"answer": "a", "reason": "b"}, "c"]},
    "specimen": {"header": [{"label": "a", "value": "b"}], "text": "==c==", "annotations": [{"title": "d"}, "e"]},
}


def is_refused_or_shown(entry, format="txt"):
    try:
        result = docgen.generate({"outline": [entry], "language": "en"}, formats=[format], settings=docgen.Settings())
    except docgen.InputError as error:
        return "outline[0]" in str(error) or "unknown key" in str(error)
    except docgen.GenerationError as error:  # it has become a hint
        return "needs text to be written" in str(error)
    return bool(result.files[0].data)


@pytest.mark.parametrize("kind", KINDS)
def test_each_key_with_a_wrong_type_is_named(kind):
    for key in GIVEN[kind]:
        entry = {"content_type": kind, "given": GIVEN[kind] | {key: [[[{"odd": []}]]]}}
        with pytest.raises(docgen.InputError, match=rf"outline\[0\]\S*\.{key}"):
            docgen.generate({"outline": [entry]}, settings=docgen.Settings())


@pytest.mark.parametrize("more", [{"given": {}}, {"given": {"text": "a"}, "beside": [{}]}])
def test_empty_given_content_is_refused(more):
    with pytest.raises(docgen.InputError, match="text is missing"):
        docgen.Brief.load({"outline": [{"content_type": "paragraph", "hint": "a", **more}]})


@fuzzed
def test_any_given_content_is_refused_or_shown(dice):
    kind = dice.choice(list(KINDS))
    given = mistyped(dice, GIVEN[kind])
    spelt_out = {"content_type": kind, "given": given, "hint": dice.choice(["", "a"])}
    beside = {"content_type": kind, "given": GIVEN[kind], "beside": [given]}
    other_key = {"content_type": kind, "given": GIVEN[kind], dice.choice(ENTRY_KEYS): dice.choice(ODD_VALUES)}
    entry = dice.choice([spelt_out, spelt_out, beside, other_key, *([] if kind == "image" else [{kind: given}])])
    assert is_refused_or_shown(entry, dice.choice(FORMATS))
