"""The plan against the boards, and against players' results."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import date2num
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from studio.analysis.charts.lines import band_style, board_marks, date_axis, group_marks
from studio.analysis.charts.observed import time_scale
from studio.analysis.charts.rows import groups, nothing_scheduled, require_columns, scheduled
from studio.analysis.charts.style import SIZE, SMALL, Drawing, Inches

_LABEL_ROWS = 3
_INCHES_A_LETTER = 0.068


def plan(
    table: pd.DataFrame,
    results: pd.DataFrame | None = None,
    *,
    by: str | None = None,
    ax: Axes | None = None,
    dark: bool = False,
    size: Inches = SIZE,
) -> Figure:
    """Draw each day's score within the band that the plan gives it, under the titles of the periods.

    With `results`, from `studio.results()`, a second panel shows what players made of the same days.
    """
    chart = Drawing("Do the boards follow the plan?", dark, size, ax)
    if (rows := scheduled(table, "score")).empty:
        return chart.message_only(nothing_scheduled("score"))
    rows = rows.assign(x=date2num(rows["date"].to_numpy()))
    played, timed = _played(results, rows)
    panels = [chart.plot(1 if played.empty else 2)]
    handles = _bands(chart, panels[0], rows)
    if by is None:
        handles += board_marks(chart, panels[0], rows, banded=True)
        handles += _weekly(chart, panels[0], rows, "The week’s mean", color=chart.look.text)
    for index, (name, group) in enumerate(groups(rows, by).items() if by is not None else ()):
        handles += group_marks(chart, panels[0], index, name, group, pd.Series(dtype=float))
    panels[0].set_ylim(0, panels[0].get_ylim()[1])
    panels[0].set_ylabel("Score", **chart.ink())
    if not played.empty:
        panels.append(chart.plot(2, 1, 1))
        _players(chart, panels[1], played, timed)
        panels[0].tick_params(labelbottom=False)
    for axes in panels:
        date_axis(axes, rows)
    _periods(chart, panels, rows)
    chart.key(handles)
    return chart.figure


def _played(results: pd.DataFrame | None, rows: pd.DataFrame) -> tuple[pd.DataFrame, bool]:
    """Return the results of the days on show, and whether they are times. Otherwise they are solve rates."""
    if results is None:
        return pd.DataFrame(), False
    require_columns(results, "date", "median_seconds", "solve_rate")
    results = results[results["date"].isin(rows["date"])]
    times = scheduled(results[results["median_seconds"] > 0], "median_seconds")
    found = times if len(times) else scheduled(results, "solve_rate")
    return found.assign(x=date2num(found["date"].to_numpy())), bool(len(times))


def _bands(chart: Drawing, axes: Axes, rows: pd.DataFrame) -> list[Any]:
    if not {"band_low", "band_high"} <= set(rows) or (days := rows.dropna(subset="band_low")).empty:
        return []
    style: dict[str, Any] = {**band_style(chart)}
    style |= {"linewidth": 0, "facecolor": (chart.look.palette.good, 0.24)}
    # One shape with a step for each day, since ten years of separate bars would be slow to draw.
    edges = np.column_stack([days["x"] - 0.42, days["x"] + 0.42, np.full(len(days), np.nan)]).ravel()
    axes.fill_between(edges, days["band_low"].repeat(3), days["band_high"].repeat(3), **style)
    middles = days.assign(_value=(days["band_low"] + days["band_high"]) / 2)
    dashes = {"color": chart.look.palette.good, "linestyle": (0, (3, 1.5))}
    return [Patch(label="Planned band", **style), *_weekly(chart, axes, middles, "Planned mean", **dashes)]


def _weekly(chart: Drawing, axes: Axes, rows: pd.DataFrame, label: str, **style: Any) -> list[Line2D]:
    """Draw each whole week's mean as a level line. Part of a week would mislead, since the week rises."""
    weeks = rows.groupby("_week").agg(x=("x", "min"), mean=("_value", "mean"), days=("_day", "nunique"))
    if (weeks := weeks[weeks["days"] == 7]).empty:
        return []
    ends = np.column_stack([weeks["x"] - 0.5, weeks["x"] + 6.5, np.full(len(weeks), np.nan)]).ravel()
    return axes.plot(ends, weeks["mean"].repeat(3), linewidth=1.7, label=label, zorder=4, **style)


def _players(chart: Drawing, axes: Axes, played: pd.DataFrame, timed: bool) -> None:
    if timed:
        time_scale(axes, played["_value"].tolist())
    else:
        axes.yaxis.set_major_formatter(lambda share, _: f"{share:.0%}")
    board_marks(chart, axes, played, banded=False)
    _weekly(chart, axes, played, "", color=chart.look.text)
    axes.set_ylabel("Players’ median time" if timed else "Players’ solve rate", **chart.ink())


def _periods(chart: Drawing, panels: list[Axes], rows: pd.DataFrame) -> None:
    """Shade each period, and write its title above where it begins if there is room."""
    if "period" not in rows:
        return
    titles = rows["period"].fillna("")
    runs = rows.assign(_title=titles).groupby((titles != titles.shift(fill_value="")).cumsum())
    spans = [(run["_title"].iloc[0], run["x"].min() - 0.5, run["x"].max() + 0.5) for _, run in runs]
    start, stop = panels[0].get_xlim()
    days_a_letter = _INCHES_A_LETTER * (stop - start) / (0.9 * chart.size[0])
    colours: dict[str, str] = {}
    row_ends = [-np.inf] * _LABEL_ROWS
    for title, left, right in (span for span in spans if span[0]):
        is_new = title not in colours
        colour = colours.setdefault(title, chart.colour((2, 5, 3, 1, 4)[len(colours) % 5]))
        for axes in panels:
            axes.axvspan(left, right, color=colour, alpha=0.1, linewidth=0, zorder=0)
        name = title if len(title) <= 30 else f"{title[:29]}…"
        width = (len(name) + 2) * days_a_letter
        x = max(min(left, stop - width), start)
        if is_new and (row := next((row for row, end in enumerate(row_ends) if end <= x), None)) is not None:
            row_ends[row], ink = x + width, chart.ink(SMALL, colour)
            place: dict[str, Any] = {"xycoords": panels[0].get_xaxis_transform(), "textcoords": "offset points"}
            panels[0].annotate(name, (x, 1), (0, 3 + 11 * row), weight="bold", **place, **ink)
