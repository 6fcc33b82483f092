import pytest

import studio
from studio.cli import main
from studio.workspace import Workspace
from tests.workspace.samples import EXAMPLE


@pytest.fixture
def generate(tmp_path, capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["generate", "--start", "2027-01-06", "--days", "2", "--boards", str(tmp_path / "new"), *arguments])
        return stop.value.code, *capsys.readouterr()

    return run


def test_it_creates_a_workspace_and_a_second_run_changes_nothing(generate, tmp_path):
    status, out, _ = generate("--seed", "3", "--gems", "3", "--walls", "4", "--deduction", "count")
    assert (status, out) == (0, "Generated 2 drafts from 2027-01-06 to 2027-01-07, with the seed 3.\n")
    entries = Workspace(tmp_path / "new").entries()
    assert [(len(entry.board.holding("*")), len(entry.board.holding("#"))) for entry in entries] == [(3, 4)] * 2
    assert generate()[:2] == (0, "Every date from 2027-01-06 to 2027-01-07 has a board already.\n")
    assert Workspace(tmp_path / "new").entries() == entries


def test_an_earlier_range_is_refused_because_it_would_renumber_the_rest(generate):
    assert generate("--seed", "\udcff")[0] == 0  # a byte that the terminal's encoding lacks
    status, _, error = generate("--start", "2027-01-04")
    assert status == 1
    assert "2027-01-06 becomes number 3" in error and "studio number 2027-01-04 1" in error


def test_a_picture_is_kept_with_a_date_or_without(generate, tmp_path, capsys):
    picture = EXAMPLE.reframed((6, 6), (1, 1))[0]
    (path := tmp_path / "picture.toml").write_text(studio.dumps(picture))
    status, _, error = generate("--seed", "1", "--keep", str(path), "--quick")
    assert status == 0 and "1 draft needs an exception to be approved. 2027-01-07" in error
    with pytest.raises(SystemExit):
        main(["generate", "--count", "3", "--keep", str(path), "--seed", "1", "--boards", str(tmp_path / "new")])
    assert capsys.readouterr().out == "Generated 3 unscheduled drafts, with the seed 1.\n"
    entries = Workspace(tmp_path / "new").entries()
    assert [bool(entry.date) for entry in entries] == [True] * 2 + [False] * 3
    assert all(entry.board[cell] == picture[cell] for entry in entries for cell in picture.holding("*#"))


@pytest.mark.parametrize(
    ("arguments", "wanted", "named"),
    [
        (["--walls", "40"], 1, "need 45 cells"),
        (["--deduction", "trail"], 2, '"trial"'),
        (["--game", "beamzig"], 2, '"beamzag"'),
        (["--days", "-1"], 2, "1 to 36,600"),
        (["--start", "2999-12-31"], 2, "past the year 2999"),
        (["--motif", "blocked"], 2, '"blocked_way"'),
        (["--count", "2"], 2, "--count alone"),
        (["--weekday", "friday"], 2, "goes with --count"),
        (["--workers", "0"], 2, "at least 1"),
        (["--start", "2027-02-30"], 2, "--start"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(generate, arguments, wanted, named):
    status, out, error = generate(*arguments)
    assert (status, out) == (wanted, "")
    assert named in error
