"""Both solvers, held against a literal count."""

import tracemalloc
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest

import studio
from studio.core.symmetry import SYMMETRIES
from studio.games.beamzag.board import Beam
from studio.games.beamzag.lessons import WORKED_EXAMPLE
from studio.games.beamzag.solver import packed, solving
from studio.games.beamzag.solver.parity import impossible
from studio.games.beamzag.solver.recount import recount
from tests.games.beamzag.literal import (
    OPEN_FIELD,
    assorted,
    by_placement,
    by_route,
    doubles,
    drawn,
    planted,
    verdict_of,
)


def hold(board, answers):
    """Every limit gives the right verdict, count and answers."""
    verdict = verdict_of(board, answers)
    solutions = {limit: studio.solve(board, limit) for limit in (1, 2, 3, None)}
    for limit, solution in [*solutions.items(), (2, recount(board))]:
        count = min(len(answers), limit or len(answers))
        assert solution[:3] == (verdict, count, count == len(answers)), board
        assert len(set(solution.answers)) == min(count, 100)
        assert set(solution.answers) <= set(answers)
        assert verdict != "shortcut" or len(solution.answers[0]) < board.tray
    return verdict


def test_the_worked_example():
    assert studio.solve(WORKED_EXAMPLE) == ("unique", 1, True, (((2, 4, "\\"), (3, 1, "/"), (3, 4, "/")),))


def test_small_boards_against_every_placement():
    verdicts = Counter()
    for board in assorted(1, 120, sides=(3, 4), trays=(1, 2, 3)):
        answers = by_placement(board)
        assert by_route(board) == answers
        verdicts[hold(board, answers), len(board.beams)] += 1
    assert len(verdicts) == 8


def test_larger_boards_against_every_route():
    verdicts = Counter(hold(board, by_route(board)) for board in assorted(2, 150, (4, 5, 6), (4, 5, 6)))
    assert len(verdicts) == 4


def test_crowded_boards_whose_routes_hit_mirrors_twice():
    random, most_doubles = Random(3), 0
    for _ in range(150):
        board = planted(random, (7, 7), range(7, 21), random.choice((1, 2)), gems=0.9, walls=0.9)
        hold(board, by_route(board))
        most_doubles = max(most_doubles, doubles(board, board.answer))
    assert most_doubles >= 3


@pytest.mark.parametrize(
    ("board", "verdict", "hit_twice"),
    [
        (drawn("#### *.## ..*. .**.", 6, "left 2", "bottom 2"), "multiple", 1),
        (drawn("*##.. *#... .*..* .#### .####", 2, "top 1", "left 3", "right 3", "left 5"), "unique", 1),
        (drawn("#.**. *..#. ****. #.**. #####", 7, "left 2", "right 3", "left 3", "top 3"), "multiple", 2),
        (
            drawn("###..*.# .###***# #.##...# ...##*## ..***.## .*.##### ###.#.## #####..#", 11, "left 5", "top 6"),
            "multiple",
            2,
        ),
    ],
)
def test_boards_that_only_mirrors_hit_twice_can_win(board, verdict, hit_twice):
    answers = by_route(board)
    assert min(doubles(board, answer) for answer in answers) == hit_twice
    assert hold(board, answers) == verdict


def test_a_shortcut_behind_many_full_answers():
    board = drawn("..... ..... ..... ..... .....", 4, "left 1", "right 2")
    answers = by_route(board)
    assert sum(len(answer) == 4 for answer in answers) > 20
    assert hold(board, answers) == "shortcut"


def test_a_beam_that_needs_no_mirror_is_a_shortcut():
    assert hold(drawn("... .*. ...", 1, "left 2", "right 2"), [()]) == "shortcut"


@pytest.mark.parametrize("rows", ["... #.. ...", "... ..# ...", "*.. ... ...", "### ### ###", "*** *** ***"])
def test_boards_with_no_answer(rows):
    assert hold(drawn(rows, 20, "left 2", "right 2"), []) == "none"


def test_turning_flipping_and_reversing_keep_the_answers():
    for board in assorted(4, 40, (5, 6, 7, 8), (4, 5, 6)):
        solution = studio.solve(board, None)
        copies = [board.transformed(symmetry) for symmetry in SYMMETRIES]
        copies.append(replace(board, beams=tuple(Beam(socket, laser) for laser, socket in reversed(board.beams))))
        assert {studio.solve(copy, None)[:3] for copy in copies} == {solution[:3]}


def test_pausing_and_starting_again_with_larger_tables_changes_nothing(monkeypatch):
    boards = list(assorted(5, 40, (6, 7), (5, 6, 7)))
    whole = [studio.solve(board, None) for board in boards]
    monkeypatch.setattr(packed, "_SLICE", 7)
    monkeypatch.setattr(packed, "_BRIEF", (0, 1_000))
    monkeypatch.setattr(packed, "_TRACKED", ((2, 2_000), (3, packed.ENDLESS)))
    assert [studio.solve(board, None) for board in boards] == whole


def test_parity_refutes_only_boards_with_no_answer():
    random, refuted = Random(6), 0
    for board in assorted(6, 300, (3, 4, 5), (2, 3, 4)):
        if random.random() < 0.5:
            board = board.painted(random.choice(board.holding(".*#/\\")), "*")
        plain = packed.PackedBoard.of(board)
        ports = [row * plain.width + column for row, column in (p.outside(board.size) for p in board.fixtures.values())]
        if impossible(plain.squares, plain.width, ports):
            refuted += 1
            assert not by_route(replace(board, tray=8))
    assert refuted > 20


def test_a_hopeless_corner_of_an_open_field_is_refuted():
    board = drawn(" ".join(OPEN_FIELD.grid), 20, "top 9", "left 16").painted((16, 2), "*").painted((15, 1), "*")
    assert packed.PackedBoard.of(board).search(effort=1_000_000).verdict == "none"


def test_the_largest_board_and_tray():
    assert studio.solve(OPEN_FIELD)[:3] == ("shortcut", 2, False)
    board = planted(Random(7), (16, 16), [20], gems=0.9, walls=0.8)
    solution = studio.solve(board, 100)
    assert solution.complete
    assert board.answer in solution.answers


def test_a_limit_beyond_any_machine_word():
    assert studio.solve(WORKED_EXAMPLE, 10**30)[:3] == ("unique", 1, True)


@pytest.mark.parametrize("prove", [lambda board, **how: studio.solve(board, None, **how), recount])
def test_no_time_or_a_cancel_gives_unknown(prove):
    watch = studio.Watch()
    watch.cancel()
    assert prove(WORKED_EXAMPLE, seconds=0) == prove(WORKED_EXAMPLE, watch=watch) == ("unknown", 0, False, ())


def test_a_count_without_end_reports_and_can_be_cancelled():
    reports = []

    def listen(progress):
        reports.append(progress.text)
        watch.cancel()

    watch = studio.Watch(listen)
    solution = studio.solve(OPEN_FIELD, None, watch=watch)
    assert (solution.verdict, solution.complete, len(solution.answers)) == ("shortcut", False, min(solution.count, 100))
    assert f"{solution.count:,} answers" in reports[0]


def test_a_time_limit_ends_a_count_and_a_recount():
    assert not studio.solve(OPEN_FIELD, None, seconds=0.05).complete
    assert recount(OPEN_FIELD.painted((1, 1), "*"), seconds=0.05) == ("unknown", 0, False, ())


def test_a_search_cut_short_never_guesses():
    seen = set()
    for board in assorted(8, 30, (6, 7), (5, 6)):
        plain = packed.PackedBoard.of(board)
        whole = plain.search()
        verdicts = {
            plain.search(effort=effort).verdict for effort in range(max(whole.effort - 200, 1), whole.effort, 7)
        }
        assert verdicts <= {"unknown", whole.verdict}
        seen |= verdicts
    assert "unknown" in seen


def test_memory_stays_flat_however_many_are_counted():
    def peak(limit):
        tracemalloc.start()
        try:
            assert studio.solve(OPEN_FIELD, limit).count == limit
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    studio.solve(OPEN_FIELD)
    assert peak(300_000) < 1.5 * peak(1_000)


def test_threads_do_not_disturb_each_other():
    boards = list(assorted(9, 40, (7, 8), (6, 7)))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda board: studio.solve(board, None), boards)) == [
            studio.solve(board, None) for board in boards
        ]


def test_an_answer_that_the_tracer_refuses_is_never_handed_out(monkeypatch):
    monkeypatch.setattr(packed.Finds, "answer", lambda *_: ((2, 3, "\\"),))
    with pytest.raises(AssertionError, match="tracer refuses"):
        solving.solve(WORKED_EXAMPLE)
