"""A folder that holds one daily series: its boards, calendar, approvals and published record.

`Workspace` has the everyday methods. The rest is functions that take one:

    approval    checks, approve_all            health      health
    facts       facts, facts_of, remember      repeats     seen_before
    publishing  releasing, withdraw            weights     adopt_weights, undo_weights
    unsaved     stash, recover, discard        finding     neighbours
    starter     plant
"""

from studio.workspace.entry import Entry, Status
from studio.workspace.workspace import Conflict, Workspace

__all__ = ["Conflict", "Entry", "Status", "Workspace"]
