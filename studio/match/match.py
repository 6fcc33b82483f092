"""What players do in a match. Any number of processes may share its file."""

import json
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from studio.core.board import Board
from studio.core.errors import InputError, Refused
from studio.core.game import AnyGame
from studio.core.move import Move
from studio.core.play import Play
from studio.core.watch import Watch
from studio.files.boards import dumps
from studio.games import game_of
from studio.match import queries, store
from studio.match.building import Building, generated
from studio.match.rules import BUILDING, LONGEST_MINUTES, MOST_PLAYERS, Phase, Player, Snapshot, Terms
from studio.results.plays import PlayOutcome

LONGEST_NAME = 30


class Match:
    """The actions of a match's players.

    An action that comes twice, or too late to mean anything, does nothing. One against the rules raises `Refused`.
    """

    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        self._path, self.clock = path, clock
        # The latest play and the moves made on it, so that a new move need not replay them all.
        self._replayed: tuple[object, list[Move], Play] | None = None
        store.prepare(path)

    @contextmanager
    def _open(self, *, writing: bool = True) -> Iterator[tuple[sqlite3.Connection, Snapshot]]:
        with store.transaction(self._path, writing=writing) as database:
            if not (now := queries.snapshot(database, self.clock())):
                raise Refused("No match has been set up.")
            yield database, now

    # What may be seen

    def snapshot(self) -> Snapshot | None:
        with store.transaction(self._path, writing=False) as database:
            return queries.snapshot(database, self.clock())

    def seat_of(self, key: str) -> int | None:
        with store.transaction(self._path, writing=False) as database:
            return queries.seat_of(database, key)

    def play(self, seat: int) -> Play | None:
        """Return the layout that a player is making or the puzzle that they have started, or else None."""
        with self._open(writing=False) as (database, now):
            return self._live_play(database, now, seat)

    def revealed(self, seat: int | None) -> dict[Player | None, Board]:
        """Return the layouts that a player may see, by builder: those of their finished rounds, and in the end all."""
        with self._open(writing=False) as (database, now):
            builders: list[Player | None] = []
            if now.phase is Phase.OVER:
                builders = [*now.players, None]
            elif now.phase is Phase.SOLVING and seat is not None and now.player(seat):
                builders = [now.builder(round, seat) for round in range(1, now.round)]
            return {builder: board for builder in builders if (board := queries.layout(database, builder))}

    def _live_play(self, database: sqlite3.Connection, now: Snapshot, seat: int) -> Play | None:
        round = now.round
        if now.player(seat) not in now.awaited or (round != BUILDING and now.turn(round, seat).started is None):
            return None
        moves, key = queries.moves(database, round, seat), (now.id, round, seat)
        if self._replayed and self._replayed[0] == key and moves[: len(self._replayed[1])] == self._replayed[1]:
            _, made, play = self._replayed
        elif round == BUILDING:
            made, play = [], Building(now.blank)
        else:
            board = queries.layout(database, now.builder(round, seat))
            assert board, "a turn starts only once its board is there"
            made, play = [], game_of(board).playing.play(board.puzzle)
        self._replayed = None  # until the replay has gone through
        for move in moves[len(made) :]:
            move.make(play)
        self._replayed = key, moves, play
        return play

    # Gathering

    def set_up(self, game: AnyGame, terms: Terms, replacing: str | None = None) -> None:
        """Draw a stock for a new match, in place of the one with the id `replacing`. Its players keep their seats."""
        if not 1 <= terms.seconds <= LONGEST_MINUTES * 60:
            raise InputError(f"The time limit is {terms.seconds / 60:g} minutes; it can be up to {LONGEST_MINUTES}.")
        if not game.match_board:
            raise Refused(f"{game.title} is not played in matches.")
        blank = game.match_board(terms.recipe, name := secrets.token_hex(8))
        with store.transaction(self._path, writing=True) as database:
            if (now := queries.snapshot(database, self.clock())) and now.id != replacing:
                raise Refused("Someone has just set up a match. Join that one.")
            for table in ("match", "turns", "moves"):
                database.execute(f"DELETE FROM {table}")
            database.execute("UPDATE players SET layout = NULL")
            database.execute(
                "INSERT INTO match (id, terms, blank) VALUES (?, ?, ?)",
                [name, queries.terms_text(terms), dumps(blank)],
            )

    def join(self, name: str, key: str = "") -> str:
        """Seat a new player, and return the key to their seat. A browser brings its own key."""
        name, key = " ".join(name.split()), key or secrets.token_hex(16)
        if not 1 <= len(name) <= LONGEST_NAME:
            raise InputError(f"Give a name of 1 to {LONGEST_NAME} letters.")
        with self._open() as (database, now):
            if queries.seat_of(database, key) is not None:
                return key
            if now.phase not in (Phase.LOBBY, Phase.BUILDING):
                raise Refused("The rounds have begun. Join the next match.")
            if len(now.players) >= MOST_PLAYERS:
                raise Refused(f"The match is full: it takes up to {MOST_PLAYERS} players.")
            if now.named(name):
                raise Refused(f"{name} is playing already. Choose another name.")
            database.execute("INSERT INTO players (key, name) VALUES (?, ?)", [key, name])
        return key

    def take_seat_back(self, seat: int, key: str) -> None:
        """Give a seat to the browser with this key, with its moves and its clock. The old key stops working."""
        with self._open() as (database, now):
            if queries.seat_of(database, key) not in (None, seat):
                raise Refused("This page already has a seat.")
            if not now.player(seat):
                raise Refused("That player has left the match.")
            database.execute("UPDATE players SET key = ? WHERE seat = ?", [key, seat])

    def begin(self) -> None:
        with self._open() as (database, now):
            if not now.players:
                raise Refused("A match needs at least one player.")
            database.execute("UPDATE match SET begun = 1")

    def go_on_without(self, seat: int, round: int) -> None:
        """Stop waiting for a player. Before the rounds they leave the match, and in a round they give it up."""
        with self._open() as (database, now):
            if round != now.round or not (now.phase is Phase.LOBBY or now.player(seat) in now.awaited):
                return
            if round == BUILDING:
                database.execute("DELETE FROM players WHERE seat = ?", [seat])
            else:
                database.execute(
                    "INSERT OR IGNORE INTO turns (round, seat, outcome) VALUES (?, ?, ?)",
                    [round, seat, PlayOutcome.GAVE_UP.value],
                )

    # Building and solving

    def move(self, seat: int, move: Move) -> None:
        with self._open() as (database, now):
            if not self._live_play(database, now, seat):
                return
            database.execute(
                "INSERT INTO moves (round, seat, move) VALUES (?, ?, ?)", [now.round, seat, json.dumps(move)]
            )
            if play := self._live_play(database, now, seat):
                database.execute("UPDATE turns SET taps = ? WHERE round = ? AND seat = ?", [play.taps, now.round, seat])
                if play.won:
                    self._finish(database, now, seat, PlayOutcome.WON)

    def ready(self, seat: int) -> None:
        with self._open() as (database, now):
            if now.phase is Phase.BUILDING and (play := self._live_play(database, now, seat)):
                if why := game_of(play.board).rules.why_not(play.board):
                    raise Refused(why)
                database.execute("UPDATE players SET layout = ? WHERE seat = ?", [dumps(play.board), seat])

    def unready(self, seat: int) -> None:
        with self._open() as (database, now):
            if now.phase is not Phase.BUILDING:
                raise Refused("Everyone is ready, so the layouts are final.")
            database.execute("UPDATE players SET layout = NULL WHERE seat = ?", [seat])

    def start(self, seat: int, watch: Watch | None = None) -> None:
        """Show the player this round's board and start their clock. A lone player's is generated first."""
        before = self.snapshot()
        lone = before and before.phase is Phase.SOLVING and len(before.players) == 1
        spare = dumps(generated(before.blank, before.id, watch or Watch())) if before and lone else None
        with self._open() as (database, now):
            if before and (now.id, now.round) == (before.id, before.round) and now.round and now.player(seat):
                database.execute("UPDATE match SET generated = COALESCE(generated, ?)", [spare])
                database.execute(
                    "INSERT OR IGNORE INTO turns (round, seat, started) VALUES (?, ?, ?)",
                    [now.round, seat, self.clock()],
                )

    def give_up(self, seat: int) -> None:
        with self._open() as (database, now):
            if now.phase is Phase.SOLVING and self._live_play(database, now, seat):
                self._finish(database, now, seat, PlayOutcome.GAVE_UP)

    def _finish(self, database: sqlite3.Connection, now: Snapshot, seat: int, outcome: PlayOutcome) -> None:
        database.execute(
            "UPDATE turns SET outcome = ?, seconds = MIN(MAX(? - started, 0), ?) WHERE round = ? AND seat = ?",
            [outcome.value, self.clock(), now.terms.seconds, now.round, seat],
        )
