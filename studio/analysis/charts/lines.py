"""Scores through the week, and over the weeks."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from studio.analysis.charts.style import DAYS, NOTHING_SCHEDULED, SIZE, Chart, Inches, game_in, scheduled

_FEWEST_FOR_A_SHAPE = 8
_MOST_WEEKS_UNSMOOTHED = 30
_DATES, _FIRST_DATES = ["%Y", "%b", *["%d %b"] * 4], ["", "%b %Y", "%b %Y", *["%d %b"] * 3]


def progression(table: pd.DataFrame, *, dark: bool = False, size: Inches = SIZE) -> Chart:
    """Each weekday's scores against its target band, with each week as a line."""
    chart, rows = Chart("Does the week rise?", dark, size), scheduled(table)
    if rows.empty:
        return chart.lacking(NOTHING_SCHEDULED)
    axes, weeks = chart.plot(), int(rows["week"].max())
    # Within a column, earlier weeks stand to the left.
    rows = rows.assign(x=rows["day"] + (rows["week"] - weeks / 2) * min(0.36 / max(weeks, 1), 0.07))
    chart.key([*_bands(chart, axes, rows), *_weeks(chart, axes, rows), *_boards(chart, axes, rows)])
    axes.set_xticks(range(7), DAYS)
    axes.set(xlim=(-0.5, 6.5), ylim=(0, None))
    axes.set_ylabel("Score", **chart.ink())
    return chart


def _bands(chart: Chart, axes: Axes, rows: pd.DataFrame) -> list[Any]:
    palette, days = chart.look.palette, rows.groupby("day")
    low, high = days["band_low"].first(), days["band_high"].first()
    band: dict[str, Any] = {"facecolor": (palette.good, 0.11), "edgecolor": (palette.good, 0.45), "linewidth": 0.8}
    for bar in axes.bar(low.index, high - low, 0.74, low, **band):
        bar.sticky_edges.y.clear()
    bulk = {day: _bulk(scores) for day, scores in days["score"]}
    shaped = {day: scores for day, scores in bulk.items() if len(scores) >= _FEWEST_FOR_A_SHAPE and np.ptp(scores)}
    handles = [Patch(label="Target band", **band)]
    if shaped:
        violins: Any = axes.violinplot(list(shaped.values()), np.array(list(shaped)), widths=0.62, showextrema=False)
        for body in violins["bodies"]:
            body.set(facecolor=palette.accent, alpha=0.2, linewidth=0)
        handles.append(Patch(label="Distribution", facecolor=(palette.accent, 0.25)))
    return handles


def _bulk(scores: "pd.Series[float]") -> "pd.Series[float]":
    """Without Tukey's far outliers, which have dots of their own and would draw the shape out into a needle."""
    low, high = scores.quantile([0.25, 0.75])
    return scores[scores.between(low - 3 * (high - low), high + 3 * (high - low))]


def _weeks(chart: Chart, axes: Axes, rows: pd.DataFrame) -> list[Any]:
    palette, points = chart.look.palette, rows[["x", "score"]].to_numpy()
    steps, same_week = np.stack([points[:-1], points[1:]], axis=1), np.diff(rows["week"]) == 0
    must_rise = (rows["day"].to_numpy()[1:] < game_in(rows).rising_days) & (np.diff(rows["day"]) > 0)
    dips, weeks = same_week & must_rise & (np.diff(rows["score"]) <= 0), rows["week"].nunique()
    opacity = float(np.clip(1.3 / weeks**0.6, 0.03, 0.8))
    axes.add_collection(LineCollection(list(steps[same_week & ~dips]), color=(palette.accent, opacity), linewidth=1.3))
    handles = [Line2D([], [], color=(palette.accent, 0.6), marker="o", markersize=4, label="A week")]
    if weeks > 2:
        medians = rows.groupby("day")["score"].median()
        handles += axes.plot(medians, color=chart.look.text, linewidth=2, label="Median", zorder=4)
    if dips.any():
        dashes: dict[str, Any] = {"color": palette.bad, "linestyle": (0, (3, 1.5))}
        width = 2 if dips.sum() < 20 else 0.8
        axes.add_collection(LineCollection(list(steps[dips]), zorder=5, linewidth=width, **dashes))
        handles.append(Line2D([], [], label="A dip", linewidth=2, **dashes))
    return handles


def _boards(chart: Chart, axes: Axes, rows: pd.DataFrame) -> list[Any]:
    palette, area = chart.look.palette, float(np.clip(220 / len(rows) ** 0.55, 3, 42))
    inside = rows["score"].between(rows["band_low"], rows["band_high"])
    axes.scatter(rows["x"][inside], rows["score"][inside], area, palette.accent, linewidths=0, zorder=3)
    chart.note_boards(axes, rows["file"], rows["x"], rows["score"])
    if inside.all():
        return []
    edge: dict[str, Any] = {"edgecolors": chart.look.surface, "linewidths": area / 40, "zorder": 6}
    axes.scatter(rows["x"][~inside], rows["score"][~inside], area * 1.3 + 4, palette.warn, marker="D", **edge)
    return [Line2D([], [], color=palette.warn, marker="D", markersize=5, linewidth=0, label="Outside its band")]


def trend(table: pd.DataFrame, *, dark: bool = False, size: Inches = SIZE) -> Chart:
    """Each weekday's score from week to week."""
    chart, rows = Chart("Does it hold steady from week to week?", dark, size), scheduled(table)
    if rows.empty:
        return chart.lacking(NOTHING_SCHEDULED)
    axes, palette, weeks = chart.plot(), chart.look.palette, int(rows["week"].max()) + 1
    colours = (palette.good, palette.beams[1], palette.accent, palette.ghost, palette.beams[0], palette.warn)
    window = 1 if weeks <= _MOST_WEEKS_UNSMOOTHED else min(weeks // 16 * 2 + 1, 13)
    rows, ends = rows.assign(x=date2num(rows["date"].to_numpy())), []
    for day in rows["day"].unique():
        days, colour = rows[rows["day"] == day], (*colours, palette.numbers)[day]
        line = days["score"].rolling(window, center=True, min_periods=1).mean()
        axes.scatter(days["x"], days["score"], 18 if window == 1 else 5, [(colour, window**-0.5)], linewidths=0)
        axes.plot(days["x"], line, color=colour, linewidth=1.6, linestyle=(0, (4, 2)) if day % 2 else "-")
        ends.append((float(line.iloc[-1]), DAYS[day], colour))
    chart.note_boards(axes, rows["file"], rows["x"], rows["score"])
    margin = max(3.0, weeks * 7 * 0.015)
    axes.set(xlim=(rows["x"].min() - margin, rows["x"].max() + margin), ylim=(0, None))
    axes.xaxis.set_major_locator(locator := AutoDateLocator(minticks=4, maxticks=12))
    axes.xaxis.set_major_formatter(
        ConciseDateFormatter(locator, formats=_DATES, zero_formats=_FIRST_DATES, show_offset=False)
    )
    axes.set_ylabel("Score" if window == 1 else f"Score, with lines averaged over {window} weeks", **chart.ink())
    _name_lines(chart, axes, ends)
    return chart


def _name_lines(chart: Chart, axes: Axes, ends: list[tuple[float, str, str]]) -> None:
    """At the right edge, moved up as far as it takes to keep them apart."""
    gap, height = axes.get_ylim()[1] * 0.2 / chart.get_figheight(), -np.inf
    for score, name, colour in sorted(ends):
        height = max(score, height + gap)
        place = axes.get_yaxis_transform()
        axes.text(1.005, height, name, transform=place, va="center", weight="bold", **chart.ink(colour=colour))
