"""The fonts of Chinese, Japanese and Korean. Han characters are drawn differently in each region."""

import re
import unicodedata
from typing import NamedTuple

from docgen.text.labels import primary


class Region(NamedTuple):
    name: str
    code: str
    """With which the names of its Noto and Source Han fonts end."""
    sans: tuple[str, ...]
    serif: tuple[str, ...]

    def families(self, *, serif: bool = False) -> list[str]:
        """The best first: those of the wanted style, then the others."""
        sans, serifs = [*self._shared("sans"), *self.sans], [*self._shared("serif"), *self.serif]
        return serifs + sans if serif else sans + serifs

    def _shared(self, style: str) -> list[str]:
        return [f"{stem} {self.code}" for stem in (f"noto {style} cjk", f"noto {style}", f"source han {style}")]


_SIMPLIFIED = Region(
    "Simplified Chinese",
    "sc",
    sans=("pingfang sc", "hiragino sans gb", "microsoft yahei", "wenquanyi micro hei", "wenquanyi zen hei"),
    serif=("songti sc",),
)
_TRADITIONAL = Region("Traditional Chinese", "tc", sans=("pingfang tc", "microsoft jhenghei"), serif=("songti tc",))
_JAPANESE = Region(
    "Japanese",
    "jp",
    sans=("hiragino sans", "yu gothic", "meiryo", "ms gothic", "ipaexgothic", "ipagothic", "takaogothic", "vl gothic"),
    serif=("hiragino mincho pron", "yu mincho", "ipaexmincho"),
)
_KOREAN = Region("Korean", "kr", sans=("apple sd gothic neo", "malgun gothic", "nanumgothic"), serif=())
REGIONS = (_SIMPLIFIED, _TRADITIONAL, _JAPANESE, _KOREAN)
_CHARACTER = re.compile("[\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")


def is_east_asian(character: str) -> bool:
    return bool(_CHARACTER.match(character))


def region_of(language: str) -> Region | None:
    if re.match(r"zh-(hant|tw|hk|mo)\b", language.lower()):
        return _TRADITIONAL
    return {"zh": _SIMPLIFIED, "ja": _JAPANESE, "ko": _KOREAN}.get(primary(language))


def region_for(character: str, language: str) -> Region | None:
    """Its script may tell, whatever the language."""
    name = unicodedata.name(character, "")
    if "HANGUL" in name:
        return _KOREAN
    return _JAPANESE if name.startswith(("HIRAGANA", "KATAKANA")) else region_of(language)
