"""Where one board stands between its editors: its comments, its star, who decided on it, and whom it awaits."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from studio.core.words import same_name
from studio.workspace.entry import Entry, Status
from studio.workspace.migrations.activity import closes_unlisted
from studio.workspace.storage.events import Act, Event


class Activity(NamedTuple):
    entry: Entry
    events: Sequence[Event] = ()  # oldest first

    @property
    def comments(self) -> list[Event]:
        """Every event with a text, the reasons for sending back and rejecting included."""
        return [event for event in self.events if event.text]

    @property
    def starred(self) -> bool:
        latest = self._latest(Act.STARRED, Act.UNSTARRED)
        return bool(latest and latest.act is Act.STARRED)

    @property
    def decision(self) -> Event | None:
        """The approval or rejection that holds. None for a draft, and for a decision made outside the studio."""
        if self.entry.status is Status.REJECTED:
            return self._latest(Act.REJECTED)
        approval = self._latest(Act.APPROVED) if self.entry.approved else None
        return approval if approval and self._is_as_it_was(approval) else None

    @property
    def requests(self) -> list[Event]:
        """The requests for changes that are open. A new puzzle closes one, as does a decision or a resubmission."""
        if self.entry.status is Status.REJECTED:
            return []
        asked = (event for event in self.events if event.act is Act.SENT_BACK and self._is_as_it_was(event))
        return [request for request in asked if not any(self._answers(event, request) for event in self.events)]

    @property
    def needs_changes(self) -> Event | None:
        """The latest request that is open."""
        return next(reversed(self.requests), None)

    @property
    def objection(self) -> str:
        """Who wants it changed and why, as a sentence for each open request."""
        return " ".join(f"{request.by} sent it back: “{request.text.rstrip('.')}”." for request in self.requests)

    @property
    def is_under_discussion(self) -> bool:
        """Whether it needs changes, or has come back to be looked at again."""
        latest = self._latest(Act.SENT_BACK, Act.APPROVED)
        return bool(self.requests or (latest and latest.act is Act.SENT_BACK))

    @property
    def standing(self) -> Entry:
        """The entry, with its approval lapsed for as long as it needs changes. Its file does not show that."""
        if self.entry.status is Status.APPROVED and self.requests:
            return replace(self.entry, status=Status.LAPSED, reason=self.objection)
        return self.entry

    def awaits(self, name: str) -> bool:
        """Return whether the next move is this person's.

        A board that was sent back awaits anyone but its sender, and once changed, its sender. Any other draft awaits
        anyone but its author.
        """
        mine = bool(self.entry.board and same_name(self.entry.board.labels.author, name))
        if request := self.needs_changes:
            return mine or not same_name(request.by, name)
        if self.entry.status not in (Status.DRAFT, Status.LAPSED):
            return False
        latest = self._latest(Act.SENT_BACK, Act.APPROVED)
        return same_name(latest.by, name) if latest and latest.act is Act.SENT_BACK else not mine

    def _answers(self, event: Event, request: Event) -> bool:
        if event.answers is None:
            return closes_unlisted(event, request, self.entry)
        return request.at in event.answers

    def _latest(self, *acts: Act) -> Event | None:
        return next((event for event in reversed(self.events) if event.act in acts), None)

    def _is_as_it_was(self, event: Event) -> bool:
        if not (board := self.entry.board):
            return True
        then = event.boards.get(self.entry.name)  # None if the file has been renamed since
        return board.fingerprint == then if then else board.fingerprint in event.boards.values()
