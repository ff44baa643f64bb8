"""Reading LaTeX token by token."""

import re

_TOKEN = re.compile(r"\s*(\\[a-zA-Z]+|\\.|\S|)", re.S)
_BRACE = re.compile(r"\\.|[{}]", re.S)


class Scanner:
    def __init__(self, source: str) -> None:
        self._source, self._position = source, 0

    def peek(self) -> str:
        """The next command or character. Empty at the end."""
        return self._next()[1]

    def take(self) -> str:
        token = self._next()
        self._position = token.end()
        return token[1]

    def skip(self, token: str) -> bool:
        """Takes it if it is next."""
        return self.peek() == token and bool(self.take())

    def match(self, pattern: str) -> str:
        """Takes what matches right here, which may be nothing."""
        found = re.compile(pattern).match(self._source, self._position)
        if not found:
            return ""
        self._position = found.end()
        return found[0]

    def verbatim(self, command: str) -> str:
        """The source of an argument in braces."""
        if not self.skip("{"):
            raise ValueError(f"{command} needs its argument in braces: {command}{{…}}")
        start, depth = self._position, 1
        for brace in _BRACE.finditer(self._source, start):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if not depth:
                self._position = brace.end()
                return self._source[start : brace.start()]
        raise ValueError(f"the {{ after {command} is never closed; add its }}")

    def _next(self) -> re.Match[str]:
        token = _TOKEN.match(self._source, self._position)
        assert token  # the pattern also matches nothing
        return token
