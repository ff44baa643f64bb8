"""A document's pictures, each decoded once, and made small enough to mail."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from docgen import document as source
from docgen.files import pictures
from docgen.files.pictures import BrokenPicture, Picture
from docgen.renderers.job import RenderJob

_MOST_KEPT_AS_THEY_ARE = 3 * 2**20  # bytes of all pictures together


class DecodedPictures:
    def __init__(self, sections: Iterable[source.AnySection]) -> None:
        placed = (section.elements for section in sections if isinstance(section, source.ImageSection))
        data = list(dict.fromkeys(image.base64_data for images in placed for image in images if image.base64_data))
        self._is_heavy = sum(map(len, data)) * 3 // 4 > _MOST_KEPT_AS_THEY_ARE
        self._loaded: dict[str, Picture | BrokenPicture] = {}
        # Pillow releases the interpreter while it works, so the text is composed meanwhile.
        pool = ThreadPoolExecutor(2)
        self._loading = {each: pool.submit(self._load, each) for each in data if self._is_heavy}
        pool.shutdown(wait=False)
        self._numbers: dict[str | None, int] = {}

    def _load(self, data: str) -> Picture | BrokenPicture:
        try:
            picture = pictures.from_base64(data)
            return pictures.compacted(picture) if self._is_heavy else picture
        except BrokenPicture as error:
            return error

    def picture(self, image: source.Image, alt: str, job: RenderJob) -> Picture | None:
        data = image.base64_data
        number = self._numbers.setdefault(data or f"{image.url} {alt}", len(self._numbers) + 1)
        if data and data not in self._loaded:
            self._loaded[data] = self._loading[data].result() if data in self._loading else self._load(data)
        loaded = self._loaded[data] if data else None
        if isinstance(loaded, Picture):
            return loaded
        cause = loaded or ("it has only a URL, and URLs are never fetched" if image.url else "it has no data")
        name = f"Picture {number}" + (f' ("{alt[:60]}")' if alt else "")
        job.warn("picture", f"{name} cannot be shown: {cause}.")
        return None
