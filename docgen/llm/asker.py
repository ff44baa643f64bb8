"""One question to a model, asked until the answer can be used, and paid for once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from docgen.calls import ModelCall, R
from docgen.errors import ModelError
from docgen.files import pictures
from docgen.files.names import content_hash
from docgen.llm import replies, thinking
from docgen.llm.models import Model
from docgen.llm.prompting import Prompts
from docgen.llm.trimming import was_trimmed
from docgen.roles.transport import ChatModel, ChatReply, ChatRequest, ImagePart, Message
from docgen.runs.budget import Priority, Spend
from docgen.runs.gate import Call, Sending
from docgen.runs.run import Run
from docgen.text import prose
from docgen.writing.derived import Deriver

T = TypeVar("T")

PICTURE_TOKENS = 1500  # the most that a scaled-down picture costs as input
_LONGEST_SIDE = 768
_MOST_SHRINKS = 5
_LONGEST_REPLY, _MOST_CHARACTERS_PER_TOKEN = 100_000, 16  # not every server keeps to a token limit
_QUOTED_REPLY = 400  # tokens of a rejected reply that the model is shown again


@dataclass(frozen=True)
class Question(Generic[R, T]):
    """One use of a `ModelCall`."""

    call: ModelCall[R]
    path: str
    """Starts with the id of the section that it is for."""
    values: dict[str, Any]
    _: KW_ONLY
    read: Callable[[R], T]
    """Raises `ValueError` to have it asked again."""
    is_slow_to_read: bool = False
    size: int = 0
    """In the call's own unit, for its token limit."""
    material: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """Further values: lists, most important first, that are cut short if the prompt is too long."""
    attachments: tuple[str | ImagePart, ...] = ()
    priority: Priority = Priority.TEXT
    bounds: replies.Bounds = field(default_factory=dict)


@dataclass
class Patience:
    """A context for a check that is worth so many further calls, but not a failure. After those it passes."""

    asks_left: int

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if not isinstance(error, ValueError):
            return False
        self.asks_left -= 1
        return self.asks_left < 0


class _Entry(BaseModel):
    text: str
    truncated: bool


class _Exchange(NamedTuple):
    sent: ChatRequest
    """With the room to think that it was given."""
    reply: ChatReply


class _NeedsRoom(Exception):
    """The model's reasoning crowded out its reply, and the next try has room for it."""


class _Rejected(Exception):
    def __init__(self, reason: ValueError, reply: ChatReply) -> None:
        super().__init__(str(reason))
        self.reply = reply


def shown_small(data: bytes) -> ImagePart:
    picture = pictures.scaled_down(pictures.load(data), _LONGEST_SIDE, as_jpeg=True)
    return ImagePart(picture.data, picture.mime_type)


@dataclass(frozen=True)
class Asker:
    model: Model[ChatModel]
    prompts: Prompts
    run: Run
    temperature: float | None = None
    """Set while tuning, in place of each question's own."""
    deriver: Deriver | None = None
    """Set where replies may give figures as calculations."""

    async def ask(self, question: Question[R, T]) -> T:
        run = self.run
        request = await run.pool.quick(self._request, question, 1.0)
        parts = [
            [m.role, *(p if isinstance(p, str) else content_hash(p.data) for p in m.parts)] for m in request.messages
        ]
        key = run.journal.key("calls", question.path, run.seed, self.model.identity, parts, request.temperature)
        if entry := await run.journal.recall(key, _Entry.model_validate_json):
            try:
                answer = await self._read(question, request, ChatReply(entry.text, entry.truncated))
            except _Rejected:
                pass
            else:
                await run.count_replay()
                return answer
        return await self._ask_anew(question, request, key)

    async def _ask_anew(self, question: Question[R, T], request: ChatRequest, key: str) -> T:
        async def keep(asked: ChatRequest, exchange: _Exchange) -> T:
            sent, reply = exchange
            self._learn_to_make_room(asked, exchange)
            if self.model.may_trim and await self.run.pool.quick(was_trimmed, sent, reply, self.model.window.tokens):
                raise ModelError(
                    f"the {self.model.title} read only {reply.input_tokens} tokens of the prompt; raise its context "
                    "size, or give the real one with --context",
                    "overflow",
                )
            answer = await self._read(question, request, reply)
            await self.run.journal.record(key, _Entry(text=reply.text, truncated=reply.truncated))
            return answer

        shrinks = refusals = 0
        complaints: list[str] = []
        correction: tuple[Message, ...] = ()
        while True:
            sent = replace(request, messages=request.messages + correction)
            try:
                return await self.run.gate.call(self._call(sent, question.path, question.priority), partial(keep, sent))
            except _NeedsRoom:
                continue
            except _Rejected as rejected:
                complaints.append(str(rejected))
                if len(complaints) == question.call.most_asks:
                    raise ModelError(
                        f"the {self.model.title} gave no usable reply in {len(complaints)} tries ({rejected}); "
                        f"name another with {self.model.flag}",
                        "invalid",
                    ) from None
                # A model may copy the reply that it is shown, fault and all, so a second time it starts afresh.
                request, correction = self._corrected(request, rejected, quote=complaints.count(str(rejected)) == 1)
            except ModelError as error:
                if error.fault == "refused" and (refusals := refusals + 1) == 1:
                    continue
                if error.fault != "overflow" or (shrinks := shrinks + 1) > _MOST_SHRINKS:
                    raise
                self.run.warn(
                    "context",
                    f"Prompts were too long for {self.model.name} and were cut "
                    "down. Give its real size with --context.",
                )
                if shrinks > 1:  # it may be the room to think that does not fit
                    self.model.headroom //= 2
                request, correction = await self.run.pool.quick(self._request, question, 0.5**shrinks), ()
                request = replace(request, max_tokens=max(request.max_tokens >> max(shrinks - 2, 0), 128))

    def _learn_to_make_room(self, asked: ChatRequest, exchange: _Exchange) -> None:
        model, (sent, reply) = self.model, exchange
        thought = thinking.tokens_thought(reply, sent.max_tokens)
        model.headroom = max(model.headroom, thinking.room_for(thought, was_cut_off=reply.truncated))
        if not reply.truncated or sent.max_tokens - thought >= asked.max_tokens:
            return
        if self._with_room(asked).max_tokens > sent.max_tokens:
            raise _NeedsRoom
        if thought >= sent.max_tokens:
            raise ModelError(
                f"the {model.title} spent all {sent.max_tokens:,} tokens of its reply on reasoning; give it a larger "
                f"context, or name one that thinks less with {model.flag}",
                "invalid",
            )

    def _with_room(self, request: ChatRequest) -> ChatRequest:
        """Some servers refuse a limit that does not fit the context beside the prompt."""
        room, window = self.model.headroom, self.model.window
        if room and window.source != "guess":
            room = max(min(room, window.tokens - _estimate(request) - request.max_tokens), 0)
        return replace(request, max_tokens=request.max_tokens + room)

    def _corrected(
        self, request: ChatRequest, rejected: _Rejected, quote: bool
    ) -> tuple[ChatRequest, tuple[Message, ...]]:
        reply = rejected.reply
        said = replies.without_reasoning(reply.text).strip()
        if reply.truncated:
            doubled = min(request.max_tokens * 2, self.model.context // 2)
            request = replace(request, max_tokens=max(doubled, request.max_tokens))
        shown = prose.shortened(said, _QUOTED_REPLY) if quote else ""
        complaint = self.prompts.text("_again", error=str(rejected))
        return request, (Message("assistant", (shown or "{}",)), Message("user", (complaint,)))

    def _request(self, question: Question[R, T], share: float) -> ChatRequest:
        material = {name: items[: int(len(items) * share + 0.5)] for name, items in question.material.items()}
        return ChatRequest(
            self.prompts.messages(question.call.prompt, question.values | material, question.attachments),
            question.call.prompt,
            replies.limited(replies.wire_schema(question.call.reply), question.bounds),
            question.call.limit.at(question.size),
            question.call.temperature if self.temperature is None else self.temperature,
        )

    async def _read(self, question: Question[R, T], request: ChatRequest, reply: ChatReply) -> T:
        def read() -> tuple[R, T]:
            if reply.truncated:
                raise ValueError("the reply was cut off at the token limit; be briefer")
            if len(reply.text) > (longest := max(request.max_tokens * _MOST_CHARACTERS_PER_TOKEN, _LONGEST_REPLY)):
                raise ValueError(f"the reply is longer than the limit of {longest:,} characters; be briefer")
            parsed = replies.parse(reply.text, question.call.reply)
            return parsed, question.read(self.deriver.filled(parsed) if self.deriver else parsed)

        try:
            parsed, answer = await (self.run.pool.slow if question.is_slow_to_read else self.run.pool.quick)(read)
        except ValueError as error:
            raise _Rejected(error, reply) from None
        self.run.trace(question.call.prompt, list(request.messages[-1].parts), parsed.model_dump(mode="json"))
        return answer

    def _call(self, request: ChatRequest, path: str, priority: Priority) -> Call[_Exchange]:
        model = self.model
        parts = [part for message in request.messages for part in message.parts]
        # No tokenizer makes more than a token of two bytes of ordinary text; the schema counts as input too.
        most = (
            sum(len(p.encode()) // 2 if isinstance(p, str) else PICTURE_TOKENS for p in parts)
            + len(str(request.schema)) // 2
        )

        def prepare() -> Sending[_Exchange]:
            sent = self._with_room(request)

            async def send() -> _Exchange:
                return _Exchange(sent, await model.transport.complete(sent))

            return Sending(worst=model.worst_case(most, sent.max_tokens), send=send, price=self._price)

        return Call(path=path, model=model.title, lane=model.lane, priority=priority, prepare=prepare)

    def _price(self, exchange: _Exchange) -> Spend:
        """A count that is missing, zero or negative is estimated, or the caps would lapse."""
        sent, reply = exchange
        if reply.truncated:
            written = sent.max_tokens
        else:
            written = prose.tokens(reply.text) + (reply.reasoning_tokens or self.model.usual_thinking)
        return self.model.spend(counted(reply.input_tokens, _estimate(sent)), counted(reply.output_tokens, written))


def counted(reported: int | None, estimate: int) -> int:
    return reported if reported and reported > 0 else estimate


def _estimate(request: ChatRequest) -> int:
    parts = (part for message in request.messages for part in message.parts)
    return sum(prose.tokens(part) if isinstance(part, str) else PICTURE_TOKENS for part in parts)
