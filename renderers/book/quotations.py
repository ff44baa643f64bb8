"""A quotation and its speaker, where one text holds both."""

import re

from docgen.text.inline import Spans, cut, joined, literal

_QUOTED = re.compile(
    r"""(?P<quote>[“"„«»‘「].{1,600}[”"“»«’」][.,]?)(?P<gap>\s*+(?P<dash>[—–―-]{1,2})?\s*+)(?P<speaker>\w[^\n“”"«»]{0,70})"""
)
_ENDS_A_SENTENCE = re.compile(r"[.!?…。！？,]\s?.?$")


def quote_and_speaker(spans: Spans) -> tuple[Spans, Spans] | None:
    """The speaker starts with a dash. None for a text that only opens with words in quotation marks."""
    text = "".join("\t" * len(span.text) if span.reference else span.text for span in spans)
    if not (found := _QUOTED.fullmatch(text.rstrip())) or (speaker := found["speaker"])[0].islower():
        return None
    is_a_name = not any(word[0].islower() for word in speaker.split(",")[0].split()) and speaker[-1] not in ".!?"
    is_signed = found["dash"] and "\n" in found["gap"]
    if not (is_signed or (_ENDS_A_SENTENCE.search(found["quote"]) and (found["dash"] or is_a_name))):
        return None
    citations = (span for span in cut(spans, *found.span("gap")) if span.reference)
    return (*cut(spans, 0, found.end("quote")), *citations), (*literal("— "), *cut(spans, found.start("speaker")))


def with_speaker_below(spans: Spans) -> Spans:
    parts = quote_and_speaker(spans)
    return joined(parts, "\n") if parts else spans
