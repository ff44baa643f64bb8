"""What every content type says about itself."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from docgen.calls import ModelCall, Reply, Tokens
from docgen.document import AnySection, ContentType, Element
from docgen.kinds.outright import Outright

E = TypeVar("E", bound=Element)

MOST_SLIDE_POINTS = 5
TALK = ("takeaway", "notes")
"""The keys of what is said of a section, beside what it shows."""
VERBATIM_KEYS = ("code", "latex", "source", "formula", "format", "range", "categoryRange", "columnFormats")
# Roomy: other languages take more tokens, and a reply a little long is better than one cut off.
_MOST_TOKENS_PER_WORD, _USUAL_TOKENS_PER_WORD = 3.2, 1.7


@dataclass(frozen=True)
class Draft:
    """What a writer hands back for one section."""

    elements: list[Element]
    slide_points: list[str] = field(default_factory=list)
    takeaway: str = ""
    notes: str = ""
    calculations: list[str] = field(default_factory=list)
    """Behind the figures that code worked out for it."""

    def with_text(self, change: Callable[[str], str]) -> Self:
        """With every piece of its prose changed."""

        def changed(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: item if key in VERBATIM_KEYS else changed(item) for key, item in value.items()}
            if isinstance(value, list):
                return [changed(item) for item in value]
            return change(value) if isinstance(value, str) else value

        elements = [
            element.model_validate(changed(element.model_dump(exclude_unset=True))) for element in self.elements
        ]
        said = {key: changed(getattr(self, key)) for key in ("slide_points", *TALK)}
        return replace(self, elements=elements, **said)


class SectionReply(Reply):
    def as_draft(self, headings: Sequence[str]) -> Draft:
        """`headings` stand above the section. Raises `ValueError` to have the reply asked for again."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Kind(Generic[E]):
    name: ContentType
    purpose: str
    """What the planner is told to use it for."""
    element: type[E]
    lines: Callable[[E], Iterable[str]]
    """Its text, as it is counted, checked and shown to other writers."""
    given_by: str = ""
    """The key by which an outline entry holds the content itself, and not a hint."""
    call: ModelCall[SectionReply] | None = None
    outright: Outright | None = None
    usual_words: int = 0
    room: int = 0
    """The words of prose that its frame or its drawing displaces on a page."""
    has_words: bool = True
    """Whether its text counts towards a document's words. A chart's data does not."""
    is_exhibit: bool = False
    """Whether prose can refer to it, and so is shown it."""
    is_prose: bool = False
    """Whether it is held to a length, and may not repeat other sections."""
    shows_data: bool = False
    """Whether it is computed from a table of the sources, if one holds its data."""
    takes_query: bool = False
    side_by_side: bool = False
    """Whether a section holds several elements in a row."""
    makes_claims: bool = True
    """Whether it cites the sources and is checked against them."""
    reduce: Callable[[E], list[AnySection]] | None = None
    """The same in the content types of format version 1, for formats that have nothing better."""

    def reply_in(self, text: str) -> SectionReply:
        """From what was written outright. Raises `ValueError`."""
        assert self.call and self.outright
        return self.call.reply.model_validate(self.outright.read(text))


def writing_call(prompt: str, reply: type[SectionReply], *, spare_tokens: int = 900) -> ModelCall[SectionReply]:
    """A call whose size is the words to write."""
    limit, usual = Tokens(spare_tokens, _MOST_TOKENS_PER_WORD), Tokens(60, _USUAL_TOKENS_PER_WORD)
    return ModelCall(prompt=prompt, reply=reply, limit=limit, usual=usual)


def titled(title: str, text: str, joint: str = ": ") -> str:
    """Markdown with the title in bold."""
    return joint.join(filter(None, (title.strip() and f"**{title.strip().strip('*')}**", text.strip())))


def filled(text: str, what: str) -> str:
    if not any(character.isalnum() for character in text) or text.strip() == what.strip('"'):
        raise ValueError(f"{what} is empty")
    return text
