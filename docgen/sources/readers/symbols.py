"""Characters of the Symbol and Wingdings fonts, which files store by their place in the font."""

_PRIVATE_USE = 0xF000
_WINGDINGS = {
    0x4A: "☺", 0x4C: "☹", 0x6C: "●", 0x6E: "■", 0x6F: "□", 0x71: "❑", 0xA7: "▪", 0xA8: "☐", 0xD8: "➢", 0xDF: "←",
    0xE0: "→", 0xE1: "↑", 0xE2: "↓", 0xE7: "←", 0xE8: "→", 0xE9: "↑", 0xEA: "↓", 0xFB: "✗", 0xFC: "✓", 0xFD: "☒",
    0xFE: "☑",
}  # fmt: skip
UNKNOWN = "\ufffd"


def is_symbol_font(font: str) -> bool:
    return font.lower().startswith(("wingdings", "webdings")) or font.lower() in ("symbol", "mt extra")


def is_private(character: str) -> bool:
    return 0 <= ord(character) - _PRIVATE_USE <= 0xFF


def from_symbol_font(text: str, font: str) -> str:
    return "".join(_character(character, font.lower()) for character in text)


def _character(character: str, font: str) -> str:
    from reportlab.pdfbase.rl_codecs import RL_Codecs

    code = ord(character) - _PRIVATE_USE * is_private(character)
    if code > 0xFF or code <= 0x20:
        return chr(code)
    if font == "symbol":
        RL_Codecs.register()
        return bytes([code]).decode("symbol", "replace")
    return _WINGDINGS.get(code, UNKNOWN) if font == "wingdings" else UNKNOWN
