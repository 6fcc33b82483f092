"""Tells what became of an imported file: how much was added, updated and known already, and what was left out."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from studio.core.words import counted, first_few
from studio.results.imports import Import
from studio.results.reading.account import Account
from studio.results.store import Plays, merged


@dataclass(repr=False)
class ImportedPlays:
    """What became of a file. The counts are of plays, or with `totals`, of days."""

    added: int = 0
    updated: int = 0
    known: int = 0
    totals: bool = False
    strays: list[str] = field(default_factory=list)  # for each play or day with no board here, what it named
    fewer: int = 0  # days whose totals do not count, since more of their players are known already
    unrenamed: int = 0  # plays that stay with the tester whom an earlier log named
    rows: Account = field(default_factory=Account)
    notes: list[str] = field(default_factory=list)
    from_table: bool = False
    source: str = ""  # the digest by which the workspace knows the file
    files: Sequence[Path] = ()  # those that were written
    undo: Callable[[], None] = lambda: None  # takes the import back, and brings back what it replaced

    def __repr__(self) -> str:
        return "\n".join(filter(None, (self.summary, *self.notes, self.warning)))

    @property
    def empty(self) -> bool:
        return not (self.added or self.updated or self.known or self.fewer)

    @property
    def summary(self) -> str:
        what = f"the totals of {counted(self.added, 'day')}" if self.totals else counted(self.added, "play")
        updated = f"; updated {self.updated:,}" if self.updated else ""
        known = f"; {self.known:,} {'was' if self.known == 1 else 'were'} here already" if self.known else ""
        return f"Imported {what}{updated}{known}."

    @property
    def warning(self) -> str:
        places, sentences = sorted(set(self.strays)), []
        shown = first_few(places)
        if places and self.totals:
            sentences.append(f"No board is on {shown}, so the fit cannot use {counted(len(places), 'day')}.")
        elif places:
            sentences.append(
                f"Skipped {counted(len(self.strays), 'play')}, since this workspace lacks the board that was played: "
                f"{shown}. Put it back as it was, and import the file again."
            )
        if self.fewer:
            sentences.append(f"Did not take {counted(self.fewer, 'day')} with fewer players than were imported before.")
        if self.unrenamed:
            sentences.append(f"Did not take a new name for {counted(self.unrenamed, 'play')} of an earlier tester.")
        return " ".join(sentences)


def count_days(imported: ImportedPlays, new: Import, before: Plays, rest: Plays, after: Plays) -> None:
    """Count the days that were added, updated and known. `rest` is `before`, less what the import replaces."""
    old, now = ({day.date: day for day in plays.totals} for plays in (before, after))
    own = {day.date: day.players for day in merged([new]).totals}
    others = (part for each in rest.files if each.source not in new.overrides for part in each.totals)
    largest = {(part.date, part.segment): part.players for part in sorted(others, key=lambda part: part.players)}
    fewer = {part.date for part in new.totals if part.players < largest.get((part.date, part.segment), 0)}
    fewer |= {part.date for part in new.totals if not part.segment and part.players < now[part.date].players}
    fewer = {date for date in fewer if own[date] < now[date].players}
    imported.added, imported.fewer = len(own.keys() - old.keys()), len(fewer)
    imported.updated = sum(old[date] != now[date] for date in (own.keys() & old.keys()) - fewer)
    imported.known = len(own) - imported.added - imported.updated - imported.fewer


def count_plays(imported: ImportedPlays, new: Import, before: Plays, rest: Plays, after: Plays) -> None:
    """Count the plays that were added, updated and known. One that takes the place of another is an update."""
    was, old, now = ({log.id: log for log in plays.logs} for plays in (before, rest, after))
    both = [(was.get(log.id, old[log.id]), now[log.id]) for log in new.plays if log.id in old and log.id in now]
    replaced, fresh = Counter(log.result for log in before.logs if log.id not in old), max(len(now) - len(old), 0)
    unchanged = min((replaced & Counter(log.result for log in new.plays)).total(), fresh) if replaced else 0
    imported.added = max(fresh - replaced.total(), 0)
    imported.updated = sum((one.result, one.tester) != (other.result, other.tester) for one, other in both)
    imported.updated += fresh - imported.added - unchanged
    imported.known = len(new.plays) - imported.added - imported.updated
