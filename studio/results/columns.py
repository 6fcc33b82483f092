"""A table of plays: where its header is, which column is taken for what, and what is in doubt."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from studio.core.board import digest
from studio.core.errors import InputError
from studio.core.fields import word
from studio.core.words import likely, listed
from studio.files.parsing import parse_json
from studio.files.tables import ROWS_ABOVE_HEADER, SEPARATORS
from studio.files.text import MB, read_text
from studio.files.writing import write_atomic
from studio.results.cells import NO_DAY, YES_NO, has_digit, spelling
from studio.results.headings import IGNORE, ROLES, UNITS, Meaning, is_date, is_volatile, meaning, words_of
from studio.workspace.storage.layout import PLAYS

Choices = Mapping[str, str]  # a role for some headings

FORMAT = 1
SAMPLE_LENGTH = 200_000  # characters

_MOST_COLUMNS, _ROWS_JUDGED = 200, 300
_MEDIANS = tuple(f"median_{unit}" for unit in UNITS)
_OF_TOTALS = (*_MEDIANS, "solve_rate", "failure_rate", "solved", "started", "flawless_rate", "hint_rate")
_OF_PLAYS = ("outcome", "gave_up", "tester", "id", "taps")
_SYNONYMS = {"player": "tester", "time": "seconds", "median": "median_seconds", "median_time": "median_seconds"}


@dataclass(frozen=True)
class Sample:
    """The beginning of a table."""

    separator: str
    line: int  # of the header
    headings: Sequence[str]
    rows: Sequence[tuple[int, Sequence[str]]]  # each with its line

    def values(self, column: int) -> list[str]:
        return [cells[column] for _, cells in self.rows[:_ROWS_JUDGED] if column < len(cells)]

    def column(self, heading: str) -> int:
        names = [words_of(each) or each for each in self.headings]
        if (name := words_of(heading) or heading) not in names:
            raise InputError(f'there is no column "{heading:.40}". {likely(heading, filter(None, self.headings))}')
        return names.index(name)


@dataclass(frozen=True)
class Columns:
    sample: Sample
    roles: Mapping[int, str]  # by column. In doubt, the likeliest
    totals: bool  # whether a row is a day, and not a play
    doubts: Sequence[str]  # a sentence each. While there is one, nothing is imported
    chosen: Choices  # by the designer, now or for an earlier file

    @cached_property
    def at(self) -> dict[str, int]:
        return {role: column for column, role in self.roles.items() if role != IGNORE}

    @property
    def marking(self) -> list[int]:
        """The columns that tell equal rows apart: those of no other use, such as a device or a time stamp."""
        headings = enumerate(self.sample.headings)
        return [at for at, heading in headings if self.roles.get(at, "id") == "id" and not is_volatile(heading)]

    @property
    def account(self) -> str:
        headings = self.sample.headings
        taken = listed(f"“{headings[column]:.40}” for {ROLES[role]}" for role, column in self.at.items())
        passed = [f"“{heading:.40}”" for at, heading in enumerate(headings) if heading and at not in self.at.values()]
        return f"Took {taken}." + f" Passed over {listed(passed)}." * bool(passed)


def sample_of(head: str, chosen: Choices) -> Sample:
    """The header is the row of words, under any separator, that names the most things that are known."""
    named = set(map(words_of, chosen))
    head = head[:SAMPLE_LENGTH].rpartition("\n")[0] if len(head) > SAMPLE_LENGTH else head

    def likelihood(found: tuple[str, int, list[str]]) -> tuple[int, int]:
        cells = [cell for cell in found[2] if cell]
        return min(sum(bool(words_of(cell) in named or meaning(cell)) for cell in cells), 2), len(cells)

    candidates = [
        (separator, line, cells)
        for separator in SEPARATORS
        for line, cells in islice(_records(head, separator), ROWS_ABOVE_HEADER)
        if sum(map(bool, cells)) > 1 and not any(cell[:1].isdigit() and len(words_of(cell)) < 20 for cell in cells[:2])
    ]
    if not candidates:
        raise InputError("no header row names the columns, such as date and seconds")
    separator, line, headings = max(candidates, key=likelihood)
    if len(headings) > _MOST_COLUMNS:
        raise InputError(f"line {line} has too many cells; the limit is {_MOST_COLUMNS:,}")
    rows = [(at, cells) for at, cells in _records(head, separator) if at > line and any(cells) and cells != headings]
    # A row of units or a total must not be taken for a column's values. Unlike the others, it has no date.
    dated = Counter(at for _, cells in rows[:20] for at, cell in enumerate(cells) if len(cell) > 5 and is_date(cell))
    for day, _ in dated.most_common(1):
        rows = [(at, cells) for at, cells in rows if day < len(cells) and not NO_DAY.match(cells[day])]
    return Sample(separator, line, headings, rows)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):  # under the wrong separator, quotes need not pair up
        yield from ((reader.line_num, [cell.strip() for cell in cells[: _MOST_COLUMNS + 1]]) for cells in reader)


def read_choices(options: Sequence[str]) -> dict[str, str]:
    """From options such as `seconds=Time taken`."""
    chosen = {}
    for option in options:
        role, equals, heading = option.partition("=")
        if not (equals and heading.strip()):
            raise InputError(f'--column: "{option:.40}" is not ROLE=HEADING, as in seconds=Time')
        role = words_of(role).replace(" ", "_")
        chosen[heading.strip()] = word(_SYNONYMS.get(role, role), "--column", ROLES)
    return chosen


def columns_of(sample: Sample, chosen: Choices, remembered: Choices) -> Columns:
    picked = {sample.column(heading): role for heading, role in chosen.items()}
    taken = {_family(role) for role in picked.values()} - {IGNORE}
    picked = {sample.column(h): role for h, role in remembered.items() if _family(role) not in taken} | picked
    for column, role in picked.items():
        if role == "solved" and {spelling(value) for value in sample.values(column)} <= {*YES_NO, ""}:
            picked[column] = "outcome"
    found = {column: meaning(heading, sample.values(column)) for column, heading in enumerate(sample.headings)}
    meanings = {column: guess for column, guess in found.items() if guess}
    meanings |= {column: Meaning(role, 9) for column, role in picked.items()}
    totals = _are_totals(sample, meanings)
    roles, doubts = _settle(sample, _suited(sample, meanings, totals))
    doubts += _lacking(set(map(_family, roles.values())), totals)
    return Columns(sample, roles, totals, doubts, {sample.headings[column]: role for column, role in picked.items()})


def _family(role: str) -> str:
    """Roles of which a table needs only one."""
    return "seconds" if role.removeprefix("median_") in UNITS else "date" if role == "number" else role


def _are_totals(sample: Sample, meanings: Mapping[int, Meaning]) -> bool:
    roles = {each.role for each in meanings.values() if each.rank}
    if any(each.role in _OF_TOTALS and each.rank == 9 for each in meanings.values()):
        return True
    days = max(meanings, key=lambda at: (_family(meanings[at].role) == "date", meanings[at].rank), default=0)
    dates = [text for text in sample.values(days) if has_digit(text)]
    if roles & UNITS.keys() and (len(set(dates)) < len(dates) or roles & {"outcome", "tester"}):
        return {"players", "solve_rate"} <= roles  # as in a row for each platform
    return any(each.role in (*_OF_TOTALS, "players") for each in meanings.values())


def _suited(sample: Sample, meanings: Mapping[int, Meaning], totals: bool) -> dict[int, Meaning]:
    """The meanings that the columns have in this kind of table."""
    suited = {}
    for column, (role, rank, doubt) in meanings.items():
        if role == "number" and rank < 9:
            rank = 0  # a date is surer
        elif totals and role in UNITS:
            role, rank = f"median_{role}", rank if rank == 9 else 0
        elif role == ("count" if totals else "players"):
            role, rank = "players" if totals else "count", rank if rank == 9 else 0
        elif totals and role == "hints" and rank < 9 and _are_sums(sample.values(column)):
            role = "total_hints"
        elif not totals and role == "total_hints":
            role = "hints"
        elif not totals and role == "solved":
            role, rank, doubt = "outcome", rank, "" if rank == 9 else "may say who won, but is not only yes and no"
        elif role in (_OF_PLAYS if totals else (*_OF_TOTALS, "flawless")):
            continue
        suited[column] = Meaning(role, rank, doubt)
    return suited


def _are_sums(values: Sequence[str]) -> bool:
    """No player takes more than a few hints, and an average is seldom whole."""
    return any(
        re.fullmatch(r"(?:[4-9]|[1-9][0-9]+|[1-9][0-9]{0,2}(?:[,. ][0-9]{3})+)(?:[.,]0+)?", text) for text in values
    )


def _settle(sample: Sample, meanings: Mapping[int, Meaning]) -> tuple[dict[int, str], list[str]]:
    """One column for each role."""
    roles, doubts = {column: IGNORE for column, each in meanings.items() if each.role == IGNORE}, []
    for family in dict.fromkeys(_family(each.role) for each in meanings.values() if each.role != IGNORE):
        rivals = [column for column, each in meanings.items() if _family(each.role) == family]
        best = max(rivals, key=lambda column: (not meanings[column].doubt, meanings[column].rank))
        role, rank, doubt = meanings[best]
        roles[best], heading = role, f"{sample.headings[best]:.40}"
        level = [at for at in rivals if meanings[at][1:] == (rank, doubt) and sample.values(at) != sample.values(best)]
        if level and (family not in ("tester", "taps") or rank == 9):
            other = f"{sample.headings[level[0]]:.40}"
            doubts.append(f"Both “{heading}” and “{other}” could be {ROLES[role]}.")
        elif doubt and not (family == "outcome" and not rank and "gave_up" in (m.role for m in meanings.values())):
            doubts.append(f"“{heading}” {doubt}.")
    return dict(sorted(roles.items())), doubts


def _lacking(families: set[str], totals: bool) -> list[str]:
    needs = {"date": {"date"}, "seconds": {"seconds"}}
    if totals:
        needs |= {"players": {"players", "started"}, "seconds": {"seconds", "solve_rate", "solved", "failure_rate"}}
    return [f"No column seems to be {ROLES[role]}." for role, enough in needs.items() if not families & enough]


def remember(folder: Path, columns: Columns) -> None:
    """A file for each set of headings, so that two designers' choices seldom meet in git."""
    headings = sorted(map(words_of, columns.sample.headings))
    values = {"format": FORMAT, "headings": headings, "columns": columns.chosen}
    path = folder / PLAYS / "columns" / f"{digest(repr(headings))}.json"
    write_atomic(path, json.dumps(values, indent=1, ensure_ascii=False) + "\n")


def recall(folder: Path, sample: Sample) -> dict[str, str]:
    """Choices made for these headings, or some of them. That for a heading of no sure meaning holds in any file."""
    here, stored = set(map(words_of, sample.headings)), []
    for path in sorted((folder / PLAYS / "columns").glob("[!.]*.json")):
        with suppress(InputError, KeyError, TypeError, ValueError):  # the designer is asked again
            values = dict(parse_json(read_text(path, MB)))
            if values["format"] == FORMAT:
                stored.append((set(values["headings"]), {str(h): str(r) for h, r in dict(values["columns"]).items()}))
    recalled: dict[str, str] = {}
    for headings, chosen in sorted(stored, key=lambda each: (each[0] == here, len(each[0] & here))):
        for heading, role in chosen.items():
            if words_of(heading) in here and role in ROLES:
                guess = meaning(heading, sample.values(sample.column(heading)))
                if headings <= here or not guess or guess.doubt:
                    others = {h: r for h, r in recalled.items() if r == IGNORE or _family(r) != _family(role)}
                    recalled = others | {heading: role}
    return recalled
