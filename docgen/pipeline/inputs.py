"""A brief with every file that it names read and checked, so that bad input costs nothing."""

from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Any

from pydantic import BaseModel

from docgen.brief import Brief
from docgen.brief.search import Search
from docgen.errors import InputError, Notice
from docgen.files.attachments import DiskFiles, Files
from docgen.files.data import Data, parse_data
from docgen.files.reading import decode, read_bytes
from docgen.llm.prompting import SUFFIX, Prompts, Tuned
from docgen.pipeline import sizing
from docgen.renderers import rendering
from docgen.runs.store import Store
from docgen.settings import Settings
from docgen.sources.readers import PICTURE_SUFFIXES, suffix_of
from docgen.text.languages import detect_language


class Attachment(BaseModel):
    name: str
    sha256: str
    background: bool = False


class Frame(BaseModel):
    """What a theme decides about the content itself."""

    picture_book: bool
    picture_size: tuple[int, int]


class Inputs(BaseModel):
    """Files are named by the hash under which the run's store holds them."""

    brief: Brief
    formats: list[str] = []
    stem: str | None = None
    embed: bool = False
    theme: str | dict[str, Any] = "report"
    frame: Frame
    search: Search
    sources: list[Attachment] = []
    pictures: dict[str, str] = {}
    """Placed by the outline, or lying among the sources."""
    templates: dict[str, str] = {}
    prompts: Prompts = Prompts()
    folder: str | None = None
    """Where the brief's paths start. Kept only if no run folder keeps the files themselves."""
    notices: list[Notice] = []

    @property
    def language(self) -> str:
        return self.brief.language or "en"


def read_inputs(
    brief: Brief,
    files: Files,
    store: Store,
    settings: Settings,
    formats: str | Sequence[str] = (),
    embed: bool = False,
) -> Inputs:
    """Blocks while it reads. Raises `InputError`."""
    brief = brief.with_wishes_of_prompt()
    said = brief.prompt or " ".join(
        [
            brief.title,
            *(entry.hint or str((entry.given or {}).get("text", "")) for entry in brief.outline[:30]),
        ]
    )
    stated = rendering.load_theme(brief.theme_name, files)
    theme = rendering.theme_of(stated)
    order = Inputs(
        brief=brief.model_copy(update={"language": brief.language or detect_language(said)}),
        formats=rendering.check_formats(formats),
        stem=brief._file.stem if brief._file else None,
        embed=embed,
        theme=stated,
        frame=Frame(picture_book=theme.picture_book, picture_size=sizing.picture_size(theme)),
        search=brief.search or settings.search or Search(),
        templates={
            kind: store.save_blob(data) for kind, data in rendering.load_templates(brief.templates, files).items()
        },
        prompts=load_prompts(brief, files, settings),
        folder=str(files.folder.resolve()) if isinstance(files, DiskFiles) and not store.persistent else None,
    )
    roles = {
        name: source.role
        for source in sorted(brief.sources, key=lambda s: s.role == "background")
        for name in files.matching(source.file)
    }
    names = list(dict.fromkeys(name for source in brief.sources for name in files.matching(source.file)))
    short = [PurePath(name).name for name in names]
    for name, shown in zip(names, short, strict=True):
        if suffix_of(name) in PICTURE_SUFFIXES:
            order.pictures |= (
                {name: store.save_blob(rendering.checked_picture(name, files))} if roles[name] == "source" else {}
            )
            continue
        shown = shown if short.count(shown) == 1 else "/".join(PurePath(name).parts[-2:])
        order.sources.append(
            Attachment(name=shown, sha256=store.save_blob(files.read(name)), background=roles[name] == "background")
        )
    order.sources = list({source.sha256: source for source in order.sources}.values())
    for entry in brief.outline:
        order.pictures |= (
            {entry.file: store.save_blob(rendering.checked_picture(entry.file, files))} if entry.file else {}
        )
    if isinstance(files, DiskFiles) and files.skipped:
        order.notices.append(
            Notice(
                "source",
                f"Skipped, as docgen cannot read their kind: {', '.join(list(dict.fromkeys(files.skipped))[:10])}.",
            )
        )
    return order


def load_prompts(brief: Brief, files: Files, settings: Settings) -> Prompts:
    modules, replacements = {}, {}
    if name := brief.tuned or (settings.tuned and str(settings.tuned)):
        data: Data = parse_data(files.read(name) if brief.tuned else read_bytes(Path(name)), name)
        modules = data.validate(Tuned).modules
    if brief.prompts and not isinstance(files, DiskFiles):
        raise InputError('"prompts" names a folder, and paths are refused.')
    folder = files.folder / brief.prompts if brief.prompts and isinstance(files, DiskFiles) else settings.prompts
    if folder:
        replacements = {path.name: decode(read_bytes(path), str(path)) for path in sorted(folder.glob(f"*{SUFFIX}"))}
        if not replacements:
            raise InputError(f"{folder} is not a folder of {SUFFIX} templates.")
    prompts = Prompts(replacements=replacements, modules=modules)
    prompts.check()
    return prompts
