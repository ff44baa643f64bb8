import pytest

from docgen.errors import InputError
from docgen.sources.readers import extract

CZECH = "Příjmy města Plzeň vzrostly, řekl účetní."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_is_read_without_a_warning(encoding):
    found = extract("a.txt", CZECH.encode(encoding))
    assert (found.passages[0].text, found.warnings) == (CZECH, [])


@pytest.mark.parametrize("name", ["a.txt", "a.html", "a.md"])
@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [
        ("It costs £5 for 3 µg.", "cp1252", "en"),
        ("佐藤さんは東京に住んでいます。", "cp932", "en"),
        (CZECH, "cp1250", "cs-CZ"),
        ("Доходы города выросли.", "cp1251", "ru"),
    ],
)
def test_guess_that_is_not_unicode_is_named(name, text, encoding, language):
    found = extract(name, text.encode(encoding), language=language)
    (warning,) = found.warnings
    assert found.passages[0].text == text and encoding in warning and '"encoding"' in warning


def test_late_accent_counts():
    assert extract("a.txt", b"Plain words.\n\n" * 16_000 + "Café.".encode("cp1252")).passages[-1].text == "Café."


def test_stated_encoding_is_used_without_a_warning():
    found = extract("a.txt", CZECH.encode("iso-8859-2"), "iso-8859-2")
    assert (found.passages[0].text, found.warnings) == (CZECH, [])


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (b"a", "klingon", "unknown encoding"),
        (b"a", "base64", "unknown encoding"),
        (b"caf\xe9 noir", "utf-8", "byte 3 does not fit"),
        (b"\0\1\2\3" * 9, None, "not a text file"),
    ],
)
def test_bytes_that_cannot_be_text_are_refused(data, encoding, cause):
    with pytest.raises(InputError, match=cause):
        extract("a.txt", data, encoding)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", "\x1b[1;32m£5\x1b[0m paid\x1b[K".encode()),
        ("a.txt", "\x1b[32m£5\x1b[m paid".encode("utf-16")),
        ("a.md", "\x1b]8;;file:bill\x1b\\£5\x1b]8;;\x07 paid".encode()),
        ("a.json", rb'"\u001b[32m\u00a35\u001b[0m paid"'),
    ],
)
def test_terminal_codes_are_not_text(name, data):
    assert [passage.text for passage in extract(name, data).passages] == ["£5 paid"]
