"""A workspace, and the everyday things that a designer does to one."""

import datetime as dt
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike

from studio.core.board import Board
from studio.core.errors import InputError, Refused
from studio.core.fields import whole_number
from studio.core.geometry import Cell
from studio.core.recipe import WEEKDAYS, Recipe
from studio.core.watch import Watch
from studio.core.words import counted
from studio.files.boards import BoardLike, as_board, read_cell
from studio.files.dates import read_date
from studio.files.filing import Filing
from studio.files.system import expand_home
from studio.files.writing import writing_to
from studio.workspace.changes import Changes, write_consent
from studio.workspace.collections.files import loss_to_collections
from studio.workspace.entry import Entry, Name, Status, approval_of
from studio.workspace.folder import Folder
from studio.workspace.review import approval
from studio.workspace.review.activity import Activity
from studio.workspace.series.settings import Settings, default_settings
from studio.workspace.storage import trash
from studio.workspace.storage.events import Act, Event
from studio.workspace.storage.versions import Version, damaged_versions, files_to_keep, versions

Day = dt.date | str
LONGEST_COMMENT = 10_000


class Conflict(Refused):
    """The file changed on disk after it was read. `theirs` is the file now, or None if it is gone."""

    def __init__(self, name: str, theirs: Entry | None) -> None:
        super().__init__(f"{name} was {'changed' if theirs else 'removed'} on disk after it was opened.")
        self.theirs = theirs


class Workspace(Folder):
    """A folder with one daily series of one game.

    Boards are named by their file's name. A change that is not allowed raises `Refused` and writes nothing.
    """

    @classmethod
    def create(cls, folder: str | PathLike[str], game: str | None = None) -> "Workspace":
        """Open a workspace, making an empty one if need be. One of another game than `game` is refused."""
        wanted = default_settings(game) if game else None
        with writing_to(path := expand_home(folder)):
            path.mkdir(parents=True, exist_ok=True)
        workspace = cls(folder)
        with workspace.changing(with_settings=True) as changes:
            state = changes.state
            if wanted and wanted.game is not state.settings.game:
                if state.settings_text is not None or any(entry.board for entry in state.entries):
                    raise InputError(f"{folder} holds {state.settings.game.title} boards. Choose another folder")
                changes.settings = wanted
        return workspace

    def number(self, date: Day) -> int:
        """Return the puzzle's number on a date."""
        return self.state().sound().number(read_date(date, "date"))

    def add(self, board: BoardLike, date: Day | None = None) -> Entry:
        """Keep a board in a new file, as a draft. Adding a board that is here already duplicates it."""
        with self.changing() as changes:
            added = changes.add(as_board(board), Filing(_optional(date)))
            changes.files |= files_to_keep(self.folder, None, added)
            return added

    def add_all(self, boards: Iterable[tuple[Board, dt.date | None]]) -> list[Entry]:
        """Add many drafts in one step. Those whose date is taken are left out of the folder and the result."""
        pairs, added = [(board, _optional(date)) for board, date in boards], []
        with self.changing() as changes:
            taken = {*changes.state.calendar, *changes.state.published_dates}
            for board, date in pairs:
                if date not in taken:
                    added.append(changes.add(board, Filing(date)))
                    taken |= {date} if date else set()
        return added

    def save(self, entry: Name, board: BoardLike) -> Entry:
        """Put `board` in the file that `entry` was read from, keeping its comments, date and decision.

        Raises `Conflict` if the file's board has changed since. To keep both, `add` the board instead.
        """
        entry, board = entry if isinstance(entry, Entry) else self.entry(entry), as_board(board)
        with self.changing() as changes:
            now = changes.state.named.get(entry.name)
            if not now or now.board not in (entry.board, board) or (now.fault and not entry.fault):
                raise Conflict(entry.name, now)
            saved = changes.refile(now, now.readable().filing, board)
            changes.files |= files_to_keep(self.folder, now, saved)
            return saved

    def versions(self, name: Name) -> list[Version]:
        """Return a board's last 50 saved versions, newest first and the present one included.

        Each has `.board` and `.at`. To restore one, `save` its board.
        """
        _warn(*damaged_versions(self.folder, (entry := self.entry(name)).name))
        return versions(self.folder, entry)

    def schedule(self, name: Name, date: Day | None) -> Entry:
        """Put a board on a free date, or on none. A rejected board becomes a draft again."""
        with self.changing() as changes:
            return _move(changes, changes.entry(name), _optional(date))

    def swap(self, one: Name, other: Name) -> tuple[Entry, Entry]:
        """Exchange two boards' dates. One of them may be unscheduled."""
        with self.changing() as changes:
            first, second = changes.entry(one), changes.entry(other)
            return _move(changes, first, second.date), _move(changes, second, first.date)

    def allow(self, *names: Name) -> None:
        """Agree that boards which have gone out in a collection may be on coming days too."""
        state = self.state().sound()
        entries = [Changes(self.folder, state).entry(name) for name in names]
        if other := next((entry for entry in entries if not state.collection_of(entry.readable().board)), None):
            raise Refused(f"{other.name} has not gone out in a collection, so there is nothing to allow.")
        write_consent(self.folder, state, [entry.readable().board for entry in entries])

    def approve(self, name: Name, exception: str | None = None, *, watch: Watch | None = None) -> Entry:
        """Prove a board afresh and approve it, or raise `Refused` with each check that it fails.

        `exception` records why it need not fit its weekday. Approving a board that was sent back overrules that.
        """
        entry = self.entry(name)
        entry.readable()
        [outcome] = approval.approve_all(self, [entry], exception, watch=watch, overrule=True)
        if outcome.failures:
            raise Refused(f"{entry.name} is not approved. {' '.join(outcome.failures)}")
        return outcome.entry

    def reject(self, name: Name, reason: str) -> Entry:
        """Reject a board, which frees its date. It stays in the folder, so that it is not generated again."""
        with self.changing() as changes:
            rejected = reject(changes, name, reason)
        _warn(loss_to_collections(self.folder, {rejected.name}))
        return rejected

    def activity(self, name: Name) -> Activity:
        """Return a board's comments, its star, who decided on it and when, and whether it needs changes."""
        state = self.state()
        return state.activity(Changes(self.folder, state).entry(name))

    def comment(self, name: Name, text: str, cell: Cell | None = None) -> Event:
        """Say something about a board, or about its `(row, column)`."""
        return self._say(Act.COMMENTED, name, text, cell)

    def send_back(self, name: Name, text: str, cell: Cell | None = None) -> Event:
        """Say that a board needs changes. It cannot go out until it is changed, resubmitted or approved by name."""
        return self._say(Act.SENT_BACK, name, text, cell)

    def resubmit(self, name: Name, text: str = "", cell: Cell | None = None) -> Event:
        """Hand a board that was sent back to its sender again, as it is."""
        return self._say(Act.RESUBMITTED, name, text, cell)

    def _say(self, act: Act, name: Name, text: str, cell: Cell | None) -> Event:
        if len(text := text.strip()) > LONGEST_COMMENT or not (text or act is Act.RESUBMITTED):
            raise InputError(f"the comment has {len(text):,} characters; the limit is 1 to {LONGEST_COMMENT:,}")
        with self.changing() as changes:
            entry = changes.entry(name)
            if act is Act.SENT_BACK and entry.publication:
                raise Refused(f"{entry.mention} is published. To have it changed, withdraw that day first.")
            if act is Act.RESUBMITTED and not changes.state.activity(entry).needs_changes:
                raise Refused(f"{entry.name} is not waiting for changes.")
            return changes.note(act, [entry], text, None if cell is None else read_cell(entry.readable().board, cell))

    def star(self, *names: Name, on: bool = True) -> None:
        """Put boards on the shortlist, or take them off it."""
        with self.changing() as changes:
            entries = [changes.entry(name) for name in names]
            if changed := [entry for entry in entries if changes.state.activity(entry).starred != on]:
                changes.note(Act.STARRED if on else Act.UNSTARRED, changed)

    def trash(self, name: Name) -> str:
        """Move a board to the trash. Returns its name there, which `restore` takes."""
        with self.changing() as changes:
            trashed = trash.throw_away(self.folder, changes, entry := changes.entry(name))
        _warn(loss_to_collections(self.folder, {entry.name}))
        return trashed

    def trashed(self) -> list[Entry]:
        """Return the boards in the trash, latest first."""
        return trash.contents(self.folder, self.settings)

    def restore(self, name: Name) -> Entry:
        """Bring a board back from the trash: to its date if that is still free, and unscheduled if not."""
        with self.changing() as changes:
            restored = trash.bring_back(self.folder, changes, name.name if isinstance(name, Entry) else str(name))
        return self.entry(restored)

    def configure(
        self, *, first_date: Day | None = None, first_number: int | None = None, week: Sequence[Recipe] | None = None
    ) -> Settings:
        """Change the numbering or the weekday table. What is not given stays."""
        if week is not None and len(week) != len(WEEKDAYS):
            raise InputError(f"week: there are {len(week)} days, not {len(WEEKDAYS)}")
        with self.changing(with_settings=True) as changes:
            old = changes.settings
            changes.settings = replace(
                old,
                first_date=_optional(first_date) or old.first_date,
                first_number=old.first_number if first_number is None else whole_number(first_number, "first_number"),
                week=tuple(week or old.week),
            )
            refuse_unmet_numbering(changes)
        return self.settings


def reject(changes: Changes, name: Name, reason: str) -> Entry:
    if not isinstance(reason, str) or not reason.strip():
        raise InputError("give a reason for rejecting the board")
    changes.note(Act.REJECTED, [entry := changes.entry(name)], reason.strip())
    return changes.refile(entry, Filing(status="rejected", reason=reason.strip()))


def _warn(*texts: str) -> None:
    for text in filter(None, texts):
        warnings.warn(text, stacklevel=3)


def refuse_unmet_numbering(changes: Changes) -> None:
    """Refuse a new first date or number that would leave a scheduled board before number 1."""
    old, new = changes.state.settings, changes.settings
    if not new.first_date or (new.first_date, new.first_number) == (old.first_date, old.first_number):
        return
    if changes.state.published_dates:  # they fix the numbers, which the commit sees to
        return
    if early := [date for date in changes.state.calendar if new.first_number + (date - new.first_date).days < 1]:
        raise Refused(
            f"That would leave {counted(len(early), 'scheduled day')}, from {early[0]}, before number 1. "
            "Move or unschedule them first, or give a higher number."
        )


def _optional(date: Day | None) -> dt.date | None:
    return None if date is None else read_date(date, "date")


def _move(changes: Changes, entry: Entry, date: dt.date | None) -> Entry:
    board, filing, _ = entry.readable()
    if entry.status is Status.REJECTED:
        return changes.refile(entry, Filing(date)) if date else entry
    if entry.date in changes.state.disputes:  # the other board stays, and this one was not published after all
        filing = filing._replace(published=None)
    # An exception for an unscheduled board is for the first weekday that it is put on.
    excused = filing.exception and filing.approved_for is None
    if filing.approves(board) and date:
        if excused or not (misfit := changes.settings.misfit(board, date)):
            filing = filing._replace(approval=approval_of(board, date))
        elif not filing.exception and not (entry.date and changes.settings.misfit(board, entry.date) == misfit):
            # The plan can make two days of one weekday differ, so the weekday alone must not keep the approval.
            filing = filing._replace(approval=approval_of(board, None))
    return changes.refile(entry, filing._replace(date=date))
