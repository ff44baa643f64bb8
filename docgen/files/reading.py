"""Reading a user's file, and its bytes as text."""

import re
import unicodedata
from pathlib import Path

from docgen.errors import InputError, suggestion

MAX_FILE = 500 * 2**20
_LONG_TEXT = 2**20  # bytes
_USUAL_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252 cp932 gb18030"
_TERMINAL_CODE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))"  # a colour, cursor move or link
# Each is a candidate only for its own languages: with all of them allowed, a Western £ is read as Ł.
_CODE_PAGES = {
    "cp874": "th",
    "cp949": "ko",
    "cp950": "zh-hant zh-hk zh-mo zh-tw",
    "cp1250": "bs cs hr hu pl ro sk sl sq sr",
    "cp1251": "be bg kk ky mk mn ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he yi",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
}


def is_markdown(path: str | Path) -> bool:
    return Path(path).suffix.lower() in (".md", ".markdown", ".qmd")


def read_bytes(path: Path, limit: int = MAX_FILE) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is {'a folder' if path.is_dir() else 'not an ordinary file'}; a file is needed.")
        if path.stat().st_size > limit:
            raise InputError(f"{path} is larger than the limit of {limit >> 20} MB.")
        return path.read_bytes()
    except FileNotFoundError:
        neighbours = [entry.name for entry in path.parent.iterdir()] if path.parent.is_dir() else []
        raise InputError(f"{path} does not exist.{suggestion(path.name, neighbours)}") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from None


def detect_encoding(data: bytes, name: str, language: str = "en") -> str:
    if len(data) > _LONG_TEXT and b"\0" not in data and _is_utf8(data):  # the detector would weigh every byte
        return "utf-8"

    import chardet

    tag = language.lower().replace("_", "-") + "-"
    local = [page for page, codes in _CODE_PAGES.items() if any(tag.startswith(f"{code}-") for code in codes.split())]
    # A terminal's codes, and the mark with which DOS programs end a file, would make text look binary.
    encoding = chardet.detect(
        re.sub(_TERMINAL_CODE.encode(), b"", data).removesuffix(b"\x1a"),
        max_bytes=len(data) or 1,
        include_encodings=[*_USUAL_ENCODINGS.split(), *local],
        compat_names=False,
        no_match_encoding=None,
    )["encoding"]
    if encoding is None:
        raise InputError(f"{name} is not a text file, or its encoding is not known; save it as UTF-8.")
    return encoding


def _is_utf8(data: bytes) -> bool:
    try:
        return data.isascii() or bool(data.decode())
    except UnicodeDecodeError:
        return False


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Unix line ends, composed accents and no terminal codes, whatever the encoding was."""
    encoding = encoding or detect_encoding(data, name)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError(
            f"{name} is damaged or is not in the encoding {encoding}: byte {error.start} does not fit."
        ) from None
    except (LookupError, ValueError):
        raise InputError(f'{name}: unknown encoding "{encoding}". Use a name such as utf-8 or cp1250.') from None
    if "\r" in text:
        text = (
            re.sub("(?<!\r)\r+\n|\r", "\n", text) if "\r\r" in text else text.replace("\r\n", "\n").replace("\r", "\n")
        )
    text = re.sub(_TERMINAL_CODE, "", text).lstrip("\ufeff").rstrip("\x1a\0")
    return text if text.isascii() else unicodedata.normalize("NFC", text)
