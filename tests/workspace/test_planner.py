import pytest

from studio.core.board import Labels
from studio.core.errors import Refused
from studio.workspace.filling.fill import candidates, fill
from studio.workspace.planner import Planner
from tests.workspace.january import day, generated, on, standing
from tests.workspace.samples import release


@pytest.fixture
def workspace(tmp_path):
    return generated(tmp_path / "boards")


def test_every_change_is_undone_in_turn(workspace):
    planner, past = Planner(workspace), []
    workspace.approve(on(workspace, 6).name)
    monday, tuesday = on(workspace, 6).name, on(workspace, 7).name
    rejected = workspace.reject(on(workspace, 14).name, "Too easy").name
    for change in (
        lambda: planner.place(monday, day(13)),
        lambda: planner.place(tuesday, day(21)),
        lambda: planner.place(monday, None),
        lambda: planner.place(monday, day(8)),
        lambda: planner.trash(tuesday),
        lambda: planner.reconsider(rejected),
        lambda: planner.reroll(day(9), next(candidates(workspace, day(9), seed=1)).board),
        lambda: planner.filled(fill(workspace, day(6), 12, seed=2, workers=1)),
    ):
        past.append(standing(workspace))
        change()
        assert standing(workspace) != past[-1]
    while past:
        planner.history.undo()
        assert standing(workspace) == past.pop()
    assert planner.history.undo() is None


def test_a_move_to_the_wrong_weekday_says_so(workspace):
    name = workspace.approve(on(workspace, 6).name).name
    assert not Planner(workspace).place(name, day(20)).warning
    warning = Planner(workspace).place(name, day(21)).warning
    assert "does not fit a Tuesday" in warning and "lapsed" in warning


@pytest.mark.parametrize("later", ["approve", "edit"])
def test_undo_does_not_take_later_work_with_it(workspace, later):
    planner = Planner(workspace)
    planner.filled(filled := fill(workspace, day(15), 2, seed=1, workers=1))
    entry = filled.entries[1]
    workspace.approve(entry.name) if later == "approve" else workspace.save(entry, entry.board.labelled(Labels("Mine")))
    before = standing(workspace)
    with pytest.raises(Refused, match="changed since"):
        planner.history.undo()
    assert standing(workspace) == before


def test_a_reroll_rejects_a_generated_draft_but_keeps_any_other_board(workspace):
    workspace.approve(on(workspace, 7).name)
    release(workspace, [(workspace.approve(on(workspace, 8).name), 1.0)])
    planner, old = Planner(workspace), [on(workspace, number).name for number in (6, 7)]
    for number in (6, 7):
        planner.reroll(day(number), board := next(candidates(workspace, day(number), seed=1)).board)
        assert on(workspace, number).board == board
    assert [standing(workspace)[name] for name in old] == [(None, "rejected"), (None, "approved")]
    with pytest.raises(Refused, match="Withdraw"):
        planner.reroll(day(8), board)
