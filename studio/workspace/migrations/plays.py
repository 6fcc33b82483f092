"""Reads older files of plays, totals and remembered columns.

Formats 1 and 2 of the plays and totals did not say what file they were imported from, so their imports have no name.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any
from zlib import crc32

from studio.core.board import digest
from studio.core.errors import InputError
from studio.core.fields import table

_KEYS = ("id", "board", "date", "tester", "seconds", "taps", "hints", "outcome", "own", "revision", "marks")
_DEFAULTS = {"date": None, "tester": "", "taps": None, "hints": 0, "own": False, "revision": 0}
_ID_FROM_A_TABLE = re.compile("[0-9a-f]{16}")


def upgraded(values: Mapping[str, Any], file_name: str) -> dict[str, Any]:
    """Return the values of a file of plays or totals as today's format holds them."""
    if "import" in values:
        return dict(values)
    values = table(values, "", ("format", "boards", "plays", "totals"), ("boards",))
    plays, totals = values.get("plays", []), values.get("totals", [])
    if not isinstance(totals, list):
        raise InputError("totals: expected a list")
    if not (isinstance(plays, list) and all(isinstance(play, dict) for play in plays)):
        raise InputError("expected a list of plays")
    # One file came from one import, so its plays have the same marks. Today a player's name is a mark too.
    first = plays[0] if plays else {}
    from_table = bool(_ID_FROM_A_TABLE.fullmatch(str(first.get("id"))))
    headings = sorted({*first.get("marks", ()), *(["@player"] if any(play.get("tester") for play in plays) else [])})
    rows = []
    for play in plays:
        play = _DEFAULTS | play
        marks = play.get("marks", {}) | {"@player": crc32(play["tester"].casefold().encode())}
        play["marks"] = "".join([f"{marks.get(heading, 0):08x}" for heading in headings]) if from_table else None
        rows.append([play[key] for key in _KEYS])
    about: dict[str, object] = {
        "source": digest(file_name),
        "name": "",
        "order": max((each.get("revision", 0) for each in (*plays, *totals)), default=0),
        "layout": "",
        "reading": "",
        "marks": headings if from_table else None,
        "repeats": {},
        "overrides": [],
    }
    return {"import": about, "boards": values["boards"], "plays": rows, "totals": totals}


def upgraded_answers(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return a file of remembered columns as today's format holds it. Format 1 had no meanings of words."""
    return {"values": {}, **values}


def is_outdated(revision: int, players: int, others: Sequence[tuple[int, int]]) -> bool:
    """Return whether a day's totals were replaced by one of the `others`, each a revision with its players.

    Those formats raised the revision at each import, and two git branches counted apart. A revision normally had more
    players than the one that it followed, and says nothing against still larger totals from another branch. One with
    fewer players than any that it could have followed was imported with `--replace`.
    """

    def was_forced(later: int, count: int) -> bool:
        before = [number for each, number in others if each == later - 1]
        return bool(before) and count < min(before)

    return any(later > revision and (count >= players or was_forced(later, count)) for later, count in others)
