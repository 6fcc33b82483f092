"""Deciding on boards: the checks for approval, the queue of drafts, and what editors have said."""
