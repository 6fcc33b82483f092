from dataclasses import replace
from random import Random

import pytest

import studio
from studio.core.errors import InputError
from studio.games.beamzag.lessons import WORKED_EXAMPLE

IN_PAR = [(2, 4), (2, 4), (3, 4), (3, 1)]
FIRST_HINT, SECOND_HINT = (3, 4, "/"), (2, 4, "\\")


def played(*taps, board=WORKED_EXAMPLE):
    play = studio.Play(board)
    for cell in taps:
        play.tap(*cell)
    return play


def test_the_worked_example_in_par_is_flawless():
    play = played(*IN_PAR)
    assert (play.won, play.flawless, play.par, play.share_card()) == (True, True, 4, "🟨🟨🟨🟩")


def test_a_play_starts_without_the_intended_mirrors():
    assert (played().board.answer, played().won, played().share_card()) == ((), False, "")


def test_taps_cycle_and_a_tap_that_leaves_every_gem_dark_is_black():
    assert [played(*[(2, 1)] * n).board[2, 1] for n in (1, 2, 3)] == ["/", "\\", "."]
    assert played(*[(2, 1)] * 3).share_card() == "⬛⬛🟨"


def test_taps_on_gems_and_walls_or_with_an_empty_tray_do_not_count():
    play = played((2, 2), (4, 3), (1, 1), (1, 2), (1, 3), (1, 4))
    assert (play.taps, len(play.share_card()), len(play.board.answer)) == (3, 3, 3)


@pytest.mark.parametrize("cell", [(0, 1), (1, 0), (5, 1), (1, 5), (-1, -1)])
def test_a_tap_off_the_grid_is_an_error_and_changes_nothing(cell):
    play = played()
    with pytest.raises(InputError, match="off the grid"):
        play.tap(*cell)
    assert (play.taps, play.board.answer) == (0, ())


def test_nothing_changes_after_a_win():
    play = played(*IN_PAR, (2, 4))
    for act in (play.undo, play.reset, play.hint):
        act()
    assert (play.flawless, play.share_card()) == (True, "🟨🟨🟨🟩")


def test_undo_and_reset_leave_the_taps_on_the_record():
    play = played((1, 1), (1, 1), (1, 1))
    for held in "\\/..":
        play.undo()
        assert play.board[1, 1] == held
    play.tap(1, 2)
    play.reset()
    assert play.board.answer == ()
    play.reset()  # with nothing to clear, it leaves nothing to undo
    play.undo()
    assert play.board.answer == ((1, 2, "/"),)
    play.undo()
    assert play.board.answer == ()
    for cell in IN_PAR:
        play.tap(*cell)
    assert (play.won, play.flawless, play.taps, len(play.share_card())) == (True, False, 8, 8)


def test_undoing_a_reset_never_overfills_the_tray():
    play = played((1, 1), (1, 2), (1, 3))
    play.reset()
    play.hint()
    play.undo()
    assert {piece[:2] for piece in play.board.answer} == {(1, 1), (1, 2)} | play.locked


def test_two_hints_follow_the_reasoning_and_are_locked():
    play = played()
    play.hint()
    assert play.board.answer == (FIRST_HINT,)
    assert play.reason[-1].text.endswith("The other tilt meets no shaded row.")
    play.hint()
    play.hint()
    play.tap(2, 4)
    play.undo()
    play.reset()
    assert (play.board.answer, play.locked) == ((SECOND_HINT, FIRST_HINT), {(2, 4), (3, 4)})
    assert (play.share_card(), play.hints_left, play.taps) == ("💡💡", 0, 0)


def test_a_hint_passes_over_right_mirrors_and_can_win():
    play = played((3, 1), (2, 4), (2, 4))
    play.hint()
    assert (play.won, play.flawless, play.share_card()) == (True, False, "🟨🟨🟨💡")


def test_a_hint_turns_a_wrong_mirror_on_its_cell_and_takes_no_other():
    play = played((1, 1), (3, 4), (3, 4), (1, 2))
    play.hint()
    assert play.board.answer == ((1, 1, "/"), (1, 2, "/"), FIRST_HINT)
    for _ in range(4):
        play.undo()
    assert play.board.answer == (FIRST_HINT,)


def test_with_an_empty_tray_a_hint_takes_back_the_latest_wrong_mirror():
    play = played((1, 1), (1, 2), (3, 1))
    play.hint()
    assert play.board.answer == ((1, 1, "/"), (3, 1, "/"), FIRST_HINT)


def test_undo_cannot_bring_back_a_mirror_that_a_hint_has_used():
    play = played((1, 1), (1, 2), *[(1, 3)] * 3)
    play.hint()
    play.undo()
    assert play.board.answer == ((1, 1, "/"), FIRST_HINT)


def test_a_board_that_is_not_unique_can_be_won_but_has_no_par_or_hints():
    play = played(board=replace(WORKED_EXAMPLE, tray=4))
    play.hint()
    assert (play.par, play.hints_left, play.share_card()) == (None, 0, "")
    for cell in IN_PAR:
        play.tap(*cell)
    assert (play.won, play.flawless) == (True, False)


def test_no_sequence_of_moves_overdraws_the_tray_or_shifts_a_hint():
    random = Random(1)
    for _ in range(60):
        play = played()
        for act in random.choices(("tap", "undo", "hint", "reset"), (20, 8, 2, 1), k=40):
            getattr(play, act)(*((random.randint(2, 3), random.randint(1, 4)) if act == "tap" else ()))
            assert len(play.board.answer) <= 3
            assert all(play.board[cell] == WORKED_EXAMPLE[cell] for cell in play.locked)
            assert len(play.share_card()) == play.taps + play.hints_used


def test_a_win_by_undo_has_its_green_square():
    play = studio.Play(WORKED_EXAMPLE)
    hinted = [hint.piece for hint in studio.rate(WORKED_EXAMPLE).hints]
    row, column, glyph = hinted[2]
    for _ in range(2 + (glyph == "\\")):  # one tap too many
        play.tap(row, column)
    play.hint()
    play.hint()
    assert not play.won
    play.undo()
    assert play.won and play.share_card().endswith("💡💡🟩")
