import threading
from pathlib import Path

import pytest

import studio
from studio.core.watch import Watch, compiling
from studio.games import GAMES, warming

STARTERS = Path(__file__).parents[2] / "boards"


@pytest.mark.parametrize("folder", [STARTERS, STARTERS / "reflection"], ids=GAMES)
def test_plain_python_gives_the_same_verdict_and_rating_while_the_kernels_compile(folder, monkeypatch):
    board = next(
        entry.board for entry in studio.Workspace(folder).entries() if entry.date and entry.date.weekday() == 0
    )
    solution, rating = studio.solve(board), studio.rate(board)
    monkeypatch.setattr(warming, "_loading", lambda _: threading.main_thread())  # one that never ends
    monkeypatch.setattr(warming, "_SECONDS_FOR_PLAIN_SOLVER", 60)
    monkeypatch.setattr(warming, "_SECONDS_TO_INTERPRET", 60)
    monkeypatch.setattr(compiling, "is_set", lambda: True)
    assert warming.early_solution(board, Watch()) == solution
    assert warming.early_rating(board, Watch()) == rating


def test_once_the_kernels_have_loaded_they_answer():
    board = GAMES["beamzag"].playing.lessons()[0].board
    warming._loading(GAMES["beamzag"]).join()
    assert warming.early_solution(board, Watch()) is warming.early_rating(board, Watch()) is None
