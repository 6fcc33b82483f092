"""Real processes that share one match."""

import multiprocessing
import sqlite3
from contextlib import closing

from studio.core.errors import Refused
from studio.core.move import Move
from studio.match.match import Match
from tests.match.playing import GAME, build, gather, terms

SPAWN = multiprocessing.get_context("spawn")


def together(work, path, count):
    barrier = SPAWN.Barrier(count)
    processes = [SPAWN.Process(target=work, args=(path, barrier, index)) for index in range(count)]
    for process in processes:
        process.start()
    for process in processes:
        process.join(120)
    assert [process.exitcode for process in processes] == [0] * count


def arrive(path, barrier, index):
    barrier.wait(60)
    match = Match(path)
    for step in (lambda: match.set_up(GAME, terms()), lambda: match.join(f"{index}a"), lambda: match.join(f"{index}b")):
        try:
            step()
        except Refused as refusal:
            assert "just set up" in str(refusal) or "full" in str(refusal)


def test_players_who_arrive_at_once_get_one_match_and_six_seats(tmp_path):
    together(arrive, path := tmp_path / "match.sqlite", 4)
    assert len(Match(path).snapshot().players) == 6
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("SELECT COUNT(*) FROM match").fetchone() == (1,)


def tap_away(path, barrier, index):
    """Two processes to a seat, as with two tabs. Each puts a piece on its own cell and picks it up again."""
    match = Match(path)
    seat = match.snapshot().players[index // 2].seat
    barrier.wait(60)
    match.start(seat)
    glyph = match.play(seat).board.stock[index % 2]
    for _ in range(20):
        match.move(seat, Move("tap", 1, 1 + index % 2, glyph))


def test_simultaneous_moves_all_count(tmp_path):
    match = Match(path := tmp_path / "match.sqlite")
    seats = gather(match, "AB", seconds=600)
    build(match, seats)
    together(tap_away, path, 4)
    assert [match.snapshot().turn(1, seat).taps for seat in seats] == [40, 40]
    assert not any(match.play(seat).board.answer for seat in seats)


def stall_mid_move(path, inside):
    match = Match(path)
    match._finish = lambda *_: (inside.set(), SPAWN.Event().wait(120))
    match.give_up(match.snapshot().players[0].seat)


def test_a_process_killed_with_the_lock_held_blocks_nobody(tmp_path):
    match = Match(path := tmp_path / "match.sqlite")
    first, _ = build(match, gather(match, "AB", seconds=600))
    match.start(first)
    process = SPAWN.Process(target=stall_mid_move, args=(path, inside := SPAWN.Event()))
    process.start()
    assert inside.wait(60)
    process.kill()
    process.join()
    assert match.play(first)
    match.give_up(first)
    assert match.snapshot().turn(1, first).outcome == "gave up"
