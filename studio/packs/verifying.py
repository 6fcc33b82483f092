"""Judging a pack by itself, with no workspace."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from studio.core.board import Answer
from studio.core.errors import Refused
from studio.core.watch import Watch
from studio.packs.pack import Pack, PackPuzzle
from studio.packs.proof import each_board, prove
from studio.workspace import rules


class Verified(NamedTuple):
    puzzle: PackPuzzle
    answer: Answer = ()  # the proved one, unless there is a fault
    fault: str = ""


def verify(pack: Pack, seconds: float, watch: Watch) -> list[str]:
    """Return a sentence for everything that is wrong with a pack."""
    puzzles = pack.puzzles
    faults = [(puzzle, fault) for puzzle, _, fault in judge(puzzles, seconds, watch) if fault]
    faults += [(puzzle, "Its board gives the answer away.") for puzzle in puzzles if puzzle.board.answer]
    if any(puzzle.answer for puzzle in puzzles):
        faults += [(puzzle, "Its answer is missing from the pack.") for puzzle in puzzles if puzzle.answer is None]
    for index, first in rules.first_copies(puzzle.board for puzzle in puzzles).items():
        faults.append((puzzles[index], f"It repeats the board of {puzzles[first].name}, perhaps turned or flipped."))
    faults += _order(puzzles) if pack.sections else _calendar({p.date: p for p in puzzles if p.date}, puzzles)
    faults.sort(key=lambda fault: (fault[0].date or fault[0].number, fault[1]))
    return [*pack.damage, *(f"{puzzle.name}: {fault}" for puzzle, fault in faults)]


def judge(puzzles: Sequence[PackPuzzle], seconds: float, watch: Watch) -> Iterator[Verified]:
    """Prove each board with both solvers, and hold the pack's answer, par and hints against the proof."""
    return each_board("Proving", [puzzle.name for puzzle in puzzles], partial(verified, seconds), puzzles, watch)


def verified(seconds: float, puzzle: PackPuzzle, watch: Watch) -> Verified:
    """Judge one puzzle."""
    try:
        answer = prove(puzzle.board, seconds, watch)
    except Refused as refusal:
        return Verified(puzzle, fault=str(refusal))
    if puzzle.answer not in (None, answer):
        return Verified(puzzle, fault="The pack's answer is not the board's answer.")
    if puzzle.par not in (None, par := puzzle.game.rules.par(answer)):
        return Verified(puzzle, fault=f"The pack gives a par of {puzzle.par}, but the answer has {par or 'no par'}.")
    if any(piece not in answer for piece, _ in puzzle.hints):
        return Verified(puzzle, fault="One of its hints places a piece that is not in the answer.")
    return Verified(puzzle, answer)


def _order(puzzles: Sequence[PackPuzzle]) -> Iterator[tuple[PackPuzzle, str]]:
    expected = 1
    for puzzle in puzzles:
        if puzzle.number != expected:
            yield puzzle, f"It stands where No. {expected} should."
        expected = puzzle.number + 1


def _calendar(days: dict[dt.date, PackPuzzle], puzzles: Sequence[PackPuzzle]) -> Iterator[tuple[PackPuzzle, str]]:
    counts = Counter(puzzle.date for puzzle in puzzles)
    yield from ((day, "This date has more than one board.") for date, day in days.items() if counts[date] > 1)
    yield from ((puzzles[0]._replace(date=gap.date), gap.text) for gap in rules.gaps(days))
    # The numbering that most days agree on is believed, so that the fault names the day that slipped.
    dated = [(puzzle.date.toordinal(), puzzle) for puzzle in puzzles if puzzle.date]
    [(offset, _)] = Counter(day.number - ordinal for ordinal, day in dated).most_common(1)
    for ordinal, day in dated:
        if day.number != (number := ordinal + offset):
            yield day, f"Its number is {day.number}, but the other days make it {number}."
        elif number < 1:
            yield day, f"Its number is {number}, but numbers start at 1."
