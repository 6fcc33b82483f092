"""A CSV pack, and what spreadsheets do to one."""

import csv
import io
from pathlib import Path

import pytest

from studio.core.board import Labels
from studio.core.errors import InputError
from studio.packs.reading import read_pack
from tests.packs.series import approved, exported, small_boards
from tests.workspace.samples import contents, day


def test_no_cell_is_a_formula_wherever_a_spreadsheet_splits(tmp_path):
    titles = ["Hall;=1+1;", 'a; "@b', "x;'-1", "a,=1"]
    boards = [(board.labelled(Labels(titles[n])), day(n)) for n, board in enumerate(small_boards(len(titles)))]
    path = exported(approved(tmp_path / "boards", boards), "a.csv")
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(path.read_text()), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))]
    assert [puzzle.board.labels.title for puzzle in read_pack(path).puzzles] == titles


@pytest.mark.parametrize("spelling", ["%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y"])
def test_the_numbers_settle_slash_dates(workspace, spelling):
    text = exported(workspace, "a.csv").read_text()
    for date in map(day, range(5)):
        text = text.replace(str(date), date.strftime(spelling))
    assert [puzzle.date for puzzle in read_pack(Path("a.csv"), text.encode()).puzzles] == list(map(day, range(5)))
    with pytest.raises(InputError, match="ambiguous"):
        read_pack(Path("a.csv"), "\n".join(text.splitlines()[:2]).encode())


def test_an_import_says_what_was_edited_and_not_taken(run, workspace):
    text, before = exported(workspace, "a.csv").read_text(), contents(workspace.folder)
    Path("a.csv").write_text(text.replace("2027-01-04,1,", "2027-01-04,1,New").replace("2027-01-08", "2027-02-08"))
    status, out, errors = run("import a.csv")
    assert status == 0 and "Nothing new" not in out and "differs on 2" in out and contents(workspace.folder) == before
    assert 'the title "New", not ""' in errors and "the date 2027-02-08, not 2027-01-08" in errors
