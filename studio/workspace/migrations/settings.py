"""Reads settings from before they named their difficulty model. `difficulty_model.py` then carries the bands over."""

from collections.abc import Mapping


def unstated_model(values: Mapping[str, object], newest: int) -> int:
    """Return the version of the difficulty model that a file with no `model` key was written for.

    The studio wrote no such key while there was only one model. A file with no `format` and no fit was typed by hand,
    and is for today's model.
    """
    return 1 if "format" in values or values.get("fits") else newest
