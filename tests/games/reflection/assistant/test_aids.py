from dataclasses import replace
from functools import cache
from random import Random

import pytest

import studio
from studio.core.board import Labels
from studio.core.errors import Cancelled
from studio.core.game import Request
from studio.core.geometry import Port, Side
from studio.core.recipe import Order
from studio.games import GAMES
from studio.games.reflection.generator.layouts import one_move_from
from tests.games.reflection.literal import EVERY_KIND, layout, scattered

GAME = GAMES["reflection"]
UNIQUE = layout("./... ..... ..#.. ....\\ .=...")


@cache
def broken_boards():
    random = Random(9)
    boards = (scattered(random, (5, 5), random.randint(7, 11), EVERY_KIND, warps=n % 3 == 0) for n in range(24))
    return [board for board in boards if studio.solve(board).verdict != "unique"]


def moved(old, new):
    return len(set(old.answer) - set(new.answer))


def test_repairs_are_unique_keep_the_stock_and_move_the_fewest_pieces():
    assert {studio.solve(board).verdict for board in broken_boards()} == {"multiple", "shortcut"}
    for board in broken_boards():
        board = board.labelled(Labels(title="Kept"))
        changes = studio.repair(board)
        assert GAME.solver.recount(changes[0].board).verdict == "unique"
        for change in changes:
            new = change.board
            assert studio.solve(new).verdict == "unique" and GAME.rules.why_not(new) is None
            assert (new.stock, new.bare_grid, new.labels) == (board.stock, board.bare_grid, board.labels)
            assert set(change.cells) == {cell for cell in board.holding(board.GLYPHS) if board[cell] != new[cell]}
            assert change.text.lower().count("move the") == moved(board, new)
        if moved(board, changes[0].board) > 1:
            assert all(studio.solve(near).verdict != "unique" for near in one_move_from(board, (), ()))


def test_repairs_leave_locked_cells_alone():
    for board in broken_boards()[:5]:
        locked = frozenset(studio.repair(board)[0].cells[:1])
        assert all(locked.isdisjoint(c.cells) for c in GAME.assistant.repair(board, Request(studio.Watch(), locked)))


def test_a_unique_board_needs_no_repair():
    assert studio.repair(UNIQUE) == []


def test_a_repair_lays_out_a_fixed_stock():
    best = studio.repair(replace(UNIQUE, fixed_stock=UNIQUE.stock + "O"))[0]
    assert best.text.startswith("Put a black hole at") and best.board.fixed_stock == best.board.laid == "/\\=#O"


def test_typed_clues_with_rivals_become_a_layout():
    board = next(each for each in broken_boards() if studio.solve(each).verdict == "multiple").puzzle
    best = studio.repair(board)[0]
    assert best.text.startswith("Take the clues from a new layout")
    assert (studio.solve(best.board).verdict, best.board.stock) == ("unique", board.stock)


@pytest.mark.parametrize(
    ("slip", "text"),
    [
        (
            GAME.editing.typed(UNIQUE.puzzle, Port(Side.LEFT, 3), "y8"),
            "Change the clue at left 3 from yellow 8 to yellow 6",
        ),
        (replace(UNIQUE.puzzle, fixed_stock="/\\="), "Add a square mirror to the stock"),
        (replace(UNIQUE.puzzle, fixed_stock="//=#"), "Add a \\ mirror to the stock, in place of a / mirror"),
    ],
)
def test_a_slip_in_typed_clues_is_found(slip, text):
    assert studio.solve(slip).verdict == "none"
    assert {change.text: change.board for change in studio.repair(slip)}[text] == UNIQUE


@pytest.mark.parametrize(("extra", "words"), [("O", "a black hole"), ("/", "a / mirror"), ("|", "a vertical double")])
def test_a_piece_too_many_in_a_typed_stock_is_the_first_thing_to_go(extra, words):
    best = studio.repair(replace(UNIQUE.puzzle, fixed_stock=UNIQUE.stock + extra))[0]
    assert best.text.startswith(f"Remove {words}") and best.board == UNIQUE


def test_hopeless_typed_clues_get_a_place_to_start():
    with pytest.raises(studio.Refused, match=r"Start with \w+ \d+ at \w+ \d"):
        studio.repair(replace(UNIQUE.puzzle, fixed_stock="O"))


@pytest.mark.parametrize(("name", "sign"), [("harder", 1), ("easier", -1)])
def test_variants_move_the_score(name, sign):
    [aid] = [aid for aid in GAME.assistant.aids if aid.name == name]
    changes = aid.find(UNIQUE, Request(studio.Watch(), frozenset({(3, 3)})))
    gains = [sign * (studio.rate(change.board).score - studio.rate(UNIQUE).score) for change in changes]
    assert gains == sorted(gains, reverse=True) and gains[-1] > 0
    assert all(moved(UNIQUE, change.board) == 1 and change.board[3, 3] == "#" for change in changes)


def test_a_repair_can_be_cancelled():
    watch = studio.Watch()
    watch.cancel()
    with pytest.raises(Cancelled):
        studio.repair(broken_boards()[0], watch=watch)


def test_fair_offers_come_first_and_the_others_are_labelled():
    board, request = GAME.generator.generate(Order(GAME.week[5], "aids"))[0], Request(studio.Watch())
    walled = scattered(Random(3), (9, 9), 13, "//\\\\|=#")
    for changes in (GAME.assistant.aids[0].find(board, request), *map(studio.repair, [walled, *broken_boards()[:3]])):
        fair = [change.fair for change in changes]
        assert fair == sorted(fair, reverse=True) == [studio.rate(change.board).fair for change in changes]


def test_no_offer_lays_a_piece_in_a_locked_empty_cell():
    request = Request(studio.Watch(), frozenset({(3, 3)}))  # where the typed puzzle's answer has its square mirror
    assert all(change.board[3, 3] == "." for change in GAME.assistant.aids[0].find(UNIQUE.puzzle, request))
    for board in broken_boards()[:3]:
        cell = board.answer[0][:2]
        changes = GAME.assistant.repair(board.puzzle, Request(studio.Watch(), frozenset({cell})))
        assert all(change.board[cell] == "." for change in changes)
