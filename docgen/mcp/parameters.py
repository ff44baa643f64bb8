"""Parameters that several tools take, described once."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from docgen.brief.fields import language_tag

Names = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]
SourcePaths = Annotated[
    Names, Field(min_length=1, description='Files, folders or patterns, from the root: ["sales.csv", "notes/"].')
]
Offset = Annotated[int, Field(ge=0, description="Where to go on, as the end of a long reply says.")]
Language = Annotated[
    str, AfterValidator(language_tag), Field(description="Of the sources, for word stems and old encodings.")
]
OutputPath = Annotated[
    str,
    Field(
        description='Where to write, with no extension: "output/report". Earlier output of that name is replaced. '
        "A user's file never is: the new one gets a number."
    ),
]
Formats = Annotated[Names, Field(description="Of pdf, docx, pptx, xlsx, html, md and txt. PDF unless given.")]
