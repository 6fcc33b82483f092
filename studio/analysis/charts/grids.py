"""Charts of shaded cells: the calendar, the deductions, and the correlations."""

import datetime as dt
from collections.abc import Sequence
from math import ceil

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import Colormap, ListedColormap
from numpy.typing import NDArray

from studio.analysis.charts.style import (
    BODY,
    DAYS,
    NOTHING_SCHEDULED,
    SIZE,
    SMALL,
    Chart,
    Inches,
    game_in,
    ramp,
    rated,
    scheduled,
)

_STRIP = 9  # rows: a week, with room above it for the months
_WEEKS_A_STRIP = (13, 18, 27, 53, 79, 105, 157, 261, 522)
_FEWEST_WEEKS = 6  # fewer would stretch the cells into bars
_FEWEST_TO_CORRELATE = 5


def _cells(
    chart: Chart, axes: Axes, values: NDArray[np.float64], shades: Colormap, span: Sequence[float], gap: float
) -> QuadMesh:
    """Row 0 at the top, each cell centred on its indices, and nothing where a value is missing."""
    rows, columns = values.shape
    mesh = axes.pcolormesh(np.arange(columns + 1) - 0.5, np.arange(rows + 1) - 0.5, values, cmap=shades)
    mesh.set(clim=tuple(span), edgecolor=chart.look.surface, linewidth=gap, antialiased=True)
    axes.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5), xticks=[])
    return mesh


def heat_map(table: pd.DataFrame, *, dark: bool = False, size: Inches = SIZE) -> Chart:
    """The calendar, a column a week, shaded by score."""
    chart, rows = Chart("How hard is each day?", dark, size), scheduled(table).drop_duplicates("date")
    if rows.empty:
        return chart.lacking(NOTHING_SCHEDULED)
    axes, weeks = chart.plot(lines=False), max(int(rows["week"].max()) + 1, _FEWEST_WEEKS)

    def cell_size(across: int) -> float:
        return min((size[0] - 1.3) / across / 1.2, (size[1] - 0.5) / (ceil(weeks / across) * _STRIP))

    across = max((min(weeks, most) for most in _WEEKS_A_STRIP), key=cell_size)
    strips, cell = ceil(weeks / across), cell_size(across)
    x, y = rows["week"] % across, rows["week"] // across * _STRIP + rows["day"]
    scores, blanks = np.full((2, strips * _STRIP - 2, across), np.nan)
    scores[y, x] = rows["score"]
    for week in range(weeks):
        blanks[week // across * _STRIP :, week % across][:7] = 0
    gap = min(cell * 9, 3)
    _cells(chart, axes, blanks, ListedColormap([(chart.look.palette.rule, 0.2)]), (0, 1), gap)
    mesh = _cells(chart, axes, scores, chart.look.ramp, (0, rows["score"].max()), gap)
    chart.scale(mesh, axes, "Score")
    chart.note_boards(axes, rows["file"], x, y)
    for column, row, score in zip(x, y, rows["score"], strict=True) if cell > 0.19 else ():
        chart.write_on(axes, column, row, f"{score:.1f}" if cell > 0.3 else f"{score:.0f}", mesh.to_rgba(score))
    named = range(0, 7, 1 if cell > 0.14 else 2 if cell > 0.07 else 6) if cell > 0.03 else ()
    axes.set_yticks([s * _STRIP + day for s in range(strips) for day in named], [DAYS[day] for day in named] * strips)
    axes.tick_params(labelsize=BODY if cell > 0.19 else SMALL - 1)
    axes.set_ylim(top=-0.5 - min(0.24 / cell, 3))
    first = rows["date"].iloc[0].date() - dt.timedelta(int(rows["day"].iloc[0]))
    _name_weeks(chart, axes, [first + dt.timedelta(weeks=week) for week in range(weeks)], across)
    return chart


def _name_weeks(chart: Chart, axes: Axes, mondays: list[dt.date], across: int) -> None:
    """Every week while they are few, and then the first of each month, quarter or year."""
    months = 1 if across <= 53 else 3 if across <= 157 else 12
    for week, monday in enumerate(mondays):
        strip, column = divmod(week, across)
        opens = monday.day <= 7 and (monday.month - 1) % months == 0
        if across <= 13:
            label = f"{monday.day} {monday:%b %Y}" if across <= 8 else f"{monday.day} {monday:%b}"
        elif not column or (opens and across / 14 < column < across * 0.95):
            label = f"{monday:%b %Y}" if not column or monday.month == 1 else f"{monday:%b}"
        else:
            continue
        axes.text(column - 0.46, strip * _STRIP - 0.55, label, va="bottom", in_layout=False, **chart.ink(SMALL))


def deductions(table: pd.DataFrame, *, dark: bool = False, size: Inches = SIZE) -> Chart:
    """The share of each weekday's boards that need each deduction."""
    chart, rows = Chart("Which deductions does each weekday need?", dark, size), scheduled(table)
    if rows.empty:
        return chart.lacking(NOTHING_SCHEDULED)
    axes, rungs = chart.plot(lines=False), dict(reversed(list(game_in(rows).difficulty.model.rungs.items())))
    steps = rows[[f"steps_{rung}" for rung in rungs]].astype(float)
    shares = (steps.clip(upper=1) * 100).groupby(rows["day"]).mean().reindex(range(7)).to_numpy().T
    mesh = _cells(chart, axes, shares, chart.look.ramp, (0, 135), 3)
    for (row, day), share in np.ndenumerate(shares):
        if share > 0:
            chart.write_on(axes, day, row, f"{share:.0f}%" if share >= 1 else "<1%", mesh.to_rgba(share), BODY)
    axes.set_xticks(range(7), DAYS)
    axes.set_yticks(range(len(rungs)), list(rungs.values()))
    axes.set_xlabel("The share of boards that need it. Harder deductions stand higher.", **chart.ink(SMALL))
    return chart


def correlations(table: pd.DataFrame, *, dark: bool = False, size: Inches = SIZE) -> Chart:
    """Rank correlations among the score and the metrics that vary. Steps by rung have their own chart."""
    chart, rows = Chart("Which measures go together?", dark, size), rated(table)
    metrics = (
        [] if rows.empty else [name for name in game_in(rows).difficulty.model.metrics if not name.startswith("steps_")]
    )
    varied = [name for name in ("score", *metrics) if rows[name].nunique() > 1]
    if len(rows) < _FEWEST_TO_CORRELATE or len(varied) < 2:
        return chart.lacking(f"This takes at least {_FEWEST_TO_CORRELATE} boards with different scores.")
    matrix = rows[varied].astype(float).corr(method="spearman")
    order = matrix.iloc[0].sort_values(ascending=False, kind="stable").index
    values = matrix.loc[order[1:], order[:-1]].to_numpy(copy=True)
    values[np.triu_indices(len(values), 1)] = np.nan
    palette, axes = chart.look.palette, chart.plot(lines=False)
    shades = ramp(palette.warn, chart.look.ramp(0.0), palette.accent)
    mesh = _cells(chart, axes, values, shades, (-1, 1), 1)
    chart.scale(mesh, axes, "Rank correlation")
    points = min(BODY, (size[1] - 0.5) * 72 / len(order) * 0.62)
    for (row, column), value in np.ndenumerate(values):
        if column == 0 or abs(value) >= 0.8 or value <= -0.3:  # the sign must not rest on colour alone
            figure = f"{value:.2f}".replace("-", "−").replace("0.", ".")
            chart.write_on(axes, column, row, figure, mesh.to_rgba(value), points * 0.9)
    names = [name.replace("_", " ").capitalize() for name in order]
    for column, name in enumerate(names[:-1]):
        axes.text(column - 0.42, column - 0.62, name, in_layout=False, **chart.ink(points))
    axes.set_yticks(range(len(values)), names[1:])
    axes.tick_params(labelsize=points)
    axes.set(xlim=(-0.5, len(values) * 1.05), ylim=(len(values) - 0.5, -1.4))
    return chart
