"""Room for a model's reasoning, which counts against the limit on its reply and is billed though nobody sees it."""

from docgen.llm.replies import without_reasoning
from docgen.roles.transport import ChatReply
from docgen.text import prose

USUAL_ROOM, MOST_ROOM = 4000, 32_000  # tokens
_IDLE = 16  # tokens that a model spends on not thinking, such as an empty pair of tags


def tokens_thought(reply: ChatReply, limit: int) -> int:
    """As the server counts them, as they stand in the text, or as a reply that was cut off early betrays them."""
    answer = without_reasoning(reply.text)
    thought = max(reply.reasoning_tokens, prose.tokens(reply.text) - prose.tokens(answer))
    if not reply.truncated:
        return thought
    if not answer.strip():
        return limit
    written = min(reply.output_tokens or limit, limit)
    return max(thought, written - prose.tokens(answer)) if prose.tokens(answer) < written // 4 else thought


def room_for(thought: int, *, was_cut_off: bool) -> int:
    """The next question may be harder, and reasoning that was cut off had further to go."""
    return min(max(thought * (3 if was_cut_off else 2), USUAL_ROOM), MOST_ROOM) if thought > _IDLE else 0
