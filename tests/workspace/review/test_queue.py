import pytest

from studio.core.errors import Refused
from studio.core.symmetry import TURN_RIGHT
from studio.workspace.review import designer
from studio.workspace.review.approval import approve_all
from studio.workspace.review.item import review_item
from studio.workspace.review.queue import ReviewQueue
from tests.workspace.january import day, generated, on, standing


@pytest.fixture
def workspace(tmp_path):
    return generated(tmp_path / "boards")


def test_the_queue_approves_rejects_skips_and_undoes(workspace):
    queue, before = ReviewQueue(workspace), standing(workspace)

    def current():
        return queue.current(workspace.state())

    assert not review_item(workspace, current()).checks.failures
    queue.approved([current()], approve_all(workspace, [current()]))
    queue.reject(current(), "Too easy")
    queue.skip(current())
    assert (current().date, on(workspace, 6).status, on(workspace, 7)) == (day(9), "approved", None)
    for number in (8, 7, 6):
        queue.history.undo()
        assert current().date == day(number)
    assert standing(workspace) == before


def test_the_draft_in_hand_stays_when_an_earlier_one_arrives_and_a_failure_says_why(workspace):
    queue = ReviewQueue(workspace)
    held = queue.current(workspace.state())
    workspace.configure(first_date=day(5))
    misfit = workspace.add(on(workspace, 8).board, day(5))
    assert queue.current(workspace.state()) == held
    assert review_item(workspace, misfit).checks.needs_exception
    with pytest.raises(Refused, match="does not fit a Sunday"):
        queue.approved([misfit], approve_all(workspace, [misfit]))
    both = [misfit, held]
    assert queue.approved(both, approve_all(workspace, both)).text == "Approved 1 draft. 1 did not pass."


def test_a_draft_is_shown_beside_the_most_similar_dated_board_turned_to_match(workspace):
    board = on(workspace, 10).board
    copy = workspace.add(board.transformed(TURN_RIGHT))
    similar = review_item(workspace, copy).similar
    assert (similar.entry, similar.board, round(similar.likeness, 3)) == (on(workspace, 10), copy.board, 1)


def test_a_board_that_was_sent_back_awaits_the_others_and_is_not_approved_with_the_rest(workspace):
    queue, first = ReviewQueue(workspace), on(workspace, 6)
    designer.choose_name(workspace.folder, "Editor")
    workspace.send_back(first.name, "Too plain")
    state = workspace.state()
    assert first in queue.waiting(state) and first not in queue.approvable(state)
    for name, current in (("Editor", on(workspace, 7)), ("Designer", first)):
        queue.show_only(name)
        assert queue.current(state) == current


def test_a_board_that_was_sent_back_comes_first_for_whoever_it_awaits(workspace):
    def first_for(name):
        designer.choose_name(workspace.folder, name)
        return ReviewQueue(workspace).current(workspace.state()).name

    earliest, late = on(workspace, 6).name, on(workspace, 12).name
    designer.choose_name(workspace.folder, "Editor")
    workspace.send_back(late, "Too plain")
    assert (first_for("Editor"), first_for("Designer")) == (earliest, late)
    workspace.resubmit(late)
    assert (first_for("Editor"), first_for("Designer")) == (late, earliest)
