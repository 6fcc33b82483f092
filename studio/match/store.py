"""The SQLite file that the players' kernels share."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from studio.core.errors import InputError
from studio.workspace.migrations.match import spell_out_resets

FORMAT = 2  # kept in SQLite's `user_version`
_SECONDS_TO_WAIT = 30

_SCHEMA = (
    # One row. `generated` is a lone player's board. Boards are the text of board files.
    "CREATE TABLE match (id TEXT, terms TEXT, blank TEXT, begun INTEGER DEFAULT 0, generated TEXT)",
    # `layout` is set while the player is ready.
    "CREATE TABLE players (seat INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT UNIQUE, name TEXT, layout TEXT)",
    "CREATE TABLE turns (round INTEGER, seat INTEGER, started REAL, outcome TEXT, seconds REAL DEFAULT 0,"
    " taps INTEGER DEFAULT 0, PRIMARY KEY (round, seat))",
    # Moves are only ever added, so two that arrive together both count.
    "CREATE TABLE moves (number INTEGER PRIMARY KEY, round INTEGER, seat INTEGER, move TEXT)",
    "CREATE INDEX moves_of_turn ON moves (round, seat)",
)


@contextmanager
def transaction(path: Path, *, writing: bool) -> Iterator[sqlite3.Connection]:
    """Open the database for reads and writes that happen together or not at all.

    A writer takes the lock before it reads, so what it has read stays true.
    """
    try:
        with closing(sqlite3.connect(path, timeout=_SECONDS_TO_WAIT, isolation_level=None)) as database:
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            _check_format(database, path)
            yield database
            database.execute("COMMIT")
    except sqlite3.OperationalError as error:
        raise InputError(f"{path}: the match cannot be read or written: {error}") from None
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path}: the match cannot be read: {error}. Delete the file to start afresh") from None


def _check_format(database: sqlite3.Connection, path: Path) -> None:
    [found] = database.execute("PRAGMA user_version").fetchone()
    if found > FORMAT:
        raise InputError(f"{path}: its format is {found}, and this studio reads up to {FORMAT}. Update the studio")


def prepare(path: Path) -> None:
    with transaction(path, writing=True) as database:
        [found] = database.execute("PRAGMA user_version").fetchone()
        if not found:
            for statement in _SCHEMA:
                database.execute(statement)
        elif found == 1:
            spell_out_resets(database)
        if found != FORMAT:
            database.execute(f"PRAGMA user_version = {FORMAT}")
