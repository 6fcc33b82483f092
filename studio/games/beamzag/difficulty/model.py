"""The ladder, metrics and weights of Beamzag's difficulty model."""

from studio.core import interest
from studio.core.rating import Model, Motif
from studio.games.beamzag.difficulty.rungs import RUNGS

METRICS = {
    "rows": "Rows of the grid",
    "columns": "Columns of the grid",
    "mirrors": "Mirrors in the tray",
    "gems": "Gems on the board",
    "walls": "Walls on the board",
    "route_length": "Cells that the answer's beams cross, counted each time",
    "par": "Taps that the answer takes: one for each / and two for each \\",
    "hardest_rung": "The highest rung of the ladder that a step needs, from 1",
    **{f"steps_{rung}": f'Steps on the rung "{label}"' for rung, label in RUNGS.items()},
    "choice_bits": "Bits of choice: log2 of the moves that are not plain dead ends, summed over the moves made",
    "lookahead": "log2 of 1 + the turns counted ahead to rule out wrong moves, summed over the moves made",
    "refutation_effort": "Mirrors put down on trial and taken back",
    "refutation_bits": "log2 of 1 + the refutation effort",
    "refutation_depth": "The most mirrors on trial at one time",
    "openings": "How many loose ends offer a move on the easiest rung, averaged over the moves made",
    "bottlenecks": "Moves that only one loose end offers on the easiest rung",
    "near_misses_gem": "Routes within the tray that reach the sockets and miss exactly one gem",
    "near_misses_mirror": "Routes that would win with one mirror more",
    "near_miss_bits": "log2 of 1 + the near misses of both kinds",
    "decoys": "Gems, on a board of two or more, that a route with fewer mirrors would miss while lighting the rest",
    "crossings": "Cells where the answer's beams cross themselves or each other",
    "turns_away": "Turns of the answer that send a beam away from its socket",
    "clutter": "Gems and walls that could each go with the board still unique",
    "twin_interplay": "Cells that twin beams both use, plus gems that either could reach at the start",
    **interest.METRICS,
}

# Set by judgement, not by play: a workspace can fit its own. Size, par and clutter have no weight,
# because turning a board or padding it with walls changes them.
WEIGHTS = {
    "mirrors": 1.0,
    "crux": 0.8,
    "choice_bits": 0.4,
    "lookahead": 0.3,
    "hardest_rung": 0.3,
    "refutation_bits": 1.0,
    "refutation_depth": 0.4,
    "bottlenecks": 0.3,
    "near_miss_bits": 0.5,
    "crossings": 0.4,
    "turns_away": 0.4,
    "twin_interplay": 0.3,
}

REASONS = {
    "mirrors": "a tray of {mirrors:.0f} to place",
    "crux": "one step that takes some thought",
    "choice_bits": "wrong turns that look right",
    "lookahead": "turns to count ahead before a move is sure",
    "hardest_rung": "the kind of deduction that it needs",
    "refutation_bits": "moves that must be tried and taken back",
    "refutation_depth": "guesses that fail only after several moves",
    "bottlenecks": "moments with only one way forward",
    "near_miss_bits": "tempting routes that just fail",
    "crossings": "light that crosses its own path",
    "turns_away": "turns that lead away from the socket",
    "twin_interplay": "beams that compete for gems and cells",
}

MOTIFS = {
    "blocked_way": Motif("Blocked way", "One wall closes a shorter way"),
    "shared_mirror": Motif("Shared mirror", "Both twin beams hit one mirror"),
    "self_crossing": Motif("Self-crossing", "A beam crosses its own path"),
    "decoy": Motif("Decoy route", "A route with fewer mirrors gets home, and misses just one gem"),
    "away_start": Motif("Start away", "The first mirror sends the beam away from a socket that lay the other way"),
    "near_gem_last": Motif("Near gem last", "Of three or more gems on a beam, the one nearest the laser is lit last"),
    "false_pair": Motif("False pair", "Two gems share an open line, but the light does not run between them"),
    "spiral": Motif("Spiral", "A beam turns the same way four times running"),
    "staircase": Motif("Staircase", "A beam turns left and right by turns, four times running"),
    "rim_gem": Motif("Rim gem", "A gem beside the edge or a wall forces a mirror before either end gets there"),
}

MODEL = Model(
    version=2,
    rungs=RUNGS,
    metrics=METRICS,
    weights=WEIGHTS,
    reasons=REASONS,
    baseline=("rows", "columns", "mirrors"),
    motifs=MOTIFS,
    measures={"mirrors": "Mirrors", "route_length": "Route length", "crossings": "Crossings"},
)
