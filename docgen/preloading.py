"""Loading a service's libraries once, and keeping the garbage collector away from them.

A full collection searches every loaded library, and holds the event loop for up to 200 ms while it does.
"""

import gc
import sys
import threading
import time
from contextlib import ExitStack
from importlib import import_module

import anyio

from docgen.settings import Endpoint, Settings

_FOR_A_SERVER = ("docgen.llm.servers.chat", "openai.resources.chat", "genai_prices.data", "babel.numbers")
_PAUSE, _BETWEEN_PAUSES = 0.001, 0.015  # seconds
_loading, _loaded = threading.Lock(), threading.Event()


async def preload(settings: Settings) -> None:
    if not _loaded.is_set():
        await anyio.to_thread.run_sync(_load_and_freeze, settings)


class _Pauses:
    """A finder that finds nothing. Imports let go of the interpreter too briefly for the event loop to take it."""

    def __init__(self) -> None:
        self._thread, self._last = threading.get_ident(), time.monotonic()

    def __enter__(self) -> None:
        sys.meta_path = [self, *sys.meta_path]  # a new list, as another thread may be going through the old one

    def __exit__(self, *_: object) -> None:
        sys.meta_path = [finder for finder in sys.meta_path if finder is not self]

    def find_spec(self, *_: object) -> None:
        if threading.get_ident() == self._thread and time.monotonic() - self._last > _BETWEEN_PAUSES:
            time.sleep(_PAUSE)
            self._last = time.monotonic()


def _load_and_freeze(settings: Settings) -> None:
    has_server = any(isinstance(role, Endpoint) for role in (settings.writer, settings.judge, settings.painter))
    with _loading, ExitStack() as undo:
        if _loaded.is_set():
            return
        if gc.isenabled():
            gc.disable()
            undo.callback(gc.enable)
        undo.enter_context(_Pauses())
        for module in _FOR_A_SERVER if has_server else ():
            import_module(module)
        gc.freeze()
        _loaded.set()
