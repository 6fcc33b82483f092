"""Interprets the decisions of format 1, which did not list the requests for changes that they closed."""

from studio.workspace.entry import Entry
from studio.workspace.storage.events import Act, Event


def closes_unlisted(event: Event, request: Event, entry: Entry) -> bool:
    """Return whether an event that lists no requests closes this one.

    Format 1 kept an event that was undone, so a decision counts only if the board's file still shows it.
    """
    holds = event.act is Act.RESUBMITTED or bool(entry.file and entry.file.filing.status == event.act)
    return holds and event.at > request.at
