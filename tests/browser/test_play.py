"""The play screen in JupyterLab, by real keys: a hint, a game that waits, and two testers in turn."""

import datetime as dt

from playwright.sync_api import expect

import studio
from studio.core.hints import hint_frames
from studio.games.beamzag.lessons import WORKED_EXAMPLE
from studio.results.store import read_plays
from studio.workspace import Workspace


def test_two_testers_play_in_turn_and_nothing_played_is_dropped(lab, tmp_path):
    workspace = Workspace.create(tmp_path / "boards")
    workspace.add(WORKED_EXAMPLE)
    workspace.add(board := WORKED_EXAMPLE.painted((1, 1), "#"), dt.date.today())
    window = lab(size=(820, 700))
    root, keys = window.root, window.page.keyboard

    window.tab("Calendar")
    root.get_by_role("tab", name="Review").click()
    window.button("Play").click()
    root.get_by_label("Tester's name").fill("First")
    keys.press("Enter")
    window.button("Hint (2)").focus()
    keys.press("h")
    play = studio.Play(board)
    play.hint()
    frames, shown, [hinted] = hint_frames(play.reason), root.locator(".ps-frame-words > [data-shown]"), play.locked
    for frame in frames:
        expect(shown).to_have_text(frame.text)
        keys.press(".")
    keys.press("b")
    expect(shown).to_have_count(0)
    window.click(*hinted)
    expect(shown).to_have_text(frames[0].text)
    keys.press("Escape")
    window.tab("Play")
    expect(window.button("Hint (1)")).to_be_in_viewport()

    window.button("Give up").click()
    root.get_by_label("Next tester's name").fill("Second")
    window.button("Play again").click()
    expect(root.get_by_label("Tester's name", exact=True)).to_have_value("Second")
    window.button("Give up").click()
    expect(root.get_by_label("This play was by")).to_have_value("Second")
    plays = sorted((log.tester, log.hints, log.outcome) for log in read_plays(workspace).logs)
    assert plays == [("First", 1, "gave up"), ("Second", 0, "gave up")] and not window.errors
