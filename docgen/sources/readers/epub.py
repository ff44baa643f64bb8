"""E-books, whose chapters are read as the web pages that they are."""

import io
import posixpath
import zipfile
from urllib.parse import unquote

from docgen.sources.collector import Collector
from docgen.sources.model import Unreadable
from docgen.sources.readers.html.page import add_page
from docgen.sources.readers.omissions import Omissions
from docgen.sources.readers.package import parse_xml

_ENCRYPTION = "META-INF/encryption.xml"


def read_epub(data: bytes, collector: Collector) -> None:
    archive, omissions = zipfile.ZipFile(io.BytesIO(data)), Omissions(collector)
    stored = set(archive.namelist())
    package_name = parse_xml(archive.read("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
    package = parse_xml(archive.read(package_name))
    locks = parse_xml(archive.read(_ENCRYPTION)).iter("{*}CipherReference") if _ENCRYPTION in stored else ()
    encrypted = {unquote(lock.get("URI", "")) for lock in locks}
    collector.extract.title = " ".join((package.findtext(".//{*}title") or "").split())
    addresses = {item.get("id"): unquote(item.get("href", "")) for item in package.iter("{*}item")}
    css = "".join(archive.read(name).decode("ascii", "ignore") for name in sorted(stored) if name.endswith(".css"))
    spine = (addresses.get(entry.get("idref"), entry.get("idref", "")) for entry in package.iter("{*}itemref"))
    for address in dict.fromkeys(spine):
        chapter = posixpath.normpath(posixpath.join(posixpath.dirname(package_name), address))
        if chapter in encrypted:
            raise Unreadable("is protected against copying (DRM)")
        if chapter in stored:
            add_page(collector.decoded(archive.read(chapter)), collector, omissions, css)
        else:
            omissions.unread(f"the missing chapter {address}")
    omissions.warn()
