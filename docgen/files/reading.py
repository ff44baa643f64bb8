"""Reading a user's file, and its bytes as text."""

import codecs
import re
import unicodedata
from pathlib import Path

from docgen.errors import InputError, suggestion

MAX_FILE = 500 * 2**20
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF32_BE, "utf-32"), (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"),
)  # fmt: skip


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


def decode(data: bytes, name: str) -> str:
    """Unix line ends and composed accents, whatever the encoding was."""
    encoding = next((encoding for mark, encoding in _BOMS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:2000]:
        even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
        if abs(odd - even) > len(data[:2000]) / 20:
            encoding = "utf-16-le" if odd > even else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding in ("utf-16", "utf-32"):
            raise InputError(f"{name} is damaged: byte {error.start} is not valid {encoding.upper()}.") from None
        text = _decode_legacy(data.removeprefix(codecs.BOM_UTF8), name)
    if "\r" in text:
        text = re.sub("\r+\n|\r", "\n", text)
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def _decode_legacy(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    if re.search(rb"[\x00-\x08]{2}", data[:4000]):
        raise InputError(f"{name} is not a text file.")
    # Western text has an accent here and there; only runs of high bytes are worth a guess.
    high = len(re.findall(rb"[\x80-\xff]", data))
    if sum(map(len, re.findall(rb"[\x80-\xff]{3,}", data))) > high / 3 and (guess := from_bytes(data).best()):
        return str(guess)
    # A file that two programs wrote to may be UTF-8 in most of its lines.
    return "".join(_decode_line(line) for line in data.splitlines(keepends=True))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
