"""A plan that was written out as a brief. Running that brief takes up the plan again, with all that it cost."""

from pydantic import BaseModel

from docgen.brief import Brief
from docgen.pipeline.job import Job
from docgen.pipeline.keys import digest_of_entry, digest_of_settings
from docgen.roles.skeleton import Skeleton


class SavedPlan(BaseModel):
    skeleton: Skeleton
    settings: str
    entries: list[str]
    """A digest of each section, as the brief had it before the user could edit it."""

    def is_unchanged_in(self, brief: Brief) -> bool:
        return self.settings == digest_of_settings(brief) and self.entries == list(map(digest_of_entry, brief.outline))

    def restore_sections(self, skeleton: Skeleton, brief: Brief) -> None:
        """An entry cannot hold all that the planner said of it, such as its findings. Unedited ones get that back."""
        skeleton.plan.medium = self.skeleton.plan.medium
        planned = dict(zip(self.entries, self.skeleton.sections, strict=True))
        unedited = {entry.id: planned.get(digest_of_entry(entry)) for entry in brief.outline}
        has_its_length = self.skeleton.plan.length == skeleton.plan.length
        for section in skeleton.sections:
            if section.is_written and (earlier := unedited.get(section.id)):
                for key in ("from_user", "findings", "search_terms", *(("words", "binding") if has_its_length else ())):
                    setattr(section, key, getattr(earlier, key))


async def save_plan(skeleton: Skeleton, brief: Brief, job: Job) -> None:
    entries = list(map(digest_of_entry, brief.outline))
    saved = SavedPlan(skeleton=skeleton, settings=digest_of_settings(brief), entries=entries)
    await job.run.journal.record(job.keys.saved_plan(brief), saved)


async def saved_plan(job: Job) -> SavedPlan | None:
    return await job.run.journal.recall(job.keys.saved_plan(job.inputs.asked), SavedPlan.model_validate_json)
