"""Bringing a pack's days into a workspace. Files are only ever added."""

import datetime as dt
from collections.abc import Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from studio.core.board import Board
from studio.core.errors import InputError, Refused
from studio.core.watch import Watch
from studio.core.words import counted
from studio.files.filing import Filing
from studio.packs.pack import Day, Pack
from studio.packs.verifying import VerifiedDay, judge
from studio.workspace import Entry, Workspace, rules
from studio.workspace.changes import Changes
from studio.workspace.entry import approval_of


class ImportedPack(NamedTuple):
    added: list[Entry]
    skipped: int  # boards that were there already
    faults: list[str]  # boards that failed their proof, or repeat another of the pack
    remarks: list[str]  # sound boards that could not be approved on their date, and numbers that differ

    def __str__(self) -> str:
        approved = sum(entry.approved for entry in self.added)
        added = (
            f"Imported {counted(len(self.added), 'board')}, {approved:,} approved." if self.added else "Nothing new."
        )
        return added + f" Skipped {self.skipped:,} that the workspace already has." * bool(self.skipped)


def import_pack(workspace: Workspace, pack: Pack, seconds: float, watch: Watch) -> ImportedPack:
    """A board that passes both proofs and fits its free date arrives approved. Any other is kept as a draft."""
    state, game = workspace.state().sound(), pack.days[0].game
    if game is not state.settings.game:
        raise InputError(
            f"the pack holds {game.title} boards, but {workspace.folder} is for {state.settings.game.title}"
        )
    if pack.damage:
        raise Refused("\n".join(["Nothing was imported, because the pack is damaged:", *pack.damage]))
    # Proofs can be long, so they are made before the lock is taken.
    proved = list(judge([day for day in pack.days if not rules.copies(state, day.board)], seconds, watch))
    with workspace.changing() as changes:
        _carry_numbering(changes, pack.days[0])
        added, faults, remarks = _add(changes, proved)
    if added and (number := workspace.number((first := pack.days[0]).date)) != first.number:
        remarks.append(f"{first.date} is number {first.number} in the pack, but number {number} in this workspace.")
    if added and (shift := workspace.state().shift):
        remarks.append(shift)
    skipped = sum(bool(rules.copies(changes.state, day.board)) for day in pack.days)
    return ImportedPack(added, skipped, faults, remarks)


def _carry_numbering(changes: Changes, first: Day) -> None:
    """A series that has not begun goes on from the pack's numbers."""
    settings = changes.settings
    if not (settings.first_date or changes.state.calendar) and first.number >= 1:
        changes.settings = replace(settings, first_date=first.date, first_number=first.number)


def _add(changes: Changes, proved: Sequence[VerifiedDay]) -> tuple[list[Entry], list[str], list[str]]:
    state, repeats = changes.state, rules.first_copies(each.day.board for each in proved)
    taken = set(state.calendar)
    added = []
    faults: list[str] = []
    remarks: list[str] = []
    for index, (day, answer, fault) in enumerate(proved):
        if rules.copies(state, day.board):  # another program has added it meanwhile
            continue
        if index in repeats:
            faults.append(f"{day.date}: It repeats the board of {proved[repeats[index]].day.date}, so it is left out.")
            continue
        board = day.board.with_answer(answer) if answer else day.board
        filing, remark = _filing(changes, board, day.date, fault, taken)
        # A published day that has lost its file gets it back, under the name in the record.
        lost = state.record.get(filing.date) if filing.date else None
        added.append(entry := changes.add(board, filing, lost.name if lost else None))
        taken.add(day.date)
        if remark:
            text = " ".join(filter(None, (f"{day.date}, {entry.name}:", fault, remark)))
            (faults if fault else remarks).append(text)
    return added, faults, remarks


def _filing(changes: Changes, board: Board, date: dt.date, fault: str, taken: Set[dt.date]) -> tuple[Filing, str]:
    """Where a board goes, and if it is not approved there, why."""
    state, approved = changes.state, Filing(date, "approved", approval_of(board, date))
    published = state.record.get(date)
    if date in taken or (published and published.fingerprint != board.fingerprint):
        return Filing(), "The date has a board already, so this one is an unscheduled draft."
    if published:
        return approved, "It is the published board again." * bool(fault)
    if state.record and state.number(date) < 1:
        return Filing(), "The date is before the series' number 1, so this one is an unscheduled draft."
    if (problem := rules.repeat(state, board) or rules.misfit(changes.settings, board, date)) or fault:
        return Filing(date), f"{problem.text if problem else ''} It is kept as a draft.".lstrip()
    return approved, ""
