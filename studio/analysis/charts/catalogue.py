"""The charts in the order that the screen and the report show them."""

from collections.abc import Callable
from typing import NamedTuple

from studio.analysis.charts import correlations, deductions, heat_map, progression, trend
from studio.analysis.charts.style import Chart


class ChartKind(NamedTuple):
    label: str
    description: str  # for those who cannot see it
    draw: Callable[..., Chart]


CHARTS = {
    "progression": ChartKind("Progression", "The weekday progression of scores, against the target bands", progression),
    "heat_map": ChartKind("Heat map", "A calendar heat map of scores", heat_map),
    "trend": ChartKind("Trend", "The trend of each weekday’s score over the weeks", trend),
    "deductions": ChartKind("Deductions", "The share of each weekday’s boards that need each deduction", deductions),
    "correlations": ChartKind("Correlations", "How the score and the metrics correlate", correlations),
}
