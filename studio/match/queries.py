"""The match as it is read from the database, within one transaction."""

import json
import sqlite3
from functools import lru_cache

from studio.core.board import Board
from studio.core.move import Move
from studio.core.recipe import ANY_SCORE, Recipe
from studio.files.boards import loads
from studio.match.rules import Player, Snapshot, Terms, Turn
from studio.results.plays import PlayOutcome


@lru_cache(maxsize=16)
def _board(text: str) -> Board:
    return loads(text)


def terms_text(terms: Terms) -> str:
    return json.dumps({"size": terms.recipe.size, "options": dict(terms.recipe.options), "seconds": terms.seconds})


def snapshot(database: sqlite3.Connection, now: float) -> Snapshot | None:
    if not (row := database.execute("SELECT id, terms, blank, begun FROM match").fetchone()):
        return None
    values = json.loads(row[1])
    terms = Terms(Recipe(tuple(values["size"]), values["options"], ANY_SCORE), values["seconds"])
    seated = database.execute("SELECT seat, name, layout IS NOT NULL FROM players ORDER BY seat")
    players = tuple(Player(seat, name, bool(ready)) for seat, name, ready in seated)
    turns = {}
    for round, seat, started, outcome, seconds, taps in database.execute("SELECT * FROM turns"):
        # Time runs out with nobody there to write it down.
        if not outcome and now - started >= terms.seconds:
            outcome, seconds = PlayOutcome.OUT_OF_TIME, terms.seconds
        turns[round, seat] = Turn(started, outcome and PlayOutcome(outcome), seconds, taps)
    return Snapshot(row[0], terms, _board(row[2]), bool(row[3]), players, turns)


def seat_of(database: sqlite3.Connection, key: str) -> int | None:
    return next((seat for [seat] in database.execute("SELECT seat FROM players WHERE key = ?", [key])), None)


def layout(database: sqlite3.Connection, builder: Player | None) -> Board | None:
    """Return a ready player's board, or the generated one if there is no builder."""
    if builder:
        [text] = database.execute("SELECT layout FROM players WHERE seat = ?", [builder.seat]).fetchone()
    else:
        [text] = database.execute("SELECT generated FROM match").fetchone()
    return _board(text) if text else None


def moves(database: sqlite3.Connection, round: int, seat: int) -> list[Move]:
    rows = database.execute("SELECT move FROM moves WHERE round = ? AND seat = ? ORDER BY number", [round, seat])
    return [Move(*json.loads(text)) for [text] in rows]
