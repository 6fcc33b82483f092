"""The drafts that wait for a decision, one at a time."""

from collections.abc import Sequence

from studio.core.errors import Refused
from studio.core.words import counted
from studio.workspace import Entry, Status, Workspace
from studio.workspace.planning.history import History, UndoEntry
from studio.workspace.planning.planner import notice_name
from studio.workspace.review import designer
from studio.workspace.review.approval import CheckResult
from studio.workspace.state import State
from studio.workspace.storage.events import Event
from studio.workspace.workspace import reject


def undecided(state: State) -> list[Entry]:
    """Return the drafts and lapsed approvals, which include boards that were sent back: by date, then the rest."""
    return [entry for entry in state.entries if entry.status in (Status.DRAFT, Status.LAPSED)]


class ReviewQueue:
    def __init__(self, workspace: Workspace, calendar: History | None = None) -> None:
        self._workspace = workspace
        self.history = History(workspace, calendar)
        self._skipped: set[str] = set()
        self.held: str | None = None
        self.reviewer: str | None = None  # if set, only what awaits this person is shown

    def waiting(self, state: State) -> list[Entry]:
        """Return the queue. Boards that were sent back come first for whoever they await."""
        me = self.reviewer or designer.name(self._workspace.folder)

        def can_wait(entry: Entry) -> bool:
            activity = state.activity(entry)
            return not (activity.is_under_discussion and activity.awaits(me))

        return sorted((entry for entry in self._mine(state) if entry.name not in self._skipped), key=can_wait)

    def skipped(self, state: State) -> int:
        return sum(entry.name in self._skipped for entry in self._mine(state))

    def approvable(self, state: State) -> list[Entry]:
        """List the drafts that Approve all takes, which leaves out any that was sent back."""
        return [entry for entry in self.waiting(state) if not state.activity(entry).needs_changes]

    def _mine(self, state: State) -> list[Entry]:
        return [entry for entry in undecided(state) if not self.reviewer or state.activity(entry).awaits(self.reviewer)]

    def current(self, state: State) -> Entry | None:
        """Return the draft that is being reviewed. It stays the same when others arrive ahead of it."""
        waiting = self.waiting(state)
        entry = next((each for each in waiting if each.name == self.held), waiting[0] if waiting else None)
        self.held = entry.name if entry else None
        return entry

    def take_up(self, name: str) -> None:
        self._skipped.discard(name)
        self.held = name

    def show_only(self, reviewer: str | None) -> None:
        self.reviewer, self.held = reviewer, None

    def sent_back(self, entry: Entry, request: Event) -> UndoEntry:
        """Move on from a board that now needs changes."""
        self._skipped.add(entry.name)
        return self._decided(entry, f"Sent {notice_name(entry)} back.", [], [], [request])

    def start_over(self) -> None:
        self._skipped.clear()

    def skip(self, entry: Entry) -> UndoEntry:
        self._skipped.add(entry.name)
        return self.history.record(UndoEntry(f"Skipped {notice_name(entry)}.", lambda: self.take_up(entry.name)))

    def reject(self, entry: Entry, reason: str) -> UndoEntry:
        with self._workspace.changing() as changes:
            rejected = [reject(changes, entry.name, reason)]
        return self._decided(
            entry, f"Rejected {notice_name(entry)}.", [entry], rejected, decisions(self._workspace, rejected)
        )

    def approved(self, entries: Sequence[Entry], outcomes: Sequence[CheckResult]) -> UndoEntry:
        """Record what `approve_all` made of some drafts."""
        text, before, after = approval_summary(entries, outcomes)
        return self._decided(before[0], text, before, after, decisions(self._workspace, after))

    def _decided(
        self, first: Entry, text: str, before: Sequence[Entry], after: Sequence[Entry], events: Sequence[Event]
    ) -> UndoEntry:
        def undo() -> None:
            self.history.put_back(before, after, events)
            self.take_up(first.name)

        return self.history.record(UndoEntry(text, undo, self.history.lost_to_collections(before, after)))


def decisions(workspace: Workspace, entries: Sequence[Entry]) -> list[Event]:
    """Return the events that signed the decisions just made on some boards, for an Undo to delete."""
    state = workspace.state()
    return list({event.at: event for entry in entries if (event := state.activity(entry).decision)}.values())


def approval_summary(entries: Sequence[Entry], outcomes: Sequence[CheckResult]) -> tuple[str, list[Entry], list[Entry]]:
    """Return a sentence on some approvals, and the entries that passed, before and after.

    Raises `Refused` if none did.
    """
    passed = [(old, new.entry) for old, new in zip(entries, outcomes, strict=True) if not new.failures]
    if not passed:
        why = " ".join(outcomes[0].failures) if len(entries) == 1 else "Each of them fails a check or was sent back."
        raise Refused(f"Not approved. {why}")
    text = f"Approved {notice_name(entries[0]) if len(entries) == 1 else counted(len(passed), 'draft')}."
    if failed := len(entries) - len(passed):
        text += f" {failed:,} did not pass."
    return text, [old for old, _ in passed], [new for _, new in passed]
