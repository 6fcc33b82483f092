"""Each chart takes `studio.table()`, or any of its rows, and returns a `Figure` that pyplot knows nothing of."""

from studio.analysis.charts.grids import correlations, deductions, heat_map
from studio.analysis.charts.lines import progression, trend

__all__ = ["correlations", "deductions", "heat_map", "progression", "trend"]
