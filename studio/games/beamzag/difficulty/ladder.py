"""Solve a unique board as a person would: make whichever deduction is on the lowest rung, again and again.

A deduction looks one move ahead and no further. It is made when every other move of a loose end, or the other line
through a gem, shows a fault at once.

Invariant: ties are broken by the order of the answer, never by the compass, so a turned board is solved alike.
"""

from typing import Any

import numpy as np

from studio.core.jit import compiled, inner
from studio.games.beamzag.difficulty.counting import Work
from studio.games.beamzag.difficulty.faults import (
    BOTH_OWN,
    DEAD_END,
    GEM_CUT_OFF,
    GEM_TOO_FAR,
    NO_FAULT,
    NO_SHARE,
    NO_SPLIT,
    TOO_FAR,
    fault,
)
from studio.games.beamzag.difficulty.position import (
    DARK,
    MOST_ENDS,
    MOST_MOVES,
    NONE,
    PORTS,
    POSITION,
    STEPS,
    Position,
    free_end,
    list_moves,
    make,
)
from studio.games.beamzag.difficulty.rungs import HEIGHT
from studio.games.beamzag.solver.squares import wide

# The rung of a deduction, by what it moves and the hardest fault that it rests on.
FROM_PORT, FROM_STRETCH, GEM_LINE = range(3)
_HEIGHTS = np.array(
    [
        [HEIGHT[rung] for rung in f"{plain} lines share owner pair split".split()]
        for plain in ("ends gems count count", "rim rim grow grow", "gems gems reach reach")
    ]
)
# Harder faults are looked for only when easier ones force nothing.
_DEPTHS = np.array([GEM_CUT_OFF, BOTH_OWN, NO_SPLIT])
_MOST_PAIRS = 2  # wrong moves of one end that may each need a count of two things at once. More would be a search
SILENT = 0  # the height of a join that goes without saying

DEDUCTION = np.dtype(
    [
        ("end", np.int64),  # NONE for a gem's line
        ("square", np.int64),
        ("heading", np.int64),
        ("height", np.int64),
        ("hardest", np.int64),  # the least plain fault among the other moves
        ("choices", np.int64),  # moves that are not plain dead ends, the right one included
        ("rank", np.int64),  # the lowest is made
        ("openings", np.int64),  # how many there were of that height
        ("turns", np.int64),  # left before it
        ("places", np.int64),  # 1 if it turns a beam
        ("loose", np.int64),  # a bit for each loose end before it
    ],
    align=True,
)
Deduction = Any  # a record of DEDUCTION
# What tips the choice within a rung. A turn comes first, then a move that lights a gem only to hit a dead end, since
# that is the one that a player has just tried, and then the fewest choices.
_NO_DECOY, _NO_TURN, _RANKS_A_RUNG = 2 * MOST_MOVES, 4 * MOST_MOVES, 8 * MOST_MOVES
_NOTHING = (len(HEIGHT) + 1) * _RANKS_A_RUNG
# With so few turns left, a short way that is closed is seen before any gem's line, as the game teaches.
_AT_A_GLANCE = 3


@inner
def _try(position: Position, work: Work, scratch: Any, end: int, move: int, depth: int) -> int:
    scratch[0] = position
    make(scratch[0], end, move >> 2, move & 3)
    return fault(scratch[0], work, depth, wide(scratch[0]["turns"]))


@inner
def _could_match(best: Deduction, height: int) -> bool:
    return height <= best["rank"] // _RANKS_A_RUNG


@inner
def _offer(best: Deduction, end: int, move: int, height: int, hardest: int, choices: int, rank: int) -> None:
    level, lowest = rank // _RANKS_A_RUNG, best["rank"] // _RANKS_A_RUNG
    best["openings"] = 1 if level < lowest else best["openings"] + (level == lowest)
    if rank < best["rank"]:
        best["end"], best["square"], best["heading"] = end, move >> 2, move & 3
        best["height"], best["hardest"], best["choices"], best["rank"] = height, hardest, choices, rank


@inner
def _look_at_end(
    position: Position, work: Work, scratch: Any, moves: Any, end: int, depth: int, best: Deduction
) -> None:
    count, heading = list_moves(position, end, moves), position["heading"][end]
    step, passed = STEPS[heading], position["at"][end]
    standing, move, hardest, choices, decoy = 0, wide(NONE), wide(DEAD_END), wide(1), False
    pairs = 0
    # Should two moves stand, the end may still have to run on to a gem that comes before both.
    gem, hardest_to_gem, choices_to_gem = NONE, hardest, choices
    for index in range(count):
        while not standing and passed != moves[index] >> 2:
            passed += step
            if position["squares"][passed] == DARK:
                gem, hardest_to_gem, choices_to_gem = passed, hardest, choices
        found = _try(position, work, scratch, end, moves[index], depth)
        pairs += found == NO_SHARE or BOTH_OWN < found < NO_FAULT
        if found == NO_FAULT or pairs > _MOST_PAIRS:
            standing, move = standing + (1 if found == NO_FAULT else 2), moves[index]
            if standing > 1:
                break
        else:
            hardest, choices = max(hardest, found), choices + (found != DEAD_END)
            beside = (moves[index] >> 2) + STEPS[moves[index] & 3]
            decoy |= found == DEAD_END and work["blamed"][0] == end and position["squares"][beside] == DARK
    if standing > 1 and gem != NONE:
        move, hardest, choices, decoy = 4 * gem + heading, hardest_to_gem, choices_to_gem, False
    elif standing != 1:
        return
    height, turns = _HEIGHTS[FROM_STRETCH if end >= PORTS else FROM_PORT, hardest], (move & 3) != heading
    if position["turns"] <= 1:  # the last mirror goes where two ends cross, which takes no counting
        height, hardest, choices = _HEIGHTS[FROM_PORT, DEAD_END], DEAD_END, 1
    if hardest == DEAD_END and not turns:
        height = SILENT
    seen_first = decoy and end < PORTS and hardest <= GEM_TOO_FAR and position["turns"] <= _AT_A_GLANCE
    rank = _RANKS_A_RUNG * (min(height, _HEIGHTS[FROM_PORT, DEAD_END]) if seen_first else height)
    _offer(best, end, move, height, hardest, choices, rank + _NO_TURN * (not turns) + _NO_DECOY * (not decoy) + choices)


@inner
def _look_at_gem(position: Position, work: Work, scratch: Any, gem: int, depth: int, best: Deduction) -> None:
    square, no_end = wide(work["gems"][gem]), wide(NONE)
    for axis in range(2):
        found = _try(position, work, scratch, no_end, 4 * square + axis, depth)
        if found != NO_FAULT:
            choices, move = 1 + (found != DEAD_END), 4 * square + work["forward"][gem, 1 - axis]
            height = _HEIGHTS[GEM_LINE, found]
            _offer(best, no_end, move, height, found, choices, _RANKS_A_RUNG * height + _NO_TURN + _NO_DECOY)
            return


@compiled
def climb(position: Position, work: Work, deductions: Any) -> int:
    """Make deductions until the position is finished or none is left, write them down, and count them."""
    scratch, moves = np.empty(1, POSITION), np.empty(MOST_MOVES, np.int64)
    for made in range(len(deductions)):
        best = deductions[made]
        best["rank"], best["turns"], best["loose"] = _NOTHING, position["turns"], 0
        first = 1 if position["turns"] <= _AT_A_GLANCE else 0
        for tier in range(first, len(_DEPTHS)):
            # The tier before found nothing, so a stretch or a gem can offer no rung below its own count.
            depth, lowest = _DEPTHS[tier], TOO_FAR if tier > first else DEAD_END
            for end in range(MOST_ENDS):
                if position["at"][end] != NONE:
                    best["loose"] |= 1 << end
                    if end < PORTS or lowest == DEAD_END or _could_match(best, _HEIGHTS[FROM_STRETCH, lowest]):
                        _look_at_end(position, work, scratch, moves, end, depth, best)
            room = free_end(position, free_end(position, wide(NONE))) < MOST_ENDS
            is_of_use = room and position["turns"] > 1 and _could_match(best, _HEIGHTS[GEM_LINE, lowest])
            for gem in range(work["gem_count"] if is_of_use else 0):
                if position["squares"][work["gems"][gem]] == DARK:
                    _look_at_gem(position, work, scratch, gem, depth, best)
            if best["rank"] != _NOTHING:
                break
        if best["rank"] == _NOTHING:
            return made
        make(position, best["end"], best["square"], best["heading"])
        best["places"] = best["turns"] - position["turns"]
    return len(deductions)
