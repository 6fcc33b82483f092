"""Each chart takes `studio.table()`, or any of its rows, and returns a `Figure` that pyplot knows nothing of.

Given an `ax`, it draws there, and returns that one's figure.
"""

from studio.analysis.charts.grids import correlations, deductions, heat_map, motifs
from studio.analysis.charts.lines import progression, trend
from studio.analysis.charts.observed import observed_week
from studio.analysis.charts.season import plan

__all__ = ["correlations", "deductions", "heat_map", "motifs", "observed_week", "plan", "progression", "trend"]
