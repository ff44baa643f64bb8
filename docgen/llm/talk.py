"""A takeaway and notes as a model sends them: by themselves, or with the section that they are about."""

from dataclasses import replace
from functools import cache

from pydantic import BaseModel, create_model

from docgen.calls import ModelCall, Reply, Tokens
from docgen.kinds.kind import Draft, SectionReply

_TOKENS = 600


class Talk(Reply):
    takeaway: str = ""
    notes: str = ""


WRITE_TALK = ModelCall(prompt="write_talk", reply=Talk, limit=Tokens(_TOKENS), usual=Tokens(150), most_asks=2)


@cache
def with_talk_keys(call: ModelCall[SectionReply]) -> ModelCall[SectionReply]:
    """They come last, so that they are written about the finished content."""
    reply = create_model(call.reply.__name__, __base__=call.reply, takeaway=(str, ""), notes=(str, ""))
    return replace(call, reply=reply, limit=call.limit._replace(fixed=call.limit.fixed + _TOKENS))


def with_talk_of(reply: BaseModel, draft: Draft) -> Draft:
    takeaway, notes = getattr(reply, "takeaway", ""), getattr(reply, "notes", "")
    return replace(draft, takeaway=" ".join(takeaway.split()), notes=notes.strip())
