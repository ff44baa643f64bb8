"""Meeting the number of slides that was asked for. Nothing is lost, and nothing lands under another's title."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from docgen.renderers.book.blocks import Cards, KeyFigures, Panel, Steps
from docgen.renderers.book.lines import halves
from docgen.renderers.deck.content import Draft, Grid, Piece, Prose, SlideParagraph
from docgen.renderers.deck.dividing import divided, halves_of
from docgen.renderers.deck.layouts import Composer
from docgen.text.inline import literal, plain, uncited

_SHARED = -1  # the topic of a slide that several share


class SlideFitter:
    def __init__(self, drafts: Sequence[Draft], composer: Composer, agenda: Draft | None) -> None:
        self.drafts, self.composer, self.agenda = list(drafts), composer, agenda
        self.book, self.job = composer.stage.book, composer.stage.job
        self._tight, self._shared = cache(self._tight_pair), cache(self._shared_pair)

    def met(self, wanted: int) -> list[Draft]:
        """As nearly as the content allows. The gentlest means are used up first."""
        fewer = (self._drop_signpost, self._join_within_topic, self._move_to_notes, self._share_a_slide)
        while len(self.drafts) > wanted and any(means() for means in fewer):
            pass
        more = (self._add_agenda, self._unjoin, self._halve, self._add_sources)
        while len(self.drafts) < wanted and any(means() for means in more):
            pass
        if len(self.drafts) != wanted:
            self.job.warn("length", f"The content makes {len(self.drafts)} slides, not the {wanted} asked for.")
        return self.drafts

    def _drop_signpost(self) -> bool:
        for role in ("agenda", "section"):
            for at, draft in reversed(list(enumerate(self.drafts[:-1]))):
                if draft.role == role:
                    after, said = self.drafts[at + 1], (draft.title, *draft.notes) if role == "section" else ()
                    heir = replace(after, notes=(*said, *after.notes), anchors=draft.anchors + after.anchors)
                    self.drafts[at : at + 2] = [heir]
                    return True
        return False

    def _join(self, pair: Callable[[Draft, Draft], Draft | None]) -> bool:
        """The slightest neighbours that can be joined so."""
        drafts = self.drafts
        for at in sorted(range(len(drafts) - 1), key=lambda at: _weight(drafts[at]) + _weight(drafts[at + 1])):
            if drafts[at].role != "cover" and (both := pair(drafts[at], drafts[at + 1])):
                drafts[at : at + 2] = [both]
                return True
        return False

    def _join_within_topic(self) -> bool:
        return self._join(self._tight)

    def _tight_pair(self, first: Draft, second: Draft) -> Draft | None:
        both = replace(first.joined(second), is_tight=True)
        return both if first.topic == second.topic != _SHARED and self.composer.composed(both) else None

    def _move_to_notes(self) -> bool:
        """A further slide of a topic goes to the notes of one that stays: text first, then the rest of a table."""
        drafts = self.drafts
        for may_go in (_is_text, _is_rest):
            for at in reversed(range(1, len(drafts))):
                first, second = drafts[at - 1 : at + 1]
                if first.topic != second.topic or first.topic == _SHARED or first.role == "cover":
                    continue
                gone, kept = (second, first) if may_go(second) else (first, second)
                heir = replace(
                    kept,
                    notes=(*kept.notes, *gone.texts, *gone.notes),
                    anchors=(*kept.anchors, *gone.all_anchors),
                    continues=first.continues,
                    parts=(),
                )
                if may_go(gone) and self.composer.composed(heir):
                    if gone.exhibits:
                        self._warn_of_notes(kept)
                    drafts[at - 1 : at + 1] = [heir]
                    return True
        return False

    def _warn_of_notes(self, draft: Draft) -> None:
        cause = f'Part of "{plain(draft.title)[:60]}" is in the notes, to keep to {self.book.slides} slides.'
        self.job.warn("layout", f"{cause} Shorten it, or ask for more slides.")

    def _share_a_slide(self) -> bool:
        return self._join(self._shared)

    def _shared_pair(self, first: Draft, second: Draft) -> Draft | None:
        """Topics of text under a neutral title, each with its own heading. If need be, only the headings are shown."""
        if not all(isinstance(piece, Prose | Panel) for piece in first.pieces + second.pieces):
            return None
        topics = [topic for draft in (first, second) for topic in (draft.parts if draft.topic == _SHARED else [draft])]
        anchors = tuple(anchor for topic in topics for anchor in topic.all_anchors)
        title = literal(self.book.labels.overview) if all(topic.title for topic in topics) else ()
        both = Draft(title=title, anchors=anchors, topic=_SHARED, is_tight=True, parts=tuple(topics))
        whole = Prose(())
        for topic in topics:
            heading = [SlideParagraph(topic.title, "heading")] if topic.title else []
            points = [SlideParagraph(spans, "bullet", marker="•") for spans in topic.texts if plain(uncited(spans))]
            body = topic.paragraphs if _is_text(topic) and not topic.takeaways else points
            whole = whole.followed_by([*heading, *body])
        headings = Prose(tuple(SlideParagraph(topic.title, "bullet", marker="•") for topic in topics if topic.title))
        options = (
            replace(both, pieces=(whole,), notes=tuple(note for topic in topics for note in topic.notes)),
            replace(
                both, pieces=(headings,), notes=tuple(s for t in topics for s in (t.title, *t.texts, *t.notes) if s)
            ),
        )
        return next(filter(self.composer.composed, options), None)

    def _add_agenda(self) -> bool:
        if not self.agenda or any(draft.role == "agenda" for draft in self.drafts):
            return False
        self.drafts.insert(int(self.drafts[0].role == "cover"), self.agenda)
        return True

    def _divide(self, parts_of: Callable[[Draft], Sequence[Draft]]) -> bool:
        """The fullest that can be divided so."""
        for at, draft in sorted(enumerate(self.drafts), key=lambda entry: -_length(entry[1])):
            parts = parts_of(draft) if draft.role in (None, "closing") else ()
            if len(parts) == 2 and all(map(self.composer.composed, parts)):
                self.drafts[at : at + 1] = parts
                return True
        return False

    def _unjoin(self) -> bool:
        return self._divide(lambda draft: draft.parts)

    def _halve(self) -> bool:
        return self._divide(lambda draft: draft.spread_over(two) if (two := _halves(draft.pieces)) else ())

    def _add_sources(self) -> bool:
        heading = self.book.sources_heading
        if not self.book.references or any(draft.title == heading.spans for draft in self.drafts):
            return False
        listed = (SlideParagraph(literal(reference.text), "bullet", marker="•") for reference in self.book.references)
        drafts = list(divided(Draft(title=heading.spans, pieces=(Prose(tuple(listed)),)), self.composer))
        self.drafts += drafts if len(drafts) == 1 else []
        return len(drafts) == 1


def _is_text(draft: Draft) -> bool:
    return not draft.exhibits


def _is_rest(draft: Draft) -> bool:
    return draft.continues and all(isinstance(piece, Grid | Panel) for piece in draft.exhibits)


def _length(draft: Draft) -> int:
    return sum(len(span.text) for spans in draft.texts for span in spans)


def _weight(draft: Draft) -> int:
    """An exhibit is worth more than any text."""
    return _length(draft) + 10_000 * len(draft.exhibits)


def _halves(pieces: Sequence[Piece]) -> Sequence[Piece]:
    match pieces:
        case [Prose(paragraphs=[SlideParagraph(kind="plain") as only])]:
            parts = halves(only.spans)
            return [Prose((only._replace(spans=half),)) for half in parts] if len(parts) == 2 else ()
        case [Prose(paragraphs=paragraphs)]:
            bound = ("equation", "attribution")
            starts = [at for at, one in enumerate(paragraphs) if at and not one.depth and one.kind not in bound]
            middle = min(starts, key=lambda at: abs(at - (len(paragraphs) + 1) // 2), default=0)
            return [Prose(paragraphs[:middle]), Prose(paragraphs[middle:])] if middle else ()
        case [KeyFigures() | Cards() | Steps() as panel] if len(panel.items) >= 4:
            return halves_of(panel)
    return ()
