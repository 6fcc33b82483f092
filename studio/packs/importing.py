"""Bringing a pack's days into a workspace. Files are only ever added."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from studio.core.errors import InputError, Refused
from studio.core.watch import Watch
from studio.core.words import counted
from studio.files.filing import Filing
from studio.packs.pack import Day, Pack
from studio.packs.verifying import VerifiedDay, judge
from studio.workspace import Entry, Workspace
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
    proved = list(judge([day for day in pack.days if day.board.identity not in state.alike], seconds, watch))
    with workspace.changing() as changes:
        _carry_numbering(changes, pack.days[0])
        added, faults, remarks = _add(changes, proved)
    if added and (number := workspace.number((first := pack.days[0]).date)) != first.number:
        remarks.append(f"{first.date} is number {first.number} in the pack, but number {number} in this workspace.")
    if added and (shift := workspace.state().shift):
        remarks.append(shift)
    skipped = sum(day.board.identity in changes.state.alike for day in pack.days)
    return ImportedPack(added, skipped, faults, remarks)


def _carry_numbering(changes: Changes, first: Day) -> None:
    """A series that has not begun goes on from the pack's numbers."""
    settings = changes.settings
    if not (settings.first_date or changes.state.calendar) and first.number >= 1:
        changes.settings = replace(settings, first_date=first.date, first_number=first.number)


def _add(changes: Changes, proved: Sequence[VerifiedDay]) -> tuple[list[Entry], list[str], list[str]]:
    state = changes.state
    seen: dict[str, Day] = {}
    taken = {*state.calendar, *state.record}
    added = []
    faults: list[str] = []
    remarks: list[str] = []
    for day, answer, fault in proved:
        if day.board.identity in state.alike:  # another program has added it meanwhile
            continue
        if (first := seen.setdefault(day.board.identity, day)) is not day:
            faults.append(f"{day.date}: It repeats the board of {first.date}, so it is left out.")
            continue
        board, date = day.board.with_answer(answer) if answer else day.board, day.date
        if date in taken or (state.record and state.number(date) < 1):
            why = "The date has a board already" if date in taken else "The date is before the series' number 1"
            filing, remark = Filing(), f"{why}, so this one is an unscheduled draft."
        elif fault or changes.settings.misfit(board, date):
            filing, remark = Filing(date), f"{changes.settings.misfit(board, date)} It is kept as a draft.".lstrip()
        else:
            filing, remark = Filing(date, "approved", approval_of(board, date)), ""
        added.append(entry := changes.add(board, filing))
        taken.add(date)
        if remark:
            (faults if fault else remarks).append(" ".join(filter(None, (f"{date}, {entry.name}:", fault, remark))))
    return added, faults, remarks
