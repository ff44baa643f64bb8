import codecs
import json

import pytest

import docgen
from docgen.brief import Brief

TEXT = (
    "prompt: Flöckchen’s tale\nlanguage: no\ntitle: 1.10\nwords: "
    "1,200\noutline:\n  - heading: One\n  - paragraph: Two\n"
)


def load(tmp_path, content, name="story.yaml"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Brief.load(tmp_path / name)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode(),
        codecs.BOM_UTF8 + TEXT.encode(),
        f"```yaml\n{TEXT}```\n".encode(),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("  -", "\t-").encode(),
        f"---\n{TEXT}...\n".encode(),
    ],
)
def test_brief_reads_the_same_however_it_was_saved(saved, tmp_path):
    brief = load(tmp_path, saved)
    assert (brief.prompt, brief.language, brief.title, brief.words, len(brief.outline)) == (
        "Flöckchen’s tale",
        "no",
        "1.10",
        1200,
        2,
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("prompt: x\n\nilustrations: 3\n", 'line 3: unknown key "ilustrations". Did you mean "illustrations"?'),
        ("prompt: x\noutline:\n  - paragraf: y\n", "line 3: outline[0]: an entry is one of"),
        ("prompt: x\ntitle: a: b\n", "line 2: not valid YAML"),
        ('prompt: x\ntitle: "open\nwords: 20\n', "line 2: not valid YAML"),
        ("prompt: x\nwords: many\n", "line 2: words should be a valid integer"),
        ("prompt: x\nprompt: y\n", 'line 2: the key "prompt" is given twice'),
        ("prompt: x\nsearch: thorogh\n", 'Did you mean "thorough"?'),
        ("prompt: x\nformat_version: 99\n", "format_version"),
        ("title: x\n", 'needs a "prompt" or an "outline"'),
        ("", "is empty"),
        ("a: " + "[" * 500 + "]" * 500, "nested deeper"),
        (
            "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30)),
            "aliases expand",
        ),
    ],
    ids=range(12),
)
def test_bad_brief_names_the_cause_and_the_place(text, message, tmp_path):
    with pytest.raises(docgen.InputError) as raised:
        load(tmp_path, text)
    assert message in str(raised.value) and "story.yaml" in str(raised.value)


def test_json_may_have_comments_and_trailing_commas(tmp_path):
    assert load(tmp_path, '{\n// why\n"prompt": "see http://a/*b*/,]",\n}', "a.JSON").prompt == "see http://a/*b*/,]"


@pytest.mark.parametrize(
    ("prompt", "language"),
    [
        ("Eine Gutenachtgeschichte über einen kleinen Hasen", "de"),
        ("Quarterly sales report", "en"),
        ("小兔子寻找月亮", "zh"),
        ("Un rapport sur les ventes de l'année", "fr"),
    ],
)
def test_language_defaults_to_that_of_the_prompt(prompt, language):
    assert docgen.generate({"prompt": prompt, "outline": [{"heading": "1"}]}).document.metadata.language == language


def test_unknown_keys_of_a_document_survive_a_round_trip():
    element = {"text": "x", "mine": None}
    source = {
        "extra": 1,
        "metadata": {"tag": [1]},
        "documents": [{"k": 2, "sections": [{"content_type": "paragraph", "elements": [element], "z": {}}]}],
    }
    again = json.loads(docgen.render(source, "json")[0].data)
    assert (again["extra"], again["metadata"]["tag"], again["documents"]) == (1, [1], source["documents"])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({"metadata": {"format_version": 99}, "documents": []}, "upgrade docgen"),
        (
            {"documents": [{"sections": [{"content_type": "poem", "elements": []}]}]},
            r"documents\[0\].sections\[0\]: content_type must be",
        ),
        (
            {"documents": [{"sections": [{"content_type": "paragraph", "elements": [{}]}]}]},
            r"elements\[0\].text is missing",
        ),
    ],
)
def test_bad_document_is_explained(source, message):
    with pytest.raises(docgen.InputError, match=message):
        docgen.render(source, "txt")
