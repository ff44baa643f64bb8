import pytest

from docgen.renderers.layout import fonts
from docgen.renderers.layout.faces import FaceChooser, Style
from docgen.renderers.layout.line_breaks import line_starts
from tests.builders import document, rendered, section, text_of


class _Installed:
    """Has every character, and stands for an installed font."""

    weight, italic = 400, False

    def __init__(self, family):
        self.family, self.face, self.has_var_data = family, self, False

    def has(self, character):
        return True


@pytest.fixture
def install(monkeypatch):
    def only(*families):
        monkeypatch.setattr(fonts, "_installed", lambda: {name.lower(): [_Installed(name)] for name in families})
        fonts.find.cache_clear()

    yield only
    fonts.find.cache_clear()


def family_of(character, chooser, family="Literata"):
    [(face, _)] = chooser.split(character, Style(family))
    return face.family


@pytest.mark.parametrize(("language", "code"), [("ja", "JP"), ("zh", "SC"), ("zh-TW", "TC"), ("ko", "KR")])
def test_han_is_set_in_the_font_of_its_region_and_in_the_style_of_the_latin(install, language, code):
    install(*(f"Noto {style} CJK {region}" for style in ("Sans", "Serif") for region in ("JP", "SC", "TC", "KR")))
    chooser = FaceChooser(language)
    assert family_of("直", chooser) == f"Noto Serif CJK {code}"
    assert family_of("直", chooser, "Noto Sans") == f"Noto Sans CJK {code}"
    assert family_of("a", chooser).startswith("Literata") and not chooser.foreign_families


def test_font_of_another_region_is_noted_and_the_latin_follows_its_style(install):
    install("WenQuanYi Micro Hei")
    chooser = FaceChooser("ja")
    assert (family_of("直", chooser), family_of("a", chooser)) == ("WenQuanYi Micro Hei", "Noto Sans")
    assert chooser.foreign_families["WenQuanYi Micro Hei"].name == "Simplified Chinese"


@pytest.mark.parametrize("language", ["ja", "ja-JP", "en"])
def test_no_line_starts_with_a_long_vowel_a_small_kana_or_a_stop(language):
    text = "プレートがちょっと動く。"
    assert "".join(text[start] for start in line_starts(text, language)) == "プレトがちと動く"


@pytest.mark.parametrize("format", ["md", "docx"])
def test_japanese_caption_and_heading_keep_their_own_spacing(format):
    table = section("table", headers=["品"], rows=[["水"]], caption="備蓄") | {"id": "t"}
    sections = section("heading", text="1\u3000備え"), section("paragraph", text="[](#t)を見る"), table
    text = text_of(rendered(document(*sections, language="ja"), format), format)
    assert "1\u3000備え" in text and "表1\u3000備蓄" in text and "表1を見る" in text
