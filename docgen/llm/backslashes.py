"""Models often write LaTeX into JSON with single backslashes, where `\\frac` reads as a form feed and "rac"."""

import re

_STRING = re.compile(r'("latex"\s*:\s*)?"((?:[^"\\]|\\.)*)("?)', re.S)
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|[a-zA-Z]+|.)", re.S)
_MATHS = re.compile(r"\$\$.+?\$\$|\$(?!\s)[^$]+?(?<!\s)\$(?!\d)|\\\((?:(?!\\\().)+?\\\)|\\\[.{1,4000}?\\\]", re.S)
# The commands that start like a line break, a return or a tab. No text holds the escapes \b and \f.
_COMMAND = re.compile(
    r"\\(?:n(?:abla|atural|e|earrow|eg|eq|ewline|exists|geq?|i|leq?|mid|onumber|ot|otin|parallel|subseteq|u)"
    r"|r(?:angle|brace|ceil|floor|ho|ight\w*|m|[vV]ert)"
    r"|t(?:ag|anh?|au|binom|ext\w*|frac|herefore|heta|ilde|imes|iny|o|op|riangle\w*|t))"
)


def with_backslashes_kept(json: str) -> str:
    return _STRING.sub(_string, json)


def _string(string: re.Match[str]) -> str:
    key, text = string[1] or "", string[2]
    formulas = [(0, len(text))] if key else [formula.span() for formula in _MATHS.finditer(text)]

    def is_meant_literally(escape: re.Match[str]) -> bool:
        if escape[0][1] not in "nrt":
            return not re.fullmatch(r"""\\(["'\\/]|u[0-9a-fA-F]{4})""", escape[0])
        opens_a_display = escape[0][1] == "n" and text.endswith("$$", 0, escape.start()) and len(escape[0]) < 4
        is_maths = any(start <= escape.start() < end for start, end in formulas)
        return is_maths and not opens_a_display and _COMMAND.fullmatch(escape[0]) is not None

    literal = {escape.start() for escape in _ESCAPE.finditer(text) if is_meant_literally(escape)}
    doubles_them = re.search(r"(?<!\\)\\\\[a-zA-Z]{2}", text) is not None

    def mended(escape: re.Match[str]) -> str:
        if escape.start() in literal:
            is_line_break = doubles_them and escape[0][1] == "n"
            return escape[0] if is_line_break else "\\" + escape[0]
        # Where commands have one backslash, two are the end of a row.
        ends_a_row = escape[0] == "\\\\" and literal and not doubles_them
        return escape[0] * 2 if ends_a_row else escape[0]

    return f'{key}"{_ESCAPE.sub(mended, text)}{string[3]}'
