"""A match in turns at one screen, and the command that serves a race."""

from studio.core.words import place
from studio.match.location import open_match
from studio.ui.kit.board_view import Touch
from studio.ui.shell import Studio
from studio.workspace import Workspace
from tests.match.playing import random_layout
from tests.ui.pressing import press, sees, submit, widgets


def test_a_match_in_turns_keeps_each_layout_behind_the_cover(tmp_path):
    workspace = Workspace.create(tmp_path / "boards", "reflection")
    app = Studio(workspace.folder)
    frame = app.frame
    frame.guard(app.go, "play")
    press(frame, "Match")
    submit(frame, rows="5", columns="5", pieces="3", minutes="5", holes=True, warps=False, corners=False)
    for name in ("<i>A", "B"):
        submit(frame, name=name)
    press(frame, "Start building")
    surface, blank = app.screens["play"]._match._surface, open_match(workspace, "turns").snapshot().blank
    layouts = {"<i>A": random_layout(blank, 1), "B": random_layout(blank, 2)}

    def lay(board):
        for row, column, glyph in board.intended:
            frame.guard(surface.pick, glyph)
            frame.guard(surface._touch, Touch("press", (row, column), False))

    def held(board):
        """How many of a layout's cells are named in the state of any widget, hidden ones too."""
        state = str([widget.get_state() for widget in widgets(frame.widget, hidden_too=True)])
        return sum(place(piece[:2]) in state for piece in board.intended) + state.count('class="ps-thumbnail')

    for name, board in layouts.items():
        sees(frame, f"Hand over to {name}")
        assert not any(map(held, layouts.values()))
        press(frame, f"I am {name}")
        lay(board)
        assert held(board) == 3
        press(frame, "Ready")
    press(frame, "I am <i>A")
    press(frame, "Start")
    sees(frame, "Give up")
    assert not held(layouts["B"])
    lay(layouts["B"])
    sees(frame, "<i>A: solved in")
    assert not held(layouts["B"])
    for label in ("I am B", "Start", "Give up", "Give up"):
        press(frame, label)
    sees(frame, "<i>A wins")
    press(frame, "Save the boards")
    assert {entry.board.grid for entry in workspace.entries()} == {board.grid for board in layouts.values()}
    frame.guard(app.close)
