"""Counts that a player can make on a position: the turns to get somewhere, and the lines that the dark gems need.

Invariant: every count relaxes the rules, so it is never more than the answer takes.
"""

from typing import Any

import numpy as np

from studio.core.jit import inner
from studio.games.beamzag.difficulty.position import (
    DARK,
    ENTRIES,
    MOST_ENDS,
    NONE,
    OPEN,
    PORTS,
    SLASH,
    SOLID,
    SQUARES,
    STEPS,
    STRIDE,
    Position,
    can_join,
    scan,
)
from studio.games.beamzag.solver.squares import wide

FAR = 60  # more turns than any tray allows, and two of them still fit a byte
MOST_GEMS = 16 * 16
MOST_PAIRED = 10  # gems and stretches that are compared two by two
MOST_SPARE_LINES = 5  # with more, sharing them out is a search
ONWARD = PORTS  # the table of turns that follows those of the ports

WORK = np.dtype(
    [
        ("gem_count", np.int64),
        ("gems", np.int16, MOST_GEMS),  # their squares, in the order that the answer lights them
        ("forward", np.int8, (MOST_GEMS, 2)),  # the answer's heading along each gem's row and column, to break ties
        ("lines", np.int16, (MOST_GEMS, 2)),  # the square that ends each gem's row and column; NONE if it is closed
        ("ahead", np.int8, MOST_GEMS),  # the gem lies ahead of a loose end
        ("taken", np.int16, MOST_SPARE_LINES),
        ("turns", np.int8, (PORTS + 1, ENTRIES)),  # by table and entry, the fewest turns
        ("queue", np.int16, (2 * ENTRIES + 1, 2)),  # an entry is reached once, and queues two turns
        # A target is a dark gem or a stretch. Its doors are the entries into it, in opposite pairs.
        ("doors", np.int16, (MOST_GEMS + MOST_ENDS, 4)),
        ("cost", np.int16, (MOST_GEMS + MOST_ENDS, 2)),  # by target and beam, the turns of a trip through it
        ("both", np.int16, (MOST_PAIRED, MOST_PAIRED)),  # all turns, if one beam takes one target and then another
        ("least", np.int64, 2),  # each beam's fewest turns
        ("spare", np.int64, 2),  # rows and columns that the turns left can still add
        # The evidence for the latest fault.
        ("blamed", np.int64, 2),
        ("needed", np.int64),
    ],
    align=True,
)
Work = Any  # a record of WORK


@inner
def forget(work: Work, table: int) -> None:
    turns = work["turns"][table]
    for entry in range(ENTRIES):
        turns[entry] = FAR


@inner
def spread(position: Position, work: Work, table: int, door: int, spent: int, limit: int) -> None:
    """Lower a table to the turns of a beam that comes out of a door with some turns spent."""
    turns, queue, read, written = work["turns"][table], work["queue"], 0, 1
    queue[0, 0], queue[0, 1] = door ^ 2, spent
    while read < written:
        square, heading, spent = queue[read, 0] >> 2, queue[read, 0] & 3, queue[read, 1]
        read += 1
        while True:
            square += STEPS[heading]
            entry = 4 * square + heading
            if turns[entry] <= spent:
                break
            turns[entry] = spent
            met, code = position["met"][entry], position["squares"][square]
            if met >= PORTS:  # the stretch's own mirrors are paid for
                square, heading = position["at"][position["mate"][met]], position["heading"][position["mate"][met]]
                continue
            if met != NONE:
                break
            if spent < limit and (code == OPEN or (code > SOLID and position["shared"] > 0)):
                for change in range(1, 4, 2):
                    onward = heading ^ change
                    fits = code == OPEN or (code == SLASH) == (change == 3)
                    if fits and turns[4 * (square + STEPS[onward]) + onward] > spent + 1:
                        queue[written, 0], queue[written, 1] = 4 * square + onward, spent + 1
                        written += 1
            if code >= SOLID:
                break


@inner
def door_of(position: Position, end: int) -> int:
    return 4 * position["at"][end] + (position["heading"][end] ^ 2)


@inner
def find_targets(position: Position, work: Work) -> int:
    doors, count = work["doors"], 0
    for gem in range(work["gem_count"]):
        if position["squares"][work["gems"][gem]] == DARK:
            for door in range(4):
                doors[count, door] = 4 * work["gems"][gem] + 2 * (door & 1) + (door >> 1)
            count += 1
    for end in range(PORTS, MOST_ENDS):
        if position["at"][end] != NONE and end < position["mate"][end]:
            for door in range(4):  # a stretch has only two, so they stand twice
                doors[count, door] = door_of(position, wide(position["mate"][end] if door & 1 else end))
            count += 1
    return count


@inner
def trip(work: Work, table: int, target: int, beam: int) -> int:
    """The fewest turns from a table's start, through a target, to a beam's socket."""
    fewest, doors = FAR, work["doors"][target]
    for door in range(4):
        fewest = min(fewest, work["turns"][table, doors[door]] + work["turns"][2 * beam + 1, doors[door ^ 1]])
    return fewest


@inner
def _trip_by_face(work: Work, beam: int, one: int, other: int) -> int:
    """A beam's fewest turns if it turns on the face of a mirror that has these two entries."""
    out, back = work["turns"][2 * beam], work["turns"][2 * beam + 1]
    return 1 + min(out[one] + back[other], out[other] + back[one])


@inner
def turns_to_share(position: Position, work: Work) -> int:
    """The fewest turns with which twin beams both hit one mirror, be it laid already or not. It blames that one."""
    fewest = 2 * FAR
    for square in range(STRIDE, SQUARES - STRIDE):
        code, before = position["squares"][square], fewest
        for heading in range(4 if code == OPEN or code > SOLID else 0):
            # Each face is entered with two headings that are a quarter turn apart. The faces of / have an even first.
            one, other = 4 * square + heading, 4 * square + (heading + 1) % 4
            if code == OPEN:
                both = _trip_by_face(work, wide(0), one, other) + _trip_by_face(work, wide(1), one ^ 2, other ^ 2)
                fewest = min(fewest, both)
            elif (code == SLASH) == (heading % 2 == 0) and max(position["met"][one], position["met"][other]) == NONE:
                for beam in range(2):
                    fewest = min(fewest, _trip_by_face(work, beam, one, other) + work["least"][1 - beam])
        if fewest < before:
            work["blamed"][0] = square
    return fewest


@inner
def count_spare_lines(position: Position, work: Work) -> None:
    """Each turn ends one run of the beam along a row and one along a column.

    A loose end takes one such ending, unless it can run straight into another, and a fresh line takes two.
    """
    work["spare"][0] = work["spare"][1] = position["turns"]
    for end in range(MOST_ENDS):
        if position["at"][end] != NONE:
            heading = wide(position["heading"][end])
            met = scan(position, wide(position["at"][end]), heading)[1]
            # The only beam left cannot go straight home with mirrors in the tray.
            early = end < PORTS and met < PORTS and position["turns"] > 0 and position["at"][end ^ 2] == NONE
            work["spare"][heading & 1] -= early or not can_join(position, end, wide(met))
    work["spare"][0] >>= 1
    work["spare"][1] >>= 1


@inner
def lines_suffice(position: Position, work: Work) -> bool:
    """Whether the spare rows and columns can cross every dark gem that is not ahead of a loose end."""
    rows, columns = work["spare"][0], work["spare"][1]
    if min(rows, columns) < 0 or rows + columns > MOST_SPARE_LINES:
        return min(rows, columns) >= 0
    # Each gem that no line crosses yet takes its row or its column, as the next bit of `way` says.
    for way in range(1 << (rows + columns)):
        used, used_columns, fits = 0, 0, True
        for gem in range(work["gem_count"]):
            crossed = work["ahead"][gem] > 0 or position["squares"][work["gems"][gem]] != DARK
            for line in range(used):
                crossed |= work["taken"][line] == work["lines"][gem, (way >> line) & 1]
            if not crossed:
                axis = (way >> used) & 1
                used, used_columns = used + 1, used_columns + axis
                fits = work["lines"][gem, axis] != NONE and used_columns <= columns and used - used_columns <= rows
                if not fits:
                    break
                work["taken"][used - 1] = work["lines"][gem, axis]
        if fits:
            return True
    return False
