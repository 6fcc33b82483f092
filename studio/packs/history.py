"""Takes a history that went out from elsewhere as published, just as it was."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from studio.core.board import Answer, Board
from studio.core.errors import InputError, Refused
from studio.core.rating import Weights
from studio.core.watch import Watch
from studio.core.words import counted, from_to, listed
from studio.files.filing import Filing
from studio.games import game_of
from studio.packs.delivering import publication
from studio.packs.importing import refuse_unusable
from studio.packs.pack import Pack, PackPuzzle
from studio.packs.proof import each_board, rate_in_time
from studio.packs.verifying import verified
from studio.workspace import Entry, Workspace, rules
from studio.workspace.changes import Changes
from studio.workspace.entry import Status, approval_of
from studio.workspace.state import State

_MOST_DATES = 4  # that one sentence lists


class ImportedHistory(NamedTuple):
    added: list[Entry]  # the days that are newly published
    skipped: int  # days that were published already
    flaws: list[str]  # how the new days break the studio's rules. They are not reported again
    remarks: list[str]  # what changed in the workspace to make room
    next_day: tuple[dt.date, int]  # the day after the last published one, and its number

    def __str__(self) -> str:
        if not self.added:
            return f"Nothing new: {counted(self.skipped, 'day')} of the pack, all published already."
        span = from_to(self.added[0].date, self.added[-1].date)
        flaws = ", flaws and all" if self.flaws else ""
        skipped = f" Skipped {self.skipped:,} that the record has already." if self.skipped else ""
        date, number = self.next_day
        return (
            f"Took {counted(len(self.added), 'day')} as published ({span}){flaws}.{skipped} {date} is number {number}."
        )


class _Day(NamedTuple):
    date: dt.date
    puzzle: PackPuzzle  # with a difficulty, if it has or can be given one
    board: Board  # with its answer laid, if one is known
    flaw: str


def import_history(workspace: Workspace, pack: Pack, seconds: float, watch: Watch) -> ImportedHistory:
    """Publish every day of a pack under its own number: all of them, or none if one contradicts the record."""
    state = workspace.state().sound()
    refuse_unusable(workspace, pack)
    if pack.sections:
        raise InputError("the pack is a collection, which has no dates. Import it without --published")
    puzzles = _one_a_date(pack.puzzles)
    if puzzles[-1].number < 1:
        raise InputError(
            f"the pack's last day is number {puzzles[-1].number}, and the numbers must carry on from 1 or more"
        )
    _refuse_contradictions(state, puzzles)
    wanted = [each for each in puzzles if not _is_here(state, each)]
    # Proofs can be long, so they are made before the lock is taken.
    work = partial(_examined, seconds, state.settings.weights)
    days = list(each_board("Proving", [each.name for each in wanted], work, wanted, watch))
    with workspace.changing() as changes:
        _refuse_contradictions(state := changes.state, puzzles)
        days = [day for day in days if not _is_here(state, day.puzzle)]
        names, remarks = _publish(changes, days)
        _carry_numbers_on(changes)
    after = workspace.state()
    following = max(after.record) + rules.DAY
    if days and not after.record[last := following - rules.DAY].imported and last > days[-1].date:
        remarks.append(f"Later days are published already, so the numbers carry on from {last}.")
    if state.origin and (old := state.number(following)) != after.number(following):
        remarks.append(f"The numbers now carry on from the history: {following} was number {old:,} before.")
    flaws = _flaws(after, [day for day in days if day.date not in state.record])
    added = [after.named[name] for name in names]
    return ImportedHistory(added, len(puzzles) - len(added), flaws, remarks, (following, after.number(following)))


def _one_a_date(puzzles: Sequence[PackPuzzle]) -> list[PackPuzzle]:
    """Return the days without any that the pack lists twice alike."""
    days: dict[dt.date | None, PackPuzzle] = {}
    for puzzle in puzzles:
        first = days.setdefault(puzzle.date, puzzle)
        if (first.number, first.board.fingerprint) != (puzzle.number, puzzle.board.fingerprint):
            raise InputError(f"the pack has two different days for {puzzle.date}. Keep the one that players had")
    return list(days.values())


def _refuse_contradictions(state: State, puzzles: Sequence[PackPuzzle]) -> None:
    lines = []
    for day in map(publication, puzzles):
        known = state.record.get(day.date)
        if known and known.fingerprint != day.fingerprint:
            lines.append(f"{day.date} is published with another board, {known.name}.")
        elif known and known.number != day.number:
            lines.append(f"{day.date} is published as number {known.number:,}, and the pack has {day.number:,}.")
        elif (lost := state.unrecorded.get(day.date)) and lost.readable().board.fingerprint != day.fingerprint:
            lines.append(f"{day.date} was published with another board, {lost.name}.")
        lines += [f"{e.mention} cannot be read: {e.fault}" for e in state.calendar.get(day.date, ()) if not e.board]
    if lines:
        advice = "If the pack is right, withdraw those days and import it again."
        raise Refused("\n".join(["Nothing was imported, because the workspace disagrees:", *lines[:30], advice]))


def _is_here(state: State, puzzle: PackPuzzle) -> bool:
    return bool(puzzle.date and any(entry.publication for entry in state.calendar.get(puzzle.date, ())))


def _examined(seconds: float, weights: Weights | None, puzzle: PackPuzzle, watch: Watch) -> _Day:
    """Prove and rate a day. A flawed board keeps the answer that the pack gives, if that wins."""
    assert puzzle.date
    date, board = puzzle.date, puzzle.board
    _, answer, flaw = verified(seconds, puzzle, watch)
    if flaw and (puzzle.answer or puzzle.par or puzzle.hints):  # the board may be sound, and only those be wrong
        answer = verified(seconds, puzzle.without_answer(), watch).answer
    if answer:
        board = board.with_answer(answer)
    elif puzzle.answer and _wins(board, puzzle.answer):
        board = board.with_answer(puzzle.answer)
    if answer and puzzle.difficulty is None:
        with suppress(Refused):
            metrics = rate_in_time(board, seconds, watch).metrics
            puzzle = puzzle._replace(difficulty=puzzle.game.difficulty.model.score(metrics, weights))
    return _Day(date, puzzle, board, flaw)


def _wins(board: Board, answer: Answer) -> bool:
    rows, columns = board.size
    if not all(1 <= row <= rows and 1 <= column <= columns and len(glyph) == 1 for row, column, glyph in answer):
        return False
    try:
        (laid := board.with_answer(answer)).validate()
    except InputError:
        return False
    return laid.fingerprint == board.fingerprint and not game_of(laid).rules.why_not(laid)


def _publish(changes: Changes, days: Sequence[_Day]) -> tuple[list[str], list[str]]:
    """Give each day a file and a record. Returns the files' names, and remarks on the boards that made way."""
    state, names, remarks = changes.state, list[str](), []
    dates, holders = {day.date for day in days}, _holders(changes.state, days)
    for date, puzzle, board, _ in days:
        filing = Filing(date, "approved", approval_of(board, date), published=puzzle.number)
        known, holder = state.record.get(date), holders.get(date)
        if holder:
            own = holder.readable().board
            entry = changes.refile(holder, filing, own if own.answer else board.labelled(own.labels))
        else:
            entry = changes.add(board, filing, known.name if known else None)
        changes.record_day(date, known or publication(puzzle, entry.name)._replace(imported=True))
        changes.put(entry.name, entry.readable().changed(entry.readable().board, filing))  # judged anew, as published
        names.append(entry.name)
    kept = set(names)
    for entry in state.entries:
        if entry.date in dates and entry.name not in kept:
            changes.refile(entry, entry.readable().filing._replace(date=None, published=None))
            remarks.append(f"{entry.name} was on {entry.date}, where players had another board. It is unscheduled.")
    return names, remarks


def _holders(state: State, days: Sequence[_Day]) -> dict[dt.date, Entry]:
    """Return the file that already holds each day's very puzzle: the one on its date, or else one with no date."""
    holders: dict[dt.date, Entry] = {}
    used = set()
    for day in days:
        same = [e for e in rules.copies(state, day.board) if e.readable().board.fingerprint == day.board.fingerprint]
        spare = [e for e in same if not e.date and e.status is not Status.REJECTED and e.name not in used]
        if found := next(iter([e for e in same if e.date == day.date] + spare), None):
            holders[day.date] = found
            used.add(found.name)
    return holders


def _carry_numbers_on(changes: Changes) -> None:
    """Make the series count on from its latest published day, and keep the number of every earlier one."""
    days = [changes.record[date] for date in sorted(changes.record)]

    def is_in_step(date: dt.date, number: int) -> bool:
        return number - days[-1].number == (date - days[-1].date).days

    origin = changes.state.origin
    if not (origin and changes.settings.first_date and is_in_step(*origin)):
        first = next(day for day in days if day.number >= 1 and is_in_step(day.date, day.number))
        changes.settings = replace(changes.settings, first_date=first.date, first_number=first.number)
    for day in days:
        if not (day.imported or is_in_step(day.date, day.number)):
            changes.record_day(day.date, day._replace(imported=True))


def _flaws(state: State, days: Sequence[_Day]) -> list[str]:
    """Return a sentence for each rule that the days break: faults by date, and then the misfits of each kind."""
    faults, misfits, new = [], defaultdict(list), {day.date for day in days}
    for date, _, board, flaw in days:
        first = min(entry.date for entry in rules.copies(state, board) if entry.date and entry.publication)
        texts = flaw, first < date and f"It is a rerun of {first}, perhaps turned or flipped."
        faults += [f"{date}: {text}" for text in texts if text]
        if misfit := rules.misfit(state.settings, board, date):
            misfits[misfit.text].append(str(date))
    for before, day in pairwise(state.record[date] for date in sorted(state.record)):
        apart = (day.date - before.date).days
        if apart > 1 and day.date in new:
            faults.append(str(rules.gap(before.date + rules.DAY, day.date - rules.DAY)))
        if day.number - before.number not in (1, apart) and new & {before.date, day.date}:
            faults.append(f"{day.date}: Its number, {day.number:,}, does not follow {before.number:,}.")
    return sorted(faults) + [f"{_some(dates)}: {text}" for text, dates in misfits.items()]


def _some(dates: Sequence[str]) -> str:
    return listed(dates) if len(dates) <= _MOST_DATES else f"{len(dates):,} days from {dates[0]} to {dates[-1]}"
