import re
from collections import Counter
from dataclasses import replace
from random import Random

import studio
from studio.core.hints import hint_frames, wording_of
from studio.core.rating import GUESSES
from studio.drawing.frames import crossed_cells
from studio.games.reflection.difficulty.deductions import Reasoning
from studio.games.reflection.difficulty.viewpoint import Viewpoint
from tests.games.reflection.difficulty.claims import check_case, check_words, gives, open_ways
from tests.games.reflection.difficulty.samples import random_boards, rated
from tests.games.reflection.literal import COMMON, EVERY_KIND, every_answer, layout, scattered


def check_steps(board, steps, known=()):
    known = set(known)
    for step in steps:
        known |= set(step.given)
        check_words(board, step, known)
        for case in step.cases:
            check_case(board, case, known)
        known |= set(step.placed)
        assert known <= set(board.answer)


def test_every_step_and_case_says_what_the_tracer_shows():
    for board, rating in rated():
        check_steps(board, rating.steps)
    faults = Counter(case.fault for _, rating in rated() for step in rating.steps for case in step.cases)
    assert set(faults) == {"stopped", "lost", "far", "unstopped", "stock", "crossing", "spoils"}


def test_a_step_about_a_clue_leaves_no_open_way_unshown():
    checked = 0
    for board, rating in rated()[:30]:
        view = Viewpoint(board)
        moves = Reasoning(board.transformed(board.normal_form[1])).deductions(studio.Watch())
        for move, step in zip(moves, rating.steps, strict=True):
            if not step.ports or board.clue_at[step.ports[0]].depth > 10:
                continue
            possible = {view.cell(square): view.glyphs(kinds) for square, kinds in enumerate(move.before)}
            drawn = set(crossed_cells(ray for ray in step.rays if ray.style))
            for route in open_ways(board, step.ports[0], possible):
                cells = tuple(cell for cell, _ in route)
                is_a_case = any(cells[: len(case.path)] == case.path for case in step.cases)
                assert is_a_case or drawn >= set(cells[:-1]), (board, step.text, route)
                checked += 1
    assert checked > 300


def test_the_steps_read_like_an_explanation():
    steps = studio.rate(layout("..=.. ./../ .\\... ....| .....")).steps
    assert [frame.text for frame in hint_frames(steps)][4:6] == [
        "This green 3 must reach another green 3 in exactly 3 cells. "
        "With a / mirror and a \\ mirror left, only this way works. So the marked cell holds a / mirror.",
        "This way needs more / mirrors than the stock has.",
    ]


def test_each_hint_is_true_short_and_rests_only_on_the_hints_before_it():
    for board, rating in rated()[:30]:
        assert sorted(hint.piece for hint in rating.hints) == list(rating.answer)
        for index, hint in enumerate(rating.hints):
            before = {earlier.piece for earlier in rating.hints[:index]}
            assert all(set(step.given) == before for step in hint.reason) and hint.piece in hint.reason[-1].placed
            check_steps(board, hint.reason)
            frames = hint_frames(hint.reason)
            assert len(frames) <= 8 and all(len(frame.text.split()) <= 25 for frame in frames)
            assert not re.search(r"(row|column|top|bottom|left|right) \d", wording_of(hint))
            assert not rating.fair or hint.reason[-1].rung not in GUESSES


def test_the_first_hint_is_not_the_corner_piece_that_gives_itself_away():
    rating = studio.rate(layout("....|..\\ ........ .....|\\. ./...... ......\\. .......\\ /=...... ...=...."))
    assert rating.steps[0].placed == ((1, 8, "\\"),) and rating.hints[0].piece == (7, 1, "/")


def test_two_pieces_of_one_step_get_different_reasons():
    pairs = 0
    for _, rating in rated()[:30]:
        for first, second in zip(rating.hints, rating.hints[1:], strict=False):
            if second.piece in first.reason[-1].placed:
                pairs += 1
                assert wording_of(first) != wording_of(second)
    assert pairs > 5


def test_what_else_could_be_deduced_is_true_and_places_another_piece():
    others = 0
    for board, rating in rated()[:12]:
        known = set()
        for step in rating.steps:
            for other in step.others:
                check_steps(board, [other], known)
                assert set(other.placed) - set(step.placed) - known
                others += 1
            known |= set(step.placed)
    assert others > 50


def test_the_facts_of_a_board_with_rivals_hold_in_every_answer():
    random, placing = Random(5), 0
    small = [scattered(random, (3, 4), 3, random.choice([COMMON, EVERY_KIND]), warps=n % 4 == 0) for n in range(30)]
    large = [board for board in random_boards() if studio.solve(board).verdict != "unique"]
    for board in small + large:
        answers = every_answer(board) if board in small else studio.solve(board, limit=20).answers
        steps = studio.reason(board)
        placing += len(answers) > 1 and any(step.placed for step in steps)
        assert len(answers) < 2 or (steps[-1].stuck and not steps[-1].placed)
        assert not any(step.rung in GUESSES or step.stuck for step in steps[:-1])
        for answer in answers:
            solved = board.with_answer(answer)
            assert all(set(step.placed) <= set(answer) for step in steps)
            assert all(solved[cell] == "." for step in steps for cell in step.cleared)
    assert placing > 20


def test_the_facts_of_a_fair_board_are_its_steps_and_unfinished_clues_have_none():
    board, rating = next(pair for pair in rated() if pair[1].fair)
    assert list(studio.reason(board.puzzle)) == list(rating.steps)
    assert not studio.reason(replace(board.puzzle, typed_clues=(None, *board.clues[1:])))


def test_a_hint_starts_from_the_players_wrong_pieces_and_says_what_it_takes_back():
    random, taking = Random(2), 0
    for board, _ in rated()[:12]:
        play = studio.Play(board)
        for glyph in board.stock:
            play.in_hand = glyph
            play.tap(*random.choice(play.board.holding(".")))
        own = play.board.answer
        play.hint()
        first, second = play.reason[:2]
        [case], port = first.cases, first.ports[0]
        path, given = gives(board, own, port)
        assert case.attempt == own and case.path == tuple(path.cells) and given != board.clue_at[port]
        assert f"this {board.clue_at[port]}." in first.text and f"a {given}." in case.text
        taken = set(own) - set(play.board.answer)
        assert {piece[:2] for piece in taken} == set(second.cells) and "takes back" in second.text
        taking += len(taken)
    assert taking >= 12
