"""An OpenAI-compatible server on loopback, for the real `openai` client to talk to.

`python -m tests.stand_in DELAY` serves in a process of its own and prints its URL.
"""

import base64
import hashlib
import io
import json
import random
import re
import socket
import struct
import sys
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from PIL import Image

from tests.tasks import take_task

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
RESET = object()


def prose(seed, words):
    """Whole sentences of made-up words, different for each seed."""
    rng = random.Random(str(seed))
    tokens = ["".join(rng.choices(SYLLABLES, k=3)) for _ in range(words)]
    return " ".join(" ".join(tokens[start : start + 10]).capitalize() + "." for start in range(0, words, 10))


def png(color=(200, 60, 60), size=(96, 64), noise_seed=None):
    image = Image.new("RGB", size, color)
    if noise_seed is not None:
        image = Image.frombytes("RGB", size, random.Random(noise_seed).randbytes(size[0] * size[1] * 3))
    image.save(out := io.BytesIO(), "PNG", compress_level=1)
    return out.getvalue()


@dataclass
class Raw:
    status: int
    body: object
    headers: dict = field(default_factory=dict)


def error(status, message, headers=None, **details):
    return Raw(status, {"error": {"message": message, **details}}, headers or {})


def said(text, finish="stop", prompt_tokens=100, **more):
    choice = {"index": 0, "finish_reason": finish, "message": {"role": "assistant", "content": text, **more}}
    return Raw(
        200, {"choices": [choice], "usage": {"prompt_tokens": prompt_tokens, "completion_tokens": len(text) // 4}}
    )


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    data: bytes
    task: dict
    at: float = field(default_factory=time.monotonic)

    @property
    def module(self):
        if "/images/" in self.path:
            return "paint"
        return self.body.get("response_format", {}).get("json_schema", {}).get("name", "write_paragraph")

    @property
    def parts(self):
        contents = [message["content"] for message in self.body.get("messages", ())]
        return [
            part for content in contents for part in (content if isinstance(content, list) else [{"text": content}])
        ]

    @property
    def text(self):
        if self.module == "paint":
            return self.body.get("prompt") or self.data.decode("latin-1")
        return "\n".join(part["text"] for part in self.parts if "text" in part)

    @property
    def pictures(self):
        urls = [part["image_url"]["url"] for part in self.parts if "image_url" in part]
        return [Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB") for url in urls]

    def find(self, pattern, default=""):
        found = re.findall(pattern, self.text)
        return found[-1] if found else default

    @property
    def hint(self):
        return self.task.get("hint", "")

    @property
    def is_follow_up(self):
        """Whether it rewrites or continues a text."""
        return "draft" in self.task or "so_far" in self.task

    @property
    def words(self):
        return self.task.get("words", 40)


def planned(kind, hint, **more):
    return {"content_type": kind, "generation_hint": hint, **more}


def element(name, position=(0, 0, 0), **more):
    return {"element_type": "prop", "name": name, "prop": name, "position": list(position), **more}


def scene(*props):
    batches = [
        {"batch_name": f"batch_{n}", "elements": [element(name, (n - 1, -2 * n, 0))]} for n, name in enumerate(props)
    ]
    return {"reasoning": "Three layers.", "data": {"setting": "meadow", "batches": batches}}


def drawing(*parts):
    """Sound as it is, with room for labels along the top."""
    shapes = "<circle cx='330' cy='450' r='240' fill='accent'/>"
    shapes += "<rect x='660' y='170' width='420' height='540' fill='second'/>"
    return {"layout": "Two shapes.", "svg": f"<svg viewBox='0 0 1200 800'>{shapes}{''.join(parts)}</svg>"}


def _plan(request):
    count = max(request.task.get("words", 300) // 250, 2)
    chapter = request.hint or "Opening"
    sections = [planned("paragraph", f"{chapter}, matter {n}", id=f"p{n}", words=100) for n in range(count)]
    pictures = [
        planned("image", f"Caption {n}", image_prompt=f"a fox, view {n}")
        for n in range(request.task.get("pictures", 0))
    ]
    return {"title": "A Planned Title", "sections": [planned("heading", "Opening"), *sections, *pictures]}


def slide(title, *blocks, **more):
    return {"title": title, "blocks": list(blocks) or [planned("paragraph", "", text=prose(title, 10))], **more}


def _slides(name, count):
    return {"title": "A Planned Deck", "deck": [slide(f"{name} {prose(n, 2)}") for n in range(count)]}


def _wording(request):
    return {"text": f"{request.module} {hashlib.sha256(request.text.encode()).hexdigest()[:8]}"}


def _seed(request):
    return request.text[-1500:]


USUAL = {
    "plan": _plan,
    "plan_sections": _plan,
    "plan_deck": lambda r: _slides("Message", r.task.get("slides", 4) - 1),
    "plan_slides": lambda r: _slides(r.hint, r.task["slides"]),
    "write_talk": lambda r: {"takeaway": "So act now.", "notes": "Say it slowly."},
    "plan_chapters": lambda r: {
        "title": "A Long Title",
        "chapters": [{"heading": f"Chapter {n}", "covers": f"Topic {n}", "words": 100} for n in range(r.task["count"])],
    },
    "divide": lambda r: {"hints": [f"Part {n}" for n in range(r.task["parts"])]},
    "write_paragraph": lambda r: {
        "text": prose(_seed(r), r.words),
        "slide_points": [f"Point on {re.sub('[0-9]', '', r.hint)}"],
    },
    "write_list": lambda r: {"items": [prose((_seed(r), n), r.words // 2) for n in range(2)], "slide_points": []},
    "write_table": lambda r: {"caption": "Who", "headers": ["Name", "Role"], "rows": [["Ada", "Lead"]]},
    "write_chart": lambda r: {
        "title": "Units",
        "kind": "bar",
        "categories": ["A"],
        "series": [{"name": "n", "values": [3]}],
    },
    "write_quote": lambda r: {"text": "Measure twice.", "attribution": "A proverb"},
    "write_code": lambda r: {"language": "python", "code": "print(1)"},
    "write_callout": lambda r: {"kind": "warning", "title": "Mind the tide", "text": "It turns **fast**."},
    "write_key_figures": lambda r: {"items": [{"value": "42%", "label": "Share", "change": "+3"}]},
    "write_cards": lambda r: {
        "items": [{"title": name, "text": "It floats.", "icon": "ship"} for name in ("Yawl", "Sloop")]
    },
    "write_steps": lambda r: {"items": [{"title": "Cast off", "text": "Gently."}, {"title": "Set sail"}]},
    "write_fields": lambda r: {"groups": [{"title": name, "items": [{"value": "Quay 1"}]} for name in ("From", "To")]},
    "write_diagram": lambda r: {
        "source": "flowchart LR\n  A[Order] --> B[Ship]",
        "caption": "The way",
        "alt_text": "Two steps",
    },
    "write_questions": lambda r: {"items": [{"text": "Which side is port?", "choices": ["Left", "Right"]}]},
    "write_answers": lambda r: {"items": [{"answer": "Left", "reason": "Facing the bow."}]},
    "write_specimen": lambda r: {"text": "==Mayday==, this is Yawl", "annotations": [{"title": "The call"}]},
    "write_equation": lambda r: {"latex": r"v = \frac{s}{t}"},
    **dict.fromkeys(("write_together", "write_calculations"), lambda r: {"sections": []}),
    "refresh": lambda r: {"replacements": []},
    "shape_sheets": lambda r: {"tables": []},
    "choose_data": lambda r: {"sql": ""},
    "check_claims": lambda r: {"claims": [{"n": n, "verdict": "no_claim"} for n in r.task["sentences"]]},
    "ask_data": lambda r: {"questions": []},
    **dict.fromkeys(("expand_what", "expand_how", "refine_what", "refine_how", "combine"), _wording),
    "review_negatives": lambda r: {"keep": []},
    "list_checks": lambda r: {"questions": [{"question": "Is there a fox?"}, {"question": "Is it red?", "needs": 1}]},
    "judge": lambda r: {"answers": [True, True], "aesthetic": 6, "style_critique": "Flat light.", "failures": []},
    "compare": lambda r: {"better": "equal"},
    "cast_scenes": lambda r: {"pictures": [{"n": n, "shows": text} for n, text in enumerate(r.task["pictures"], 1)]},
    "build_prop": lambda r: {"parts": [{"shape": "ball", "start": [0, 0, 0], "end": [0, 0, 1], "width": 1}]},
    "design_scene": lambda r: scene("fox", "bush", "pine"),
    "draw": lambda r: drawing(),
    "light_scene": lambda r: {
        "time": "day",
        "azimuth": 5,
        "elevation": 12,
        "fill": 0.8,
        "light_azimuth": -40,
        "light_elevation": 45,
        "exposure": 1,
        "warmth": 0,
        "saturation": 1,
        "haze": 0.3,
    },
    "plan_edits": lambda r: {"edits": [], "unmet": ["It is as it should be."]},
    "amend": lambda r: {"replacements": [{"old": r.task["first_line"], "new": prose(_seed(r), 10)}]},
    "try_text": lambda r: {"text": "ready"},
    "try_vision": lambda r: {
        "text": max(zip(r.pictures[0].getpixel((0, 0)), ("red", "green", "blue"), strict=True))[1]
    },
    "advise": lambda r: {"advice": []},
    "paint": lambda r: png(tuple(hashlib.sha256(r.text.encode()).digest()[:3])),
}


class StandIn(ThreadingHTTPServer):
    """`on[module]`, and before it `on["*"]`, may answer a request. If they return None, the usual reply goes.

    Only `on["probe"]` answers a request for a picture that has no prompt.
    """

    daemon_threads, request_queue_size = True, 256

    def __init__(self, delay=0.0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.delay, self.models, self.on, self.requests = delay, ["stand-in"], {}, []
        self.pages, self.probes = {}, []  # replies to GET by path; requests for a picture that have no prompt
        self.in_flight = self.most_in_flight = 0
        self.lock = threading.Lock()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), OSError):  # a client that hangs up is expected
            super().handle_error(request, client_address)

    def asked(self, module):
        return [request for request in self.requests if request.module == module]

    def answer(self, request):
        time.sleep(self.delay)
        handlers = (self.on.get("*"), self.on.get(request.module), USUAL[request.module])
        reply = next(answer for handler in handlers if handler and (answer := handler(request)) is not None)
        if isinstance(reply, bytes):
            return Raw(200, {"data": [{"b64_json": base64.b64encode(reply).decode()}]})
        return said(json.dumps(reply), prompt_tokens=len(request.text) // 4) if isinstance(reply, dict) else reply


class _Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def log_message(self, *_):
        pass

    def do_GET(self):
        server = self.server
        if self.path == "/counts":
            return self._send(Raw(200, {"requests": len(server.requests), "most_in_flight": server.most_in_flight}))
        listed = [{"id": model} if isinstance(model, str) else model for model in server.models]
        self._send(server.pages.get(self.path) or Raw(200, {"data": listed}))

    def do_POST(self):
        server, data = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        body = json.loads(data) if "json" in self.headers["Content-Type"] else {}
        request = Request(
            self.path, {name.lower(): value for name, value in self.headers.items()}, body, data, take_task(body)
        )
        if self.path.partition("?")[0].endswith("/generations") and "prompt" not in body:
            server.probes.append(request)
            return self._send(server.on.get("probe", lambda _: error(400, "Missing parameter: 'prompt'"))(request))
        with server.lock:
            server.requests.append(request)
            server.in_flight += 1
            server.most_in_flight = max(server.most_in_flight, server.in_flight)
        try:
            reply = server.answer(request)
        finally:
            with server.lock:
                server.in_flight -= 1
        if reply is RESET:
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.close_connection = True
        else:
            self._send(reply)

    def _send(self, reply):
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(body), **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    server = StandIn(float(sys.argv[1]))
    print(server.url, flush=True)
    server.serve_forever()
