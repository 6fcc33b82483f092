"""Scores through the week, and over the weeks."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.dates import MO, AutoDateLocator, ConciseDateFormatter, WeekdayLocator, date2num, num2date
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from studio.analysis.charts.rows import games_in, groups, nothing_scheduled, rows_with_value, scheduled, shorten
from studio.analysis.charts.style import DAYS, SIZE, Drawing, Inches
from studio.analysis.table_words import heading
from studio.core.words import duration
from studio.workspace import rules

_FEWEST_FOR_A_SHAPE = 8
_MOST_WEEKS_UNSMOOTHED = 30
_OF_DIFFICULTY = ("score", "expected_seconds", "median_seconds")  # these should rise through the week
_NO_DAY = 7  # the column after Sunday's
_MARKERS = "osD^vP"
_WEEKS_BY_MONDAYS = 20  # a longer trend is marked by months
_DATES, _FIRST_DATES = ["%Y", "%b", *["%d %b"] * 4], ["", "%b %Y", "%b %Y", *["%d %b"] * 3]


def progression(
    table: pd.DataFrame,
    column: str = "score",
    *,
    by: str | None = None,
    ax: Axes | None = None,
    dark: bool = False,
    size: Inches = SIZE,
) -> Figure:
    """Draw each weekday's values, with each week as a line, and for the score its target band.

    `by` draws a line for each group instead. Groups of boards with no date are set side by side.
    """
    rows, undated = scheduled(table, column), rows_with_value(table, column).loc[lambda rows: rows["date"].isna()]
    if rows.empty and by is not None and len(undated):
        return _comparison(Drawing(f"{heading(column)} by {heading(by).lower()}", dark, size, ax), undated, column, by)
    chart = Drawing(
        "Does the week rise?" if column == "score" else f"{heading(column)} through the week", dark, size, ax
    )
    if rows.empty:
        return chart.message_only(nothing_scheduled(column))
    axes = chart.plot()
    if by is None:
        handles = (_bands(chart, axes, rows) if column == "score" else []) + week(chart, axes, rows, column)
    else:
        rows = pd.concat([rows, undated.assign(_day=_NO_DAY)]) if len(undated) else rows
        handles = _week_by(chart, axes, groups(rows, by), column == "score")
    chart.key(handles)
    _scale(chart, axes, rows, column)
    if column == "score" and (pace := table.attrs.get("pace")):
        times = axes.secondary_yaxis("right")
        times.yaxis.set_major_formatter(lambda score, _: duration(np.exp(min(pace[0] * score + pace[1], 14))))
        times.spines[:].set_visible(False)
        times.set_ylabel("Expected time", **chart.ink())
        chart.dress_ticks(times)
    return chart.figure


def _scale(chart: Drawing, axes: Axes, rows: pd.DataFrame, column: str) -> None:
    axes.set_ylim(0 if rows["_value"].min() >= 0 else None, None)
    axes.set_ylabel(heading(column), **chart.ink())


def week(chart: Drawing, axes: Axes, rows: pd.DataFrame, column: str) -> list[Any]:
    """Draw the weeks, and return what goes in the chart's key."""
    # Within a column, earlier weeks stand to the left.
    order = rows["_week"].rank(method="dense") - 1
    rows = rows.assign(x=rows["_day"] + (order - order.max() / 2) * min(0.36 / max(order.max(), 1), 0.07))
    rising = min((game.rising_days for game in games_in(rows)), default=7) if column in _OF_DIFFICULTY else 0
    handles = _shapes(chart, axes, rows) if axes.get_yscale() == "linear" else []
    handles += [*_weeks(chart, axes, rows, rising), *board_marks(chart, axes, rows, column == "score")]
    _name_days(axes)
    return handles


def _name_days(axes: Axes, with_undated: bool = False) -> None:
    names = [*DAYS, "No date"] if with_undated else DAYS
    axes.set_xticks(range(len(names)), names)
    axes.set_xlim(-0.5, len(names) - 0.5)


def _week_by(chart: Drawing, axes: Axes, split: dict[str, pd.DataFrame], banded: bool) -> list[Any]:
    everything, step = pd.concat(split.values()), min(0.7 / len(split), 0.14)
    # Where the plan gives the groups different bands, each group stands in its own.
    bands_differ = banded and len(_usual_bands(everything)) < len(_all_bands(everything))
    bands = _bands(chart, axes, everything) if banded and not bands_differ else []
    handles = []
    for index, (name, rows) in enumerate(split.items()):
        aside = (index - (len(split) - 1) / 2) * step
        if bands_differ:
            bands = _bands(chart, axes, rows, aside, 0.9 * step) or bands
        medians = rows.groupby("_day")["_value"].median()
        if _NO_DAY in medians.index:  # the line breaks before the boards that have no date
            medians = medians.reindex(sorted([*medians.index, _NO_DAY - 0.5]))
        medians = medians.rename(aside.__add__)
        handles += group_marks(chart, axes, index, name, rows.assign(x=rows["_day"] + aside), medians)
    _name_days(axes, bool((everything["_day"] == _NO_DAY).any()))
    return bands + handles


def _comparison(chart: Drawing, rows: pd.DataFrame, column: str, by: str) -> Figure:
    """Draw a column for each group, with its boards as dots and its median as a bar."""
    axes, split = chart.plot(), groups(rows, by)
    places = pd.concat(
        group.assign(_day=index, x=index + np.linspace(-0.18, 0.18, len(group) + 2)[1:-1])
        for index, group in enumerate(split.values())
    )
    handles = [*_shapes(chart, axes, places), *board_marks(chart, axes, places, banded=False)]
    medians = places.groupby("_day")["_value"].median()
    bars = {"color": chart.look.text, "linewidth": 2, "label": "Median", "zorder": 4}
    handles.append(axes.hlines(medians, medians.index - 0.25, medians.index + 0.25, **bars))  # type: ignore[arg-type]
    names = [f"{shorten(name)}\n({len(group):,})" for name, group in split.items()]
    chart.name_ticks(axes.xaxis, range(len(split)), names)
    axes.set_xlim(-0.5, len(split) - 0.5)
    _scale(chart, axes, rows, column)
    chart.key(handles)
    return chart.figure


def group_marks(
    chart: Drawing, axes: Axes, index: int, name: str, rows: pd.DataFrame, line: "pd.Series[Any]"
) -> list[Any]:
    colour, marker = chart.colour((2, 5, 0, 4, 1, 3, 6)[index % 7]), _MARKERS[index % len(_MARKERS)]
    axes.scatter(rows["x"], rows["_value"], 13, [(colour, 0.4)], marker=marker, linewidths=0)
    chart.note_boards(axes, rows["_file"], rows["x"], rows["_value"])
    label, dashes = f" {shorten(name)} ({len(rows):,})", (0, (4, 2)) if index % 2 else "-"
    return axes.plot(line, color=colour, marker=marker, markersize=5, linewidth=1.8, linestyle=dashes, label=label)


def _all_bands(rows: pd.DataFrame) -> pd.DataFrame:
    """Return each band that a weekday has among these rows, the commonest first."""
    if not {"band_low", "band_high"} <= set(rows):
        return pd.DataFrame(columns=["_day", "band_low", "band_high"])
    return rows.value_counts(["_day", "band_low", "band_high"]).reset_index()


def _usual_bands(rows: pd.DataFrame) -> pd.DataFrame:
    return _all_bands(rows).drop_duplicates("_day")


def band_style(chart: Drawing) -> dict[str, Any]:
    good = chart.look.palette.good
    return {"facecolor": (good, 0.11), "edgecolor": (good, 0.45), "linewidth": 0.8}


def _bands(chart: Drawing, axes: Axes, rows: pd.DataFrame, aside: float = 0.0, width: float = 0.74) -> list[Any]:
    if (bands := _usual_bands(rows)).empty:
        return []
    low, high, style = bands["band_low"], bands["band_high"], band_style(chart)
    for bar in axes.bar(bands["_day"] + aside, high - low, width, low, **style):
        bar.sticky_edges.y.clear()
    return [Patch(label="Target band" if len(bands) == len(_all_bands(rows)) else "Usual band", **style)]


def _shapes(chart: Drawing, axes: Axes, rows: pd.DataFrame) -> list[Any]:
    palette, handles = chart.look.palette, []
    bulk = {day: _bulk(scores) for day, scores in rows.groupby("_day")["_value"]}
    shaped = {day: scores for day, scores in bulk.items() if len(scores) >= _FEWEST_FOR_A_SHAPE and np.ptp(scores)}
    if shaped:
        violins: Any = axes.violinplot(list(shaped.values()), np.array(list(shaped)), widths=0.62, showextrema=False)
        for body in violins["bodies"]:
            body.set(facecolor=palette.accent, alpha=0.2, linewidth=0)
        handles.append(Patch(label="Distribution", facecolor=(palette.accent, 0.25)))
    return handles


def _bulk(scores: "pd.Series[float]") -> "pd.Series[float]":
    """Return the scores without Tukey's far outliers, which have their own dots and would distort the shape."""
    low, high = scores.quantile([0.25, 0.75])
    return scores[scores.between(low - 3 * (high - low), high + 3 * (high - low))]


def _weeks(chart: Drawing, axes: Axes, rows: pd.DataFrame, rising_days: int) -> list[Any]:
    palette, points = chart.look.palette, rows[["x", "_value"]].to_numpy()
    steps, same_week = np.stack([points[:-1], points[1:]], axis=1), np.diff(rows["_week"]) == 0
    pairs = pairwise(zip(rows["_day"], rows["_value"], strict=True))
    dips = same_week & np.array([bool(rules.dips(dict(pair), rising_days)) for pair in pairs], dtype=bool)
    dips &= ~_planned_falls(rows)
    weeks = rows["_week"].nunique()
    opacity = float(np.clip(1.3 / weeks**0.6, 0.03, 0.8))
    axes.add_collection(LineCollection(list(steps[same_week & ~dips]), color=(palette.accent, opacity), linewidth=1.3))
    handles = [Line2D([], [], color=(palette.accent, 0.6), marker="o", markersize=4, label="A week")]
    if weeks > 2:
        medians = rows.groupby("_day")["_value"].median()
        handles += axes.plot(medians, color=chart.look.text, linewidth=2, label="Median", zorder=4)
    if dips.any():
        dashes: dict[str, Any] = {"color": palette.bad, "linestyle": (0, (3, 1.5))}
        width = 2 if dips.sum() < 20 else 0.8
        axes.add_collection(LineCollection(list(steps[dips]), zorder=5, linewidth=width, **dashes))
        handles.append(Line2D([], [], label="A dip", linewidth=2, **dashes))
    return handles


def _planned_falls(rows: pd.DataFrame) -> "np.ndarray[Any, Any]":
    """Return whether the plan lets the score fall from each row to the next, by a lower band or by none."""
    if not {"period", "band_low", "band_high"} <= set(rows):
        return np.zeros(len(rows) - 1, dtype=bool)
    planned = rows["period"].notna().to_numpy()
    bands_rise = np.diff((rows["band_low"] + rows["band_high"]).to_numpy()) > 0
    return np.asarray((planned[:-1] | planned[1:]) & ~bands_rise)


def board_marks(chart: Drawing, axes: Axes, rows: pd.DataFrame, banded: bool) -> list[Any]:
    palette, area = chart.look.palette, float(np.clip(220 / len(rows) ** 0.55, 3, 42))
    low, high = (rows.get(end, np.nan) if banded else np.nan for end in ("band_low", "band_high"))
    inside = ~((rows["_value"] < low) | (rows["_value"] > high))
    axes.scatter(rows["x"][inside], rows["_value"][inside], area, palette.accent, linewidths=0, zorder=3)
    chart.note_boards(axes, rows["_file"], rows["x"], rows["_value"])
    if inside.all():
        return []
    edge: dict[str, Any] = {"edgecolors": chart.look.surface, "linewidths": area / 40, "zorder": 6}
    axes.scatter(rows["x"][~inside], rows["_value"][~inside], area * 1.3 + 4, palette.warn, marker="D", **edge)
    return [Line2D([], [], color=palette.warn, marker="D", markersize=5, linewidth=0, label="Outside its band")]


def trend(
    table: pd.DataFrame,
    column: str = "score",
    *,
    by: str | None = None,
    ax: Axes | None = None,
    dark: bool = False,
    size: Inches = SIZE,
) -> Figure:
    """Draw each weekday's value from week to week. With `by`, draw each group's mean, adjusted for its weekdays."""
    title = "Does it hold steady from week to week?" if column == "score" else f"{heading(column)} from week to week"
    chart, rows = Drawing(title, dark, size, ax), scheduled(table, column)
    if rows.empty:
        return chart.message_only(nothing_scheduled(column))
    axes, weeks = chart.plot(), int(rows["_week"].max()) + 1
    window = 1 if weeks <= _MOST_WEEKS_UNSMOOTHED else min(weeks // 16 * 2 + 1, 13)
    rows, ends, handles = rows.assign(x=date2num(rows["date"].to_numpy())), [], []
    # A group may hold only part of a week, as where a month ends, so each value is taken against its weekday's mean.
    weekday_means = rows.groupby("_day")["_value"].mean()
    rows = rows.assign(_level=rows["_value"] - rows["_day"].map(weekday_means) + weekday_means.mean())
    for day in rows["_day"].unique() if by is None else ():
        days, colour = rows[rows["_day"] == day], chart.colour(day)
        line = days["_value"].rolling(window, center=True, min_periods=1).mean()
        axes.scatter(days["x"], days["_value"], 18 if window == 1 else 5, [(colour, window**-0.5)], linewidths=0)
        axes.plot(days["x"], line, color=colour, linewidth=1.6, linestyle=(0, (4, 2)) if day % 2 else "-")
        chart.note_boards(axes, days["_file"], days["x"], days["_value"])
        ends.append((float(line.iloc[-1]), DAYS[day], colour))
    for index, (name, group) in enumerate(groups(rows, by).items() if by is not None else ()):
        means = group.groupby("_week")[["x", "_level"]].mean().set_index("x")["_level"]
        handles += group_marks(
            chart, axes, index, name, group, means.rolling(window, center=True, min_periods=1).mean()
        )
    date_axis(axes, rows)
    _scale(chart, axes, rows, column)
    if window > 1:
        axes.set_ylabel(f"{heading(column)}, with lines averaged over {window} weeks", **chart.ink())
    if handles:
        chart.key(handles)
    else:
        _name_lines(chart, axes, ends)
    return chart.figure


def date_axis(axes: Axes, rows: pd.DataFrame) -> None:
    """Fit the horizontal axis to the rows' dates, which are in `x`, and mark it by Mondays or by months."""
    weeks = int(rows["_week"].max()) + 1
    margin = max(3.0, weeks * 7 * 0.015)
    axes.set_xlim(rows["x"].min() - margin, rows["x"].max() + margin)
    if weeks <= _WEEKS_BY_MONDAYS:
        axes.xaxis.set_major_locator(WeekdayLocator(MO, interval=1 + weeks // 9))
        axes.xaxis.set_major_formatter(lambda x, _: f"{num2date(x).day} {num2date(x):%b}")
    else:
        axes.xaxis.set_major_locator(locator := AutoDateLocator(minticks=4, maxticks=12))
        axes.xaxis.set_major_formatter(
            ConciseDateFormatter(locator, formats=_DATES, zero_formats=_FIRST_DATES, show_offset=False)
        )


def _name_lines(chart: Drawing, axes: Axes, ends: list[tuple[float, str, str]]) -> None:
    """Write each line's name at the right edge, moved up as far as it takes to keep the names apart."""
    gap, height = np.ptp(axes.get_ylim()) * 0.2 / chart.size[1], -np.inf
    for score, name, colour in sorted(ends):
        height = max(score, height + gap)
        place = axes.get_yaxis_transform()
        axes.text(1.005, height, name, transform=place, va="center", weight="bold", **chart.ink(colour=colour))
