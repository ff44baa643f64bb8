"""A fault of docgen's own, at any stage of one section, costs that section at most."""

import importlib

import pytest

import docgen
from docgen.errors import StoreUnavailable
from docgen.renderers import plain_text
from tests.builders import FORMATS, document, paragraph, text_of
from tests.stand_in import error

OUTLINE = [{"paragraph": name, "id": name.lower()} for name in ("Oak", "Poison", "Elm")]


@pytest.fixture
def breaks(monkeypatch, unexpected_errors):
    """Makes a function raise whenever `is_hit` says so of its arguments."""

    def patch(module, name, is_hit=lambda *arguments: "Poison" in repr(arguments[0]), raises=RuntimeError):
        holder = importlib.import_module(f"docgen.{module}")
        *classes, name = name.split(".")
        holder = getattr(holder, classes[0]) if classes else holder
        plain = getattr(holder, name)

        def broken(*arguments, **options):
            if is_hit(*arguments):
                raise raises("broken \ud83d")
            return plain(*arguments, **options)

        monkeypatch.setattr(holder, name, broken)

    yield patch
    unexpected_errors.clear()


@pytest.fixture
def brief(server, tmp_path):
    server.on["write_paragraph"] = lambda request: {"text": f"{request.hint} grows here."}
    (tmp_path / "notes.md").write_text("Trees grow here.")
    return {"outline": OUTLINE, "sources": [tmp_path / "notes.md"], "title": "Trees"}


@pytest.mark.parametrize(
    "place",
    [
        ("pipeline.content.section", "writing_task", lambda id, *_: id == "poison"),
        ("pipeline.content.section", "write_section", lambda task, *_: task.section.id == "poison"),
        ("pipeline.integrator", "_finished"),
        ("pipeline.integrator", "text_of"),
    ],
    ids=["task", "writing", "embedding", "merging"],
)
def test_section_that_breaks_fails_alone(breaks, brief, generate, place):
    breaks(*place[:2], *place[2:] or [lambda *arguments: "Poison grows" in repr(arguments[:2])])
    result = generate(brief, ["txt"])
    assert [(error.section, "RuntimeError: broken" in error.message) for error in result.errors] == [("poison", True)]
    assert b"Oak grows" in result.files[0].data and b"Elm grows" in result.files[0].data


def test_check_that_breaks_leaves_that_section_unchecked(breaks, brief, generate):
    breaks("pipeline.content.claims", "_Check._stretch", lambda _, id: id == "poison")
    result = generate(brief, ["txt"])
    assert [w.section for w in result.warnings if "RuntimeError" in w.message] == ["poison"] and not result.errors
    assert b"Poison grows" in result.files[0].data


@pytest.mark.parametrize("name", ["rewrite_repeats", "keep_to_words", "check_words", "check_pages"])
def test_review_that_breaks_keeps_the_text_and_says_so(breaks, brief, generate, name):
    breaks("pipeline.content.generator", name, lambda *_: True)
    result = generate(brief, ["txt"])
    assert any("RuntimeError" in warning.message for warning in result.warnings) and not result.errors
    assert b"Poison grows" in result.files[0].data


@pytest.mark.parametrize("format", FORMATS)
def test_section_that_cannot_be_rendered_gives_way(breaks, format):
    breaks("renderers.book.prose", "Prose.blocks", lambda _, text, *__: "Poison" in text)
    files = docgen.render(document(*map(paragraph, ["Oak", "Poison", "Elm", "Ash", "Poison ivy"])), format)
    assert [error.section for error in files.errors] == ["section 2", "section 5"]
    assert all(word in text_of(files[0].data, format) for word in ("Oak", "Elm", "Ash", "RuntimeError"))


def test_of_two_sections_that_break_only_together_the_later_gives_way(breaks):
    breaks("renderers.plain_text", "write", lambda book, _: "Oak" in repr(book.blocks) and "Ash" in repr(book.blocks))
    files = docgen.render(document(*map(paragraph, ["Oak", "Elm", "Ash", "Yew"])), ["txt", "md"])
    assert [error.section for error in files.errors] == ["section 3"]
    assert b"Ash" not in files[0].data and b"Ash" in files[1].data


def test_no_section_is_blamed_for_a_writer_that_always_breaks(monkeypatch):
    monkeypatch.setattr(plain_text, "write", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        docgen.render(document(paragraph("Oak")), "txt")


def test_store_that_does_not_answer_fails_no_section(breaks, brief, settings):
    breaks("pipeline.content.section", "write_section", lambda *_: True, StoreUnavailable)
    with pytest.raises(StoreUnavailable):
        docgen.generate(brief, settings=settings())


def test_given_text_is_delivered_though_the_only_written_section_failed(server, generate):
    server.on["write_paragraph"] = lambda _: error(400, "No.")
    failing = [{"heading": "Trees"}, {"paragraph": "Oak"}]
    assert generate({"outline": failing}).nothing_succeeded
    assert not generate({"outline": [*failing, {"paragraph": {"text": "Elm grows here."}}]}).nothing_succeeded
