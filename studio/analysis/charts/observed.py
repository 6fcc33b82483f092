"""Predicted against observed difficulty."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, FuncFormatter, NullLocator

from studio.analysis.charts.lines import week
from studio.analysis.charts.rows import require_columns, scheduled
from studio.analysis.charts.style import SIZE, SMALL, Drawing, Inches
from studio.core.words import duration
from studio.results.fit.calibration import Calibration
from studio.results.fit.timings import Array

MOST_NUMBERED = 8
DESCRIPTION = "Each played board’s score against the time that players took"
OF_THE_WEEK = "The predicted week of scores, beside the observed week of players’ times"

_ROUND_TIMES = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 18000, 86400)


def observed(calibration: Calibration, *, dark: bool = False, size: Inches = SIZE) -> Figure:
    """Draw players' times against the score in force and, given a fit, against the fit's held-out scores."""
    chart, fit = Drawing("Does the score agree with the players?", dark, size), calibration.fit
    if not calibration.boards:
        return chart.message_only("No board has been won without a hint yet.")
    axes = chart.plot(1, 2 if fit else 1)
    _panel(chart, axes, calibration, np.array([board.score for board in calibration.boards]), "The score now")
    if fit:
        beside = chart.plot(1, 2, 1)
        beside.sharey(axes)
        beside.tick_params(labelleft=False)
        beside.set_ylabel(" ")  # keeps the two apart
        _panel(chart, beside, calibration, fit.held_out, "The fitted score, each board held out")
    times, palette = [board.seconds for board in calibration.boards], chart.look.palette
    time_scale(axes, times)
    axes.set_ylabel("A typical player’s time", **chart.ink())
    handles = [Line2D([], [], color=palette.accent, marker="o", linewidth=0, label="A board; larger with more plays")]
    if calibration.line([board.score for board in calibration.boards]):
        handles.append(Line2D([], [], color=chart.look.text, linewidth=1.4, label="Predicted"))
    if calibration.surprises:
        handles.append(Line2D([], [], color=palette.warn, marker="D", linewidth=0, label="Surprised"))
    chart.key(handles)
    return chart.figure


def observed_week(results: pd.DataFrame, *, ax: Axes | None = None, dark: bool = False, size: Inches = SIZE) -> Figure:
    """Draw the week as the score predicts it, beside the week as players found it. It takes `studio.results()`."""
    chart = Drawing("Does the week rise for players too?", dark, size, ax)
    require_columns(results, "score", "median_seconds", "solve_rate")
    times = scheduled(results[results["median_seconds"] > 0], "median_seconds")
    if (found := times if len(times) else scheduled(results, "solve_rate")).empty:
        return chart.message_only("No day has been played yet.")
    scores = scheduled(found, "score")
    if len(scores):
        predicted = chart.plot(1, 2, 0)
        week(chart, predicted, scores, "score")
        predicted.set_ylim(bottom=0)
        predicted.set_title("Predicted: the score", loc="left", **chart.ink(colour=chart.look.text))
    axes = chart.plot(1, 2, 1) if len(scores) else chart.plot()
    if len(times):
        time_scale(axes, times["_value"].tolist())
    else:
        axes.yaxis.set_major_formatter(lambda share, _: f"{share:.0%}")
    what = "the median time" if len(times) else "the solve rate"
    axes.set_title(f"Observed: {what}", loc="left", **chart.ink(colour=chart.look.text))
    chart.key(week(chart, axes, found, "median_seconds" if len(times) else "solve_rate"))
    return chart.figure


def time_scale(axes: Axes, times: list[float]) -> None:
    low, high = min(times) / 1.5, max(times) * 1.5
    axes.set(yscale="log", ylim=(low, high))
    axes.yaxis.set(major_locator=FixedLocator(_ROUND_TIMES), minor_locator=NullLocator())
    axes.yaxis.set_major_formatter(FuncFormatter(lambda seconds, _: duration(seconds)))


def _panel(chart: Drawing, axes: Axes, calibration: Calibration, scores: Array, label: str) -> None:
    boards, palette = calibration.boards, chart.look.palette
    times, plays = np.array([(board.seconds, board.timing.plays) for board in boards]).T
    areas = np.sqrt(plays / plays.max()) * np.clip(400 / len(boards) ** 0.5, 6, 50)
    axes.scatter(scores, times, np.maximum(areas, 4), [(palette.accent, 0.65)], linewidths=0)
    chart.note_boards(axes, [board.name or "" for board in boards], scores, times)
    if line := calibration.line(scores):
        ends = np.array([scores.min(), scores.max()])
        axes.plot(ends, np.exp(line[0] * ends + line[1]), color=chart.look.text, linewidth=1.4)
    for number, surprise in enumerate(calibration.surprises[:MOST_NUMBERED], 1):
        index = boards.index(surprise.observed)
        point = scores[index], times[index]
        axes.scatter(*point, 40, palette.warn, marker="D", edgecolors=chart.look.surface, zorder=3)
        ink = chart.ink(SMALL, palette.warn)
        axes.annotate(str(number), point, (6, 2), textcoords="offset points", weight="bold", **ink)
    axes.set_xlabel(label, **chart.ink())
