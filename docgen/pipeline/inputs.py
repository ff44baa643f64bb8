"""A brief with every file that it names read and checked, so that bad input costs nothing."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Any

from pydantic import BaseModel

from docgen.brief import Brief, Source
from docgen.brief.lengths import with_lengths_from_prompt
from docgen.brief.search import Search
from docgen.errors import InputError, Notice
from docgen.files.attachments import DiskFiles, Files, checked_picture
from docgen.files.data import Data, parse_data
from docgen.files.names import as_text, stem_of
from docgen.files.reading import decode, read_bytes
from docgen.genres import GENRES, genre_asked_for
from docgen.genres.deck import DECK
from docgen.genres.report import REPORT
from docgen.llm.prompting import SUFFIX, Prompts, Tuned
from docgen.pipeline import sizing
from docgen.renderers.rendering import check_formats
from docgen.renderers.templates import load_templates, stationery_of
from docgen.renderers.themes import PURPOSES
from docgen.renderers.themes.loading import load_theme, theme_of
from docgen.roles.skeleton import OfGenre, Plan
from docgen.runs.store import Store
from docgen.settings import Settings
from docgen.sources.readers import PICTURE_SUFFIXES, SUFFIXES, suffix_of
from docgen.sources.steps import Attachment
from docgen.text.languages import detect_language

Formats = str | Sequence[str]


class Frame(OfGenre):
    """What the brief and its theme decide about the content itself. Where they leave the genre open, it is a guess."""

    picture_size: tuple[int, int]


class Inputs(BaseModel):
    """Files are named by the hash under which the run's store holds them."""

    brief_as_given: Brief | None = None
    """Before docgen read anything into it. It stands first, which tells these records from those of `release1`."""
    brief: Brief
    """With its language, and the lengths that its prompt seems to name."""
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
    stationery: str = ""
    prompts: Prompts = Prompts()
    folder: str | None = None
    """Where the brief's paths start. Kept only if no run folder keeps the files themselves."""
    notices: list[Notice] = []

    @property
    def language(self) -> str:
        return self.brief.language or "en"

    @property
    def asked(self) -> Brief:
        return self.brief_as_given or self.brief

    @property
    def open_genres(self) -> list[str]:
        """Those that a planner may choose. A theme for running text rules out only pages of pictures."""
        is_guess = self.frame.genre is REPORT or (self.frame.genre is DECK and _seems_a_deck(self.asked))
        if self.brief.genre or (self.brief.theme and not is_guess):
            return [self.frame.genre_name]
        return [name for name, genre in GENRES.items() if not (self.brief.theme and genre.picture_pages)]

    @property
    def open_themes(self) -> dict[str, str]:
        """Those that a planner may choose, with their purposes. Who brings a template has chosen a look."""
        return {} if self.brief.theme or self.templates or self.frame.genre.picture_pages else PURPOSES

    def theme_for(self, plan: Plan) -> str | dict[str, Any]:
        if plan.theme in self.open_themes:
            return plan.theme
        return self.theme if self.brief.theme or plan.genre_name == self.frame.genre_name else plan.genre.theme

    def picture_size_for(self, plan: Plan) -> tuple[int, int]:
        return plan.picture_size or self.frame.picture_size


def files_of(brief: Brief) -> DiskFiles:
    return DiskFiles(brief._folder, {brief._file} if brief._file else set(), ignored=brief._file)


def read_inputs(
    brief: Brief, files: Files, store: Store, settings: Settings, *, formats: Formats = (), embed: bool = False
) -> Inputs:
    """Blocks while it reads. Raises `InputError`."""
    stated_genre = GENRES.get(brief.genre or "")
    stated_theme = load_theme(brief.theme or (stated_genre or genre_asked_for(brief.prompt)).theme, files)
    theme = theme_of(stated_theme)
    genre = theme.genre if theme.genre.picture_pages else stated_genre or theme.genre
    if genre is REPORT and not stated_genre and _seems_a_deck(brief):
        genre = DECK
    templates = load_templates(brief.templates, files)
    inputs = Inputs(
        brief=with_lengths_from_prompt(brief).model_copy(update={"language": _language_of(brief)}),
        brief_as_given=brief,
        formats=check_formats(formats),
        stem=stem_of(brief._file) if brief._file else None,
        embed=embed,
        theme=stated_theme,
        frame=Frame(genre_name=genre.name, picture_size=sizing.picture_size(theme, genre)),
        search=brief.search or settings.search or Search(),
        templates={format: store.save_blob(data) for format, data in templates.items()},
        stationery=stationery_of(templates),
        prompts=load_prompts(brief, files, settings),
        folder=as_text(str(files.folder.resolve())) if isinstance(files, DiskFiles) and not store.persistent else None,
    )
    _attach_files(inputs, files, store)
    if isinstance(files, DiskFiles) and files.skipped:
        skipped = ", ".join(list(dict.fromkeys(files.skipped))[:10])
        inputs.notices.append(Notice("source", f"Skipped, as docgen cannot read their kind: {skipped}."))
    return inputs


def _seems_a_deck(brief: Brief) -> bool:
    """An outline with `slides` may be a report that is to fit so many."""
    sized = with_lengths_from_prompt(brief)
    is_counted = sized.slides and not (sized.outline or sized.words or sized.pages)
    return bool(is_counted) or genre_asked_for(brief.prompt) is DECK


def _language_of(brief: Brief) -> str:
    entries = (entry.hint or str((entry.given or {}).get("text", "")) for entry in brief.outline[:30])
    return brief.language or detect_language(brief.prompt or " ".join([brief.title, *entries]))


def _attach_files(inputs: Inputs, files: Files, store: Store) -> None:
    attachments, pictures = read_source_files(inputs.brief.sources, files, store)
    inputs.sources = list(attachments.values())
    for name in (*pictures, *filter(None, (entry.file for entry in inputs.brief.outline))):
        inputs.pictures[name] = store.save_blob(checked_picture(name, files))


def read_source_files(sources: Sequence[Source], files: Files, store: Store) -> tuple[dict[str, Attachment], list[str]]:
    """The files by their paths, each content once, and the paths of the pictures that lie among them."""
    is_background: dict[str, bool] = {}
    encodings: dict[str, str | None] = {}
    for source in sources:
        for name in files.matching(source.file, SUFFIXES):
            is_background[name] = is_background.get(name, False) or source.role == "background"
            encodings[name] = source.encoding or encodings.get(name)
    namesakes = Counter(PurePath(name).name for name in is_background)
    by_content: dict[str, tuple[str, Attachment]] = {}
    pictures = []
    for name, background in is_background.items():
        if suffix_of(name) not in PICTURE_SUFFIXES:
            path, sha256 = PurePath(name), store.save_blob(files.read(name))
            shown = path.name if namesakes[path.name] == 1 else "/".join(path.parts[-2:])
            attachment = Attachment(name=shown, sha256=sha256, background=background, encoding=encodings[name])
            by_content[sha256] = name, attachment
        elif not background:
            pictures.append(name)
    return dict(by_content.values()), pictures


def load_prompts(brief: Brief, files: Files, settings: Settings) -> Prompts:
    modules, replacements = {}, {}
    if name := brief.tuned or (settings.tuned and str(settings.tuned)):
        data: Data = parse_data(files.read(name) if brief.tuned else read_bytes(Path(name)), name)
        modules = data.validate(Tuned).modules
    if brief.prompts and not isinstance(files, DiskFiles):
        raise InputError('"prompts" names a folder, and paths are refused.')
    disk = files if brief.prompts and isinstance(files, DiskFiles) else DiskFiles()
    if stated := brief.prompts or settings.prompts:
        folder = disk.locate(str(stated))
        paths = sorted(folder.absolute().glob(f"*{SUFFIX}"))
        replacements = {path.name: decode(disk.read(str(path)), str(path)) for path in paths}
        if not replacements:
            raise InputError(f"{folder} is not a folder of {SUFFIX} templates.")
    prompts = Prompts(replacements=replacements, modules=modules)
    prompts.check()
    return prompts
