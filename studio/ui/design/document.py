"""The board in the editor, and its tie to a file of the workspace."""

import datetime as dt
from contextlib import suppress
from dataclasses import replace
from functools import cache
from uuid import uuid4

from studio.core.board import Board, Labels
from studio.core.errors import BoardError, Refused, StudioError
from studio.ui.browsing import nearest
from studio.ui.editor.model import EditorModel, EditorSnapshot
from studio.workspace.entry import Entry, Status, title_of, voids_approval
from studio.workspace.storage import unsaved
from studio.workspace.storage.unsaved import Intent, Unsaved
from studio.workspace.workspace import Workspace

_DAYS_SEARCHED = 366 * 20


class Document:
    """An open board. `entry` is its file as last read or saved. A new board has none, but may be `planned`."""

    def __init__(self, workspace: Workspace, board: Board, entry: Entry | None = None) -> None:
        self.workspace, self.entry = workspace, entry
        self.editor = EditorModel(board)
        self.planned: dt.date | None = None
        self.trouble = ""  # how the file has stopped being what was opened
        self._lost: Entry | None = None  # the entry, while its file is gone or broken
        self._trashed = False  # whether the file that has gone is in the trash
        self._saved: Board | None = entry.board if entry else board
        self.hints_checked_for = ""  # the identity of a puzzle for which the designer has kept their wordings
        self._key = uuid4().hex
        self._stashed: Unsaved | None = None

    @classmethod
    def of_file(cls, workspace: Workspace, name: str) -> "Document":
        entry = workspace.entry(name)
        return cls(workspace, entry.readable().board, entry)

    @classmethod
    def of_unsaved(cls, workspace: Workspace, board: Board) -> "Document":
        """Open a board that exists nowhere else, so that closing it would lose it."""
        return cls.of_stash(workspace, Unsaved(uuid4().hex, board, None))

    @classmethod
    def of_stash(cls, workspace: Workspace, found: Unsaved) -> "Document":
        """Reopen stashed edits under a new key, since the editor that left them may still be running."""
        document = cls(workspace, found.board, found.entry)
        if found.edited and not found.entry:
            document._saved = None
        editor = document.editor
        editor.snapshot = EditorSnapshot(editor.snapshot.board, *found.locks)
        document.planned, editor.pattern, editor.whole_picture = found.intent
        with suppress(StudioError):  # a folder that cannot be written must not keep the board off the screen
            document.stash()
            unsaved.discard(workspace, found.key)
        return document

    @classmethod
    def first(cls, workspace: Workspace) -> "Document":
        """Return the board to start on: any unsaved edits, the tutorial's board, the one nearest today, or a blank."""
        if stashes := unsaved.recover(workspace):
            return cls.of_stash(workspace, stashes[0])
        state = workspace.state()
        game = state.settings.game
        taught = {lesson.board.grid for lesson in game.playing.lessons()}
        tutorials = (entry for entry in state.entries if entry.board and entry.board.grid in taught)
        if entry := next(tutorials, None) or nearest(state, state.today):
            return cls.of_file(workspace, entry.name)
        return cls(workspace, game.editing.blank(state.settings.week[0]))

    @property
    def dirty(self) -> bool:
        """Whether the editor holds a board that no file does."""
        return self.is_last_copy or self.editor.board != self._saved

    @property
    def is_last_copy(self) -> bool:
        """Whether its file has been deleted or broken, and the trash does not have it either."""
        return self._lost is not None and not self._trashed

    @property
    def date(self) -> dt.date | None:
        return self.entry.date if self.entry else self.planned

    @property
    def number(self) -> int | None:
        return self.entry.number if self.entry else None

    @property
    def title(self) -> str:
        return title_of(self.editor.board, self.number)

    @property
    def would_lapse(self) -> bool:
        """Whether saving would end an approval."""
        saved = self.entry.board if self.entry and self.entry.approved else None
        return saved is not None and voids_approval(saved, self.editor.board)

    @property
    def outdated_hints(self) -> list[str]:
        """The designer's own wordings that were saved with a different puzzle, and have not been edited since."""
        board, saved = self.editor.board, self._saved
        if not (saved and board.labels.hints) or board.identity in (saved.identity, self.hints_checked_for):
            return []
        before = {text for *_, text in saved.labels.hints}
        return list(dict.fromkeys(text for *_, text in board.labels.hints if text in before))

    @property
    def published(self) -> bool:
        return bool(self.entry and self.entry.publication)

    def as_entry(self) -> Entry:
        """Return the entry that saving now would give, for checks that need no file."""
        board = self.editor.board
        if self.entry:
            return replace(self.entry, board=board)
        return Entry("", board, None, self.planned, Status.DRAFT, "", "", "", None, None)

    def fitting_date(self, today: dt.date) -> dt.date | None:
        """Return the next free day of the series that the board fits."""
        state = self.workspace.state()
        settings, board = state.settings, self.editor.board
        fits = cache(lambda asked: not asked.misfits(board))
        days = _DAYS_SEARCHED if settings.plan.periods or settings.weekdays_of(board) else 0
        ahead = (date for offset in range(days) if fits(settings.day_plan(date := today + dt.timedelta(offset))))
        return next((date for date in ahead if state.is_free(date) and state.number(date) >= 1), None)

    # Files

    def save(self) -> Entry:
        """Save the board. Raises `Conflict` if the file's board has changed on disk."""
        if not self.entry:
            return self.save_copy(self.planned if self.planned not in self.workspace.state().calendar else None)
        return self._saved_as(self.workspace.save(self.entry, self._finished()))

    def save_copy(self, date: dt.date | None = None) -> Entry:
        """Carry on in a new file, and leave the old one as it is."""
        return self._saved_as(self.workspace.add(self._finished(), date))

    def _finished(self) -> Board:
        board = self.editor.board
        try:
            board.validate()
        except BoardError as error:
            raise Refused(f"The board cannot be saved yet: {error}.") from None
        return board

    def _saved_as(self, entry: Entry) -> Entry:
        self.entry, self._saved, self._lost, self.trouble = entry, entry.board, None, ""
        self.stash()
        return entry

    def follow_disk(self) -> None:
        """Take in outside changes that cost nothing. The rest wait for `save` to raise a conflict."""
        if not (known := self.entry or self._lost):
            return
        now = self.workspace.state().named.get(known.name)
        if not now or not now.board:
            # Until the file comes back this is a new board, with no approval.
            self.entry, self._lost, self.planned = None, known, known.date
            self._trashed = not now and any(each.board == known.board for each in self.workspace.trashed())
            gone = "Its file is in the trash." if self._trashed else "Its file was deleted."
            self.trouble = f"Its file cannot be read: {now.fault}" if now else gone
        elif now.board == known.board:
            self.entry, self._lost, self.trouble = now, None, ""
        elif self.editor.board != self._saved:
            self.entry, self._lost, self.trouble = known, None, "Its file was changed elsewhere. Save shows how."
        else:
            self.reload(now)

    def reload(self, entry: Entry) -> None:
        """Take the file's new board. Labels that were typed here stay, and Undo leads back to the earlier grid."""
        board = entry.readable().board
        labels = zip((self._saved or board).labels, self.editor.labels, board.labels, strict=True)
        self.editor.apply(board)
        self.editor.labels = Labels._make(mine if mine != old else theirs for old, mine, theirs in labels)
        self._saved_as(entry)

    @property
    def at_risk(self) -> Unsaved | None:
        """What would be lost with the kernel: edits, locks, a new board's date and the symmetry. None if nothing."""
        editor = self.editor
        intent = Intent(None if self.entry else self.planned, editor.pattern, editor.whole_picture)
        if not (self.dirty or any(editor.locks) or intent.date or intent.symmetry):
            return None
        return Unsaved(self._key, editor.board, self.entry, editor.locks, intent, self.dirty)

    def stash(self, afresh: bool = False) -> None:
        """Keep what is unsaved where it outlives the kernel, or drop the copy once there is nothing."""
        if not (now := self.at_risk):
            self.discard()
        elif afresh or now != self._stashed:
            unsaved.stash(self.workspace, now)
            self._stashed = now

    def discard(self) -> None:
        if self._stashed:
            self._stashed = None
            unsaved.discard(self.workspace, self._key)

    def other_stashes(self) -> list[Unsaved]:
        return [found for found in unsaved.recover(self.workspace) if found.edited and found.key != self._key]
