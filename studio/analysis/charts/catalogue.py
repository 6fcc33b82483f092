"""The charts in the order that the screen and the report show them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from studio.analysis.charts import correlations, deductions, heat_map, motifs, plan, progression, trend


class ChartKind(NamedTuple):
    label: str
    description: str  # for those who cannot see it
    draw: Callable[..., Any]  # gives a `Chart`
    has_column: bool = True  # whether another can stand in for the score
    needs_dates: bool = True
    takes_results: bool = False  # whether players' results can follow the table


CHARTS = {
    "progression": ChartKind("Progression", "The weekday progression of scores, against the target bands", progression),
    "plan": ChartKind(
        "Plan", "Each day’s score against the band that the plan gives it", plan, has_column=False, takes_results=True
    ),
    "heat_map": ChartKind("Heat map", "A calendar heat map of scores", heat_map),
    "trend": ChartKind("Trend", "The trend of each weekday’s score over the weeks", trend),
    "deductions": ChartKind(
        "Deductions", "The share of each weekday’s boards that need each deduction", deductions, False, False
    ),
    "motifs": ChartKind("Motifs", "The share of each weekday’s boards that have each motif", motifs, False, False),
    "correlations": ChartKind("Correlations", "How the score and the metrics correlate", correlations, True, False),
}
