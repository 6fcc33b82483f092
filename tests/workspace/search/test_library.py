import datetime as dt

import pytest

from studio.core.board import Labels
from studio.core.symmetry import TURN_RIGHT
from studio.workspace.facts import facts_of
from studio.workspace.search.library import Index, Query
from tests.workspace.january import day, generated, on


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    workspace = generated(tmp_path_factory.mktemp("library"))
    workspace.add(on(workspace, 7).board.transformed(TURN_RIGHT).puzzle.labelled(Labels("Heart", "A", "", ("love",))))
    (workspace.folder / "broken.toml").write_text("grid = [")
    workspace.approve(on(workspace, 6).name)
    workspace.star(on(workspace, 8).name)
    workspace.send_back(on(workspace, 9).name, "Too crowded")
    return Index(workspace.state(), facts_of(workspace), day(13))


def found(index, **query):
    return [each.entry.date.day if each.entry.date else each.entry.title for each in index.find(Query(**query))]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, ["broken.toml", "Heart", 13, 14, 12, 11, 10, 9, 8, 7, 6]),
        ({"status": "approved"}, [6]),
        ({"status": "unscheduled"}, ["broken.toml", "Heart"]),
        ({"status": "needs changes"}, [9]),
        ({"weekday": 0}, [13, 6]),
        ({"weekday": 1}, ["Heart", 14, 7]),
        ({"weekday": 1, "author": "Generator"}, [14, 7]),
        ({"tag": "love"}, ["Heart"]),
        ({"starred": True}, [8]),
        ({"words": "CROWDED thursday"}, [9]),
    ],
)
def test_each_filter(index, query, expected):
    assert found(index, **query) == expected


def test_it_filters_and_sorts_by_what_rating_found(index):
    known = index.known.values()
    scores = sorted(round(each.score, 1) for each in known)
    assert len(found(index, low=scores[2], high=scores[5])) == sum(scores[2] <= score <= scores[5] for score in scores)
    assert (
        0
        < len(found(index, motif="self_crossing"))
        == sum("self_crossing" in each.motifs for each in known)
        < len(known)
    )
    assert len(found(index, fair=True)) + len(found(index, fair=False)) == len(known)
    for descending in (False, True):
        *values, last = (each.value("interest") for each in index.find(Query(order="interest", descending=descending)))
        assert (values, last) == (sorted(values, reverse=descending), None)


def test_like_this_one_finds_a_turned_copy_whose_answer_is_not_laid(index):
    assert set(found(index, like=index.state.calendar[dt.date(2031, 1, 7)][0].board)[:2]) == {7, "Heart"}
