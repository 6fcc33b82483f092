"""Facts against brute force, on boards of every verdict."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise, product

import pytest

import studio
from studio.core.geometry import cells
from studio.games.beamzag.beams import trace
from studio.games.beamzag.difficulty.facts import learn_facts, open_facts
from studio.games.beamzag.difficulty.knowledge import Kind, Knowledge
from studio.games.beamzag.difficulty.outline import with_needs
from studio.games.beamzag.difficulty.proofs import proofs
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


def cells_of(run):
    (top, left), (bottom, right) = run
    return set(product(range(top, bottom + 1), range(left, right + 1)))


def gaps_along(board, answer, word):
    """The gaps that an answer's light crosses along rows, along columns, or along any line."""
    gaps = lit_gaps(board, answer)
    return [gap for gap in gaps if word in ("line", "row" if len({row for row, _ in gap}) == 1 else "column")]


def test_a_count_shades_every_line_that_light_runs_along_and_names_the_letters_that_it_draws():
    counts = Counter()
    for board, answers in unfinished():
        for step in studio.reason(board):
            said = re.search(
                r"(?:Light's only|Only \d+) (row|column)|(the other) \d* ?run|That (?:is all|leaves)", step.text
            )
            if not said:
                continue
            named = set(re.findall(r"\b[A-Z]\b", step.text))
            if " to " not in step.text and not said[2]:
                assert named == {letter for *_, letter in step.letters}, (board, step)
            runs = (*step.lines, *step.possible_lines)
            if not said.lastindex and all(first == last for first, last in runs):
                continue  # runs of one cell do not show whether rows or columns were counted
            word = said[1] or ("line" if said[2] else "row" if all(a[0] == z[0] for a, z in runs) else "column")
            shaded = set().union(*map(cells_of, runs))
            for gap in (gap for answer in answers for gap in gaps_along(board, answer, word)):
                counts[said.lastindex, bool(step.possible_lines)] += 1
                assert gap & set(cells(board.size)) <= shaded, (board, step)
    assert len(counts) == 5 and min(counts.values()) > 30


def test_light_runs_along_every_line_that_is_shaded_as_sure():
    sure = 0
    for board, answers in unfinished():
        for run in {run for step in studio.reason(board) for run in step.lines}:
            word = "line" if run[0] == run[1] else "row" if run[0][0] == run[1][0] else "column"
            for answer in answers:
                sure += 1
                assert any(gap & cells_of(run) for gap in gaps_along(board, answer, word)), (board, run)
    assert sure > 1000


def test_a_twin_s_line_holds_the_mirrors_that_it_is_said_to_need():
    needs = Counter()
    for board, answers in unfinished():
        for step in (
            step for step in studio.reason(board) if re.search(r"mirrors?( each)?; .*That (is|leaves)", step.text)
        ):
            total = 0
            for part in step.text.partition(".")[0].split("; "):
                letters, amount = re.findall(r"\b[A-Z]\b", part), re.findall(r"\b(?:no|none|one|two)\b", part)[-1]
                least = {"one": 1, "two": 2}.get(amount, 0)
                total += least * len(letters)
                for letter, answer in product(letters, answers):
                    places = {(round(row), round(column)) for row, column, each in step.letters if each == letter}
                    runs = [cells_of(run) for run in (*step.lines, *step.possible_lines) if cells_of(run) & places]
                    needs[least] += 1
                    assert max(sum(piece[:2] in run for piece in answer) for run in runs) >= least, (board, step)
            assert {0: f"That is all {total},", 1: f"That leaves 1 of {board.tray},"}[board.tray - total] in step.text
    assert min(needs[1], needs[2]) > 20


def test_light_takes_one_of_the_lines_that_it_is_said_to_want():
    wants = 0
    for board, answers in unfinished():
        for step in studio.reason(board):
            if said := re.search(r"(?:uses|turn onto) (?:a [U-Z]|this) (row|column)", step.text):
                shaded = set().union(*map(cells_of, (*step.lines, *step.possible_lines)))
                for answer in answers:
                    wants += 1
                    assert any(gap & shaded for gap in gaps_along(board, answer, said[1])), (board, step)
    assert wants > 100


def test_a_proof_holds_in_every_answer_in_whatever_order_its_facts_come():
    proved = 0
    for board, answers in unfinished()[::2]:
        view = View.of(board)
        for proof in proofs(Knowledge(view.packed), most=6, slack=6):
            proved += bool(answers)
            assert all(view.piece(proof.square, proof.facts[-1].glyph) in answer for answer in answers), board
    assert proved > 200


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
        ("Left of this gem, light can turn only here. The other tilt leaves the board.", ((1, 1, "/"),)),
        ("4 mirrors give 5 runs: row, column, row, column, row. Light's only rows: A, B and C.", ()),
        ("Right of this gem, light must turn onto a Y column.", ()),
        ("4 mirrors give 5 alternating runs, row first. Only 2 columns: A and one Y.", ()),
    ]
    assert last.stuck and not last.placed and set(last.cells) == {(3, 1), (5, 1)}


@pytest.mark.parametrize("rows", ["*#. #.. ...", "*.. ... ..."])
def test_a_gem_that_cannot_be_lit_is_pointed_out(rows):
    step = studio.reason(literal.drawn(rows, 2, "left 3", "right 3"))[-1]
    assert "no answer" in step.text and step.cells[0] == (1, 1)
