"""Raised, lowered and hidden text in RTF files."""

import re

from docgen.sources.readers.converted.tagging import CLOSING, OPENING, Effect
from docgen.sources.readers.styled import shifted

_TOKEN = re.compile(
    rb"(?P<text>(?:[^\\{}]|\\'..|\\u-?\d+ ?|\\[\\{}~_-]|\\e[nm]dash ?)+)|\\(?P<word>[a-z]+)(?P<number>-?\d+)? ?|\\?.",
    re.DOTALL,
)
_SCRIPTS: dict[bytes, Effect | None] = {b"super": "raised", b"sub": "lowered", b"nosupersub": None}
_USUAL_SHIFT = 6


def tag_rtf(data: bytes) -> bytes:
    def character(tag: str) -> bytes:
        return b"{\\uc1\\u%d?}" % (ord(tag) - 0x10000)

    groups: list[tuple[Effect | None, bool, int]] = []
    script: Effect | None = None
    is_hidden, shift, is_attached = False, 0, False
    position, written = 0, []
    while token := _TOKEN.match(data, position):
        end, word = token.end(), token["word"]
        if token[0] == b"{":
            groups.append((script, is_hidden, shift))
        elif token[0] == b"}" and groups:
            script, is_hidden, shift = groups.pop()
        elif word == b"bin":
            end += max(int(token["number"] or 0), 0)
        elif word in (b"v", b"deleted"):
            is_hidden = token["number"] != b"0"
        elif word == b"plain":
            script, is_hidden, shift = None, False, 0
        elif word in _SCRIPTS:
            script = _SCRIPTS[word]
        elif word in (b"up", b"dn"):
            shift = int(token["number"] or _USUAL_SHIFT) * (1 if word == b"up" else -1)
        elif word in (b"par", b"pard", b"cell", b"line", b"tab"):
            is_attached = False
        elif word == b"footnote":  # it often stands in the group of its raised mark
            script, shift = None, 0
        effect: Effect | None = "hidden" if is_hidden else script or shifted(shift, is_attached)
        if not shift and (text := (token["text"] or b"").strip(b"\r\n")):
            is_attached = not text.endswith(b" ")
        if effect and token["text"] and token["text"].strip():
            written.append(character(OPENING[effect]) + token[0] + character(CLOSING))
        else:
            written.append(data[position:end])
        position = end
    return b"".join(written)
