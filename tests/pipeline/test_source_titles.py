import docx
import pytest

from tests.stand_in import planned


@pytest.mark.parametrize(
    ("titles", "references"),
    [
        ({"s1": "Port statistics", "s2": "Staff notes", "s9": "Made up"}, ["Port statistics", "Staff notes, Ferries"]),
        ({"s1": " "}, ["sales.csv, row 2–3", "notes.md, Ferries"]),
    ],
)
def test_a_source_is_cited_by_the_title_that_the_planner_gave_it(titles, references, server, generate, tmp_path):
    (tmp_path / "sales.csv").write_text("Port,Boss\nDover,Ann\nHull,Bob\n")
    (tmp_path / "notes.md").write_text("# Ferries\n\nThe ferry left at dawn.\n")
    server.on["plan"] = lambda _: {
        "title": "Ports",
        "source_titles": [{"id": id, "title": title} for id, title in titles.items()],
        "sections": [planned("paragraph", "Ports and ferries")],
    }
    server.on["write_paragraph"] = lambda _: {"text": "Ann runs Dover. [@s1p1] The ferry left at dawn. [@s2p1]"}
    brief = {"prompt": "A report on ports", "sources": [tmp_path / "sales.csv", tmp_path / "notes.md"], "check": False}
    lines = generate(brief, ["txt"]).files[0].data.decode().splitlines()
    assert [line.split("] ")[1] for line in lines if line.startswith("[")] == references


def test_the_checker_knows_who_saved_a_source_as_the_planner_does(server, generate, tmp_path):
    notes = docx.Document()
    notes.core_properties.author = "Harbour Authority"
    notes.add_paragraph("The ferry left at dawn.")
    notes.save(tmp_path / "notes.docx")
    server.on["plan"] = lambda _: {"title": "Ports", "sections": [planned("paragraph", "Ferries")]}
    generate({"prompt": "A report on ports", "sources": [tmp_path / "notes.docx"]})
    assert all("Harbour Authority" in server.asked(call)[0].text for call in ("plan", "check_claims"))
