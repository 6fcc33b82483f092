"""A workspace with nine generated drafts from Monday 6 January 2031."""

import datetime as dt

from studio.workspace import Workspace
from studio.workspace.filling.fill import fill


def day(number):
    """Day 6 is a Monday."""
    return dt.date(2031, 1, 1) + dt.timedelta(number - 1)


def generated(folder):
    workspace = Workspace.create(folder)
    fill(workspace, day(6), 9, seed=1, workers=1, quick=True)
    return workspace


def on(workspace, number):
    return next(iter(workspace.state().calendar.get(day(number), ())), None)


def standing(workspace):
    return {entry.name: (entry.date, entry.status) for entry in workspace.entries()}
