"""The charts in the order that the screen and the report show them."""

from collections.abc import Callable
from typing import NamedTuple

from studio.analysis.charts import correlations, deductions, heat_map, progression, trend
from studio.analysis.charts.style import Chart


class Exhibit(NamedTuple):
    label: str
    description: str  # for those who cannot see it
    draw: Callable[..., Chart]


EXHIBITS = {
    "progression": Exhibit("Progression", "The weekday progression of scores, against the target bands", progression),
    "heat_map": Exhibit("Heat map", "A calendar heat map of scores", heat_map),
    "trend": Exhibit("Trend", "The trend of each weekday’s score over the weeks", trend),
    "deductions": Exhibit("Deductions", "The share of each weekday’s boards that need each deduction", deductions),
    "correlations": Exhibit("Correlations", "How the score and the metrics correlate", correlations),
}
