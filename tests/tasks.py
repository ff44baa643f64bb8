"""Tells the stand-in what each call is for, so that no test depends on a prompt's wording.

`python -m tests.tasks ARGUMENTS` is the command line with this in place.
"""

import json
import re
import sys
from dataclasses import replace

MARK = re.compile(r"\A<!--task (.*)-->\n")


def _facts(values):
    facts = {key: values.get(key) for key in ("words", "pictures", "count", "parts")}
    task = values.get("task")
    if hasattr(task, "section"):
        facts |= {"hint": task.section.generation_hint, "words": task.words, "wrong_length": task.wrong_length}
        facts |= {key: bool(getattr(task, key)) for key in ("draft", "so_far", "repeated")}
        facts["first_line"] = task.changes and task.draft.partition("\n")[0].removeprefix("- ")
    elif task:
        facts["hint"] = task.prompt
    if "slide" in values and "stated" in values:
        facts["slides"] = values["stated"].slides
    if "corrects" in values:
        facts["sentences"] = {number: text for _, sentences in values["sections"] for number, text in sentences}
    if "chapter" in values:
        facts["hint"] = values["chapter"].heading
    if "example" in values:
        facts["hint"] = values["example"].brief.prompt
    return {key: value for key, value in facts.items() if value}


def send_tasks(patch=setattr):
    from docgen.llm.prompting import Prompts

    plain = getattr(Prompts.messages, "plain", Prompts.messages)

    def messages(self, module, values, attachments=()):
        first, *rest = plain(self, module, values, attachments)
        marked = f"<!--task {json.dumps(_facts(values))}-->\n{first.parts[0]}"
        return (replace(first, parts=(marked, *first.parts[1:])), *rest)

    messages.plain = plain
    patch(Prompts, "messages", messages)


def take_task(body):
    """Removes the mark from a request, which is then as docgen would have sent it."""
    first = next(iter(body.get("messages", ())), {"content": ""})
    holder, key = (first["content"][0], "text") if isinstance(first["content"], list) else (first, "content")
    if not (mark := MARK.match(holder[key])):
        return {}
    holder[key] = holder[key][mark.end() :]
    return json.loads(mark[1])


if __name__ == "__main__":
    from docgen.cli import main

    send_tasks()
    sys.exit(main())
