"""Pages and slides as pictures that a model can take."""

from collections.abc import Sequence
from typing import NamedTuple

from docgen.document import Document
from docgen.errors import InputError
from docgen.files import pictures
from docgen.files.pictures import Picture
from docgen.mcp.origins import made_from
from docgen.renderers.job import RenderJob
from docgen.renderers.themes.loading import theme_of

MOST_PAGES = 6
_LONGEST_SIDE = 1100  # pixels; body text can be read, and vision models would shrink more
_MOST_BYTES = 700_000  # as base64, under the megabyte that some clients allow a result
_HEAVY = 160_000  # bytes; a page with a photograph is better off as a JPEG


class Shown(NamedTuple):
    pages: dict[int, Picture]
    total: int


def slides_as_pdf(name: str, pptx: bytes, documents: dict[str, Document]) -> bytes:
    from docgen.renderers.book.compose import compose
    from docgen.renderers.pdf import slides_of

    if not (made := made_from(name, pptx, documents)):
        raise InputError(
            f"{name} cannot be shown without PowerPoint: it has a template, was edited, or was not made from the JSON "
            'beside it. Render the draft as "pdf" with the genre "deck" to see its slides without the template.'
        )
    job = RenderJob(theme_of(made.document.metadata.theme))
    return slides_of(*list(compose(made.document, job))[made.part])


def pages_of(name: str, pdf: bytes, wanted: Sequence[int]) -> Shown:
    import pypdfium2

    from docgen.sources.readers.pdf import PDFIUM

    try:
        with PDFIUM, pypdfium2.PdfDocument(pdf) as document:
            shown, room = Shown({}, len(document)), _MOST_BYTES
            if wanted and max(wanted) > shown.total:
                raise InputError(f"{name} has no page {max(wanted)}; its last is {shown.total}.")
            for number in list(dict.fromkeys(wanted or range(1, shown.total + 1)))[:MOST_PAGES]:
                page = document[number - 1]
                drawn = page.render(scale=_LONGEST_SIDE / max(page.get_size())).to_pil()
                picture = lightened(pictures.encode(drawn, as_jpeg=False))
                if (room := room - len(picture.data)) < 0 and shown.pages:
                    break
                shown.pages[number] = picture
            return shown
    except pypdfium2.PdfiumError:
        raise InputError(f"{name} is damaged, protected by a password, or not a PDF.") from None


def lightened(picture: Picture) -> Picture:
    if len(picture.data) <= _HEAVY and max(picture.width, picture.height) <= _LONGEST_SIDE + 1:
        return picture
    smaller = pictures.scaled_down(picture, _LONGEST_SIDE, as_jpeg=True)
    return smaller if len(smaller.data) <= _MOST_BYTES else pictures.scaled_down(picture, _LONGEST_SIDE // 2, True)
