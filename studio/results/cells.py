"""The cells of a table of plays, as games and analytics tools write them."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache

from studio.core.errors import InputError
from studio.core.fields import whole_number
from studio.core.words import likely
from studio.files.tables import read_numbers
from studio.results.plays import PlayOutcome

_SPELLINGS = {
    PlayOutcome.WON: "won, win, solved, solve, success, successful, succeeded, complete, completed, finished, done, "
    "cleared, correct, passed, pass, victory, flawless, perfect",
    PlayOutcome.GAVE_UP: "gave up, give up, gaveup, giveup, given up, quit, surrendered, forfeit, forfeited, "
    "resigned, revealed, skipped, failed, fail, failure, lost, loss, lose",
    PlayOutcome.UNFINISHED: "unfinished, unsolved, not solved, incomplete, abandoned, left, dnf, did not finish, "
    "started, in progress, playing",
    PlayOutcome.OUT_OF_TIME: "out of time, timeout, time out, timed out, expired",
}
OUTCOMES = {word: outcome for outcome, words in _SPELLINGS.items() for word in words.split(", ")}
YES_NO = dict.fromkeys(("1", "1.0", "true", "t", "yes", "y", "x", "✓", "wahr", "vrai"), True) | dict.fromkeys(
    ("0", "0.0", "false", "f", "no", "n", "✗", "falsch", "faux"), False
)

NO_DAY = re.compile(r"#|\W*(?:grand |sub)?total|\D*$", re.IGNORECASE)

_DIGIT = re.compile(r"\d")
_GROUPED = re.compile(r"[0-9]{1,3}(?:[,.'’\s][0-9]{3})+")
_PLAIN = re.compile(r"[-+]?[0-9][0-9.,'’\s]*")
_CLOCK = re.compile(r"(?:([0-9]+) days?,? )?(?:([0-9]+):)?([0-9]+):([0-5][0-9](?:[.,][0-9]+)?)")
_PART = re.compile(r"(?:pt)?\s*([0-9]+(?:[.,][0-9]+)?)\s*(ms|h(?:ou)?r?s?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)\s*")
_SECONDS_IN = {"h": 3600.0, "m": 60.0, "s": 1.0}


def has_digit(text: str) -> bool:
    """A cell without one, such as "n/a", "inf" or "(not set)", stands for no value."""
    return bool(_DIGIT.search(text)) and "#DIV/0!" not in text


def spelling(text: str) -> str:
    """Empty for a word that stands for no value."""
    word = " ".join(text.lower().replace("_", " ").replace("-", " ").split())
    return "" if word in ("n/a", "#n/a", "na", "nan", "null", "none", "undefined", "(not set)") else word


@lru_cache(maxsize=256)
def outcome(text: str) -> PlayOutcome | None:
    """None for a blank. A plain "no" does not say whether the player gave up."""
    word = spelling(text)
    if word in YES_NO:
        return PlayOutcome.WON if YES_NO[word] else PlayOutcome.UNFINISHED
    if word and word not in OUTCOMES:
        raise InputError(f'"{text:.40}" is not known. {likely(word, PlayOutcome)}')
    return OUTCOMES.get(word)


@lru_cache(maxsize=256)
def yes(text: str) -> bool:
    if (word := spelling(text)) and word not in YES_NO:
        raise InputError(f'"{text:.40}" is neither yes nor no')
    return YES_NO.get(word, False)


@lru_cache(maxsize=4096)
def count(text: str) -> int | None:
    """A yes counts as 1. In a count, a comma or a point before three digits can only set off thousands."""
    text = text.strip().lstrip("'")
    if not has_digit(text):
        return int(YES_NO[spelling(text)]) if spelling(text) in YES_NO else None
    digits = re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else re.sub(r",0+$", "", text)
    try:
        found = whole_number(digits, "")
    except InputError:
        found = -1
    if found < 0:
        raise InputError(f'"{text:.40}" is not a count')
    return found


def with_units(text: str) -> float | None:
    """The seconds in `1:23.45`, `0:01:23`, `1m 23s` or `PT83S`. None for anything else."""
    text = text.strip().lstrip("'").lower()
    if clock := _CLOCK.fullmatch(text):
        days, hours, minutes, seconds = (float((part or "0").replace(",", ".")) for part in clock.groups())
        return round(((days * 24 + hours) * 60 + minutes) * 60 + seconds, 6)
    if len(text) < 40 and (parts := _PART.findall(text)) and not _PART.sub("", text):
        return sum(float(n.replace(",", ".")) * (0.001 if unit == "ms" else _SECONDS_IN[unit[0]]) for n, unit in parts)
    return None


class Numbers:
    """Reads one column's numbers, with the decimal mark that a sample of them settles."""

    def __init__(self, sample: Iterable[tuple[str, str]]) -> None:
        plain = [(text, where) for cell, where in sample if _PLAIN.fullmatch(text := cell.rstrip("% \xa0"))]
        self._mark = ""
        if any("," in text for text, _ in plain):
            read_numbers(plain)  # refuses a column that is ambiguous, or has both marks
            self._mark = "," if read_numbers([*plain, ("1.000", "")])[-1] == 1000 else "."

    def number(self, text: str) -> float | None:
        try:
            if self._mark == "," and "." in text:
                raise ValueError
            found = float(text.replace(",", ".") if self._mark == "," else text)
        except ValueError:
            if not has_digit(text):
                return None
            settled = [(f"0{self._mark}5", "")] if self._mark else []
            try:
                found = read_numbers([*settled, (text.rstrip("% \xa0"), "")])[-1]
            except InputError as error:
                raise InputError(str(error).removeprefix(": ")) from None
        return found if math.isfinite(found) else None

    def seconds(self, text: str, unit: float) -> float | None:
        """`unit` is the seconds that a bare 1 stands for."""
        if self._mark != "," and text.replace(".", "", 1).isdecimal():  # nearly every row of a long log
            return float(text) if unit == 1 else round(float(text) * unit, 6)
        if (spelt := with_units(text)) is not None:
            return spelt
        found = self.number(text)
        return found if found is None or unit == 1 else round(found * unit, 6)
