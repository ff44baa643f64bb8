"""What revising did to a finished document: the sections that depend on a revised one were written again."""

from itertools import islice, product
from typing import Any

from docgen.runs.release1.elements import read_back, shown_to_writer
from docgen.runs.release1.replay import Replay, Steps
from docgen.runs.release1.shapes import Content
from docgen.runs.release1.texts import Contents, Texts, is_evidence

_MOST_TRIES = 256  # for one section


def revised(document: Contents, revisions: Contents, texts: Texts) -> Contents | None:
    """None, if a section that had to be written again is not there."""
    # Revising the body renews every summary, so only summaries that were revised after it need a turn of their own.
    late = {id: revisions[id] for id in texts.graph.summaries if id in revisions}
    early = {id: content for id, content in revisions.items() if id not in late}
    halfway = _updated(document, early, texts) if early and late else None
    return (halfway and _updated(halfway, late, texts)) or _updated(document, revisions, texts)


def _updated(document: Contents, revisions: Contents, texts: Texts) -> Contents | None:
    graph, finished, changed = texts.graph, document | revisions, set(revisions)

    def written(id: str, **step: Any) -> Content | None:
        # A need was fresh if the last revision to reach this section changed it, and else came from the document.
        # Neither the order of the revisions is recorded, nor whether the document was a file, so all are tried.
        needs = graph.needs(id)
        forms = [_forms(finished[need], graph.sections[need].content_type, need in changed) for need in needs]
        states = (dict(zip(needs, choice, strict=True)) for choice in islice(product(*forms), _MOST_TRIES))
        return next(filter(None, (texts.written(id, state, **step) for state in states)), None)

    def look_up(steps: Steps) -> Contents:
        return {id: content for id, step in steps.items() if (content := written(id, **step))}

    for id in graph.sequence:
        if id not in changed and not changed.isdisjoint(graph.needs(id)):
            content = texts.draft(id, finished) if graph.sections[id].query else written(id)
            if content is None:
                return None
            finished[id] = content
            changed.add(id)
    if not graph.plan.picture_book:
        summaries = [id for id in graph.summaries if id in changed]
        Replay(texts, revisions, finished=finished).rewrite_repeats(summaries, look_up)
    return finished


def _forms(content: Content, content_type: str, may_be_fresh: bool) -> list[Content]:
    """Those that a writer could tell apart."""
    forms = [content] if may_be_fresh else []
    forms += [read_back(content, content_type, from_file=from_file) or content for from_file in (True, False)]
    return list({(shown_to_writer(form), is_evidence(form)): form for form in forms}.values())
