"""The drafts that wait for a decision, one at a time."""

from collections.abc import Sequence

from studio.core.errors import Refused
from studio.core.words import counted, day_name
from studio.workspace import Entry, Status, Workspace
from studio.workspace.planning.history import History, UndoEntry
from studio.workspace.review.approval import CheckResult
from studio.workspace.state import State


def undecided(state: State) -> list[Entry]:
    """Drafts, and approved boards that were sent back: by date, then the unscheduled."""
    return [
        entry
        for entry in state.entries
        if entry.status in (Status.DRAFT, Status.LAPSED)
        or (entry.status is Status.APPROVED and state.activity(entry).needs_changes)
    ]


class ReviewQueue:
    def __init__(self, workspace: Workspace, calendar: History | None = None) -> None:
        self._workspace = workspace
        self.history = History(workspace, calendar)
        self._skipped: set[str] = set()
        self.held: str | None = None
        self.reviewer: str | None = None  # if set, only what awaits this person is shown

    def waiting(self, state: State) -> list[Entry]:
        return [entry for entry in self._mine(state) if entry.name not in self._skipped]

    def skipped(self, state: State) -> int:
        return sum(entry.name in self._skipped for entry in self._mine(state))

    def approvable(self, state: State) -> list[Entry]:
        """What Approve all takes: never a board that someone has asked to have changed."""
        return [entry for entry in self.waiting(state) if not state.activity(entry).needs_changes]

    def _mine(self, state: State) -> list[Entry]:
        return [entry for entry in undecided(state) if not self.reviewer or state.activity(entry).awaits(self.reviewer)]

    def current(self, state: State) -> Entry | None:
        """The draft in hand stays there when others arrive ahead of it."""
        waiting = self.waiting(state)
        entry = next((each for each in waiting if each.name == self.held), waiting[0] if waiting else None)
        self.held = entry.name if entry else None
        return entry

    def take_up(self, name: str) -> None:
        self._skipped.discard(name)
        self.held = name

    def show_only(self, reviewer: str | None) -> None:
        self.reviewer, self.held = reviewer, None

    def sent_back(self, entry: Entry) -> UndoEntry:
        """Move on from a board that now needs changes. What was said of it cannot be unsaid."""

        def undo() -> None:
            self._workspace.resubmit(entry.name)
            self.take_up(entry.name)

        self._skipped.add(entry.name)
        return self.history.record(UndoEntry(f"Sent {_called(entry)} back.", undo))

    def start_over(self) -> None:
        self._skipped.clear()

    def skip(self, entry: Entry) -> UndoEntry:
        self._skipped.add(entry.name)
        return self.history.record(UndoEntry(f"Skipped {_called(entry)}.", lambda: self.take_up(entry.name)))

    def reject(self, entry: Entry, reason: str) -> UndoEntry:
        rejected = self._workspace.reject(entry.name, reason)
        return self._decided(f"Rejected {_called(entry)}.", [entry], [rejected])

    def approved(self, entries: Sequence[Entry], outcomes: Sequence[CheckResult]) -> UndoEntry:
        """Record what `approve_all` made of some drafts."""
        return self._decided(*approval_summary(entries, outcomes))

    def _decided(self, text: str, before: Sequence[Entry], after: Sequence[Entry]) -> UndoEntry:
        def undo() -> None:
            self.history.put_back(before, after)
            self.take_up(before[0].name)

        return self.history.record(UndoEntry(text, undo))


def approval_summary(entries: Sequence[Entry], outcomes: Sequence[CheckResult]) -> tuple[str, list[Entry], list[Entry]]:
    """A sentence, and the entries that passed, before and after. Raises `Refused` if none did."""
    passed = [(old, new.entry) for old, new in zip(entries, outcomes, strict=True) if not new.failures]
    if not passed:
        why = " ".join(outcomes[0].failures) if len(entries) == 1 else "Each of them fails a check."
        raise Refused(f"Not approved. {why}")
    text = f"Approved {_called(entries[0]) if len(entries) == 1 else counted(len(passed), 'draft')}."
    if failed := len(entries) - len(passed):
        text += f" {failed:,} did not pass."
    return text, [old for old, _ in passed], [new for _, new in passed]


def _called(entry: Entry) -> str:
    return day_name(entry.date) if entry.date else f"“{entry.title}”"
