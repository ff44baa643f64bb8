import lxml.html

from docgen.brief.search import Search
from docgen.illustration.contact_sheet import contact_sheet
from docgen.illustration.repair import payload
from docgen.roles.pictures import PictureTask
from docgen.roles.search import Candidate, SearchRecord


def test_payload_is_a_table_whose_quoted_prompts_stay_text():
    quoted = "a <script>fox</script> | ![x](http://example.org/x.png) [y](javascript:z)"
    item = payload.Item("MISSING_ELEMENT", quoted, "a fox", "It is absent", None, 0.9)
    repairs = payload.write(payload.Payload("id", "now", "IMAGE", "MAJOR", (item,), (quoted,)))
    record = SearchRecord(
        task=PictureTask(id="p", prompt="A fox"),
        plan=Search(),
        illustrator="painter",
        candidates=[Candidate(iteration=0, number=1, what="A fox", how="Ink", repairs=repairs)],
        winner_id="0.1",
    )
    [shown] = lxml.html.document_fromstring(contact_sheet(record, {"0.1": "fox.png"})).find_class("payload")
    assert quoted in [cell.text_content() for cell in shown.iter("td")]
    assert shown.xpath(".//script | .//img | .//a") == []
