"""In which order the release wrote sections, and which of them each writer was shown."""

from docgen.runs.release1.shapes import EVERYTHING, Skeleton

_REMEMBERED = 8  # sections that a writer saw when they were written one after another


class Graph:
    """Of the sections that hold text. The body came first; summaries, and what depends on one, followed its review."""

    def __init__(self, skeleton: Skeleton, parallel: bool) -> None:
        self.plan, self._parallel = skeleton.plan, parallel
        self.sections = {s.id: s for s in skeleton.sections if s.content_type not in ("image", "heading")}
        late = {EVERYTHING}
        while more := {id for id, s in self.sections.items() if id not in late and not late.isdisjoint(s.depends_on)}:
            late |= more
        self.body = [id for id in self.sections if id not in late]
        self.summaries = [id for id in self.sections if id in late]
        self._positions: dict[str, int] = {}
        for id in [*self.body, *self.summaries]:
            self._place(id)
        self.sequence = list(self._positions)

    def _place(self, start: str) -> None:
        stack = [start]
        while stack:
            needs = self.sections[stack[-1]].depends_on
            if waiting := [id for id in needs if id in self.sections and id not in self._positions and id not in stack]:
                stack.append(waiting[0])
            else:
                self._positions.setdefault(stack.pop(), len(self._positions))

    def needs(self, id: str) -> list[str]:
        section = self.sections[id]
        needs = [need for name in section.depends_on for need in (self.body if name == EVERYTHING else [name])]
        if not self._parallel and section.is_written:
            position = self._positions[id]
            needs += self.sequence[max(position - _REMEMBERED, 0) : position]
        return list(dict.fromkeys(needs))
