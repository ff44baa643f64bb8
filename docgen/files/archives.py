"""What a ZIP archive may unpack to."""

import zipfile

MAX_UNPACKED = 2**30
FREE_MARKUP, MARKUP_PER_BYTE = 5 * 2**20, 200
_BEFORE_MARKUP = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"


def unpacking_excess(archive: zipfile.ZipFile) -> str | None:
    """The limit that it passes, in words that follow its name. A bitmap may shrink far more than real markup does."""
    if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED:
        return f"unpacks to more than the limit of {MAX_UNPACKED >> 20} MB"
    left = FREE_MARKUP
    for entry in archive.infolist():
        excess = entry.file_size - entry.compress_size * MARKUP_PER_BYTE
        if excess > 0 and _is_markup(archive, entry) and (left := left - excess) < 0:
            return (
                f"unpacks to more than the limit of {FREE_MARKUP >> 20} MB and {MARKUP_PER_BYTE} times its size, "
                f"in its part {entry.filename[:80]!r}"
            )
    return None


def _is_markup(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bool:
    with archive.open(entry) as part:
        start = part.read(64)
    return start.lstrip(_BEFORE_MARKUP).startswith(b"<") or start.isspace()
