"""What a picture's task asks of the kit of props.

The scenes' modules bring NumPy with them, so each is imported where it is first used, off the event loop.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from docgen.roles.pictures import PictureTask

if TYPE_CHECKING:
    from docgen.scenes.reading import Mention, Request


def _members(task: PictureTask) -> "dict[str, Mention]":
    """A look that is given as data needs no reading."""
    from docgen.scenes.built import members_of
    from docgen.scenes.reading import read_cast

    return read_cast(task.cast) | members_of(task.looks, task.props)


def reading_of(task: PictureTask) -> "Request":
    from docgen.scenes.reading import read

    members = _members(task)
    return read(task.plain_wish, members, lacking=[name for name in task.cast if name not in members])


def request_of(task: PictureTask) -> "Request":
    """The document's style sets the light where the prompt itself does not."""
    from docgen.scenes.reading import read

    request, style = reading_of(task), read(task.style)
    return replace(
        request,
        named_time=request.time or style.named_time,
        wishes=style.wishes | read(task.wish).wishes,
        unshown=[] if task.shows else request.unshown,  # a model may well have shown what the kit has no word for
    )


def demands_of(task: PictureTask) -> "Request":
    """What a scene is held to. A shot that only the restatement names is a suggestion."""
    from docgen.scenes.reading import read

    request = request_of(task)
    return replace(request, shot=None) if task.shows and not read(task.wish).shot else request


def cast_of(task: PictureTask) -> "dict[str, Mention]":
    """With the garments that this picture's prompt adds."""
    members = _members(task)
    return members | {mention.name: mention for mention in request_of(task).mentions if mention.name in members}
