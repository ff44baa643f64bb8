from docgen.pipeline.contents import Contents
from docgen.pipeline.job import Job
from docgen.roles.skeleton import Skeleton


async def skeleton_of_release_1(job: Job) -> Skeleton | None:
    return None


async def add_contents_of_release_1(contents: Contents, job: Job) -> None:
    pass
