"""Who played what: the logged plays, and their sums by board and by tester."""

from typing import NamedTuple

import pandas as pd

from studio.analysis.rated_boards import DATE, RatedBoards
from studio.analysis.results import plays_table
from studio.results.plays import PlayOutcome
from studio.results.store import Plays
from studio.workspace.entry import title_of

NO_NAME = "No name"
_MOST_NAMED = 3


class WhoPlayed(NamedTuple):
    plays: pd.DataFrame
    boards: pd.DataFrame  # with the days that have only totals, whose `fingerprint` is missing
    testers: pd.DataFrame


def who_played(rated: RatedBoards, found: Plays, results: pd.DataFrame) -> WhoPlayed:
    """Sum the plays by board and by tester.

    A board goes by the title and date that it has now. Names that differ only in capitals are one tester's.
    """
    plays = plays_table(found.logs)
    entries = rated.state.by_fingerprint
    titles = {key: title_of(board) for key, board in {log.board.fingerprint: log.board for log in found.logs}.items()}
    titles = {
        key: entries[key].title if key in entries else f"{title} (since changed)" for key, title in titles.items()
    }
    dates = pd.Series({key: entry.date for key, entry in entries.items()}, dtype=DATE)
    names = plays["tester"].replace("", NO_NAME)
    won = plays["outcome"] == PlayOutcome.WON.value
    plays = plays.assign(
        board=plays["fingerprint"].map(titles).astype("string"),
        date=pd.Series(dates.reindex(plays["fingerprint"]).to_numpy()).fillna(plays["date"]),
        tester=names.groupby(names.str.casefold()).transform("first"),
        won=won,
        gave_up=plays["outcome"] == PlayOutcome.GAVE_UP.value,
        winning_seconds=plays["seconds"].where(won),
    )
    sums = {
        "plays": ("id", "size"),
        "solve_rate": ("won", "mean"),
        "gave_up": ("gave_up", "sum"),
        "hints": ("hints", "sum"),
        "median_seconds": ("winning_seconds", "median"),
    }
    boards = plays.groupby("fingerprint").agg(board=("board", "first"), date=("date", "first"), **sums)
    named = plays.drop_duplicates(["fingerprint", "tester"]).groupby("fingerprint")["tester"]
    boards["testers"] = named.agg(_some_of).astype("string")
    live = results[results["source"] == "totals"]
    days = live[["date", "solve_rate", "median_seconds"]].assign(
        board=live["title"].fillna("No board"), plays=live["players"], testers="Daily totals"
    )
    boards = pd.concat([boards.reset_index().astype({"gave_up": "Int64"}), days], ignore_index=True)
    testers = plays.groupby("tester").agg(boards=("fingerprint", "nunique"), **sums).reset_index()
    return WhoPlayed(plays, boards.astype({"testers": "string"}), testers)


def _some_of(names: "pd.Series[str]") -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names.iloc[:_MOST_NAMED]) + more
