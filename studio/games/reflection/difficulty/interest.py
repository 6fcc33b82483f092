"""How much a player is likely to enjoy a Reflection board. It is set by judgement."""

from collections.abc import Sequence
from statistics import median

METRICS = {
    "guesses": "Steps that give no reason that a player can check. A fair board has none",
    "crux": "The effort of the hardest step",
    "interest": "From 0 to 10: an easy way in, one real crux, different kinds of step, a decoy, motifs, no clutter",
}


def interest(efforts: Sequence[float], kinds: int, *, decoy: bool, motifs: int, idle: int, guesses: int) -> float:
    """Estimate a board's interest.

    `efforts` are the steps' in order, with 1 for a step that is seen at a glance. `kinds` counts their rungs.
    """
    if not efforts:
        return 0.0
    crux, usual = max(efforts), median(efforts)
    way_in = 1 - efforts[0] / crux if crux else 0
    stands_out = 1 - usual / crux if crux else 0
    points = (
        2.0 * min(way_in / 0.6, 1)
        + 2.5 * min(stands_out / 0.6, 1)
        + 2.0 * min((kinds - 1) / 4, 1)
        + 1.5 * decoy
        + 2.0 * min(motifs / 4, 1)
        - 0.7 * idle
    )
    return max(points, 0.0) / (1 + guesses)
