import pytest

from studio.cli import main
from studio.workspace import Workspace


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


def test_an_earlier_range_says_that_it_renumbers_the_rest(generate):
    assert generate("--seed", "\udcff")[0] == 0  # a byte that the terminal's encoding lacks
    status, _, error = generate("--start", "2027-01-04")
    assert status == 0
    assert "2027-01-06 is number 3, not 1" in error


@pytest.mark.parametrize(
    ("arguments", "wanted", "named"),
    [
        (["--walls", "40"], 1, "need 45 cells"),
        (["--deduction", "trail"], 2, '"trial"'),
        (["--game", "beamzig"], 2, '"beamzag"'),
        (["--days", "-1"], 2, "1 to 36,600"),
        (["--start", "2999-12-31"], 2, "past the year 2999"),
        (["--workers", "0"], 2, "at least 1"),
        (["--start", "2027-02-30"], 2, "--start"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(generate, arguments, wanted, named):
    status, out, error = generate(*arguments)
    assert (status, out) == (wanted, "")
    assert named in error
