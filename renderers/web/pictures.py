"""Pictures, inside the page or as files beside it."""

from html import escape
from urllib.parse import quote

from docgen.files.output import File
from docgen.files.pictures import Picture
from docgen.renderers.job import RenderJob


class Pictures:
    def __init__(self, job: RenderJob, logo: Picture | None) -> None:
        self.job, self.logo = job, logo
        self.files: dict[Picture, File] = {}

    def image(self, picture: Picture, alt: str, role: str = "") -> str:
        if self.job.embed:
            source = picture.data_url
        else:
            number = 1 + len(self.files) - (self.logo in self.files)
            name = f"{self.job.stem}_files/{'logo' if role == 'logo' else f'image_{number}'}.{picture.extension}"
            source = quote(self.files.setdefault(picture, File(name, picture.mime_type, picture.data)).name)
        kind = f' class="{role}"' if role else ""
        return f'<img{kind} src="{source}" alt="{escape(alt)}" width="{picture.width}" height="{picture.height}">'
