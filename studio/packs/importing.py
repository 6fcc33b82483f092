"""Bringing a pack's boards into a workspace. Nothing that is there is overwritten."""

import datetime as dt
from collections.abc import Sequence, Set
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from studio.core.board import Board
from studio.core.errors import InputError, Refused
from studio.core.watch import Watch
from studio.core.words import counted
from studio.files.filing import Filing
from studio.files.text import prefix_errors
from studio.packs.pack import Pack, PackPuzzle, one_line, shown_labels
from studio.packs.rebuilding import restore_record
from studio.packs.verifying import Verified, judge
from studio.workspace import Entry, Status, Workspace, rules
from studio.workspace.changes import Changes
from studio.workspace.collections import files
from studio.workspace.collections.checks import levels
from studio.workspace.collections.collection import Collection
from studio.workspace.entry import approval_of
from studio.workspace.series.branding import keep_logo
from studio.workspace.series.logos import logo_png
from studio.workspace.state import State

_MOST_DIFFERENCES = 30  # that are listed


class ImportedPack(NamedTuple):
    added: list[Entry]
    skipped: int  # boards that were there already
    faults: list[str]  # boards that failed their proof, or repeat another of the pack
    remarks: list[str]  # sound boards that could not be approved on their date, and what was not taken
    differing: int = 0  # of the skipped, those of which the pack says something else
    collection: str = ""  # the name of the one that was made
    recorded: int = 0  # days that the published record had lost
    placed: int = 0  # boards that were here with no date, and now have the pack's

    def __str__(self) -> str:
        approved = sum(entry.approved for entry in self.added)
        sentences = (
            (self.added, f"Imported {counted(len(self.added), 'board')}, {approved:,} approved."),
            (not (self.added or self.differing or self.collection or self.recorded or self.placed), "Nothing new."),
            (self.placed, f"Put {counted(self.placed, 'unscheduled board')} on the calendar."),
            (self.recorded, f"Put {counted(self.recorded, 'day')} back on the published record."),
            (self.skipped, f"Skipped {self.skipped:,} that the workspace already has."),
            (self.differing, f"The pack differs on {self.differing:,} of those, and its changes were not taken."),
            (self.collection, f"Made the collection {self.collection}."),
        )
        return " ".join(text for true, text in sentences if true)


def import_pack(workspace: Workspace, pack: Pack, seconds: float, watch: Watch) -> ImportedPack:
    """Add a pack's boards. One that passes both proofs and fits its free date is approved, and others are drafts."""
    state, first = workspace.state().sound(), pack.puzzles[0]
    refuse_unusable(workspace, pack)
    if pack.sections and pack.logo:
        with prefix_errors("the pack's logo"):
            logo_png(pack.logo)
    # Proofs can be long, so they are made before the lock is taken.
    wanted = [each for each in pack.puzzles if not rules.copies(state, each.board) or _waiting(state, each)]
    proved = list(judge(wanted, seconds, watch))
    with workspace.changing() as changes:
        _carry_numbering(changes, first)
        added, faults, remarks = _add(changes, proved)
        recorded = restore_record(changes, pack.puzzles)
    placed = {entry.date for entry in added if entry.name in changes.state.named}
    if added and first.date and (number := workspace.number(first.date)) != first.number:
        remarks.append(f"{first.date} is number {first.number} in the pack, but number {number} in this workspace.")
    if added and first.date and (shift := workspace.state().numbering_warning):
        remarks.append(shift)
    added = [entry for entry in added if entry.name not in changes.state.named]
    skipped = [each for each in pack.puzzles if rules.copies(changes.state, each.board) and each.date not in placed]
    differences = list(filter(None, (_difference(changes.state, puzzle) for puzzle in skipped)))
    remarks += differences[:_MOST_DIFFERENCES]
    if len(differences) > _MOST_DIFFERENCES:
        remarks.append(f"And {len(differences) - _MOST_DIFFERENCES:,} more that differ.")
    collection = _keep_collection(workspace, pack) if pack.sections else ""
    return ImportedPack(added, len(skipped), faults, remarks, len(differences), collection, len(recorded), len(placed))


def refuse_unusable(workspace: Workspace, pack: Pack) -> None:
    """Raise an error if a pack is damaged, or is of another game than the workspace."""
    if pack.game is not (game := workspace.game):
        raise InputError(f"the pack holds {pack.game.title} boards, but {workspace.folder} is for {game.title}")
    if pack.damage:
        raise Refused("\n".join(["Nothing was imported, because the pack is damaged:", *pack.damage]))


def _waiting(state: State, puzzle: PackPuzzle) -> Entry | None:
    """Return the unscheduled file of a day's very puzzle, if the day's date is free and no copy has another date."""
    copies = rules.copies(state, puzzle.board)
    if not (puzzle.date and state.is_free(puzzle.date)) or any(entry.date for entry in copies):
        return None
    same = (entry for entry in copies if entry.readable().board.fingerprint == puzzle.board.fingerprint)
    return next((entry for entry in same if entry.status is not Status.REJECTED), None)


def _nearest(state: State, puzzle: PackPuzzle) -> Entry:
    """Return the file that a pack's puzzle most likely came from, among those that hold it."""

    def likeness(entry: Entry) -> tuple[bool, ...]:
        return entry.date == puzzle.date, entry.readable().board.fingerprint == puzzle.board.fingerprint, entry.approved

    return max(rules.copies(state, puzzle.board), key=likeness)


def _difference(state: State, puzzle: PackPuzzle) -> str:
    """Return a sentence on how the pack differs from the workspace about a board that both have."""
    board = (entry := _nearest(state, puzzle)).readable().board
    if puzzle.date and not entry.date and not state.is_free(puzzle.date):
        return f"{puzzle.name}, {entry.name}: That date is taken, so it has none. Free the date and import it again."
    ours, theirs = shown_labels(board.labels), puzzle.board.labels
    pairs: dict[str, tuple[object, object]] = {"date": (puzzle.date, entry.date)} if puzzle.date else {}
    if entry.date and entry.date == puzzle.date:
        pairs["number"] = puzzle.number, state.number(entry.date)
    pairs |= {key: (f'"{getattr(theirs, key)}"', f'"{getattr(ours, key)}"') for key in ("title", "author")}
    found = [f"the {key} {new}, not {old or 'none'}" for key, (new, old) in pairs.items() if new != old]
    if board.fingerprint == puzzle.board.fingerprint and board.answer and puzzle.answer not in (None, board.answer):
        found.append("another answer")
    return f"{puzzle.name}, {entry.name}: The pack has {'; '.join(found)}. That was not taken." if found else ""


def _keep_collection(workspace: Workspace, pack: Pack) -> str:
    """Save the pack's boards as a new collection and return its name, or "" if the workspace has it already."""
    state, folder = workspace.state(), workspace.folder
    sections = tuple(
        section._replace(boards=tuple(_nearest(state, puzzle).name for puzzle in puzzles))
        for section, puzzles in pack.parts()
    )
    collection = Collection(pack.branding, sections)
    for name in files.names(folder):
        with suppress(InputError):
            file = files.load(folder, name)
            names = [level.name for level in levels(state, file.collection)]
            if (one_line(file.title), names) == (one_line(pack.title), collection.boards):
                return ""
    logo = keep_logo(folder, pack.logo) if pack.logo else ""
    return files.create(folder, replace(collection, branding=pack.branding._replace(logo=logo))).name


def _carry_numbering(changes: Changes, first: PackPuzzle) -> None:
    """Make a series that has not begun count on from the pack's numbers."""
    settings = changes.settings
    if first.date and not (settings.first_date or changes.state.calendar) and first.number >= 1:
        changes.settings = replace(settings, first_date=first.date, first_number=first.number)


def _add(changes: Changes, proved: Sequence[Verified]) -> tuple[list[Entry], list[str], list[str]]:
    state, repeats = changes.state, rules.first_copies(each.puzzle.board for each in proved)
    taken = set(state.calendar)
    added = []
    faults: list[str] = []
    remarks: list[str] = []
    for index, (puzzle, answer, fault) in enumerate(proved):
        waiting = _waiting(state, puzzle)
        if rules.copies(state, puzzle.board) and not waiting:  # another program has added it meanwhile
            continue
        if index in repeats:
            fate = "it is left out" if puzzle.date else "the two share a file"
            text = f"{puzzle.name}: It repeats the board of {proved[repeats[index]].puzzle.name}, so {fate}."
            (faults if puzzle.date else remarks).append(text)
            continue
        board = puzzle.board.with_answer(answer) if answer else puzzle.board
        filing, remark = _filing(changes, board, puzzle.date, fault, taken, waiting)
        if waiting and not filing.date:
            continue
        # A published day that has lost its file gets it back, under the name in the record.
        lost = state.record.get(filing.date) if filing.date else None
        entry = changes.refile(waiting, filing) if waiting else changes.add(board, filing, lost.name if lost else None)
        added.append(entry)
        taken.update(filter(None, [puzzle.date]))
        if remark:
            text = " ".join(filter(None, (f"{puzzle.name}, {entry.name}:", fault, remark)))
            (faults if fault else remarks).append(text)
    return added, faults, remarks


def _filing(
    changes: Changes, board: Board, date: dt.date | None, fault: str, taken: Set[dt.date], waiting: Entry | None
) -> tuple[Filing, str]:
    """Return where a board goes, and the reason if it is not approved there."""
    state, approved = changes.state, Filing(date, "approved", approval_of(board, date))
    published = state.record.get(date) if date else None
    if date in taken or (published and published.fingerprint != board.fingerprint):
        return Filing(), "The date has a board already, so this one is unscheduled. Import again once the date is free."
    if published:
        return approved, "It is the published board again." if fault else ""
    if date and state.record and state.number(date) < 1:
        return Filing(), "The date is before the series' number 1, so this one is an unscheduled draft."
    if date and date > state.today and (collection := state.collection_of(board)) and not state.is_allowed(board):
        return Filing(), f"It has gone out in the collection {collection}, so it is an unscheduled draft."
    if waiting and state.activity(waiting).needs_changes:
        return Filing(date), "It was sent back for changes, so it is kept as a draft."
    repeat = rules.repeat(state, board, waiting.name if waiting else None)
    problem = repeat or (rules.misfit(changes.settings, board, date) if date else None)
    if problem or fault:
        return Filing(date), f"{problem.text if problem else ''} It is kept as a draft.".lstrip()
    return approved, ""
