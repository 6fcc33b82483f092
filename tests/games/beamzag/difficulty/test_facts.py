"""Facts against brute force, on boards of every verdict."""

import re
from functools import cache
from itertools import pairwise

import pytest

import studio
from studio.core.geometry import cells
from studio.games.beamzag.beams import trace
from studio.games.beamzag.difficulty.facts import learn_facts, open_facts
from studio.games.beamzag.difficulty.knowledge import Kind, Knowledge
from studio.games.beamzag.difficulty.outline import with_needs
from studio.games.beamzag.difficulty.view import View
from tests.games.beamzag import literal
from tests.games.beamzag.difficulty.samples import samples


@cache
def unfinished():
    """Small boards with all their answers, and daily boards with a clue lifted or a mirror to spare."""
    small = [(board, literal.by_route(board)) for board in literal.assorted(5, 400, (3, 4, 5), (1, 2, 3, 4))]
    small += [(board, list(studio.solve(board).answers)) for board in samples()[150:]]
    lifted = [board.puzzle.painted(board.holding("*#")[0], ".") for board in samples()[150::2]]
    return small + [
        (board, list(found.answers)) for board in lifted if (found := studio.solve(board, limit=20)).complete
    ]


def lit_gaps(board, answer):
    paths = zip(board.beams, trace(board, answer).paths, strict=True)
    walks = ([beam.laser.outside(board.size), *path.cells, path.stop] for beam, path in paths)
    return {frozenset(step) for walk in walks for step in pairwise(walk)}


def test_every_fact_holds_in_every_answer():
    kinds, verdicts, doubled = set(), set(), 0
    for board, answers in unfinished():
        view = View.of(board)
        learn_facts(known := Knowledge(view.packed), counting=True)
        kinds |= {fact.kind for fact in known.facts}
        verdicts.add(literal.verdict_of(board, answers))
        light = {frozenset((view.cell(at), view.cell(at + known.steps[axis]))) for axis, at in known.lit_gaps}
        steps = studio.reason(board)
        assert not answers or Kind.IMPOSSIBLE not in {fact.kind for fact in known.facts}, board
        for answer in answers:
            held = {piece[:2] for piece in answer}
            doubled += literal.doubles(board, answer) > 0
            assert light <= lit_gaps(board, answer), board
            assert {view.cell(at) for at in known.turns} <= held, board
            assert not {view.cell(at) for at in known.marked_by if at not in known.turns} & held, board
            assert all(set(step.placed) <= set(answer) and not set(step.cleared) & held for step in steps), board
            if known.is_odd and len(answer) == board.tray:
                assert literal.doubles(board, answer), board
    assert kinds == set(Kind) - {Kind.SKETCHED, Kind.CHOSEN_GEM} and len(verdicts) == 4 and doubled > 20


def test_a_count_shades_every_line_that_light_runs_along():
    counts = 0
    for board, answers in unfinished():
        for step in (step for step in studio.reason(board) if re.search("mirrors? (allow|give)", step.text)):
            shaded = {
                (r, c)
                for (r0, c0), (r1, c1) in step.lines
                for r, c in cells(board.size)
                if r0 <= r <= r1 and c0 <= c <= c1
            }
            for one, other in (gap for answer in answers for gap in lit_gaps(board, answer)):
                if f"{'column' if one[0] == other[0] else 'row'}" not in step.text.split(",")[-1]:
                    counts += 1
                    assert {one, other} & set(cells(board.size)) <= shaded, (board, step)
    assert counts > 1000


def test_a_fact_follows_from_the_facts_that_it_says_it_needs():
    """A hint shows only those, so nothing else may have gone into it."""
    for board in [*samples(), *(board for board, answers in unfinished() if answers)]:
        packed = View.of(board).packed
        learn_facts(known := Knowledge(packed), counting=True)
        for index, fact in enumerate(known.facts):
            if fact.kind is Kind.MIRROR:
                shown = Knowledge(packed)
                for needed in with_needs(known.facts, [index])[:-1]:
                    shown.learn(known.facts[needed])
                found = {(each.squares, each.glyph) for each in open_facts(shown, False) if each.kind is Kind.MIRROR}
                assert (fact.squares, fact.glyph) in found, (board, fact)


def test_an_unfinished_board_shows_where_the_facts_give_out():
    *facts, last = studio.reason(literal.drawn(".*... ..... ..... ..... .....", 4, "left 3", "right 5"))
    assert [(step.text, step.placed) for step in facts] == [
        ("Light must cross this gem along the edge.", ()),
        ("Left of this gem, light can turn only here. The other way leaves the board.", ((1, 1, "/"),)),
        ("Rows and columns alternate, so 4 mirrors allow only these 3 rows.", ()),
    ]
    assert last.stuck and not last.placed and set(last.cells) == {(3, 1), (5, 1)}


@pytest.mark.parametrize("rows", ["*#. #.. ...", "*.. ... ..."])
def test_a_gem_that_cannot_be_lit_is_pointed_out(rows):
    step = studio.reason(literal.drawn(rows, 2, "left 3", "right 3"))[-1]
    assert "no answer" in step.text and step.cells[0] == (1, 1)
