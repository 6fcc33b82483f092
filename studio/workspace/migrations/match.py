"""A match of format 1, in which a Reset while solving could not be undone."""

import json
import sqlite3
from collections import Counter


def spell_out_resets(database: sqlite3.Connection) -> None:
    """Replace each such Reset by an Undo for every tap before it, which likewise leaves nothing to take back."""
    moves = database.execute("SELECT round, seat, move FROM moves WHERE round > 0 ORDER BY number").fetchall()
    database.execute("DELETE FROM moves WHERE round > 0")
    taps = Counter[tuple[int, int]]()
    for round, seat, move in moves:
        kind = json.loads(move)[0]
        taps[round, seat] += kind == "tap"
        made = ['["undo"]'] * taps.pop((round, seat)) if kind == "reset" else [move]
        rows = [(round, seat, each) for each in made]
        database.executemany("INSERT INTO moves (round, seat, move) VALUES (?, ?, ?)", rows)
