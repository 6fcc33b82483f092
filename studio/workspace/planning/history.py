"""Changes to the calendar that can be taken back."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from studio.core.errors import Refused
from studio.files.filing import Filing
from studio.workspace import Entry, Workspace
from studio.workspace.storage.events import Act


class UndoEntry(NamedTuple):
    text: str  # what was done, as a sentence
    undo: Callable[[], str | None]  # gives a sentence on whatever it could not put back
    warning: str = ""


class History:
    """One that is part of a `whole` undoes only what it recorded itself. The whole undoes any of it, in order."""

    def __init__(self, workspace: Workspace, whole: "History | None" = None) -> None:
        self._workspace, self._is_part = workspace, whole is not None
        self._done: list[tuple[History, UndoEntry]] = whole._done if whole else []

    def _latest(self) -> int | None:
        backwards = reversed(range(len(self._done)))
        return next((at for at in backwards if not self._is_part or self._done[at][0] is self), None)

    @property
    def last(self) -> UndoEntry | None:
        return None if (at := self._latest()) is None else self._done[at][1]

    def record(self, done: UndoEntry) -> UndoEntry:
        self._done.append((self, done))
        return done

    def refiled(self, text: str, before: Sequence[Entry], after: Sequence[Entry], warning: str = "") -> UndoEntry:
        """Record new dates, decisions or labels. A board that is only in `after` is new, and undoing removes it."""
        return self.record(UndoEntry(text, lambda: self.put_back(before, after), warning))

    def undo(self) -> UndoEntry | None:
        """What was undone, with a warning if it is not quite as it was.

        A change that can no longer be undone raises `Refused`, and is dropped so that earlier ones still can.
        """
        if (at := self._latest()) is None:
            return None
        _, done = self._done.pop(at)
        return done._replace(warning=done.undo() or "")

    def put_back(self, before: Sequence[Entry], after: Sequence[Entry]) -> None:
        files = {entry.name: entry.readable() for entry in before}
        with self._workspace.changing() as changes:
            for entry in after:
                now, old, new = changes.state.named.get(entry.name), files.get(entry.name), entry.readable()
                relabelled = old is not None and old.board != new.board
                same = now and now.file and now.file.filing == new.filing
                if not (now and same and ((old and not relabelled) or now.board == new.board)):
                    raise Refused(f"That cannot be undone, because {entry.mention} has changed since.")
                if old:
                    changes.refile(now, old.filing, old.board if relabelled else None)
                    continue
                activity = changes.state.activity(now)
                if activity.starred or any(event.act is not Act.REJECTED for event in activity.comments):
                    raise Refused(f"That cannot be undone, because {entry.mention} has a star or a comment since.")
                changes.refile(now, Filing())  # frees its date for the board that comes back
                changes.files[now.name] = None
