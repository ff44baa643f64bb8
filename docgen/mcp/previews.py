"""The tool that shows pages as pictures."""

from dataclasses import dataclass
from typing import Annotated

from mcp.server.mcpserver import Image
from pydantic import Field

from docgen.errors import InputError
from docgen.files import pictures
from docgen.files.attachments import checked_picture
from docgen.files.pictures import Picture
from docgen.mcp.origins import documents_beside
from docgen.mcp.pages import MOST_PAGES, lightened, pages_of, slides_as_pdf
from docgen.mcp.workspace import Workspace
from docgen.sources.readers import PICTURE_SUFFIXES

_AS_PDF = 'Render the draft as "pdf" too and preview that: it has the same content and theme, but its own page breaks.'


@dataclass(frozen=True)
class Previewing:
    workspace: Workspace

    async def preview(
        self,
        file: Annotated[str, Field(description="A PDF, a PPTX that docgen made, or a picture.")],
        pages: Annotated[
            list[Annotated[int, Field(ge=1)]], Field(description="Their numbers, from 1. The first ones unless given.")
        ] = [],
    ) -> list[str | Image]:
        """Look at pages or slides as pictures, up to six a call. Do so before you hand a document over.

        It shows any PDF, and a PPTX as docgen laid it out, unless it has a template or was edited. DOCX, XLSX and HTML
        get their pages from the program that opens them and cannot be shown: render a PDF as well.
        """
        files, pool = self.workspace.root.files_in(), self.workspace.service.pool
        suffix = files.locate(file).suffix.lower()
        if suffix in PICTURE_SUFFIXES:
            picture = await pool.slow(lambda: lightened(pictures.load(checked_picture(file, files))))
            return [file, _image(picture)]
        data, notes = await pool.slow(files.read, file), []
        if suffix == ".pptx":
            data = await pool.isolated(slides_as_pdf, file, data, await pool.slow(documents_beside, file, files))
            notes.append("The layout is that of the PPTX. PowerPoint uses its own fonts, and draws the charts itself.")
        elif suffix != ".pdf":
            raise InputError(f"{file} cannot be shown without the program that lays it out. {_AS_PDF}")
        shown = await pool.isolated(pages_of, file, data, pages)
        if left := [number for number in pages or range(1, shown.total + 1) if number not in shown.pages]:
            notes.append(f"For more, call again with pages={left[:MOST_PAGES]}.")
        captioned = ((f"Page {number} of {shown.total}", _image(page)) for number, page in shown.pages.items())
        return [*(part for pair in captioned for part in pair), *notes]


def _image(picture: Picture) -> Image:
    return Image(data=picture.data, format=picture.mime_type.removeprefix("image/"))
