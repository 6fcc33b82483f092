import multiprocessing
import pickle
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

import studio
from studio.core.errors import StudioError
from studio.games.beamzag.lessons import WORKED_EXAMPLE as EXAMPLE
from studio.games.reflection.lessons import LESSONS

LAYOUT = LESSONS[0].board
HOSTILE = "<script>alert(1)</script>"


@pytest.fixture
def workspace(tmp_path):
    workspace = studio.Workspace.create(tmp_path / "boards")
    workspace.approve(workspace.add(studio.edit(EXAMPLE, title=HOSTILE), "2027-01-04"), exception="A lesson")
    return workspace


def test_a_board_shows_its_parts_and_its_beams():
    assert (EXAMPLE.size, EXAMPLE.grid[1], EXAMPLE.ports) == (
        (4, 4),
        ".*.\\",
        {"laser": "left 2", "socket": "bottom 1"},
    )
    assert EXAMPLE.answer == studio.solve(EXAMPLE).answers[0]
    [beam] = studio.trace(studio.edit(EXAMPLE, answer=[(2, 3, "\\")])).beams
    assert beam == ("left 2", None, ((2, 1), (2, 2), (2, 3), (3, 3)))
    assert len(studio.trace(LAYOUT).beams) == 2 * sum(LAYOUT.size)


def test_an_edit_gives_a_new_board_and_keeps_the_rest():
    new = studio.edit(EXAMPLE, {(np.int64(4), 3): "."}, ports={"socket": "top 1"}, mirrors=np.int64(4), tags=("a",))
    assert (new.grid[3], new.ports["socket"], new.tray) == ("....", "top 1", 4)
    assert (new.labels.title, new.labels.tags, new.answer) == (EXAMPLE.labels.title, ("a",), EXAMPLE.answer)
    assert studio.edit(EXAMPLE, turn=2) == studio.edit(EXAMPLE, flip="half-turn") != EXAMPLE
    assert studio.edit(LAYOUT, bounce="once").bounce == "once"


def test_a_path_an_entry_or_an_offer_will_do_for_a_board(workspace):
    [entry] = workspace.entries()
    offer = studio.repair(studio.edit(EXAMPLE, {(4, 3): "."}))[0]
    for given in (entry, path := workspace.folder / entry.name, str(path), offer):
        assert studio.solve(given).verdict == "unique"
    assert workspace.entry(path) == workspace.entry(Path(entry.name)) == workspace.entry(entry) == entry
    assert workspace.add(path).board == entry.board


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w: studio.rate(None), "expected a board, its file or its entry, not NoneType"),
        (lambda w: studio.solve(EXAMPLE, limit="many"), 'limit: "many" is not a whole number'),
        (lambda w: studio.solve(EXAMPLE, seconds="5"), "seconds is '5'"),
        (lambda w: studio.loads(w.folder), "`load` reads a file"),
        (lambda w: studio.edit(EXAMPLE, {(0, 1): "#"}), "row 0, column 1 is off the grid"),
        (lambda w: studio.edit(EXAMPLE, {(1, 1): "wall"}), '"wall" is not a glyph'),
        (lambda w: studio.edit(EXAMPLE, mirors=4), 'Did you mean "mirrors"'),
        (lambda w: studio.edit(EXAMPLE, answer=[(2, 2, "/")]), 'row 2, column 2 holds "*"'),
        (lambda w: studio.assist(EXAMPLE, "hader"), 'Did you mean "harder"'),
        (lambda w: studio.repair(EXAMPLE, locked=["lazer"]), 'Did you mean "laser"'),
        (lambda w: studio.export(w.folder.parent / "p.json", w, release="no"), "release is 'no'"),
        (lambda w: studio.export(w.folder.parent / "p.json", w, anwsers=False), 'Did you mean "answers"'),
        (lambda w: w.approve(EXAMPLE), "expected a board's file name or its entry"),
        (lambda w: w.entry(w.folder.parent / w.entries()[0].name), "no such board"),
        (lambda w: studio.gallery([3]), "expected a board"),
    ],
)
def test_a_slip_is_named(workspace, call, message):
    with pytest.raises(ValueError) as caught:
        call(workspace)
    assert message in str(caught.value)
    assert workspace.entries()[0].status == "approved"


def test_aids_and_sketches_keep_what_is_locked():
    wall = (4, 3)
    assert all(offer.board[wall] == "#" for offer in studio.assist(EXAMPLE, "harder", locked=[wall]))
    sketch = studio.edit(EXAMPLE, answer=[])
    offers = list(islice(studio.complete(sketch, locked=[wall, (2, 2), "laser"]), 3))
    assert offers and all(studio.solve(offer).verdict == "unique" for offer in offers)
    assert {(o.board[wall], o.board[2, 2], o.board.ports["laser"]) for o in offers} == {("#", "*", "left 2")}


def test_a_sketch_is_completed_with_symmetric_walls():
    board = next(studio.complete(studio.edit(EXAMPLE, grid=["......"] * 6), "tuesday", symmetry="half-turn")).board
    walls = set(board.holding("#"))
    assert len(walls) >= 2 and walls == {(7 - row, 7 - column) for row, column in walls}


def test_a_pack_is_exported_verified_and_imported(workspace, tmp_path):
    pack = studio.export(tmp_path / "pack.json", workspace, "2027-01-04", np.int64(1))
    assert studio.verify(pack) == []
    with pytest.warns(UserWarning):  # it does not fit a Monday
        [entry] = studio.import_pack(pack, tmp_path / "copy")
    assert entry.board.fingerprint == EXAMPLE.fingerprint
    pack.write_text(pack.read_text().replace('"par": 4', '"par": 5'))
    assert "par of 5" in studio.verify(pack)[0]


def results(workspace):
    loose = studio.edit(EXAMPLE, {(4, 3): "."}, title=HOSTILE)
    boards = [studio.solve(loose), studio.trace(loose), studio.repair(loose), studio.rate(EXAMPLE), studio.rate(LAYOUT)]
    return [*boards, workspace.entries()[0], studio.gallery([loose]), studio.check(workspace)]


def test_results_show_themselves_with_titles_as_text(workspace):
    shown = [each._repr_html_() for each in (*results(workspace), workspace, studio.gallery(studio.table(workspace)))]
    assert [text.count("<img") for text in shown[:2]] == [2, 1] and "Count the legs" in shown[3]
    assert not any(HOSTILE in text for text in shown)
    assert all("&lt;script&gt;" in shown[index] for index in (5, 6, 8, 9))


def test_a_gallery_takes_only_its_limit_from_an_endless_iterator():
    html = studio.gallery(studio.generate("monday", seed=1), limit=3, answers=False)._repr_html_()
    assert html.count("<img") == 3 and "limit=" in html


def test_boards_results_and_workspaces_can_be_pickled(workspace):
    for value in (EXAMPLE, LAYOUT, *results(workspace)):
        assert (copy := pickle.loads(pickle.dumps(value))) == value
        assert getattr(copy, "_repr_html_", str)() == getattr(value, "_repr_html_", str)()
    assert pickle.loads(pickle.dumps(workspace)).entries() == workspace.entries()


def test_every_error_can_be_pickled():
    kinds = [StudioError]
    for kind in kinds:
        kinds += kind.__subclasses__()
        error = kind.__new__(kind, "why")
        assert (type(copy := pickle.loads(pickle.dumps(error))), str(copy)) == (kind, "why")


def test_a_refused_export_reaches_the_caller_of_a_pool(workspace, tmp_path):
    with multiprocessing.get_context("spawn").Pool(1) as pool, pytest.raises(studio.Refused, match="2027-01-05"):
        pool.apply_async(studio.export, (tmp_path / "pack.json", workspace, "2027-01-04", 2)).get(120)
