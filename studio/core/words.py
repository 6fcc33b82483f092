"""Small phrases that many messages share."""

import datetime as dt
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from studio.core.geometry import Cell


def place(cell: Cell) -> str:
    return f"row {cell[0]}, column {cell[1]}"


def day_name(date: dt.date | None, year: bool = True) -> str:
    if not date:
        return "No date"
    return f"{date:%a} {date.day} {date:%b} {date.year}" if year else f"{date:%a} {date.day} {date:%b}"


def from_to(first: object, last: object) -> str:
    """Return a phrase such as "3 to 7", or only "3" if both ends are the same."""
    return str(first) if first == last else f"{first} to {last}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(phrases: Iterable[object], last: str = "and") -> str:
    words = [str(phrase) for phrase in phrases]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def first_few(phrases: Sequence[object], most: int = 3) -> str:
    """Return a list such as "a, b, c and 4 more"."""
    return listed(phrases if len(phrases) <= most else [*phrases[:most], f"{len(phrases) - most:,} more"])


def same_name(one: str, other: str) -> bool:
    """Return whether two names differ only in their capitals and spacing."""
    return one.casefold().split() == other.casefold().split()


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return a sentence that suggests the nearest known word, or else lists them all."""
    known = list(known)
    close = get_close_matches(word[:40], known, n=1)
    return f'Did you mean "{close[0]}"?' if close else f"Use {listed(known, 'or')}."


def duration(seconds: float) -> str:
    if seconds < 59.5:
        return f"{seconds:.0f} s"
    if seconds >= 7200:
        return f"{seconds / 3600:,.0f} h"
    return f"{seconds / 60:.1f} min".replace(".0", "") if seconds < 600 else f"{seconds / 60:,.0f} min"
