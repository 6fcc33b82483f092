"""The table's columns and values as the screen and the report word them."""

from typing import Any

import numpy as np
import pandas as pd


def heading(column: str) -> str:
    return column.replace("steps_", "steps: ").replace("_", " ").capitalize()


def cell_text(value: Any) -> str:
    if isinstance(value, tuple | list | set | frozenset):
        return ", ".join(map(str, value))
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if pd.isna(value):
        return ""
    if isinstance(value, pd.Timestamp):
        return f"{value:%a} {value.day} {value:%b %Y}"
    return f"{value:.1f}" if isinstance(value, float) else str(value)


def band_places(table: pd.DataFrame) -> "pd.Series[str]":
    """Return whether each score lies below, within or above its band, as values that sort in that order."""
    places = pd.Series(pd.Categorical([None] * len(table), ["below", "within", "above"], ordered=True), table.index)
    places[table["score"] < table["band_low"]] = "below"
    places[table["score"].between(table["band_low"], table["band_high"])] = "within"
    places[table["score"] > table["band_high"]] = "above"
    return places
