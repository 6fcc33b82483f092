import pytest

from studio.core.board import Labels
from studio.core.errors import Refused
from studio.core.recipe import Band
from studio.workspace import Status
from studio.workspace.facts import facts
from studio.workspace.health import health
from studio.workspace.publishing import withdraw
from studio.workspace.series.weights import adopt_weights, undo_weights
from tests.workspace.samples import contents, day, edit, monday, release, two_mondays


@pytest.fixture
def released(tmp_path):
    workspace, first, second = two_mondays(tmp_path)
    release(workspace, [(workspace.approve(first.name), 4.25)])
    return workspace, workspace.entry(first.name), second


CHANGES = {
    "edit": lambda workspace, day_one, other: workspace.save(day_one, monday(4)),
    "move": lambda workspace, day_one, other: workspace.schedule(day_one.name, day(14)),
    "unschedule": lambda workspace, day_one, other: workspace.schedule(day_one.name, None),
    "swap": lambda workspace, day_one, other: workspace.swap(other.name, day_one.name),
    "reject": lambda workspace, day_one, other: workspace.reject(day_one.name, "Dull"),
    "trash": lambda workspace, day_one, other: workspace.trash(day_one.name),
    "renumber": lambda workspace, day_one, other: workspace.configure(first_number=7),
    "redate": lambda workspace, day_one, other: workspace.configure(first_date=day(-1)),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_published_day_changes_only_once_it_is_withdrawn(released, change):
    workspace = released[0]
    before = contents(workspace.folder)
    with pytest.raises(Refused, match="withdraw"):
        CHANGES[change](*released)
    assert contents(workspace.folder) == before
    withdraw(workspace, [day(0)])
    withdrawn = contents(workspace.folder)
    CHANGES[change](*released)
    assert contents(workspace.folder) != withdrawn


def test_what_leaves_the_puzzle_and_its_number_alone_is_allowed(released):
    workspace, published, _ = released
    assert workspace.save(published, published.board.labelled(Labels("New"))).status is Status.PUBLISHED
    workspace.configure(first_date=day(7), first_number=8)
    assert workspace.number(day(0)) == 1
    with pytest.raises(Refused, match="before the series' number 1"):
        workspace.add(monday(4), day(-7))


@pytest.mark.parametrize(
    ("old", "new", "fate"), [("# .", "# #", "was edited"), ("01-04", "01-18", "was moved"), ("", None, "is missing")]
)
def test_a_published_file_changed_from_outside_is_reported_and_its_date_stays_closed(released, old, new, fate):
    workspace, published, other = released
    edit(workspace, published.name, old, new) if new else (workspace.folder / published.name).unlink()
    [problem] = [problem for problem in health(workspace).problems if problem.kind == "published"]
    assert fate in problem.text and problem.fault
    with pytest.raises(Refused, match="is published"):
        workspace.schedule(other.name, day(0))
    assert workspace.add_all([(monday(4), day(0))]) == []
    withdraw(workspace, [day(0)])
    assert not workspace.state().published_dates


def test_an_edited_published_board_cannot_be_approved_but_can_be_put_back(released):
    workspace, published, _ = released
    edit(workspace, published.name, "# .", "# #")
    with pytest.raises(Refused, match="Another puzzle was published"):
        workspace.approve(published.name)
    assert workspace.save(workspace.entry(published.name), published.board) == published


def test_renumbering_from_outside_is_reported_and_can_be_put_right(released):
    workspace, _, other = released
    edit(workspace, "series/settings.toml", "first_number = 1", "first_number = 5")
    assert any("was number 1 and would be 5" in problem.text for problem in health(workspace).problems)
    with pytest.raises(Refused, match="renumber"):
        release(workspace, [(workspace.approve(other.name), 1)])
    workspace.configure(first_number=1)
    assert not any(problem.kind == "published" for problem in health(workspace).problems)


def test_nothing_is_released_if_a_day_changed(tmp_path):
    workspace, first, second = two_mondays(tmp_path)
    approved = workspace.approve(first.name)
    with pytest.raises(Refused, match="not an approved"):
        release(workspace, [(approved, 1), (second, 2)])
    workspace.schedule(first.name, day(14))
    with pytest.raises(Refused, match="changed during the export"):
        release(workspace, [(approved, 1)])
    assert not workspace.state().record


def test_a_fit_changes_scores_and_bands_but_no_published_day_and_can_be_undone(released):
    workspace, published, other = released
    settings, known = workspace.settings, facts(workspace, other.board)
    adopt_weights(workspace, {"hardest_rung": 100}, "Simulated", [Band(1, 2)] * 7)
    assert facts(workspace, other.board).score == 100 * known.metrics["hardest_rung"]
    assert workspace.settings.week[3].band == (1, 2)
    release(workspace, [(published, 4.25)])
    assert workspace.entry(published.name).publication.difficulty == 4.25
    undo_weights(workspace)
    assert (workspace.settings, facts(workspace, other.board)) == (settings, known)
    with pytest.raises(Refused):
        undo_weights(workspace)
