"""A match in turns at one screen, and the command that serves a race."""

from studio.core.words import place
from studio.match.location import open_match
from studio.match.rules import usual_terms
from studio.ui.kit.board_view import Touch
from studio.ui.kit.frame import Frame
from studio.ui.match.screen import MatchScreen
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
        for row, column, glyph in board.answer:
            frame.guard(surface.pick, glyph)
            frame.guard(surface._touch, Touch("press", (row, column), False))

    def held(board):
        """How many of a layout's cells are named in the state of any widget, hidden ones too."""
        state = str([widget.get_state() for widget in widgets(frame.widget, hidden_too=True)])
        return sum(place(piece[:2]) in state for piece in board.answer) + state.count('class="ps-thumbnail')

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


def test_a_player_on_a_new_page_gets_their_seat_back_and_the_old_page_is_told(tmp_path):
    workspace = Workspace.create(tmp_path / "boards", "reflection")
    open_match(workspace, "race").set_up(workspace.game, usual_terms(workspace.game))
    old, new = frames = Frame(on_theme=lambda: None), Frame(on_theme=lambda: None)
    screens = [MatchScreen(frame, workspace) for frame in frames]
    for frame, screen, key in zip(frames, screens, ("old", "new"), strict=True):
        frame.hold(screen.widget)
        frame.guard(screen._recognise, key)
    submit(old, name="Ana")
    press(old, "Start building")
    submit(new, name=" ana ")
    press(new, "Carry on as Ana")
    sees(new, "Ana, nobody else sees this")
    sees(old, "Another page has taken the seat of Ana")
    press(old, "I am Ana")
    press(old, "Carry on as Ana")
    sees(old, "Ana, nobody else sees this")
    sees(new, "The players are building")
    for frame, screen in zip(frames, screens, strict=True):
        frame.guard(screen.stop)
