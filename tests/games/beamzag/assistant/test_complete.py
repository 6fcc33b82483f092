"""Complete my sketch. Every offer is proved again by the plain solver."""

from itertools import islice
from random import Random

import pytest

import studio
from studio.core.board import Labels
from studio.core.errors import Cancelled, Refused
from studio.core.game import Request
from studio.core.geometry import cells
from studio.core.symmetry import PATTERNS
from studio.games.beamzag.assistant import complete, concessions
from studio.games.beamzag.game import BEAMZAG
from studio.games.beamzag.solver.recount import recount
from studio.games.beamzag.week import WEEK
from tests.games.beamzag.literal import drawn, planted
from tests.games.beamzag.pictures import HEART, SMALL_HEART

PORTS = frozenset(("laser", "socket"))


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(complete, "_ROUND_STEPS", 1_000_000)
    monkeypatch.setattr(concessions, "_STEPS", 1_000_000)


def sketch(rows, tray=4, laser="left 1", socket="right 5"):
    return drawn(rows, tray, laser, socket).labelled(Labels("A title"))


def offers(board, locked=None, count=4, **wanted):
    """The first offers, once each is shown to be what it says. By default all that is painted is locked."""
    request = Request(studio.Watch(), frozenset(board.holding("*#/\\") if locked is None else locked), **wanted)
    changes = list(islice(BEAMZAG.assistant.complete(board, request), count))
    assert len({change.board.identity for change in changes}) == len(changes) > 0
    for change in changes:
        new = change.board
        assert recount(new) == ("unique", 1, True, (new.answer,))
        assert new.labels == board.labels and new.holding("*")
        assert change.fair == studio.rate(new).fair
        assert change.cells == tuple(cell for cell in cells(board.size) if new.puzzle[cell] != board.puzzle[cell])
        assert all(new[cell] == board[cell] for cell in request.locked)
        assert all(new.fixtures[name] == board.fixtures[name] for name in request.locked_fixtures)
        assert not request.recipe or not BEAMZAG.rules.misfits(new, request.recipe)
    return changes


@pytest.mark.parametrize(
    ("rows", "recipe"), [(SMALL_HEART, WEEK[5]), (HEART.replace("*", "#"), WEEK[6]), (SMALL_HEART, None)]
)
def test_a_heart_is_completed_fairly_with_little_added(rows, recipe):
    changes = offers(sketch(rows), recipe=recipe)
    assert all(change.fair for change in changes)
    assert len(changes[0].cells) <= 6
    for change in changes if recipe else ():
        assert recipe.band.holds(studio.rate(change.board).score) != ("than the day's band" in change.text)


def test_any_tray_grows_to_fit_the_picture():
    assert offers(sketch(HEART, tray=2), count=1)[0].board.tray >= 6


def test_whatever_is_locked_on_a_board_that_has_an_answer_stays(impatient):
    random = Random(1)
    for number in range(10):
        board = planted(random, (6, 6), [4], 1 + number % 2)
        ports = frozenset(random.sample(list(board.fixtures), number % 3))
        offers(board, random.sample(cells(board.size), 6), 2, locked_fixtures=ports)


def test_what_is_not_locked_stays_if_it_can_and_else_goes(impatient):
    fitting = sketch("..... .*... ...#. ..*.. .....")
    assert all(change.board[cell] == fitting[cell] for change in offers(fitting, ()) for cell in fitting.holding("*#"))
    walled_in = sketch("..... ..#.. .#*.. ..... .....")
    new = offers(walled_in, [(3, 3)])[0].board
    assert [new[2, 3], new[3, 2]].count("#") == 1


def test_a_symmetry_pairs_the_walls():
    for change in offers(sketch(".#.... ...... ...*.. ...... ...... ......"), symmetry="half-turn"):
        assert change.board.holding("#") == change.board.transformed(PATTERNS["half-turn"]).holding("#")


def test_the_same_seed_gives_the_same_offers():
    board = sketch("..... .*... ..... ...*. .....")
    assert offers(board, seed="a") == offers(board, seed="a") != offers(board, seed="b")


@pytest.mark.parametrize(
    ("board", "wanted", "message"),
    [
        (sketch("..... ..#.. .#*.. ..... ....."), {}, "row and the column of the gem at row 3, column 3.*unlock the"),
        (
            sketch("*.... .*... ..*.. ...*. ....."),
            {"recipe": WEEK[0]},
            "need 4 rows and columns.*3 mirrors in place of 2",
        ),
        (
            sketch("..... .*... ..... ..... .....", 2, "left 1", "top 3"),
            {"recipe": WEEK[0], "locked_fixtures": PORTS},
            "odd number.*3 mirrors in place of 2",
        ),
        (
            sketch("#.... ..... ..*.. ..... ....."),
            {"locked_fixtures": PORTS},
            "in front of the laser.*the laser may move",
        ),
        (sketch("..... ..... ..*.. ..... ....."), {"recipe": WEEK[5]}, "8×8, and the sketch's is 5×5"),
    ],
)
def test_an_impossible_sketch_names_the_obstacle_and_a_concession(board, wanted, message, impatient):
    with pytest.raises(Refused, match=message):
        offers(board, **wanted)


def test_a_sketch_with_no_free_cell_says_that_rivals_remain(impatient):
    board = sketch("..... ./.\\. ..... ..... .....", 2, "bottom 2", "bottom 4")
    with pytest.raises(Refused, match=r"rival.*unlock"):
        offers(board, cells(board.size), recipe=WEEK[0])


def test_it_reports_progress_and_can_be_cancelled():
    watch = studio.Watch(lambda progress: progress.share == 0 and watch.cancel())
    with pytest.raises(Cancelled):
        next(BEAMZAG.assistant.complete(sketch(HEART), Request(watch)))


@pytest.mark.parametrize("symmetry", ["half-turn", "left-right"])
def test_a_symmetry_can_govern_the_gems_too(symmetry):
    board = BEAMZAG.editing.blank(WEEK[4]).painted((2, 3), "*")
    for change in offers(board, symmetry=symmetry, symmetric_gems=True, recipe=WEEK[4]):
        assert PATTERNS[symmetry].grid(change.board.bare_grid) == change.board.bare_grid
