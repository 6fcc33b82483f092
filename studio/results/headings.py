"""What a column of a table of plays seems to hold, by its heading and some of its values."""

import re
from collections.abc import Sequence
from contextlib import suppress
from statistics import median
from typing import NamedTuple
from unicodedata import normalize

from studio.core.errors import InputError
from studio.files.dates import read_dates
from studio.results.cells import OUTCOMES, YES_NO, has_digit, spelling, with_units

IGNORE = "ignore"
ROLES = {
    "date": "the puzzle’s date",
    "number": "the puzzle’s number",
    "seconds": "the time in seconds",
    "milliseconds": "the time in milliseconds",
    "minutes": "the time in minutes",
    "outcome": "the outcome",
    "gave_up": "whether the player gave up",
    "tester": "the player’s name",
    "id": "the play’s id",
    "count": "the number of such plays",
    "taps": "taps",
    "hints": "a player’s hints",
    "players": "the number of players",
    "started": "the number who started",
    "solved": "the number who solved it",
    "solve_rate": "the solve rate",
    "failure_rate": "the failure rate",
    "median_seconds": "the median time in seconds",
    "median_milliseconds": "the median time in milliseconds",
    "median_minutes": "the median time in minutes",
    "flawless": "the number of flawless solves",
    "flawless_rate": "the flawless rate",
    "total_hints": "the total of hints",
    "hint_rate": "the share who took a hint",
    IGNORE: "nothing",
}
UNITS = {"seconds": 1.0, "milliseconds": 0.001, "minutes": 60.0}


def _any_of(words: str) -> re.Pattern[str]:
    """Matches a heading that has one of these as a word. One that ends in * may go on."""
    return re.compile(rf"\b(?:{'|'.join(word.replace('*', '[a-z]*') for word in words.split())})\b")


def _only(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:(?:{'|'.join(words.split())})(?: |$))+$")


_WIN = _any_of("solv* won wins? winners? success* succeed* complet* finish* correct clear* passed")
_LOSS = _any_of("gave* give* quit* abandon* fail* lost dnf skip* surrender* forfeit* reveal* unsolved not incomplete")
_RATE = _any_of("rate pct percent* share ratio fraction")
_TIME = _any_of("time duration elapsed taken")
_UNIT_WORDS = {
    "milliseconds": _any_of("ms msecs? millis*"),
    "seconds": _any_of("s secs? seconds?"),
    "minutes": _any_of("mins? minutes?"),
}
_OTHER_TIME = _any_of(
    "^min max* best worst fastest slowest p[0-46-9][0-9] q[13] std* limit par first start* end "
    "hints? idle paus* load* zone since day local stamp"
)
_MEDIAN, _MEAN, _TOTAL = _any_of("median med p50"), _any_of("avg average mean per"), _any_of("total sum")
_PUZZLE, _DATE = _any_of("puzzle board level daily"), _any_of("date day datum fecha")
_COUNTING = "n no num number of count total unique distinct daily active"
_PLAYERS = _only(f"{_COUNTING} players? users? people visitors dau")
_STARTED = _only(f"{_COUNTING} players users started starts starters")
_PLAYS = _only(f"{_COUNTING} plays? events? games sessions rows records freq frequency occurrences weight")
_TESTER = _only("tester player user name username nickname id uid pseudo")
_NUMBER = _only("puzzle board level day daily number num no n id")
_ABOUT_THE_PLAYER = _any_of("mobile premium paid supporter subscri* member new returning dark logged archive")
# These differ between two exports of the same plays.
_VOLATILE = re.compile(r"^(?:n|no|row|row number|index|rank|unnamed.*)?$|export|download|generated|report")
_SECONDS_LIKELY = (10, 1800)  # for a median with no unit, to be taken for seconds


class Meaning(NamedTuple):
    role: str  # a key of `ROLES`
    rank: int = 1  # where two columns have one role, the higher is taken
    doubt: str = ""  # why it must be confirmed, if the role has no surer column


def words_of(heading: str) -> str:
    """`medianTime (s)` gives `median time s`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", normalize("NFKC", heading[:200])).lower()
    return " ".join(re.findall(r"[^\W_]+", spaced.replace("%", " pct ")))


def is_volatile(heading: str) -> bool:
    return bool(_VOLATILE.search(words_of(heading)))


def meaning(heading: str, values: Sequence[str] = ()) -> Meaning | None:
    words, values = words_of(heading), [value for value in values if value]
    figures = [value for value in values if has_digit(value)]
    return (
        _as_date(words, figures)
        or _as_time(words, figures)
        or _as_outcome(words, {spelling(value) for value in values} - {""}, bool(figures))
        or _as_figure(words, figures)
    )


def is_date(text: str) -> bool:
    with suppress(InputError):
        return bool(read_dates([("25/01/2000", ""), (text, "")]))
    with suppress(InputError):
        return bool(read_dates([("01/25/2000", ""), (text, "")]))
    return False


def _as_date(words: str, figures: Sequence[str]) -> Meaning | None:
    named = bool(_DATE.search(words))
    # A spreadsheet's serial number is a date only under a heading that says so.
    found = [is_date(text) and (named or not re.fullmatch(r"[0-9]{5}([.,][0-9]+)?", text)) for text in figures[:20]]
    if not (sum(found) > len(found) / 2 or words in ("date", "puzzle date", "board date")):
        return None
    if _PUZZLE.search(words):
        return Meaning("date", 4)
    return None if _VOLATILE.search(words) and not named else Meaning("date", {"date": 3, "day": 2}.get(words, 1))


def _as_time(words: str, figures: Sequence[str]) -> Meaning | None:
    unit = next((unit for unit, spelt in _UNIT_WORDS.items() if spelt.search(words)), None)
    if not (unit or _TIME.search(words) or words == "median") or _OTHER_TIME.search(words) or "hints" in words:
        return None
    doubt = "" if unit else _doubt_of_unit(figures)
    if _MEAN.search(words):
        return Meaning(f"median_{unit or 'seconds'}", 0, "is an average, and the studio goes by medians")
    role = f"{'median_' * bool(_MEDIAN.search(words))}{unit or 'seconds'}"
    return Meaning(role, 1 + 2 * bool(unit) + bool(words == unit or _WIN.search(words) or "active" in words), doubt)


def _doubt_of_unit(figures: Sequence[str]) -> str:
    spelt = [seconds for text in figures if (seconds := with_units(text)) is not None]
    if len(spelt) > len(figures) / 2:
        return "could be the time of day" if median(spelt) > 3600 else ""
    bare = [float(found[0]) for text in figures if (found := re.match(r"[0-9]{1,15}", text))]
    return "" if not bare or _SECONDS_LIKELY[0] <= median(bare) <= _SECONDS_LIKELY[1] else "does not say its unit"


def _as_outcome(words: str, values: set[str], numeric: bool) -> Meaning | None:
    if words in ("outcome", "result"):
        return Meaning("outcome", 3)
    if values and values <= OUTCOMES.keys() - {"left", "flawless", "perfect"}:
        return Meaning("outcome", 2)
    two_valued = bool(values) and values <= YES_NO.keys()
    if re.search(r"\b(?:status|outcome|result)\b", words):
        known = len(values & OUTCOMES.keys()) > len(values) / 2
        return Meaning("outcome", 2 * known, "" if known else "may say who won, but not in words that are known")
    if _RATE.search(words) or not (two_valued or (values and not numeric)):
        return None
    if _LOSS.search(words):
        return Meaning("gave_up") if two_valued else None
    if _WIN.search(words):
        return Meaning("outcome", 1, "" if two_valued else "may say who won, but not in words that are known")
    varies = two_valued and len({YES_NO[value] for value in values}) == 2
    if varies and not _ABOUT_THE_PLAYER.search(words) and not _as_figure(words, ["1"]) and "undo" not in words:
        return Meaning("outcome", 0, "holds yes and no, and might say who won")
    return None


def _as_figure(words: str, figures: Sequence[str]) -> Meaning | None:
    whole = all(
        re.fullmatch(r"#?[0-9]+(?:[,.'’\s][0-9]{3})*(?:[.,]0+)?", text) and text[:2] != "0." for text in figures
    )
    rate = bool(_RATE.search(words)) or any("%" in text for text in figures)
    if re.search(r"\b(?:flawless|perfect)", words):
        return Meaning("flawless_rate" if rate or not whole else "flawless")
    if "hint" in words and not re.search(r"left|remaining|time|sec", words):
        return Meaning("hint_rate" if rate else "total_hints" if _TOTAL.search(words) else "hints")
    if _LOSS.search(words):
        return Meaning("failure_rate") if rate else None
    if _WIN.search(words):
        return Meaning("solve_rate" if rate or not whole else "solved")
    if re.search(r"\b(?:taps?|moves?|clicks?)\b", words):
        return Meaning("taps")
    if words in ("play id", "attempt id"):
        return Meaning("id")
    if _TESTER.match(words) and words not in ("id", "uid"):
        return Meaning("tester", 1 + ("id" not in words) + (words in ("tester", "player", "user")))
    if not whole:
        return None
    if _NUMBER.match(words) and (_PUZZLE.search(words) or words == "number"):
        return Meaning("number")
    if _STARTED.match(words) and "start" in words:
        return Meaning("started")
    if _PLAYS.match(words) and words not in ("no", "num", "total", "active", "daily", "event", "play"):
        return Meaning("count", 1 + ("count" in words))
    return Meaning("players", 1 + ("player" in words)) if _PLAYERS.match(words) and len(words) > 2 else None
