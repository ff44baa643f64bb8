"""On Windows no relative path leads from one drive to another."""

import ntpath
import os
from pathlib import Path

import pytest

from docgen.files.names import path_from


@pytest.mark.parametrize(
    ("path", "way"),
    [(r"C:\data\a.csv", r"..\data\a.csv"), (r"D:\a.csv", r"D:\a.csv"), (r"\\nas\team\a.csv", r"\\nas\team\a.csv")],
)
def test_path_is_relative_only_on_the_same_drive(monkeypatch, path, way):
    folder = Path(r"C:\briefs")
    with monkeypatch.context() as windows:
        windows.setattr(os, "path", ntpath)
        found = path_from(folder, path)
    assert found == way


@pytest.fixture
def drive(tmp_path_factory, monkeypatch):
    drive, relpath = tmp_path_factory.mktemp("drive"), os.path.relpath

    def on_one_drive(path, start="."):
        if Path(path).resolve().is_relative_to(drive) != Path(start).resolve().is_relative_to(drive):
            raise ValueError("path is on mount 'D:', start on mount 'C:'")
        return relpath(path, start)

    monkeypatch.setattr(os.path, "relpath", on_one_drive)
    (drive / "sales.csv").write_text("Region,Sales\nNorth,12\nSouth,30\n")
    return drive


@pytest.mark.parametrize("source", ["sales.csv", "*.csv", ""])
def test_sources_on_another_drive_are_planned_read_and_refreshed(cli, drive, source):
    Path("brief.yaml").write_text("outline:\n  - table: {sql: SELECT sum(Sales) AS Sales FROM sales}\n")
    assert cli("sources", drive / source)[0] == 0
    assert cli("plan", "brief.yaml", "--source", drive / source)[0] == 0
    assert cli("output/brief-plan.yaml", "--format", "txt")[0] == 0
    assert "42" in Path("output/brief-plan.txt").read_text("utf-8")
    (drive / "sales.csv").write_text("Region,Sales\nNorth,12\nSouth,65\n")
    assert cli("refresh", "output/brief-plan.json", "--source", drive / source)[0] == 0
    assert "77" in Path("output/brief-plan.txt").read_text("utf-8")


def test_output_on_another_drive_finds_its_sources_again(cli, drive):
    Path("stock.csv").write_text("Item,Count\nOar,2\nSail,3\n")
    Path("brief.yaml").write_text("sources: stock.csv\noutline:\n  - table: {sql: SELECT sum(Count) AS n FROM stock}\n")
    assert cli("brief.yaml", "--format", "txt", "-o", drive)[0] == 0
    Path("stock.csv").write_text("Item,Count\nOar,2\nSail,86\n")
    assert cli("refresh", drive / "brief.json")[0] == 0
    assert "88" in (drive / "brief.txt").read_text("utf-8")
