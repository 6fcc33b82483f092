"""A folder that holds one daily series: its boards, calendar, approvals and published record.

`Workspace` has the everyday methods, and the other modules have functions that take one. `rules` states what the
calendar must keep to, and `problems` how a breach is told.
"""

from studio.workspace.entry import Entry, Status
from studio.workspace.workspace import Conflict, Workspace

__all__ = ["Conflict", "Entry", "Status", "Workspace"]
