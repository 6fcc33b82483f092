import pickle
from collections import Counter
from itertools import pairwise
from random import Random

import studio
from studio.core.board import Labels
from studio.core.geometry import cells
from studio.games.beamzag.beams import trace
from studio.games.beamzag.difficulty import faults, reasoning
from studio.games.beamzag.difficulty.model import MODEL
from studio.games.beamzag.difficulty.position import DARK, NONE
from studio.games.beamzag.difficulty.rating import fair_reasoning, steps_by_rung
from studio.games.beamzag.lessons import WORKED_EXAMPLE
from tests.games.beamzag.difficulty.samples import blind_boards, rated
from tests.games.beamzag.literal import drawn

CORNERS = drawn(
    ".*.....# ..*..... ........ .......* ........ ........ ........ .*......",
    6,
    "bottom 8",
    "top 3",
    "bottom 4",
    "bottom 3",
)


def test_the_worked_example_reads_as_the_game_teaches_it():
    steps = studio.rate(WORKED_EXAMPLE).steps
    assert list(map(str, steps)) == [
        "The laser fires along row 2, so the first mirror is in that row.",
        "The socket is under column 1, so the last mirror is in that column.",
        "From the laser, the short way, turning down at row 2, column 3, hits the wall at row 4, column 3. "
        "Only one turn in row 2 leaves enough mirrors to light every gem and get home. "
        "So go one column further: \\ goes at row 2, column 4.",
        "From the laser, only one turn in column 4 stays on the board. So / goes at row 3, column 4.",
        "The two loose ends cross in just one cell, so / goes at row 3, column 1.",
    ]
    short = steps[2].cases[0]
    assert (short.pieces, short.path, short.cells) == (((2, 3, "\\"),), ((2, 1), (2, 2), (2, 3), (3, 3)), ((4, 3),))
    assert [ray.points[0] for ray in steps[2].rays] == [(2, 0), (5, 1)]


def test_a_step_leads_with_the_wall_that_closes_the_short_way():
    step = studio.rate(drawn("...*. ..... .*... ..#.. .....", 2, "top 4", "top 2")).steps[2]
    assert step.text.startswith("From the laser, the short way, turning left at row 4, column 4, hits the wall")


def test_a_count_says_when_it_is_of_both_beams():
    grid = "..*..#.. #...*... ........ ...*.... ........ ..##.... ........ ........"
    step = studio.rate(drawn(grid, 6, "right 7", "right 2", "top 2", "bottom 7")).steps[-2]
    # Two turns take this beam home, and the other needs one.
    assert "row 5, column 5 cannot get home. That takes 3 more turns for the two beams" in step.text


def test_gems_on_the_rim_force_mirrors_into_the_corners():
    rating = studio.rate(CORNERS)
    assert rating.fair
    assert [step.placed for step in rating.steps if step.rung == "rim"] == [((1, 1, "/"),), ((8, 1, "\\"),)]


def test_no_step_contradicts_the_answer_and_the_steps_finish_the_board():
    rungs = set()
    for board, rating in rated():
        assert sorted(piece for step in rating.steps for piece in step.placed) == list(rating.answer)
        assert (rating.answer,) == studio.solve(board).answers
        for step in rating.steps:
            assert not {piece[:2] for piece in rating.answer} & set(step.cleared), (board, step)
            assert step.cells and set(step.cells) <= set(cells(board.size))
            if "mirror is in that" in step.text:
                assert {piece[:2] for piece in rating.answer} & set(step.cells), (board, step)
        counts = Counter(step.rung for step in rating.steps)
        assert all(rating.metrics[f"steps_{rung}"] == counts[rung] for rung in MODEL.rungs)
        reasoning = fair_reasoning(board.with_answer(rating.answer))
        assert (reasoning and steps_by_rung(reasoning)) == (counts if rating.fair else None)
        rungs |= set(counts)
    assert rungs >= set(MODEL.rungs)


def test_a_position_on_the_way_to_the_answer_has_no_fault():
    """Every rung rests on this. The true moves are made in any order, not only in the ladder's."""
    random = Random(1)
    for board, rating in rated():
        solved = board.with_answer(rating.answer)
        answer = {reasoning.square_of(piece[:2]): piece[2] for piece in rating.answer}
        paths = trace(solved).paths
        lines = {
            (reasoning.square_of(cell), int(cell[1] == onward[1]))
            for path in paths
            for cell, onward in pairwise([*path.cells, path.stop])
            if solved[cell] == "*"
        }
        position, work = reasoning.opening(solved, paths)
        while ends := reasoning.loose_ends(position):
            assert faults.fault(position, work, faults.NO_SPLIT, int(position["turns"])) == faults.NO_FAULT, board
            dark = sorted(line for line in lines if position["squares"][line[0]] == DARK)
            if dark and len(ends) < 12 and random.random() < 0.4:
                end, move = NONE, random.choice(dark)
            else:
                moves = reasoning.moves_of(position, end := random.choice(ends))
                move = next((m for m in moves if answer.get(m[0]) == reasoning.glyph_of(position, end, m)), moves[-1])
            position = reasoning.after(position, end, move)
        assert position["turns"] == 0


def test_a_case_is_a_wrong_move_whose_beam_runs_through_its_pieces():
    walls = 0
    for board, rating in rated():
        for step in rating.steps:
            assert step.cases or step.rung in ("ends", "gems", "rim") or not step.placed, (board, step)
            for case in step.cases:
                assert not set(case.pieces) & set(rating.answer)
                assert all(board.puzzle[piece[:2]] == "." and piece[:2] in case.path for piece in case.pieces)
                assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(case.path)), (board, case)
                assert case.path and case.rays and "#" not in {board[cell] for cell in case.path}
                if "the wall at" in case.text:
                    walls += 1
                    assert board[wall := case.cells[0]] == "#" and "row {}, column {}".format(*wall) in case.text
    assert walls > 100


def test_twin_beams_can_share_a_mirror():
    twins = [(board, rating) for board, rating in rated() if len(board.beams) == 2]
    told = [any("must turn both" in step.text for step in rating.steps) for _, rating in twins]
    assert any(told) and told == ["shared_mirror" in rating.motifs for _, rating in twins]


def test_a_hint_gives_its_reason_whole_unless_the_designer_has_reworded_it():
    play = studio.Play(CORNERS.labelled(Labels(hints=((8, 1, "Look at the corner."),))))
    play.hint()
    assert play.reason[0].text.startswith("The edge closes column 2") and play.reason[-1].text.endswith(
        "row 1, column 1."
    )
    play.hint()
    assert play.reason[0].text == "Look at the corner."


def test_a_rating_survives_pickling():
    rating = studio.rate(blind_boards()[0])
    assert pickle.loads(pickle.dumps(rating)) == rating
