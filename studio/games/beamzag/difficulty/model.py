"""The deductions, metrics and weights of Beamzag's model of the player."""

from collections.abc import Mapping
from math import fsum

from studio.core.rating import Model, Motif

# Each deduction's label and effort, easiest first. The step that takes most effort is a board's crux.
_DEDUCTIONS = {
    "ends": ("Work from an end", 1.0),
    "gems": ("A gem's only line", 1.2),
    "rim": ("A gem forces a mirror", 1.5),
    "sketch": ("Sketch the route", 2.0),
    "count": ("Count the legs", 2.5),
    "further": ("One line further", 3.0),
    "share": ("Twins share a mirror", 3.5),
    "cross": ("The gem the other way", 4.0),
    "order": ("Another order", 5.0),
    "backwards": ("The loop backwards", 5.5),
    "owner": ("The other beam", 6.0),
    "trial": ("Guess", 9.0),
}
RUNGS = {rung: label for rung, (label, _) in _DEDUCTIONS.items()}
EFFORTS = {rung: effort for rung, (_, effort) in _DEDUCTIONS.items()}

METRICS = {
    "rows": "Rows of the grid",
    "columns": "Columns of the grid",
    "mirrors": "Mirrors in the tray",
    "twin": "1 if the board has two beams, and 0 if it has one",
    "gems": "Gems on the board",
    "walls": "Walls on the board",
    "route_length": "Cells that the answer's beams cross, counted each time",
    "par": "Taps that the answer takes: one for each / and two for each \\",
    "tries": "Sketches that fail before one wins",
    "u_turns": "Times that a beam turns the same way twice running, and so doubles back",
    "false_lines": "Lines where a gem faces another gem or a port, and the light does not run between them. At most 4",
    "shared_mirrors": "Mirrors that both beams hit",
    "loops": "Times that a beam crosses its own path",
    "reach": "The route's length, leaving out the rows and columns that hold no gem or mirror",
    "crossings": "Cells where the answer's beams cross themselves or each other",
    "turns_away": "Turns of the answer that send a beam away from its socket",
    "decoys": "Gems, on a board of two or more, that a route with fewer mirrors would miss while lighting the rest",
    "clutter": "Gems and walls that could each go with the board still unique",
    "hardest_rung": "The hardest deduction that a step needs, from 1",
    **{f"steps_{rung}": f'Steps that use "{label}"' for rung, label in RUNGS.items()},
    "guesses": "Steps that no fact and no failed try suggests. A fair board has none",
    "crux": "The effort of the hardest step",
    "interest": "From 0 to 10: an estimate of how much a player will enjoy the board",
}

# Both sets of weights are what scripts/fit_weights.py prints. The fit gives `reach` nothing once the others are
# known, so its small weight is set by judgement: it orders boards that would otherwise tie. No weighted metric changes
# when a board is turned or flipped, and none grows with empty rows and columns.
WEIGHTS = {
    "mirrors": 3.54,
    "twin": 1.51,
    "shared_mirrors": 4.29,
    "u_turns": 1.42,
    "loops": 1.45,
    "false_lines": 1.32,
    "tries": 0.9,
    "reach": 0.1,
}
INTEREST_WEIGHTS = {
    "mirrors": 0.59,
    "shared_mirrors": 1.14,
    "u_turns": 0.46,
    "loops": 0.28,
    "false_lines": 0.41,
    "crux": 0.15,
}
_LEAST_INTEREST = 0.45
# These three are set by judgement, since the labelled boards have no idle wall and none needs a guess.
_IDLE_WALL, _MOST_IDLE_WALLS = 0.3, 3
_KNEE = 8.0  # above this the interest draws ever more slowly towards 10

REASONS = {
    "mirrors": "a tray of {mirrors:.0f} to place",
    "twin": "two beams to route",
    "u_turns": "a route that doubles back",
    "false_lines": "gems that line up for nothing",
    "loops": "a beam that crosses its own path",
    "shared_mirrors": "a mirror that both beams share",
    "tries": "tempting routes that fail",
    "reach": "a long way round",
}

MEASURES = {
    "mirrors": "Mirrors",
    "tries": "Failed tries",
    "u_turns": "U-turns",
    "false_lines": "False lines",
    "loops": "Loops",
    "route_length": "Route length",
}


def interest(metrics: Mapping[str, float], idle_walls: int) -> float:
    """Return an estimate, from 0 to 10, of how much a board will be enjoyed. A picture's spare gems cost nothing."""
    points = _LEAST_INTEREST + fsum(weight * metrics[name] for name, weight in INTEREST_WEIGHTS.items())
    points -= _IDLE_WALL * min(idle_walls, _MOST_IDLE_WALLS)
    if points > _KNEE:
        points = 10 - (10 - _KNEE) ** 2 / (points + 10 - 2 * _KNEE)
    return max(points, 0.0) / (2 if metrics["guesses"] else 1)


MOTIFS = {
    "blocked_way": Motif("Blocked way", "One wall closes a shorter way"),
    "shared_mirror": Motif("Shared mirror", "Both twin beams hit one mirror"),
    "self_crossing": Motif("Self-crossing", "A beam crosses its own path"),
    "detour": Motif("Detour", "The gems are not lit in the order, or by the beams, that would make the shortest walk"),
    "decoy": Motif("Decoy route", "A route with fewer mirrors gets home, and misses just one gem"),
    "away_start": Motif("Start away", "The first mirror sends the beam away from a socket that lay the other way"),
    "near_gem_last": Motif("Near gem last", "Of three or more gems on a beam, the one nearest the laser is lit last"),
    "false_pair": Motif("False pair", "Two gems share an open line, but the light does not run between them"),
    "spiral": Motif("Spiral", "A beam turns the same way four times running"),
    "staircase": Motif("Staircase", "A beam turns left and right by turns, four times running"),
    "rim_gem": Motif("Rim gem", "A gem beside the edge or a wall forces a mirror before either end gets there"),
}

MODEL = Model(
    version=3,
    rungs=RUNGS,
    metrics=METRICS,
    weights=WEIGHTS,
    reasons=REASONS,
    baseline=("rows", "columns", "mirrors"),
    motifs=MOTIFS,
    measures=MEASURES,
    followers=("rim", "further", "cross", "order", "backwards", "owner"),
)
