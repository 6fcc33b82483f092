"""Changes to the calendar that can be taken back."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from studio.core.errors import Refused
from studio.files.filing import Filing
from studio.workspace import Entry, Workspace


class UndoEntry(NamedTuple):
    text: str  # what was done, as a sentence
    undo: Callable[[], object]
    warning: str = ""


class History:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._done: list[UndoEntry] = []

    @property
    def last(self) -> UndoEntry | None:
        return self._done[-1] if self._done else None

    def record(self, done: UndoEntry) -> UndoEntry:
        self._done.append(done)
        return done

    def refiled(self, text: str, before: Sequence[Entry], after: Sequence[Entry], warning: str = "") -> UndoEntry:
        """Record new dates or decisions. A board that is only in `after` was generated, and undoing removes it."""
        return self.record(UndoEntry(text, lambda: self.put_back(before, after), warning))

    def undo(self) -> UndoEntry | None:
        """A change that can no longer be undone raises `Refused`, and is dropped so that earlier ones still can."""
        done = self._done.pop() if self._done else None
        if done:
            done.undo()
        return done

    def put_back(self, before: Sequence[Entry], after: Sequence[Entry]) -> None:
        old = {entry.name: entry.readable().filing for entry in before}
        with self._workspace.changing() as changes:
            for entry in after:
                now = changes.state.named.get(entry.name)
                same = now and now.file and now.file.filing == entry.readable().filing
                if not (now and same and (entry.name in old or now.revision == entry.revision)):
                    raise Refused(f"That cannot be undone, because {entry.mention} has changed since.")
                if entry.name in old:
                    changes.refile(now, old[entry.name])
                else:
                    changes.refile(now, Filing())  # frees its date for the board that comes back
                    changes.files[now.name] = None
