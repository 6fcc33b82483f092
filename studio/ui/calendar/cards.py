"""Small pieces of markup that the calendar's pages share."""

from markupsafe import Markup

from studio.core.recipe import Band
from studio.ui.kit.html import h
from studio.ui.kit.icons import icon
from studio.workspace.problems import Problem


def score_mark(score: float | None, band: Band | None = None) -> Markup | None:
    """An arrow points out of the band."""
    if score is None:
        return None
    way = None if not band or band.holds(score) else band.side(score)
    hint = f"Score {score:.1f}" + (f", {way} its band of {band.low:g} to {band.high:g}" if band and way else "")
    return h("span.calendar-score", f"{score:.1f}", way and icon("up" if way == "above" else "down"), title=hint)


def flag(problem: Problem, more: int = 0) -> Markup:
    label = problem.kind.label + (f" +{more}" if more else "")
    return h("span.calendar-flag", label, cls="bad" if problem.fault else "warn")
