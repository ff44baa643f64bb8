"""Planning from the sources' own headings, and allotting each passage to one section."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import PurePosixPath

from docgen.analysis.hints import charted, whole_table
from docgen.errors import GenerationError
from docgen.roles.skeleton import Plan, PlannedSection, Skeleton, planned_heading
from docgen.roles.tasks import PlanningTask
from docgen.runs.run import Run
from docgen.sources.library import Library, SourceFile
from docgen.sources.model import Passage, SourceTable
from docgen.text import inline, prose

NEEDS_A_MODEL = """\
This brief needs text to be written, and the built-in engine only arranges what your sources say.
Add sources (--source FILE), or connect a model and run the same command again:

  Ollama, on your own machine:
    ollama pull gemma3
    export OPENAI_BASE_URL=http://localhost:11434/v1

  OpenAI:
    export OPENAI_API_KEY=your-key"""


@dataclass(frozen=True)
class SourcePlanner:
    run: Run

    async def plan(self, task: PlanningTask, library: Library) -> Skeleton:
        if not library.has_facts:
            raise GenerationError(NEEDS_A_MODEL)
        return await self.run.pool.slow(self._plan, task, library)

    def _plan(self, task: PlanningTask, library: Library) -> Skeleton:
        files = [file for file in library.files if not file.background and file.extract.passages]
        kept = _most_relevant(library, task.plan.prompt, task.words)
        sections = [section for file in files for section in _sections_of(file, kept, alone=len(files) == 1)]
        title = task.brief.title or (len(files) == 1 and _title_of(files[0])) or task.plan.title
        plan = task.plan.model_copy(update={"title": title})
        return Skeleton(plan=plan, sections=_illustrated(sections, task.pictures or 0, plan, library))

    async def prepare(self, skeleton: Skeleton, library: Library) -> Skeleton:
        if not library.has_facts and any(section.is_written for section in skeleton.sections):
            raise GenerationError(NEEDS_A_MODEL)
        await self.run.pool.slow(_allot, skeleton.sections, library)
        return skeleton

    async def divide(self, plan: Plan, section: PlannedSection, parts: int, library: Library) -> list[PlannedSection]:
        shares = filter(None, _shares(section.passages, parts))
        return [section.model_copy(update={"passages": share}) for share in shares] or [section]


def _shares(items: Sequence[str], count: int) -> list[list[str]]:
    return [
        list(items[math.ceil(len(items) * n / count) : math.ceil(len(items) * (n + 1) / count)]) for n in range(count)
    ]


def _usable(passage: Passage) -> bool:
    return not passage.background and passage.kind != "rows"


def _most_relevant(library: Library, prompt: str, words: int | None) -> set[str]:
    """With a length to keep, the opening of every heading comes before more of any one."""
    scores = library.index.scores(prompt)
    ranked = []
    for _, group in groupby(enumerate(library.passages), key=lambda pair: (pair[1].source, pair[1].headings)):
        usable = [(number, passage) for number, passage in group if _usable(passage)]
        ranked += [(depth, -scores.get(number, 0), number) for depth, (number, _) in enumerate(usable)]
    kept, total = set[str](), 0
    for *_, number in sorted(ranked):
        size = prose.length(library.passages[number].text)
        if words is None or not kept or total + size / 2 <= words:
            kept.add(library.passages[number].id)
            total += size
    return kept


def _common_heading(file: SourceFile) -> str:
    """A heading above all the others is the file's title."""
    tops = {passage.headings[:1] for passage in file.extract.passages}
    return next(iter(tops))[0] if len(tops) == 1 and () not in tops else ""


def _title_of(file: SourceFile) -> str:
    return _common_heading(file) or file.extract.title


def _sections_of(file: SourceFile, kept: set[str], alone: bool) -> Iterator[PlannedSection]:
    extract, skip = file.extract, int(bool(_common_heading(file)))
    placed: list[tuple[float, Passage | SourceTable]] = [(n, p) for n, p in enumerate(extract.passages) if p.id in kept]
    placed += [(table.position - 0.5, table) for table in extract.tables]
    name = _title_of(file) or PurePosixPath(file.name).stem.replace("_", " ").replace("-", " ").capitalize()
    above: tuple[str, ...] = ()
    for (headings, kind), group in groupby(
        (item for _, item in sorted(placed, key=lambda pair: pair[0])), _place_and_kind
    ):
        items = list(group)
        path = (*([] if alone else [name]), *headings[skip:])
        shared = next(
            (n for n, (a, b) in enumerate(zip(above, path, strict=False)) if a != b),
            min(len(above), len(path)),
        )
        yield from (
            planned_heading(text, level, markdown=inline.escape(text))
            for level, text in enumerate(path[shared:], shared + 1)
        )
        above = path
        hint = path[-1] if path else name
        for members in [items] if kind in ("paragraph", "bullet_list", "numbered_list") else [[item] for item in items]:
            if isinstance(table := members[0], SourceTable):
                yield PlannedSection(content_type="table", generation_hint=table.name, query=whole_table(table))
                if query := charted(table):
                    yield PlannedSection(content_type="chart", generation_hint=table.name, query=query)
            else:
                size = sum(prose.length(item.text) for item in members if isinstance(item, Passage))
                yield PlannedSection.model_validate(
                    {
                        "content_type": kind,
                        "generation_hint": hint,
                        "words": size,
                        "passages": [item.id for item in members],
                    }
                )


def _place_and_kind(item: Passage | SourceTable) -> tuple[tuple[str, ...], str]:
    return item.headings, item.kind if isinstance(item, Passage) else "table"


def _illustrated(sections: list[PlannedSection], count: int, plan: Plan, library: Library) -> list[PlannedSection]:
    """The text is cut into equal stretches, and each is pictured by its most drawable sentence."""
    from docgen.scenes.reading import read, read_cast

    passages = [id for section in sections if section.content_type == "paragraph" for id in section.passages]
    paragraphs = [section.passages for section in sections if section.content_type == "paragraph"]
    if len(paragraphs) >= count:  # whole sections, so that a picture opens a chapter
        stretches = [
            [id for n in share for id in paragraphs[int(n)]]
            for share in _shares([str(n) for n in range(len(paragraphs))], count)
        ]
    else:
        stretches = [share for share in _shares(passages, count) if share]
    cast = read_cast(plan.cast) if count else {}

    def drawable(sentence: str) -> float:
        request = read(sentence, cast)
        things = sum(2 if mention.prop.role == "character" else 1 for mention in request.mentions[:4])
        return (
            things
            + 0.5 * bool(request.named_setting)
            - 0.7 * len(request.unknown)
            - ('"' in sentence or "“" in sentence)
        )

    prompts = {}
    for stretch in stretches:
        sentences = [
            sentence.strip()
            for id in stretch
            for sentence in prose.sentences(inline.plain(inline.parse(library.by_id[id].text)))
        ]
        prompts[stretch[0]] = max(sentences, key=drawable)
    result = []
    for section in sections:
        starts = [n for n, id in enumerate(section.passages) if n == 0 or id in prompts]
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            ids = section.passages[start:end]
            result += [PlannedSection(content_type="image", image_prompt=prompts[ids[0]])] if ids[0] in prompts else []
            result.append(
                section.model_copy(
                    update={"passages": ids, "words": sum(prose.length(library.by_id[id].text) for id in ids)}
                )
            )
        result += [] if starts else [section]
    return result


def _allot(sections: Sequence[PlannedSection], library: Library) -> None:
    """A heading that the sources have too brings its own passages. Other sections take what matches their hint best."""
    wanting = [section for section in sections if section.is_written and not section.content_kind.shows_data]
    free = {number: passage for number, passage in enumerate(library.passages) if _usable(passage)}
    scores = [
        library.index.scores(f"{section.generation_hint} {section.generation_hint} {section.heading}")
        for section in wanting
    ]

    def affinity(index: int, number: int) -> float:
        section, passage = wanting[index], free[number]
        if section.content_type in ("quote", "code_block") and passage.kind != section.content_type:
            return 0
        same_heading = section.heading.casefold() in map(str.casefold, passage.headings[-2:])
        same_kind = (
            passage.kind.endswith("_list")
            if section.content_type.endswith("_list")
            else passage.kind == section.content_type
        )
        return (scores[index].get(number, 0) + 100 * same_heading) * (1 if same_kind else 0.4)

    pairs = [
        (affinity(index, number), index, number)
        for index in range(len(wanting))
        for number in scores[index]
        if number in free
    ]
    best = [0.0] * len(wanting)
    taken: list[list[int]] = [[] for _ in wanting]
    for first_choice in (True, False):  # every section gets one passage before any gets two
        for score, index, number in sorted(pairs, key=lambda pair: (-pair[0], pair[2], pair[1])):
            section = wanting[index]
            size = sum(prose.length(library.passages[chosen].text) for chosen in taken[index])
            more = (
                section.content_kind.is_prose
                and score >= best[index] * 0.5
                and not (section.binding and size >= section.words * 0.9)
            )
            if score and number in free and (not taken[index] if first_choice else more):
                best[index] = max(best[index], score)
                taken[index].append(number)
                del free[number]
    for section, numbers in zip(wanting, taken, strict=True):
        section.passages = [library.passages[number].id for number in sorted(numbers)]
        section.words = sum(prose.length(library.passages[number].text) for number in numbers)
