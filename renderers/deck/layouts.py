"""Choosing a slide's layout from its content."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from docgen.renderers.deck import exhibit_layouts, signposts, text_layouts
from docgen.renderers.deck.content import Draft, ParagraphKind, Prose, SlideParagraph
from docgen.renderers.deck.page import Composed, Page
from docgen.renderers.deck.stage import Stage

_FIXED = ("cover", "cover_picture", "section", "side")


@dataclass(frozen=True)
class Composer:
    stage: Stage
    _known: dict[Draft, Composed | None] = field(default_factory=dict)

    def composed(self, draft: Draft) -> Composed | None:
        """None if no layout holds it."""
        if draft not in self._known:
            self._known[draft] = self._first(draft)
        return self._known[draft]

    def varied(self, draft: Draft, earlier: Sequence[str]) -> Composed | None:
        """With the look that was used longest ago, of those that suit it equally."""
        first = self.composed(draft)
        if not first or first.look == "text" or (draft.role and first.page.name in _FIXED) or first.look not in earlier:
            return first
        if draft.exhibits:
            layouts = exhibit_layouts.alternatives_for(draft)
        else:
            layouts = text_layouts.layouts_for(draft := _as_text(draft), self.stage)
        options = filter(None, (layout(draft, self.stage) for layout in layouts))
        last_used = {look: position for position, look in enumerate(earlier)}
        return min(options, key=lambda option: last_used.get(option.look, -1), default=first)

    def _first(self, draft: Draft) -> Composed | None:
        stage = self.stage
        if draft.role == "cover":
            return signposts.cover(draft, stage)
        if draft.role == "section":
            return signposts.divider(draft, stage)
        if draft.exhibits:
            layouts = exhibit_layouts.layouts_for(draft, stage)
        else:
            draft = _as_text(draft)
            layouts = [
                *text_layouts.layouts_for(draft, stage),
                text_layouts.running_text if draft.paragraphs else _bare,
            ]
        return next(filter(None, (layout(draft, stage) for layout in layouts)), None)


def _as_text(draft: Draft) -> Draft:
    """With no exhibit to stand beside, a takeaway is the text's last line."""
    if not draft.takeaways:
        return draft
    kind: ParagraphKind = "heading" if draft.paragraphs else "plain"
    lines = [SlideParagraph(spans, kind) for spans in draft.takeaways]
    return replace(draft, pieces=(Prose(tuple(draft.paragraphs)).followed_by(lines),), takeaways=())


def _bare(draft: Draft, stage: Stage) -> Composed:
    """A title with nothing under it."""
    return Page(draft, "section", stage).composed([], "section")
