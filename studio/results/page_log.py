"""Reads the log that a tester saves from the playable page."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from studio.core.errors import InputError
from studio.core.fields import table, whole_number, word
from studio.files.dates import read_date
from studio.files.parsing import check_format
from studio.files.tables import read_numbers
from studio.files.text import prefix_errors
from studio.games import GAMES
from studio.results.boards import Boards
from studio.results.plays import LONGEST_NAME, PlayLog, PlayOutcome, is_author
from studio.results.reading.table import MOST_PLAYS

FORMAT = 1
_KEYS = ("id", "game", "fingerprint", "date", "tester", "seconds", "taps", "hints", "outcome")


def read_page_log(typed: Mapping[str, object], boards: Boards, revision: int) -> Iterator[PlayLog | str]:
    """Yield each play. For one whose board the workspace lacks, it yields what the play named."""
    check_format(typed, FORMAT)
    if "days" in typed:
        raise InputError("this is a pack, not a log of plays. `studio import` reads packs")
    plays = table(typed, "", ("format", "plays"), ("plays",))["plays"]
    if not isinstance(plays, list):
        raise InputError("plays: expected a list")
    if len(plays) > MOST_PLAYS:
        raise InputError(f"there are too many plays; the limit is {MOST_PLAYS:,}")
    for number, play in enumerate(plays, 1):
        with prefix_errors(f"play {number}"):
            values = table(play, "", _KEYS, ("id", "fingerprint", "seconds", "outcome"))
            game = GAMES[word(values.get("game", boards.game.name), "game", GAMES)]
            fingerprint, taps, date = str(values["fingerprint"]).strip().lower(), values.get("taps"), values.get("date")
            if not (board := boards.by_fingerprint.get(fingerprint)):
                yield f"{date or fingerprint!s:.20}" if game is boards.game else f"a {game.title} board"
                continue
            yield PlayLog(
                board,
                read_numbers([(values["seconds"], "seconds")])[0],
                PlayOutcome(word(values["outcome"], "outcome", tuple(PlayOutcome))),
                tester := str(values.get("tester") or ""),
                None if taps is None else whole_number(taps, "taps"),
                whole_number(values.get("hints") or 0, "hints"),
                is_author(board, tester),
                read_date(str(date), "date") if date else None,
                str(values["id"])[:LONGEST_NAME],
                revision,
            )


def keeping_names(logs: Sequence[PlayLog], stored: Sequence[PlayLog]) -> list[PlayLog]:
    """Give plays back to the tester whom the workspace has them under, unless the log only corrects a name.

    A second tester who types another name into the same page saves the first one's plays under it, with new ones.
    """
    known, names = {log.id: log for log in stored}, {log.tester for log in stored}
    if all(log.id in known and log.progress == known[log.id].progress and log.tester not in names for log in logs):
        return list(logs)
    pairs = ((log, known.get(log.id)) for log in logs)
    return [replace(log, tester=old.tester, own=old.own) if old and old.tester else log for log, old in pairs]
