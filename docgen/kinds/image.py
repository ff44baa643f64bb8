"""A picture. It is searched for or placed, never written."""

from docgen.document import Image
from docgen.kinds.kind import Kind

IMAGE = Kind(
    name="image",
    purpose="an illustration",
    element=Image,
    lines=lambda _: [],
    makes_claims=False,
    room=200,
    has_words=False,
)
