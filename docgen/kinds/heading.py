"""A heading. The plan gives its text, so nothing writes it."""

from docgen.document import Heading
from docgen.kinds.kind import Kind

HEADING = Kind(
    name="heading",
    purpose="the title of what follows",
    element=Heading,
    lines=lambda heading: [heading.text],
    given_by="text",
    room=20,
)
