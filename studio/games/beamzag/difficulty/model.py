"""The ladder, metrics and weights of Beamzag's difficulty model."""

from studio.core.rating import Model

RUNGS = {
    "ends": "Work from both ends",
    "gems": "A gem's only line",
    "count": "Count the turns",
    "reach": "Cells out of reach",
    "owner": "Which beam takes a gem",
    "split": "Split the tray",
    "trial": "Try and refute",
}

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
    "crossings": "Cells where the answer's beams cross themselves or each other",
    "turns_away": "Turns of the answer that send a beam away from its socket",
    "clutter": "Gems and walls that could each go with the board still unique",
    "twin_interplay": "Cells that twin beams both use, plus gems that either could reach at the start",
}

# Set by judgement, not by play: a workspace can fit its own. Size, par and clutter have no weight,
# because turning a board or padding it with walls changes them.
WEIGHTS = {
    "mirrors": 1.0,
    "choice_bits": 0.5,
    "lookahead": 0.4,
    "hardest_rung": 0.3,
    "refutation_bits": 1.0,
    "refutation_depth": 0.4,
    "bottlenecks": 0.3,
    "near_miss_bits": 0.6,
    "crossings": 0.4,
    "turns_away": 0.4,
    "twin_interplay": 0.3,
}

REASONS = {
    "mirrors": "a tray of {mirrors:.0f} to place",
    "choice_bits": "moves that look possible ({choice_bits:.1f} bits of choice)",
    "lookahead": "turns to count ahead before a move is sure",
    "hardest_rung": "reasoning up to rung {hardest_rung:.0f} of the ladder",
    "refutation_bits": "moves that must be tried and taken back ({refutation_effort:.0f})",
    "refutation_depth": "trials that go {refutation_depth:.0f} deep",
    "bottlenecks": "moves with only one way in ({bottlenecks:.0f})",
    "near_miss_bits": "tempting routes that just fail",
    "crossings": "places where the light crosses itself ({crossings:.0f})",
    "turns_away": "turns that lead away from the socket ({turns_away:.0f})",
    "twin_interplay": "beams that compete for gems and cells",
}

MODEL = Model(
    version=1, rungs=RUNGS, metrics=METRICS, weights=WEIGHTS, reasons=REASONS, baseline=("rows", "columns", "mirrors")
)
