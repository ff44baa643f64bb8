"""What all doors share: the models and limits of one client, and the start of each run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import anyio

from docgen.brief import Brief
from docgen.builtin.illustrator import KitIllustrator, PixelJudge
from docgen.builtin.planner import SourcePlanner
from docgen.builtin.writer import SourceWriter
from docgen.document import Document
from docgen.errors import InputError, Notice
from docgen.files.attachments import DiskFiles, Files
from docgen.illustration.panel import GuestJudge, Panel
from docgen.llm.asker import Asker
from docgen.llm.models import Models, connect
from docgen.llm.painter import Painter
from docgen.llm.planner import ModelPlanner
from docgen.llm.prompting import Prompts
from docgen.llm.set_designer import SetDesigner
from docgen.llm.vision_judge import VisionJudge
from docgen.llm.writer import ModelWriter
from docgen.pipeline import build as pipeline
from docgen.pipeline import estimate, revision
from docgen.pipeline.content.graph import Work
from docgen.pipeline.inputs import Frame, Inputs, read_inputs
from docgen.pipeline.structure import as_brief
from docgen.renderers.rendering import check_formats
from docgen.roles.protocols import Illustrator, Judge, Roles
from docgen.runs.budget import Budget, Caps, Ledger, Spend
from docgen.runs.events import Event
from docgen.runs.gate import Gate
from docgen.runs.journal import Journal
from docgen.runs.result import Result
from docgen.runs.run import Run
from docgen.runs.store import MemoryStore, Store, open_store
from docgen.runs.tasks import WorkerPool
from docgen.settings import DEFAULT_MAX_COST, Settings
from docgen.sources.library import Library
from docgen.sources.steps import read_sources

Emit = Callable[[Event], None]


def caps_of(settings: Settings) -> Caps:
    cost = DEFAULT_MAX_COST if settings.max_cost is None else settings.max_cost
    return Caps(cost, settings.max_calls, settings.max_tokens, settings.max_pictures)


def files_of(brief: Brief) -> DiskFiles:
    return DiskFiles(brief._folder, {brief._file} if brief._file else set(), ignored=brief._file)


@dataclass
class Service:
    settings: Settings
    shared: Store | None = None
    pool: WorkerPool = field(default_factory=WorkerPool)
    _models: Models | None = None
    _connecting: anyio.Lock = field(default_factory=anyio.Lock)

    async def models(self) -> Models:
        async with self._connecting:
            self._models = self._models or await connect(self.settings, self.shared)
        return self._models

    async def close(self) -> None:
        models, self._models = self._models, None
        if models:
            await models.close()

    def own_store(self) -> Store:
        return open_store(self.settings.run_folder)

    async def read_inputs(
        self,
        brief: Brief,
        files: Files,
        store: Store,
        formats: str | Sequence[str] = (),
        embed: bool = False,
    ) -> Inputs:
        return await self.pool.slow(read_inputs, brief, files, store, self.settings, formats, embed)

    async def open_journal(self, store: Store, may_start_over: bool = True) -> Journal:
        return Journal(store, await anyio.to_thread.run_sync(store.open_run, self.settings.fresh and may_start_over))

    def new_run(
        self,
        journal: Journal,
        emit: Emit | None = None,
        caps: Caps | None = None,
        ledger: Ledger | None = None,
    ) -> Run:
        settings = self.settings
        gate = Gate(
            Budget(caps or caps_of(settings), ledger),
            settings.timeout,
            settings.retries,
            settings.retry_delay,
        )
        deadline = anyio.current_time() + (settings.deadline or float("inf"))
        return Run(journal, gate, self.pool, settings.seed, emit or (lambda _: None), deadline)

    async def start(self, order: Inputs, run: Run) -> Library:
        """Sources are read before any server is asked for anything."""
        library = await read_sources(order.sources, order.language, run)
        await self.cast_roles(run, order.prompts)
        return library

    async def cast_roles(self, run: Run, prompts: Prompts, temperature: float | None = None) -> None:
        models, settings = await self.models(), self.settings
        writer = Asker(models.writer, prompts, run, temperature) if models.writer else None
        auditor = Asker(models.judge, prompts, run) if models.judge else None

        def panel(usual: Sequence[str]) -> Judge:
            judges: list[Judge] = []
            for choice in settings.judges or usual:
                if choice == "vision":
                    judges += [VisionJudge(auditor)] if auditor else []
                else:
                    judges.append(PixelJudge(run) if isinstance(choice, str) else GuestJudge(choice, run))
            return Panel(judges)

        scenes = SetDesigner(run, writer) if writer else KitIllustrator(run)
        illustrators: list[tuple[Illustrator, Judge]] = [
            (scenes, panel(["pixels", "vision"] if settings.judge else ["pixels"]))
        ]
        if models.painter:
            illustrators.insert(0, (Painter(models.painter, run, writer, auditor), panel(["vision"])))
        judged_by = [own if isinstance(own, str) else type(own).__qualname__ for own in settings.judges]
        names: list[Any] = [
            model and (model.identity, model.reads_weights) for model in (models.writer, models.judge, models.painter)
        ]
        run.roles = Roles(
            ModelPlanner(writer) if writer else SourcePlanner(run),
            ModelWriter(writer) if writer else SourceWriter(run),
            illustrators,
            models,
            writing_identity=[names[0], prompts.model_dump(), temperature],
            drawing_identity=[names, judged_by, prompts.model_dump(), temperature],
        )

    async def keep_frame(self, order: Inputs, journal: Journal) -> None:
        """Another theme costs no call: content that was paid for keeps the frame that it was made for."""
        if self.settings.writer is None and self.settings.painter in (None, "scenes"):
            return
        key = journal.key("frames", order.stem, order.brief.prompt, order.brief.title)
        earlier = await journal.recall(key, Frame)
        if earlier is None:
            await journal.record(key, order.frame)
        elif earlier != order.frame:
            order.frame = earlier
            order.notices.append(
                Notice("theme", "The content was made for another theme and is reused. Add --fresh to make it anew.")
            )

    async def expected(self, order: Inputs, library: Library, run: Run) -> Spend:
        return await self.pool.slow(
            estimate.estimate_document, order, library, run.roles.models, run.roles.writer.source_tokens
        )

    async def admit(self, order: Inputs, library: Library, run: Run, max_cost: float | None) -> None:
        expected = await self.expected(order, library, run)
        estimate.check_affordable(expected, max_cost, run.roles.models)

    async def generate(self, order: Inputs, store: Store, emit: Emit | None = None) -> Result:
        run = self.new_run(await self.open_journal(store), emit)
        await self.keep_frame(order, run.journal)
        library = await self.start(order, run)
        await self.admit(order, library, run, self.settings.max_cost)
        return await run.accounted(pipeline.build(order, library, run))

    async def estimate(self, brief: Brief, formats: str | Sequence[str] = ()) -> Spend:
        store = MemoryStore()
        order, run = (
            await self.read_inputs(brief, files_of(brief), store, formats),
            self.new_run(Journal(store, "")),
        )
        return await self.expected(order, await self.start(order, run), run)

    async def plan(self, brief: Brief, store: Store, emit: Emit | None = None) -> tuple[Brief, Run]:
        order = await self.read_inputs(brief, files_of(brief), store)
        run = self.new_run(await self.open_journal(store), emit)
        work = await run.accounted(pipeline.plan(order, await self.start(order, run), run))
        return as_brief(work.skeleton, order.brief), run

    async def revise(
        self,
        document: Document,
        names: Sequence[str],
        instruction: str,
        store: Store,
        *,
        pick: str | None = None,
        formats: str | Sequence[str] | None = None,
        stem: str | None = None,
        emit: Emit | None = None,
    ) -> Result:
        if not names or not (instruction.strip() or pick):
            raise InputError("A revision needs a section and an instruction.")
        generation = await self.pool.slow(revision.generation_of, document)
        order = await self.pool.slow(revision.recover_inputs, generation, store, self.settings)
        order.formats, order.stem = (
            check_formats(generation.formats if formats is None else formats),
            stem or order.stem,
        )
        order.notices = []
        run = self.new_run(await self.open_journal(store, may_start_over=False), emit)
        work = Work(order, generation.plan, await self.start(order, run))
        return await run.accounted(revision.revise(document, names, instruction.strip(), pick, work, run))
