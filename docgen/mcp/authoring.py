"""The tool that typesets an agent's own draft."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from docgen.errors import InputError
from docgen.genres import GENRES, known_genre
from docgen.genres.report import REPORT
from docgen.mcp.drafts import completed, draft_in, draft_of_json, draft_of_markdown
from docgen.mcp.paging import remarks
from docgen.mcp.parameters import Formats, Names, OutputPath
from docgen.mcp.workspace import Workspace, summary_of
from docgen.renderers import themes
from docgen.renderers.job import RenderJob
from docgen.renderers.rendering import render_formats
from docgen.renderers.templates import load_templates
from docgen.renderers.themes.loading import load_theme, theme_of

_Genre = Annotated[str, AfterValidator(known_genre), Field(json_schema_extra={"enum": [*GENRES]})]


@dataclass(frozen=True)
class Authoring:
    workspace: Workspace

    async def render(
        self,
        output: OutputPath,
        markdown: Annotated[str, Field(description="The draft as Markdown.")] = "",
        document: Annotated[dict[str, Any] | None, Field(description="Or as document JSON: docgen://schema.")] = None,
        file: Annotated[str, Field(description="Or the path of a .md or .json file that holds it.")] = "",
        sources: Annotated[Names, Field(description="The files that its SQL reads and its citations name.")] = [],
        formats: Formats = [],
        genre: Annotated[
            _Genre | None,
            Field(
                description="report numbers its exhibits; deck makes a slide of each heading. Markdown's is article."
            ),
        ] = None,
        theme: Annotated[str, Field(description=f"{', '.join(themes.NAMES)}, or a theme file.")] = "",
        templates: Annotated[Names, Field(description="The user's own .docx or .pptx, for its look.")] = [],
    ) -> str:
        """Typeset your draft as finished files, with its document JSON beside them. No model is called.

        Write GitHub Markdown that opens with "# Title". Cite a passage with its id: "It rose. [@3fa9c1-p4]". Do not
        type the figures of an exhibit; have them computed, in a fenced block of YAML named chart, table or key_figures:

        ```chart
        id: by-region
        title: The north sells most
        sql: |
          SELECT Region, sum(Sales) AS Sales FROM sales GROUP BY 1 ORDER BY 2 DESC
        ```

        "[](#by-region)" then prints as "Figure 1". The resource docgen://guide has all blocks and their keys.
        """
        workspace, pool, files = self.workspace, self.workspace.service.pool, self.workspace.root.files_in()
        if sum(map(bool, (markdown, document is not None, file))) != 1:
            raise InputError('Give the draft in exactly one of "markdown", "document" and "file".')
        target = await pool.slow(workspace.root.output, output, formats)
        if file:
            draft = await pool.slow(draft_in, file, files)
        else:
            draft = await pool.slow(
                partial(draft_of_markdown, markdown, files) if markdown else partial(draft_of_json, document)
            )
        library, of_sources = await workspace.sources(sources, draft.language, files)
        finished, notices = await pool.stoppable(completed, draft, library)
        metadata = finished.metadata
        metadata.genre = genre or metadata.genre
        stated = theme or metadata.theme or GENRES.get(metadata.genre or "", REPORT).theme
        metadata.theme = await pool.slow(load_theme, stated, files) if isinstance(stated, str) else stated
        job = RenderJob(theme_of(metadata.theme), target.stem, await pool.slow(load_templates, templates, files))
        with_json = list(dict.fromkeys([*(target.formats or ["pdf"]), "json"]))
        rendered = await pool.isolated(render_formats, finished, with_json, job)
        own_json = target.folder / f"{target.stem}.json"  # its receipt tells whether it is a user's
        names, kept = await pool.slow(target.save, rendered, files.opened - {own_json})
        warnings = remarks("warning", [*kept, *notices, *rendered.warnings])
        return "\n".join([*remarks("wrote", names), *warnings, *summary_of(of_sources)])
