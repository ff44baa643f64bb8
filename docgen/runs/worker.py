"""The script of a worker process: it calls the functions that it is sent, until its input ends or it is long idle."""

import os
import pickle
import queue
import signal
import sys
import threading
import traceback

_IDLE_SECONDS = 120
_NICENESS = 2  # where cores are few, the parent's event loop goes first


def _listen(calls: "queue.SimpleQueue[bytes]") -> None:
    """The input ends when the parent does, even in the middle of a call."""
    with open(sys.stdin.fileno(), "rb", closefd=False) as pipe:
        for length in pipe:
            calls.put(pipe.read(int(length)))
    os._exit(0)


def _outcome(call: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(call)
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        trace = f"In a worker process:\n{traceback.format_exc()}"
        try:
            pickle.loads(sent := pickle.dumps((None, (error, trace))))
        except Exception:  # not every library's error survives pickling
            return pickle.dumps((None, (RuntimeError(repr(error)), trace)))
        return sent


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(calls,), daemon=True).start()
    with open(os.dup(sys.stdout.fileno()), "wb") as replies:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints is no reply
        while True:
            try:
                outcome = _outcome(calls.get(timeout=_IDLE_SECONDS))
            except queue.Empty:
                os._exit(0)
            replies.writelines((b"%d\n" % len(outcome), outcome))
            replies.flush()
            del outcome


if __name__ == "__main__":
    main()
