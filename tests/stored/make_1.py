"""How the folders in `1/` were made. It runs against commit 91ef914 only, with `temporal` on the path:

PYTHONPATH=CHECKOUT_OF_91ef914 python make_1.py FOLDER
"""

import asyncio
import json
import multiprocessing
import os
import re
import shutil
import sys
from pathlib import Path

import yaml

import docgen
from tests.builders import ROOT, outline
from tests.stand_in import USUAL, planned, png, prose
from tests.temporal.servers import temporal_server

TOPICS = ("harbour", "orchard", "bridge", "market", "library", "mill")
NOTES = "".join(
    f"## The {topic}\n\n" + "".join(f"The {topic}. {prose((topic, n), 60)}\n\n" for n in range(4)) for topic in TOPICS
)
SALES = "Region,Units,Margin\nNorth,4,10%\nSouth,7,12.5%\nSouth,5,9%\nTotal,16,\n"
PLAN = [
    planned("heading", "Summary"),
    planned("paragraph", "The year in brief", words=60),
    planned("heading", "Regions"),
    planned("table", "Units by region"),
    planned("paragraph", "The harbour and the orchard", id="coast", words=300),
    planned("image", "The harbour at dawn", image_prompt="Pip the fox at a harbour"),
    planned("heading", "Outlook"),
    planned("bullet_list", "Risks at the bridge", words=120),
    planned("paragraph", "The market", words=80),
    planned("paragraph", "The mill", words=80, search_terms="library"),
    planned("heading", "References"),
]
BRIEFS = {
    "planned": {
        "prompt": "A 700-word report on the town's year, with one picture",
        "sources": ["notes.md", "sales.csv"],
        "max_section_length": 200,
        "search": "draft",
    },
    "chapters": {
        "prompt": "Ein Handbuch über die Stadt und ihren Hafen",
        "pages": 5,
        "sources": ["notes.md"],
        "parallel": False,
    },
    "tuned": {
        "prompt": "A bedtime story about the mill, with 2 illustrations",
        "cast": {"Pip": "a red fox"},
        "search": "draft",
        "tuned": "tuned.json",
        "prompts": "templates",
    },
}
TUNED = {
    "format_version": 1,
    "modules": {
        "plan": {"rules": ["Open with a question."]},
        "write_paragraph": {
            "rules": ["End on a quiet note."],
            "demonstrations": [
                {"request": "Your section: Dusk", "reply": '{"text": "The lamps came on.", "slide_points": []}'}
            ],
        },
        "expand_what": {"rules": ["Name the time of day."]},
    },
    "report": {"target": "writing", "improved": True},
}


class Host:
    name = "host"

    def __init__(self, context=4096, at_call=lambda number: None):
        self.context, self.at_call, self.calls = context, at_call, 0

    async def complete(self, request):
        self.calls += 1
        if waiting := self.at_call(self.calls):
            await waiting
        return docgen.ChatReply(json.dumps(self.reply(request.name, request.messages[-1].text)))

    def reply(self, name, asked):
        words = int([40, *re.findall(r"about (\d+) words", asked)][-1])
        cited = "".join(f" [@{id}]" for id in re.findall(r'<source id="(\w+)"', asked)[:1])
        if name == "plan" and "bedtime" in asked:
            pages = [(planned("image", f"Pip, view {n}"), planned("paragraph", f"Page {n}")) for n in range(2)]
            return {"title": "Pip", "sections": [entry for page in pages for entry in page]}
        if name == "plan":
            return {
                "title": "The Year",
                "voice": "plain",
                "cast": [{"name": "Pip", "look": "a red fox"}],
                "sections": PLAN,
            }
        if name == "plan_chapters":
            chapters = [{"heading": topic.title(), "covers": f"The {topic}", "words": 100} for topic in TOPICS[:2]]
            return {
                "title": "Die Stadt",
                "chapters": [*chapters, {"heading": "Zum Schluss", "covers": "Alles", "words": 50, "sums_up": True}],
            }
        if name == "plan_sections":
            chapter = re.findall(r'the chapter "(.*?)"', asked)[0]
            return {
                "sections": [planned(kind, f"{chapter}, {kind}", id=kind) for kind in ("paragraph", "numbered_list")]
            }
        if name == "divide":
            return {"hints": [f"Part {n}" for n in range(int(re.findall(r"into (\d+) parts", asked)[0]))]}
        if name == "choose_data":
            return {
                "table": "s2t1",
                "caption": "Units by region",
                "columns": ["Units"],
                "group_by": ["Region"],
                "derive": ["share"],
            }
        if name == "write_list":
            return {"items": [prose(asked, 10) + cited]}
        if name == "write_paragraph":
            repeats = re.search("Your section: The (market|mill)", asked) and not re.search(
                "already say|<draft>", asked
            )
            return {"text": prose("same" if repeats else asked, words) + cited, "slide_points": [prose(asked, 5)]}
        return USUAL[name](None) if name in ("list_checks", "judge") else {"text": prose(asked, 8)}

    async def paint(self, request):
        return docgen.ImageReply(png(size=(24, 16), noise_seed=request.prompt))


def prepare(folder, brief):
    folder.mkdir(parents=True)
    (folder / "brief.yaml").write_text(yaml.safe_dump(brief, allow_unicode=True), encoding="utf-8")
    for name in brief.get("sources", ()):
        (folder / name).write_text({"notes.md": NOTES, "sales.csv": SALES}[name])
    return folder


def make(folder, host, *revisions):
    async def main():
        async with docgen.Client(
            docgen.Settings(writer=host, painter=host, concurrency=1, run_folder=folder / "brief.run")
        ) as client:
            result = await client.generate(folder / "brief.yaml")
            for section, instruction in revisions:
                result = await client.revise(result.document, section, instruction)
            assert not result.errors
            result.save(folder)

    asyncio.run(main())


async def leave_a_job_in_flight(folder, address):
    from docgen.temporal import Cluster

    host = Host(at_call=lambda number: asyncio.sleep(1e6) if number > 3 else None)
    cluster = await Cluster.connect(address, folder / "store", docgen.Settings(writer=host, concurrency=2))
    worker = asyncio.create_task(cluster.serve())
    submission = await cluster.submit(folder / "brief.yaml", formats="md")
    await asyncio.sleep(6)
    history = json.loads((await submission._handle.fetch_history()).to_json())
    (folder / "history.json").write_text(re.sub(r'"\d+@[^"]*"', '"worker"', json.dumps(history)))
    worker.cancel()


if __name__ == "__main__":
    top = Path(sys.argv[1])
    revisions = ("Outlook", "More cautious"), ("the-harbour-at-dawn", "At dusk")
    make(prepare(top / "planned", BRIEFS["planned"]), Host(), *revisions)
    doomed = Host(at_call=lambda number: os._exit(9) if number == 9 else None)
    killed = multiprocessing.Process(target=make, args=(prepare(top / "killed", BRIEFS["planned"]), doomed))
    killed.start()
    killed.join()
    make(prepare(top / "chapters", BRIEFS["chapters"]), Host(context=2000))
    tuned = prepare(top / "tuned", BRIEFS["tuned"])
    (tuned / "tuned.json").write_text(json.dumps(TUNED, indent=2))
    shutil.copytree(ROOT / "prompts", tuned / "templates", ignore=shutil.ignore_patterns("__*"))
    make(tuned, Host())
    with temporal_server("temporal") as address:
        brief = outline(5, title="In flight")
        brief["outline"] += [{"heading": "Summary"}, {"paragraph": "In brief"}]
        asyncio.run(leave_a_job_in_flight(prepare(top / "temporal", brief), address))
