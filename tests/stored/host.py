"""A model of the name under which the stored runs were made."""

import json
import re

import docgen
from tests.stand_in import USUAL, png, prose


class Host:
    name = "host"

    def __init__(self, context=8192):
        self.context, self.calls = context, 0

    async def complete(self, request):
        self.calls += 1
        asked = request.messages[-1].text
        if request.name in ("list_checks", "judge"):
            return docgen.ChatReply(json.dumps(USUAL[request.name](None)))
        if request.name == "check_claims":
            claims = [{"n": number, "verdict": "no_claim"} for number in re.findall(r"(?m)^(\d+)\. ", asked)]
            return docgen.ChatReply(json.dumps({"claims": claims}))
        if request.name == "amend":
            old = re.findall(r"<draft>\n(.+)", asked)[0]
            return docgen.ChatReply(json.dumps({"replacements": [{"old": old, "new": prose(asked, 20)}]}))
        text = prose(asked, int([40, *re.findall(r"(\d+) words", asked)][-1]))
        plan = {"title": "Anew", "sections": [{"content_type": "paragraph", "generation_hint": "All"}]}
        return docgen.ChatReply(json.dumps({"text": text, "items": [text], **plan}))

    async def paint(self, request):
        return docgen.ImageReply(png())
