"""The changes that a designer can take back.

Every Undo follows one rule. It takes back the change that it names and nothing else, it says what it did, and it is not
used up if it fails. So each `undo` function either puts back all of its own change or raises and writes nothing.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from studio.core.errors import Refused
from studio.core.words import listed
from studio.files.filing import Filing
from studio.workspace import Entry, Status, Workspace
from studio.workspace.changes import Changes
from studio.workspace.collections.files import holding, loss_to_collections
from studio.workspace.planning.reverting import reverted_settings
from studio.workspace.series.settings import Settings
from studio.workspace.storage.events import Act, Event, event_file
from studio.workspace.workspace import refuse_unmet_numbering

_DECISIONS = (Act.APPROVED, Act.REJECTED)


class UndoEntry(NamedTuple):
    text: str  # what was done, as a sentence
    undo: Callable[[], str | None]  # returns a sentence on whatever is not quite as it was
    warning: str = ""


class History:
    """A list of changes, oldest first.

    A history that is part of a `whole` shares its list, but offers only the changes that it recorded itself.
    """

    def __init__(self, workspace: Workspace, whole: "History | None" = None) -> None:
        self._workspace, self._is_part = workspace, whole is not None
        self._done: list[tuple[History, UndoEntry]] = whole._done if whole else []
        self.last_message = ""  # the last thing that happened to its own changes, as a sentence

    def __contains__(self, done: UndoEntry) -> bool:
        return self._owner(done) is not None

    @property
    def last(self) -> UndoEntry | None:
        return next((done for owner, done in reversed(self._done) if owner is self or not self._is_part), None)

    def record(self, done: UndoEntry) -> UndoEntry:
        self._done.append((self, done))
        self.last_message = done.text
        return done

    def refiled(
        self,
        text: str,
        before: Sequence[Entry],
        after: Sequence[Entry],
        warning: str = "",
        events: Sequence[Event] = (),
    ) -> UndoEntry:
        """Record new dates, decisions or labels, and the `events` that were signed with them.

        A board that is only in `after` is new, and undoing removes it.
        """
        warning = f"{warning}\n{self.lost_to_collections(before, after)}".strip()
        return self.record(UndoEntry(text, lambda: self.put_back(before, after, events), warning))

    def lost_to_collections(self, before: Sequence[Entry], after: Sequence[Entry]) -> str:
        """Return a sentence on the collections that hold a board which a change has rejected."""
        old, new = ({entry.name for entry in each if entry.status is Status.REJECTED} for each in (before, after))
        return loss_to_collections(self._workspace.folder, new - old)

    def reconfigured(self, text: str, before: Settings, after: Settings) -> UndoEntry:
        """Record a change of settings. Undoing it restores only the values that it changed."""

        def undo() -> None:
            with self._workspace.changing() as changes:
                changes.settings = reverted_settings(before, after, changes.settings)
                refuse_unmet_numbering(changes)

        return self.record(UndoEntry(text, undo))

    def undo(self, done: UndoEntry | None = None) -> UndoEntry | None:
        """Take back a change, by default the last, and return it with a warning if all is not quite as it was.

        If this raises, the change stays in the history, to be tried again or given to `forget`.
        """
        if not (done := done or self.last):
            return None
        if not (owner := self._owner(done)):
            raise Refused(f"That has been undone already: {done.text}")
        warning = done.undo() or ""
        self.forget(done)
        owner.last_message = f"Undone: {done.text}"
        return done._replace(warning=warning)

    def forget(self, done: UndoEntry) -> None:
        """Let a change stand, so that Undo goes on to the one before it."""
        self._done[:] = [(owner, other) for owner, other in self._done if other.undo is not done.undo]

    def _owner(self, done: UndoEntry) -> "History | None":
        """Return the history that recorded a change. A screen may have reworded it, so its function identifies it."""
        return next((owner for owner, other in self._done if other.undo is done.undo), None)

    def put_back(self, before: Sequence[Entry], after: Sequence[Entry], events: Sequence[Event] = ()) -> None:
        """Restore boards and delete the events that were signed with the change, unless later work builds on it."""
        files = {entry.name: entry.readable() for entry in before}
        with self._workspace.changing() as changes:
            for entry in after:
                now, old, new = changes.state.named.get(entry.name), files.get(entry.name), entry.readable()
                relabelled = old is not None and old.board != new.board
                same = now and now.file and now.file.filing == new.filing
                if not (now and same and ((old and not relabelled) or now.board == new.board)):
                    raise Refused(f"That cannot be undone, because {entry.mention} has changed since.")
                if old:
                    _refuse_if_decided_again(changes, now, events)
                    changes.refile(now, old.filing, old.board if relabelled else None)
                else:
                    _remove(changes, now)
            if collections := holding(self._workspace.folder, {entry.name for entry in after} - files.keys()):
                raise Refused(f"That cannot be undone while its boards are in {listed(collections)}. Take them out.")
            for event in events:
                changes.files[event_file(event)[0]] = None


def _refuse_if_decided_again(changes: Changes, entry: Entry, events: Sequence[Event]) -> None:
    """Refuse to undo a decision that someone has made again. Only the events show that, not the file."""
    latest = changes.state.activity(entry).decision
    if latest and latest not in events and any(event.act in _DECISIONS and event.at < latest.at for event in events):
        raise Refused(f"That cannot be undone, because {latest.by} has {latest.act} {entry.mention} since.")


def _remove(changes: Changes, entry: Entry) -> None:
    activity = changes.state.activity(entry)
    if activity.starred or any(event.act is not Act.REJECTED for event in activity.comments):
        raise Refused(f"That cannot be undone, because {entry.mention} has a star or a comment since.")
    changes.refile(entry, Filing())  # frees its date for the board that comes back
    changes.files[entry.name] = None
