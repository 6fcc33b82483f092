"""Rules, editing and a solver are enough to be a game: the package needs no other change than listing it."""

import json

import pytest

import studio
from studio.games import GAMES
from studio.ui.editor.model import EditorModel
from studio.ui.shell import Studio
from tests.games.lamps import LAMPS
from tests.ui.pressing import Page, sees


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.setitem(GAMES, LAMPS.name, LAMPS)
    return studio.Workspace.create(tmp_path / "boards", LAMPS.name)


def painted(*gems):
    editor = EditorModel(LAMPS.editing.blank(LAMPS.week[0]))
    editor.pick("gem")
    for cell in gems:
        editor.press(cell)
        editor.release()
    return editor.board


def test_it_is_painted_proved_approved_and_exported(workspace, tmp_path):
    assert studio.solve(painted((1, 1))).verdict == "multiple"
    workspace.approve(workspace.add(painted((2, 1), (2, 3)), "2027-01-04").name)
    for extension in ("csv", "pdf", "zip", "json"):
        studio.export(tmp_path / f"pack.{extension}", boards=workspace)
    [day] = json.loads((tmp_path / "pack.json").read_text(encoding="utf-8"))["days"]
    assert day["board"] == {"game": "lamps", "lamps": 1, "grid": ["....", "*.*.", "....", "...."]}
    assert (day["answer"], day["difficulty"]) == ([[2, 2, "O"]], 1)
    assert studio.table(workspace)["score"].tolist() == [1]
    with pytest.raises(studio.Refused, match="Lamps has no playable page"):
        studio.export(tmp_path / "pack.html", boards=workspace)


def test_screens_leave_out_what_it_lacks(workspace):
    workspace.add(painted((2, 1), (2, 3)), "2027-01-04")
    app = Studio(workspace.folder)
    try:
        for screen, sign in (("design", "Difficulty"), ("calendar", "Review"), ("export", "2027")):
            app.frame.guard(app.go, screen)
            sees(app.frame, sign)
            lacking = ("Play", "Assistant", "Reasoning", "Fill", "Reroll")
            assert not [label for label in Page(app.frame).buttons if label.startswith(lacking)]
    finally:
        app.frame.guard(app.close)
