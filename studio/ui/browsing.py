"""Which of a workspace's boards to offer, and in what order."""

import datetime as dt
from itertools import pairwise

from studio.workspace.entry import Entry, Status
from studio.workspace.state import State


def playable(state: State) -> list[Entry]:
    """List the boards that can be read and are not rejected: by date, and then the unscheduled."""
    return [entry for entry in state.entries if entry.board and entry.status is not Status.REJECTED]


def nearest(state: State, today: dt.date) -> Entry | None:
    return min(playable(state), key=lambda entry: abs((entry.date or dt.date.max) - today), default=None)


def following(state: State, name: str) -> Entry | None:
    return next((later for entry, later in pairwise(playable(state)) if entry.name == name), None)
