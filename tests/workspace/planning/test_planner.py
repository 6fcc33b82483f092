import pytest

from studio.core.board import Labels
from studio.core.errors import InputError, Refused
from studio.core.watch import Watch
from studio.workspace.filling.fill import candidates, fill
from studio.workspace.filling.orders import Theme
from studio.workspace.filling.stream import stream
from studio.workspace.planning.planner import Planner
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
        lambda: planner.keep([next(candidates(workspace, day(7), seed=5)).board]),
        lambda: planner.reject("Dull", on(workspace, 10).name, on(workspace, 11).name),
        lambda: planner.unschedule(on(workspace, 12).name, monday),
        lambda: planner.trash(monday, rejected),
        lambda: planner.reroll(day(9), next(candidates(workspace, day(9), seed=1)).board),
        lambda: planner.fill(day(6), 11, Watch(), seed=2),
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
    planner.fill(day(15), 2, Watch(), seed=1)
    entry = on(workspace, 16)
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


def test_a_board_that_is_kept_and_then_chosen_is_saved_once(workspace):
    planner, board = Planner(workspace), next(candidates(workspace, day(6), seed=1)).board
    planner.keep([board])
    before = standing(workspace)
    planner.reroll(day(6), board)
    assert on(workspace, 6).board == board and standing(workspace).keys() == before.keys()
    planner.history.undo()
    assert standing(workspace) == before


def test_undoing_a_restore_and_a_move_gives_a_trashed_board_its_date_back(workspace):
    planner, before = Planner(workspace), standing(workspace)
    planner.trash(on(workspace, 6).name)
    planner.place(on(workspace, 13).name, day(6))
    assert "has another board" in planner.restore(workspace.trashed()[0].name).warning
    assert [planner.history.undo().warning for _ in range(3)] == [""] * 3
    assert standing(workspace) == before


def test_an_undo_that_cannot_give_a_date_back_says_so(workspace):
    planner = Planner(workspace)
    planner.trash(on(workspace, 6).name)
    workspace.schedule(on(workspace, 13).name, day(6))
    assert "Mon 6 Jan 2031 got another board" in planner.history.undo().warning


def test_a_range_is_withdrawn_at_once_and_is_the_next_thing_undone(workspace):
    release(workspace, [(workspace.approve(on(workspace, number).name), 1.5) for number in (6, 7, 8)])
    planner, record = Planner(workspace), dict(workspace.state().record)
    planner.unschedule(on(workspace, 14).name)
    assert planner.withdraw(day(7), day(20)).text == "Withdrew 2 days, Tue 7 Jan 2031 to Wed 8 Jan 2031."
    assert list(workspace.state().record) == [day(6)]
    planner.history.undo()
    assert (workspace.state().record, on(workspace, 14)) == (record, None)
    before = standing(workspace)
    for change in (planner.trash, planner.unschedule):
        with pytest.raises(Refused, match="withdraw"):
            change(on(workspace, 9).name, on(workspace, 6).name)
    assert standing(workspace) == before


def test_a_cancelled_fill_can_be_undone(workspace):
    planner, before = Planner(workspace), standing(workspace)
    watch = Watch(lambda progress: progress.share and watch.cancel())
    done, dates = planner.fill(day(20), 700, watch, seed=1)
    assert "Cancelled" in done.warning and 0 < len(dates) < 700
    planner.history.undo()
    assert standing(workspace) == before


def test_tags_and_stars_go_on_many_boards_lapse_nothing_and_are_undone(workspace):
    names = [workspace.approve(on(workspace, number).name).name for number in (6, 7)]
    planner, boards = Planner(workspace), [workspace.entry(name).board for name in names]
    planner.tag(" best  of ", True, *names)
    planner.star(True, *names)
    tagged = {(e.board.labels.tags, e.status, workspace.activity(e.name).starred) for e in map(workspace.entry, names)}
    assert tagged == {(("generated", "best of"), "approved", True)}
    for _ in range(2):
        planner.history.undo()
    assert [workspace.entry(name).board for name in names] == boards and not workspace.activity(names[0]).starred


def test_a_swap_that_leaves_an_approved_day_with_a_draft_says_so(workspace):
    workspace.approve(on(workspace, 6).name)
    assert "Mon 6 Jan 2031 had an approved board" in Planner(workspace).place(on(workspace, 13).name, day(6)).warning


def test_the_first_date_cannot_be_cleared(workspace):
    with pytest.raises(InputError, match="Nothing was saved"):
        Planner(workspace).configure(workspace.settings.week, None, 5)
    assert workspace.settings.first_number == 1


def test_the_same_seed_does_not_bring_a_trashed_board_back(workspace):
    def dated():
        return fill(workspace, day(21), 1, seed=7, workers=1, quick=True).entries[0]

    def undated():
        return workspace.add(next(stream(workspace, None, "tuesday", {}, Theme(), 7, Watch())).board)

    for make in (dated, undated):
        workspace.trash(first := make())
        assert make().board.identity != first.board.identity
