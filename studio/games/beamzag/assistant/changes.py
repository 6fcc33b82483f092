"""A proved packed board as a change to the designer's board, in words."""

from collections import Counter

from studio.core.board import EMPTY, Answer
from studio.core.errors import Refused
from studio.core.game import Change
from studio.core.geometry import Cell
from studio.core.verdict import Verdict
from studio.core.words import counted, listed, place
from studio.games.beamzag.beams import is_answer
from studio.games.beamzag.board import NAMES, BeamzagBoard
from studio.games.beamzag.difficulty.rating import is_fair
from studio.games.beamzag.solver.packed import PackedBoard
from studio.games.beamzag.solver.prover import Prover

MOST_OFFERS = 8
_MOST_NAMED_CELLS = 3


def differing(old: PackedBoard, new: PackedBoard) -> tuple[Cell, ...]:
    pairs = enumerate(zip(old.squares, new.squares, strict=True))
    return tuple(divmod(square, old.width) for square, (before, after) in pairs if before != after)


def respects_locks(board: BeamzagBoard, locked: frozenset[Cell], answer: Answer) -> bool:
    """Return whether an answer keeps each locked mirror, and puts none on a locked empty cell."""
    return not locked or locked.isdisjoint(piece[:2] for piece in set(answer) ^ set(board.answer))


def unique_answer(packed: PackedBoard, prover: Prover) -> Answer:
    finds = prover.settle(packed)
    if finds.verdict is not Verdict.UNIQUE:
        raise Refused("This needs a board with exactly one answer. Repair it first.")
    return finds.answer(0)


def change(board: BeamzagBoard, packed: PackedBoard, answer: Answer) -> Change:
    """Describe a packed board, which has been proved unique with this answer, as a change to `board`."""
    new = packed.board(board, answer)
    if len(answer) != new.tray or not is_answer(packed.board(board, ()), answer):
        raise AssertionError(f"the assistant gave {answer}, which the tracer refuses, for {new}")
    old = PackedBoard.of(board)
    cells = differing(old, packed)
    edits = [(cell, old.at(cell), packed.at(cell)) for cell in cells]
    steps = _named(edits) if len(edits) <= _MOST_NAMED_CELLS else _summed(edits)
    moved = {name: port for name, port in new.fixtures.items() if port != board.fixtures.get(name)}
    steps += [f"move the {new.fixture_label(name)} to {port}" for name, port in moved.items()]
    if len(new.beams) < len(board.beams):
        steps.append("remove the square beam")
    if new.tray != board.tray:
        steps.append(f"set the tray to {counted(new.tray, 'mirror')}")
    text = "; ".join(steps) or ("keep the board as it is" if answer == board.answer else "lay the answer")
    return Change(new, text[0].upper() + text[1:], cells, answer == board.answer, is_fair(new))


def _named(edits: list[tuple[Cell, str, str]]) -> list[str]:
    added = {cell: new for cell, old, new in edits if old == EMPTY}
    steps = []
    for cell, old, new in edits:
        if old == EMPTY:
            continue
        if new != EMPTY:
            steps.append(f"turn the {NAMES[old]} at {place(cell)} into a {NAMES[new]}")
        elif target := next((target for target, glyph in added.items() if glyph == old), None):
            steps.append(f"move the {NAMES[old]} at {place(cell)} to {place(target)}")
            del added[target]
        else:
            steps.append(f"remove the {NAMES[old]} at {place(cell)}")
    return steps + [f"add a {NAMES[glyph]} at {place(cell)}" for cell, glyph in added.items()]


def _summed(edits: list[tuple[Cell, str, str]]) -> list[str]:
    gone, new = Counter(edit[1] for edit in edits), Counter(edit[2] for edit in edits)
    tallies = {"move": gone & new, "remove": gone - new, "add": new - gone}
    return [
        f"{verb} {listed(things)}"
        for verb, tally in tallies.items()
        if (things := [counted(tally[glyph], name) for glyph, name in NAMES.items() if tally[glyph]])
    ]
