"""Charts of shaded cells: the calendar, the deductions, the motifs, and the correlations."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from math import ceil

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import Colormap, ListedColormap
from matplotlib.figure import Figure
from numpy.typing import NDArray

from studio.analysis.charts.rows import (
    games_in,
    groups,
    nothing_scheduled,
    require_columns,
    rows_with_value,
    scheduled,
    shorten,
)
from studio.analysis.charts.style import BODY, DAYS, SIZE, SMALL, Drawing, Inches, ramp
from studio.analysis.table_words import heading

_STRIP = 9  # rows: a week, with room above it for the months
_WEEKS_A_STRIP = (13, 18, 27, 53, 79, 105, 157, 261, 522)
_FEWEST_WEEKS = 6  # fewer would stretch the cells into bars
_FEWEST_TO_CORRELATE = 5
_NO_MEASURES = ("steps_", "band_", "expected_seconds")


def _cells(
    chart: Drawing, axes: Axes, values: NDArray[np.float64], shades: Colormap, span: Sequence[float], gap: float
) -> QuadMesh:
    """Shade a grid of values, with row 0 at the top, each cell centred on its indices, and missing values blank."""
    rows, columns = values.shape
    mesh = axes.pcolormesh(np.arange(columns + 1) - 0.5, np.arange(rows + 1) - 0.5, values, cmap=shades)
    mesh.set(clim=tuple(span), edgecolor=chart.look.surface, linewidth=gap, antialiased=True)
    axes.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5), xticks=[])
    return mesh


def heat_map(
    table: pd.DataFrame,
    column: str = "score",
    *,
    by: str | None = None,
    ax: Axes | None = None,
    dark: bool = False,
    size: Inches = SIZE,
) -> Figure:
    """Draw the calendar with a column for each week, shaded by value. With `by`, each group gets its own."""
    chart = Drawing("How hard is each day?" if column == "score" else f"{heading(column)}, day by day", dark, size, ax)
    if (rows := scheduled(table, column)).empty:
        return chart.message_only(nothing_scheduled(column))
    panels = list(_panels(chart, groups(rows, by)))
    meshes = [_calendar(chart, axes, room, group.drop_duplicates("date"), rows) for axes, room, group in panels]
    chart.scale(meshes[0], [axes for axes, _, _ in panels], heading(column))
    return chart.figure


def _panels(chart: Drawing, split: dict[str, pd.DataFrame]) -> Iterator[tuple[Axes, Inches, pd.DataFrame]]:
    """Yield a panel for each group, with its size and the group's rows."""
    rows = ceil(len(split) ** 0.5)
    columns = ceil(len(split) / rows)
    for index, (name, group) in enumerate(split.items()):
        axes = chart.plot(rows, columns, index, lines=False)
        if name:
            axes.set_title(f"{shorten(name)} ({len(group):,})", loc="left", weight="bold", **chart.ink())
        yield axes, (chart.size[0] / columns, chart.size[1] / rows), group


def _calendar(chart: Drawing, axes: Axes, size: Inches, rows: pd.DataFrame, every: pd.DataFrame) -> QuadMesh:
    """Draw the calendar of some `rows`. The span of dates and of shades comes from `every` row."""
    weeks = max(int(every["_week"].max()) + 1, _FEWEST_WEEKS)

    def cell_size(across: int) -> float:
        return min(max(size[0] - 1.3, 0.5) / across / 1.2, max(size[1] - 0.5, 0.3) / (ceil(weeks / across) * _STRIP))

    across = max((min(weeks, most) for most in _WEEKS_A_STRIP), key=cell_size)
    strips, cell = ceil(weeks / across), cell_size(across)
    x, y = rows["_week"] % across, rows["_week"] // across * _STRIP + rows["_day"]
    scores, blanks = np.full((2, strips * _STRIP - 2, across), np.nan)
    scores[y, x] = rows["_value"]
    for week in range(weeks):
        blanks[week // across * _STRIP :, week % across][:7] = 0
    gap = min(cell * 9, 3)
    _cells(chart, axes, blanks, ListedColormap([(chart.look.palette.rule, 0.2)]), (0, 1), gap)
    mesh = _cells(
        chart, axes, scores, chart.look.ramp, (min(every["_value"].min(), 0), every["_value"].max() or 1), gap
    )
    chart.note_boards(axes, rows["_file"], x, y)
    for column, row, score in zip(x, y, rows["_value"], strict=True) if cell > 0.19 else ():
        chart.write_on(
            axes,
            column,
            row,
            f"{score:.1f}" if cell > 0.3 and abs(score) < 100 else f"{score:.0f}",
            mesh.to_rgba(score),
        )
    named = range(0, 7, 1 if cell > 0.14 else 2 if cell > 0.07 else 6) if cell > 0.03 else ()
    axes.set_yticks([s * _STRIP + day for s in range(strips) for day in named], [DAYS[day] for day in named] * strips)
    axes.tick_params(labelsize=BODY if cell > 0.19 else SMALL - 1)
    axes.set_ylim(top=-0.5 - min(0.24 / cell, 3))
    first = every["date"].iloc[0].date() - dt.timedelta(int(every["_day"].iloc[0]))
    _name_weeks(chart, axes, [first + dt.timedelta(weeks=week) for week in range(weeks)], across, size[0] - 1.3)
    return mesh


def _name_weeks(chart: Drawing, axes: Axes, mondays: list[dt.date], across: int, width: float) -> None:
    """Label every week if there is room, or else the first of each month, quarter or year."""
    room = max(width, 0.5) / across  # inches a week
    months = 1 if room > 0.1 else 3 if room > 0.035 else 12
    for week, monday in enumerate(mondays):
        strip, column = divmod(week, across)
        opens = monday.day <= 7 and (monday.month - 1) % months == 0
        if room > 0.5:
            label = f"{monday.day} {monday:%b %Y}" if room > 0.85 else f"{monday.day} {monday:%b}"
        elif not column or (opens and 0.6 / room < column < across * 0.95):
            label = f"{monday:%b %Y}" if not column or monday.month == 1 else f"{monday:%b}"
        else:
            continue
        axes.text(column - 0.46, strip * _STRIP - 0.55, label, va="bottom", in_layout=False, **chart.ink(SMALL))


def deductions(
    table: pd.DataFrame, *, by: str | None = None, ax: Axes | None = None, dark: bool = False, size: Inches = SIZE
) -> Figure:
    """Draw the share of each weekday's boards, or each group's, that need each deduction."""
    chart, rows = (
        Drawing(f"Which deductions does each {_subject(by)} need?", dark, size, ax),
        rows_with_value(table, "score"),
    )
    require_columns(table, "game")
    rungs = {rung: label for game in games_in(rows) for rung, label in game.difficulty.model.rungs.items()}
    require_columns(table, *(f"steps_{rung}" for rung in rungs))
    held = {label: rows[f"steps_{rung}"].fillna(0) > 0 for rung, label in reversed(rungs.items())}
    return _shares(chart, rows, by, held, "The share of boards that need it. Harder deductions stand higher.")


def motifs(
    table: pd.DataFrame, *, by: str | None = None, ax: Axes | None = None, dark: bool = False, size: Inches = SIZE
) -> Figure:
    """Draw the share of each weekday's boards, or each group's, that have each motif."""
    chart, rows = (
        Drawing(f"Which motifs does each {_subject(by)} have?", dark, size, ax),
        rows_with_value(table, "score"),
    )
    require_columns(table, "game", "motifs")
    known = {name: motif for game in games_in(rows) for name, motif in game.difficulty.model.motifs.items()}
    held = {
        motif.label: pd.Series([name in each for each in rows["motifs"]], rows.index) for name, motif in known.items()
    }
    return _shares(chart, rows, by, held, "The share of boards that have it.")


def _subject(by: str | None) -> str:
    return "weekday" if by in (None, "weekday") else "author" if by == "author" else "group"


def _shares(
    chart: Drawing, rows: pd.DataFrame, by: str | None, held: Mapping[str, "pd.Series[bool]"], note: str
) -> Figure:
    """Draw a grid of percentages. For each line of it, `held` says which rows count."""
    if rows.empty or not held:
        return chart.message_only("No board has a score yet." if rows.empty else "This game names none.")
    if by is None and "date" in rows and rows["date"].count():
        split = {name: rows[rows["date"].dt.day_of_week == day] for day, name in enumerate(DAYS)}
    else:
        split = {name or "All boards": group for name, group in groups(rows, by).items()}
    axes, counted = chart.plot(lines=False), pd.DataFrame(held).astype(float) * 100
    shares = np.array([counted.loc[group.index].mean() for group in split.values()]).T
    mesh = _cells(chart, axes, shares, chart.look.ramp, (0, 135), 3)
    for (row, column), share in np.ndenumerate(shares):
        if share > 0:
            chart.write_on(axes, column, row, f"{share:.0f}%" if share >= 1 else "<1%", mesh.to_rgba(share), BODY)
    names = list(map(shorten, split))
    crowded = max(map(len, names)) * len(names) > 9 * (chart.size[0] - 1.5)
    chart.name_ticks(axes.xaxis, range(len(names)), names, **({"rotation": 30, "ha": "right"} if crowded else {}))
    axes.set_yticks(range(len(held)), list(held))
    axes.set_xlabel(note, **chart.ink(SMALL))
    return chart.figure


def correlations(
    table: pd.DataFrame,
    column: str = "score",
    *,
    by: str | None = None,
    ax: Axes | None = None,
    dark: bool = False,
    size: Inches = SIZE,
) -> Figure:
    """Draw the rank correlations among a value, the game's main measures and any metrics of your own."""
    chart, rows = Drawing("Which measures go together?", dark, size, ax), rows_with_value(table, column)
    numeric = [str(name) for name in table.select_dtypes("number") if not str(name).startswith(_NO_MEASURES)]
    models = [game.difficulty.model for game in games_in(rows)]
    labels = {name: label for model in models for name, label in model.menu.items()}
    minor = {name for model in models for name in model.metrics} - labels.keys()
    numeric = [name for name in numeric if name not in minor]
    varied = [name for name in dict.fromkeys((column, *numeric)) if rows[name].nunique() > 1]
    if len(rows) < _FEWEST_TO_CORRELATE or len(varied) < 2 or varied[0] != column:
        return chart.message_only(f"This takes at least {_FEWEST_TO_CORRELATE} boards with different values.")
    matrix = rows[varied].astype(float).corr(method="spearman")
    order = list(matrix.iloc[0].sort_values(ascending=False, kind="stable").index)
    names = [labels.get(name) or heading(name) for name in order]
    if by is None:
        values = matrix.loc[order[1:], order[:-1]].to_numpy(copy=True)
        values[np.triu_indices(len(values), 1)] = np.nan
    else:  # each group's correlations with the value alone
        split = groups(rows, by)
        found = (group[order].astype(float).corr("spearman", _FEWEST_TO_CORRELATE) for group in split.values())
        values = np.array([each[order[0]].iloc[1:] for each in found]).T
    palette, axes = chart.look.palette, chart.plot(lines=False)
    shades = ramp(palette.warn, chart.look.ramp(0.0), palette.accent)
    mesh = _cells(chart, axes, values, shades, (-1, 1), 1)
    chart.scale(mesh, axes, "Rank correlation" + (f" with {names[0].lower()}" if by is not None else ""))
    points = max(min(BODY, (chart.size[1] - 0.5) * 72 / len(order) * 0.62), 2)
    roomy = by is not None or chart.size[0] / len(order) > 0.26
    for (row, at), value in np.ndenumerate(values):
        notable = roomy or at == 0 or abs(value) >= 0.8 or value <= -0.3  # a sign must not rest on colour
        if notable and not np.isnan(value):
            figure = f"{value:.2f}" if roomy else f"{value:.1f}"
            figure = figure.replace("-", "−").replace("0.", ".")
            chart.write_on(axes, at, row, figure, mesh.to_rgba(value), points * 0.9)
    chart.name_ticks(axes.yaxis, range(len(values)), names[1:])
    axes.tick_params(axis="y", labelsize=points)
    if by is None:
        for at, name in enumerate(names[:-1]):
            axes.text(at - 0.42, at - 0.62, name, in_layout=False, **chart.ink(points))
        axes.set(xlim=(-0.5, len(values) * 1.05), ylim=(len(values) - 0.5, -1.4))
    else:
        chart.name_ticks(axes.xaxis, range(len(split)), map(shorten, split))
    return chart.figure
