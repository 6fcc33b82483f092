"""The rows of a table that a chart draws: those with a value, in their order and their groups."""

from typing import Any, NamedTuple

import pandas as pd

from studio.analysis.table_words import cell_text, heading
from studio.core.errors import InputError
from studio.core.game import AnyGame
from studio.core.words import did_you_mean
from studio.games import GAMES

MOST_GROUPS = 12


class _Span(NamedTuple):
    frequency: str  # as pandas names it
    wording: str


# A chart can be split by these although the table has no such column.
_SPANS = {"month": _Span("M", "%b %Y"), "quarter": _Span("Q", "Q%q %Y")}
_UNNAMED = {"period": "No period", "month": "No date", "quarter": "No date"}


def require_columns(table: pd.DataFrame, *columns: str) -> None:
    if not isinstance(table, pd.DataFrame):
        raise InputError(f"a chart takes studio.table(), or some of its rows, not a {type(table).__name__}")
    for column in columns:
        if not isinstance(column, str) or column not in table:
            raise InputError(f'the table has no column "{column!s:.40}". {did_you_mean(str(column), map(str, table))}')


def rows_with_value(table: pd.DataFrame, column: str) -> pd.DataFrame:
    """Return the rows that have a number in `column`, which becomes `_value`.

    `_file` is empty for a board with none.
    """
    require_columns(table, column)
    if not pd.api.types.is_numeric_dtype(table[column]):
        raise InputError(f'the column "{column:.40}" does not hold numbers. To split a chart by it, use by=')
    rows = table.reset_index(drop=True)
    rows = rows.assign(_value=rows[column].astype(float), _file=rows["file"].fillna("") if "file" in rows else "")
    return rows[rows["_value"].abs() < float("inf")]


def scheduled(table: pd.DataFrame, column: str) -> pd.DataFrame:
    """Return the rows that have a value and a date, in order. `_day` is 0 for Monday, and `_week` 0 for the first."""
    require_columns(table, "date")
    rows = rows_with_value(table, column).dropna(subset="date").sort_values("date", kind="stable")
    day = rows["date"].dt.day_of_week
    mondays = rows["date"].to_numpy("datetime64[D]").astype(int) - day
    return rows.assign(_day=day, _week=(mondays - (mondays.min() if len(rows) else 0)) // 7)


def nothing_scheduled(column: str) -> str:
    return f"No board with both a date and a value for “{heading(column)}” yet."


def groups(rows: pd.DataFrame, by: str | None) -> dict[str, pd.DataFrame]:
    """Split the rows into named groups.

    A row with several tags or motifs is in the group of each. The smallest groups become one.
    """
    if by is None:
        return {"": rows}
    if isinstance(by, str) and by in _SPANS and by not in rows:
        require_columns(rows, "date")
        rows = rows.assign(**{by: rows["date"].dt.to_period(_SPANS[by].frequency)})
    require_columns(rows, by)
    rows = rows.explode(by) if rows[by].dtype == object else rows
    names = rows[by].astype(object).map(lambda value: _group_name(value, by))
    if pd.api.types.is_bool_dtype(rows[by]):
        names = names.replace({"yes": heading(by), "no": f"Not {heading(by).lower()}"})
    if names.nunique() > MOST_GROUPS:
        names = names.where(names.isin(names.value_counts().index[: MOST_GROUPS - 1]), "All others")
    key = "date" if by == "period" and "date" in rows else by  # periods go in the order of the calendar
    order = names.iloc[rows[key].reset_index(drop=True).sort_values(key=_sortable).index].unique()
    return {name: rows[names == name] for name in sorted(order, key=lambda name: name == "All others")}


def _group_name(value: object, by: str) -> str:
    if isinstance(value, pd.Period) and by in _SPANS:
        return value.strftime(_SPANS[by].wording)
    return " ".join(cell_text(value).split()) or _UNNAMED.get(by, "None")


def shorten(name: str) -> str:
    return name if len(name) <= 22 else f"{name[:21]}…"


def _sortable(values: "pd.Series[Any]") -> "pd.Series[Any]":
    return values.map(str) if values.dtype == object else values


def games_in(rows: pd.DataFrame) -> list[AnyGame]:
    return [GAMES[name] for name in rows["game"].dropna().unique()] if "game" in rows else []
