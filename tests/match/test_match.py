"""The rules of a match."""

import sqlite3
from contextlib import closing

import pytest

from studio.core.errors import InputError, Refused
from studio.core.move import Move
from studio.match.building import unlaid
from studio.match.location import keep, match_workspace, open_match
from studio.match.match import Match
from studio.match.rules import Phase, usual_terms
from studio.results.store import read_plays
from studio.workspace import Workspace
from tests.match.playing import GAME, build, gather, lay, random_layout, terms


@pytest.fixture
def match(tmp_path, clock):
    return Match(tmp_path / "match.sqlite", clock)


def play_round(match, clock, layouts, times):
    """A time of None gives up."""
    now = match.snapshot()
    for seat, seconds in zip(layouts, times, strict=True):
        match.start(seat)
        clock.now += seconds or 5
        if seconds:
            lay(match, seat, layouts[now.builder(now.round, seat).seat].answer)
        else:
            match.give_up(seat)


def table(match):
    return [(place, player.name, points, seconds) for place, player, points, seconds in match.snapshot().standings]


def test_the_defaults_are_those_of_the_rules(match):
    match.set_up(GAME, usual_terms(GAME))
    now = match.snapshot()
    assert (now.blank.size, len(unlaid(now.blank)), now.terms.seconds) == ((8, 8), 10, 600)
    assert not set("OWL7JF") & {*unlaid(now.blank), *"".join(now.blank.grid)}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"side": 3}, "4×4 to 12×12"),
        ({"side": 13}, "12×12"),
        ({"pieces": 31}, "3 to 30"),
        ({"seconds": 0}, "time limit"),
    ],
)
def test_settings_out_of_range_are_refused(match, settings, cause):
    with pytest.raises(ValueError, match=cause):
        match.set_up(GAME, terms(**settings))
    assert match.snapshot() is None


@pytest.mark.parametrize("players", range(2, 7))
def test_everyone_meets_every_other_board_once(match, clock, players):
    layouts = build(match, gather(match, "ABCDEF"[:players]))
    met = {seat: [] for seat in layouts}
    while match.snapshot().phase is Phase.SOLVING:
        for seat in layouts:
            match.start(seat)
            met[seat].append(match.play(seat).board.fingerprint)
            match.give_up(seat)
    for seat in layouts:
        assert sorted(met[seat]) == sorted(board.fingerprint for other, board in layouts.items() if other != seat)


def test_equal_whole_seconds_share_the_higher_score(match, clock):
    layouts = build(match, gather(match, "ABCD"))
    play_round(match, clock, layouts, [10.9, 10.1, 11.0, None])
    assert table(match) == [(1, "A", 4, 10), (1, "B", 4, 10), (3, "C", 2, 11), (4, "D", 0, 60)]


def test_a_tie_goes_to_the_least_total_time(match, clock):
    layouts = build(match, gather(match, "ABC"))
    play_round(match, clock, layouts, [10, 20, 30])
    play_round(match, clock, layouts, [50, 20, 5])
    assert match.snapshot().phase is Phase.OVER
    assert table(match) == [(1, "C", 4, 35), (2, "B", 4, 40), (3, "A", 4, 60)]


def test_time_runs_out_unattended_and_a_late_answer_does_not_count(match, clock):
    a, b = layouts = build(match, gather(match, "AB"))
    match.start(a)
    clock.now += 59.5
    assert match.play(a)
    match.start(a)  # a second press does not wind the clock back
    clock.now += 0.5
    lay(match, a, layouts[b].answer)
    assert match.snapshot().turn(1, a).outcome == "out of time"
    assert match.snapshot().phase is Phase.SOLVING, "the other player's clock has not started"
    match.start(b)
    lay(match, b, layouts[a].answer)
    assert table(match) == [(1, "B", 2, 0), (2, "A", 0, 60)]


def test_ready_takes_the_whole_stock_and_can_be_taken_back_until_all_are(match):
    a, b = gather(match, "AB", warps=1)
    blank = match.snapshot().blank
    board = random_layout(blank, 0)
    lay(match, a, [*board.answer[:2], (*blank.holding("W")[0], board.answer[2][2])])
    with pytest.raises(Refused, match="Still to be placed"):
        match.ready(a)
    lay(match, a, [board.answer[2], (*board.holding(".")[0], "/")])  # there is no fourth piece
    match.move(a, Move("reset"))
    match.move(a, Move("undo"))
    match.ready(a)
    assert match.play(a) is None
    match.unready(a)
    assert match.play(a).board == board
    match.ready(a)
    build(match, [b])
    with pytest.raises(Refused, match="final"):
        match.unready(a)


def test_no_layout_is_given_out_before_its_round_ends(match, clock):
    a, b, c = layouts = build(match, gather(match, "ABC"))
    assert match.play(a) is None and not match.revealed(a) and not match.snapshot().blank.answer
    match.start(a)
    assert match.play(a).board == layouts[b].puzzle
    match.give_up(a)
    assert not match.revealed(a)
    for seat in (b, c):
        match.go_on_without(seat, 1)
    assert [board.grid for board in match.revealed(a).values()] == [layouts[b].grid]
    assert not match.revealed(None)
    play_round(match, clock, layouts, [1, 2, 3])
    assert len(match.revealed(None)) == 3


def test_a_lone_player_gets_a_generated_layout_of_the_same_stock(match):
    [seat] = layouts = build(match, gather(match, "A", side=8))
    match.start(seat)
    puzzle = match.play(seat).board
    assert sorted(unlaid(puzzle)) == sorted(unlaid(match.snapshot().blank))
    assert puzzle.fingerprint != layouts[seat].fingerprint
    solution = GAME.solver.solve(puzzle)
    lay(match, seat, solution.answers[0])
    assert solution.verdict == "unique" and table(match) == [(1, "A", 1, 0)]


def test_a_new_process_finds_the_seat_the_moves_and_the_clock(tmp_path, match, clock):
    match.set_up(GAME, terms())
    key, _ = match.join("A"), match.join("B")
    match.begin()
    a, b = layouts = build(match, [player.seat for player in match.snapshot().players])
    match.start(a)
    lay(match, a, layouts[b].answer[:2])
    clock.now += 7
    again = Match(tmp_path / "match.sqlite", clock)
    assert (again.seat_of(key), again.seat_of("")) == (a, None)
    again.move(a, Move("undo"))
    assert again.play(a).board.answer == match.play(a).board.answer == layouts[b].answer[:1]
    lay(again, a, layouts[b].answer[1:])
    assert match.snapshot().turn(1, a)[1:] == ("won", 7, 4)


def test_a_seat_taken_back_keeps_its_moves_and_leaves_the_old_key(match):
    match.set_up(GAME, terms())
    a, b = (match.seat_of(match.join(name, f"tab {name}")) for name in "AB")
    assert match.join("C", "tab A") == "tab A" and len(match.snapshot().players) == 2
    match.begin()
    layouts = build(match, [a, b])
    match.start(a)
    lay(match, a, layouts[b].answer[:1])
    for seat, key, cause in ((a, "tab B", "already has a seat"), (99, "new tab", "has left")):
        with pytest.raises(Refused, match=cause):
            match.take_seat_back(seat, key)
    match.take_seat_back(a, "new tab")
    assert [match.seat_of(key) for key in ("new tab", "tab A", "tab B")] == [a, None, b]
    assert match.play(a).board.answer == layouts[b].answer[:1]


def test_who_may_join(match):
    seats = gather(match, "ABCDE")
    for name, cause in (("a", "playing already"), ("  ", "Give a name"), ("x" * 31, "30")):
        with pytest.raises(ValueError, match=cause):
            match.join(name)
    late = match.seat_of(match.join("F"))
    with pytest.raises(Refused, match="up to 6"):
        match.join("G")
    build(match, seats)
    match.go_on_without(seats[0], 0)  # a player who is ready holds nobody up
    match.go_on_without(late, 0)
    assert (match.snapshot().phase, len(match.snapshot().players)) == (Phase.SOLVING, 5)
    with pytest.raises(Refused, match="rounds have begun"):
        match.join("G")


def test_a_move_off_the_grid_is_refused_and_not_kept(match):
    [seat] = gather(match, "A")
    with pytest.raises(InputError, match="off the grid"):
        match.move(seat, Move("tap", 9, 9, "/"))
    assert not match.play(seat).board.answer


def test_a_new_match_keeps_the_players_and_replaces_only_the_one_that_was_seen(match):
    build(match, gather(match, "AB"))
    old = match.snapshot().id
    match.set_up(GAME, terms(side=6), old)
    with pytest.raises(Refused, match="just set up"):
        match.set_up(GAME, terms(side=7), old)
    now = match.snapshot()
    assert (now.phase, now.blank.size) == (Phase.LOBBY, (6, 6))
    assert [player[1:] for player in now.players] == [("A", False), ("B", False)]


def test_boards_are_saved_as_drafts_with_their_times_once(workspace, match, clock):
    layouts = build(match, gather(match, ["<b>A", "../B"]))
    with pytest.raises(Refused, match="once the match is over"):
        keep(match, workspace)
    play_round(match, clock, layouts, [12.5, None])
    assert (keep(match, workspace), keep(match, workspace)) == ((2, 2), (0, 0))
    drafts = {(entry.board.labels.author, entry.board.grid, entry.status, entry.date) for entry in workspace.entries()}
    assert drafts == {
        (name, board.grid, "draft", None) for name, board in zip(["<b>A", "../B"], layouts.values(), strict=True)
    }
    logs = {(log.tester, log.board.labels.author, log.outcome, log.seconds) for log in read_plays(workspace).logs}
    assert logs == {("<b>A", "../B", "won", 12.5), ("../B", "<b>A", "gave up", 5)}


def test_a_newer_or_damaged_file_is_refused_and_left_alone(workspace):
    open_match(workspace, "race")
    path = workspace.folder / ".matches" / "race.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 3")
    for content, cause in ((path.read_bytes(), "its format is 3"), (b"not a database" * 99, "cannot be read")):
        path.write_bytes(content)
        with pytest.raises(InputError, match=f"race.sqlite.*{cause}"):
            open_match(workspace, "race")
        assert path.read_bytes() == content


def test_a_match_finds_or_makes_a_workspace_of_its_game(tmp_path, workspace):
    assert match_workspace(workspace.folder).folder == workspace.folder
    assert match_workspace(tmp_path / "new" / "one").folder == tmp_path / "new" / "one"
    other = Workspace.create(tmp_path / "daily", "beamzag")
    for _ in range(2):
        inner = match_workspace(other.folder)
        assert (inner.folder, inner.game, other.game.name) == (other.folder / "reflection", GAME, "beamzag")
