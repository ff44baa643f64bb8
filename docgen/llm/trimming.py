"""Ollama drops what does not fit its context and says nothing; only the count of tokens shows it."""

import re

from docgen.roles.transport import ChatReply, ChatRequest

_USUAL_CONTEXTS = (2048, 4096, 8192, 16_384, 32_768)
_SLACK = 16  # tokens by which a trimmed prompt may fall short of the context
_LEAST_READ = 500  # a smaller count is no context's size, so it is a server's way of counting
# What a token holds at most: a word, three digits, or a few letters of Chinese or Japanese.
_PIECE = re.compile(r"\d{1,3}|[\u3040-\u9fff]{1,3}|[^\s\d\u3040-\u9fff]+")


def was_trimmed(request: ChatRequest, reply: ChatReply, context: int) -> bool:
    """Tokenizers differ threefold, most of all outside English, so the count is held against the least there can be."""
    read = reply.input_tokens or 0
    if read < _LEAST_READ:
        return False
    text = "\n".join(message.text for message in request.messages)
    # A proxy may not count at all, but divide the length by four.
    fewest = min(len(_PIECE.findall(text)), len(text) // 5)
    fills_a_context = any(0 <= size - read <= _SLACK for size in (*_USUAL_CONTEXTS, context))
    return read < fewest * (1 if fills_a_context else 0.85)
