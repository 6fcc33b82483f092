"""Filling the calendar with generated drafts."""
