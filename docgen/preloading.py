"""Loading a service's libraries once, and keeping the garbage collector away from them.

A full collection searches every loaded library, and holds the event loop for up to 200 ms while it does.
"""

import gc
import threading
from importlib import import_module

import anyio

from docgen.settings import Endpoint, Settings

_FOR_A_SERVER = ("docgen.llm.servers.chat", "openai.resources.chat", "genai_prices.data")
_loading, _loaded = threading.Lock(), threading.Event()


async def preload(settings: Settings) -> None:
    if not _loaded.is_set():
        await anyio.to_thread.run_sync(_load_and_freeze, settings)


def _load_and_freeze(settings: Settings) -> None:
    has_server = any(isinstance(role, Endpoint) for role in (settings.writer, settings.judge, settings.painter))
    with _loading:
        if gc.isenabled() and not _loaded.is_set():
            gc.disable()
            try:
                for module in ("docgen.pipeline.build", *(_FOR_A_SERVER if has_server else ())):
                    import_module(module)
                gc.freeze()
            finally:
                gc.enable()
        _loaded.set()
