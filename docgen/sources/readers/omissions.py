"""What a reader leaves out of a file, told in one warning for each cause."""

from docgen.sources.collector import Collector

_PLACES_NAMED = 5


class Omissions:
    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self._hidden: list[str] = []
        self._unread: list[str] = []

    def hidden(self, what: str = "text") -> None:
        self._hidden.append(what + self._place())

    def unread(self, what: str) -> None:
        self._unread.append(what + self._place())

    def warn(self) -> None:
        for cause, found in (("is hidden or deleted", self._hidden), ("cannot be read", self._unread)):
            if places := list(dict.fromkeys(found)):
                more = f" and {len(places) - _PLACES_NAMED} more" if len(places) > _PLACES_NAMED else ""
                self._collector.extract.warnings.append(
                    f"{self._collector.name}: what {cause} was left out: {', '.join(places[:_PLACES_NAMED])}{more}."
                )

    def _place(self) -> str:
        if self._collector.slide:
            return f" on slide {self._collector.slide}"
        return f' under "{self._collector.headings[-1]}"' if self._collector.headings else ""
