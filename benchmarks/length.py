"""Length score and repeated text with a real model: `python -m benchmarks.length BASE_URL [WORDS…]`."""

import sys
import time

import docgen
from docgen.text import prose
from docgen.writing.length import length_score
from docgen.writing.repeats import repeated_share


def main() -> None:
    writer = docgen.Endpoint(base_url=sys.argv[1], context=4096)
    settings = docgen.Settings(writer=writer, concurrency=4, timeout=1800)
    for words in map(int, sys.argv[2:] or (500, 2000, 5000)):
        start = time.perf_counter()
        brief = {"prompt": "An essay on the history of the bicycle", "words": words, "illustrations": 0}
        try:
            result = docgen.generate(brief, settings=settings)
        except docgen.DocgenError as error:
            print(f"{words} words asked, none written: length score 0. {error}", flush=True)
            continue
        written = [section for section in result.document.sections if not section.error]
        texts = ["\n".join(prose.strings_in([element.model_dump() for element in own.elements])) for own in written]
        actual = sum(map(prose.length, texts))
        print(
            f"{words} words asked, {actual} written: length score {length_score(actual, words):.0f}, "
            f"{repeated_share(texts):.0%} repeated, {len(result.errors)} of {len(result.document.sections)} sections "
            f"failed, {result.usage.calls} calls, {time.perf_counter() - start:.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
