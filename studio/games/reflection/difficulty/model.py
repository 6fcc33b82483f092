"""The ladder, metrics and weights of Reflection's difficulty model."""

from studio.core.rating import Model, Motif
from studio.games.reflection.difficulty import interest

RUNGS = {
    "short": "A short clue",
    "straight": "A straight green clears its line",
    "pair": "Paired greens",
    "distance": "The distance to a bounce or a hole",
    "stock": "Count the stock",
    "partner": "Choose between equal greens",
    "crossing": "A piece would spoil another clue",
    "count": "Count a beam's turns against the stock",
    "shared": "What all the ways share",
    "trial": "Try and refute",
    "deep": "Trials within trials",
}

METRICS = {
    "rows": "Rows of the grid",
    "columns": "Columns of the grid",
    "pieces": "Pieces in the stock",
    "kinds": "Different glyphs in the stock",
    "hardest_rung": "The highest rung of the ladder that a step needs, from 1",
    **{f"steps_{rung}": f'Steps on the rung "{label}"' for rung, label in RUNGS.items()},
    "mean_beam": "Cells that a beam crosses one way, averaged over the clues",
    "longest_beam": "Cells that the longest beam crosses one way",
    "bends": "Turns of the answer's beams, a green beam counted from one end",
    "hidden_pieces": "Pieces that no beam meets before it has turned",
    "lookalike_greens": "Green clues that more than one other clue could be the partner of",
    "choice_bits": "log2 of the ways that a step must look at, summed over the steps",
    "refutation_effort": "Beams followed on trial before a wrong move fails, summed over the trials",
    "refutation_bits": "log2 of 1 + the beams followed, summed over the trials",
    "openings": "How many clues could give the next step, averaged over the steps",
    "scarcity": "1 / (1 + the openings), summed over the steps",
    "rim_pieces": "Pieces in the outermost rows and columns",
    **interest.METRICS,
}

MEASURES = {
    "pieces": "Pieces",
    "hidden_pieces": "Hidden pieces",
    "bends": "Turns",
    "longest_beam": "Longest beam",
    "lookalike_greens": "Look-alike greens",
}

MOTIFS = {
    "false_straight": Motif("False straight", "Two greens face each other as if their line were clear, and it is not"),
    "bent_bounce": Motif("Round the corner", "A yellow or gray cannot end straight ahead, which proves a mirror"),
    "long_way": Motif("The long way", "A green has cells to spare, and its detour proves a mirror"),
    "winding_way": Motif("Winding way", "A green that turns at three mirrors or more proves one of them"),
    "hidden_piece": Motif("Hidden piece", "No beam meets some piece before it has turned"),
    "by_elimination": Motif("By elimination", "A cell is known to bounce, and only the stock tells what it holds"),
    "through_the_warp": Motif("Through the warp", "A beam proves a piece on the far side of a warp"),
}

# Set by judgement, not by play: a workspace can fit its own.
WEIGHTS = {
    "pieces": 0.5,
    "hardest_rung": 0.3,
    "mean_beam": 0.4,
    "bends": 0.15,
    "hidden_pieces": 0.8,
    "lookalike_greens": 0.05,
    "choice_bits": 0.4,
    "scarcity": 0.4,
    "refutation_bits": 0.4,
    "steps_deep": 4.0,
}

REASONS = {
    "pieces": "a stock of {pieces:.0f} to place",
    "hardest_rung": "the kind of reasoning that its hardest step needs",
    "mean_beam": "long beams ({mean_beam:.1f} cells on average)",
    "bends": "turns to follow ({bends:.0f})",
    "hidden_pieces": "pieces hidden behind others ({hidden_pieces:.0f})",
    "lookalike_greens": "green clues whose partner is in doubt ({lookalike_greens:.0f})",
    "choice_bits": "beams with several ways to compare",
    "scarcity": "few clues to go on at a time",
    "refutation_bits": "moves that must be tried and taken back ({steps_trial:.0f})",
    "steps_deep": "moves that no single trial settles ({steps_deep:.0f})",
}

MODEL = Model(
    version=2,
    rungs=RUNGS,
    motifs=MOTIFS,
    measures=MEASURES,
    metrics=METRICS,
    weights=WEIGHTS,
    reasons=REASONS,
    baseline=("rows", "columns", "pieces"),
)
