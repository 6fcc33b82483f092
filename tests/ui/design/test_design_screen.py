"""The design screen's widgets, with no browser."""

import datetime as dt
import gc
import random
import time
import tracemalloc

import pytest
from ipywidgets.widgets.widget import _instances

from studio.games.beamzag.lessons import WORKED_EXAMPLE
from studio.ui.editor import proof
from studio.ui.kit.board_view import Touch
from studio.ui.screen import Navigation
from studio.ui.shell import Studio
from studio.workspace.workspace import Workspace
from tests.ui.pressing import Page, press, sees


@pytest.fixture
def app(tmp_path):
    Workspace.create(tmp_path / "boards").add(WORKED_EXAMPLE)
    app = Studio(tmp_path / "boards")
    app.frame.guard(app.go, "design")
    settle(app)
    yield app
    app.frame.guard(app.close)


def settle(app):
    design, deadline, busy = app.screens["design"].design, time.monotonic() + 120, [True]
    while busy[-1]:
        assert time.monotonic() < deadline
        time.sleep(0.02)
        app.frame.guard(lambda: busy.append(any(result.pending for result in design.results)))
    assert not [result.error for result in design.results if result.error]


def click(app, square, erase=False):
    for phase in ("press", "release"):
        app.frame.guard(app.screens["design"].view.touch, Touch(phase, square, erase))


def test_editing_the_title_reruns_nothing(app, monkeypatch):
    screen, proofs, prove = app.screens["design"], [], proof.prove
    monkeypatch.setattr(proof, "prove", lambda *arguments: proofs.append(1) or prove(*arguments))
    known = [result.value for result in screen.design.results]
    app.frame.guard(screen._details.label, "title", "<b>New</b>")
    assert all(result.value is value for result, value in zip(screen.design.results, known, strict=True))
    assert "&lt;b&gt;New" in screen.view._top.markup and not proofs
    click(app, (4, 3), erase=True)
    settle(app)
    assert proofs == [1] and screen.design.verdict == "multiple"


def test_edits_leave_widgets_flat_and_keep_only_their_history(app):
    rng = random.Random(0)

    def edit(count):
        for _ in range(count):
            click(app, (1, rng.randint(1, 4)))
        settle(app)
        gc.collect()

    edit(100)
    widgets = len(_instances)
    tracemalloc.start()
    edit(300)
    grown = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert len(_instances) == widgets
    assert grown < 300 * 2000


def test_switching_workspace_frees_the_old_screens(app, tmp_path):
    other = Workspace.create(tmp_path / "other", "reflection").folder
    widgets = len(_instances)
    for folder in (other, tmp_path / "boards"):
        app.frame.guard(app.switch, str(folder))
        assert app.screens["design"].workspace.folder == folder
    assert len(_instances) == widgets


def test_a_dated_board_follows_the_plan_and_the_next_board_has_its_own_weekday(app, tmp_path):
    screen, plan = app.screens["design"], tmp_path / "boards" / "series" / "plan.toml"
    example = screen.design.document.entry.name
    plan.write_text("""[[periods]]
title = "Compact Thursdays"
from = 2031-01-01
week.thursday = { rows = 4, columns = 4, mirrors = 3, band = [1, 99] }
""")
    app.frame.guard(screen.enter, Navigation(date=dt.date(2031, 1, 2)))
    sees(app.frame, "A blank Thursday")
    assert screen.design.board.size == (4, 4) and "Not a Thursday" not in Page(app.frame).text
    app.frame.guard(screen.design.apply, WORKED_EXAMPLE, "Done")
    sees(app.frame, "Within Thursday's band, 1 to 99")
    app.frame.guard(screen.enter, Navigation(example))
    press(app.frame, "Discard them")
    sees(app.frame, "It fits no weekday yet")
    assert screen.design.weekday is None
