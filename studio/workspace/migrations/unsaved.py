"""Reads the unsaved edits of releases that kept only the board, or only the board and its locks."""

from collections.abc import Mapping
from typing import Any

_ADDED_LATER: Mapping[str, Any] = {"locked": [], "edited": True, "date": None, "symmetry": None, "whole_picture": True}


def upgraded(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return a board's stash with every key that today's has."""
    return {**_ADDED_LATER, **values}
