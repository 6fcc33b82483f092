"""The verdict after painting each one cell.

A gem or a wall on an empty cell only rules answers out. So one search of the board judges most edits, and one more
with a clue lifted judges both edits of that clue's cell. An edit that those leave open gets a search of its own.
"""

from collections.abc import Iterator, Mapping

from studio.core.board import EMPTY, Piece
from studio.core.geometry import Cell
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.games.beamzag.board import GEM, WALL, BeamzagBoard
from studio.games.beamzag.solver.packed import Finds, PackedBoard, Spared, judged
from studio.games.beamzag.solver.prover import Prover

_SURVEYED = 500
_SURVEY_TIMES = 30  # a survey that finishes saves hundreds of searches


def what_if(board: BeamzagBoard, watch: Watch | None = None) -> Mapping[Piece, Verdict]:
    watch = watch or Watch()
    rows, columns = board.size
    verdicts: dict[Piece, Verdict] = {}
    for edit, verdict in judged_edits(PackedBoard.of(board), Prover(watch)):
        verdicts[edit] = verdict
        watch.report("Trying each cell", len(verdicts) / (2 * rows * columns))
    return verdicts


def judged_edits(packed: PackedBoard, prover: Prover) -> Iterator[tuple[Piece, Verdict]]:
    survey = prover.survey(packed, _SURVEYED, _SURVEY_TIMES)
    yield from _additions(packed, survey, packed.holding(EMPTY), GEM + WALL, prover)
    for cell in packed.holding(GEM + WALL):
        lifted = packed.painted(cell, EMPTY)
        finds = prover.settle(lifted)
        yield (*cell, EMPTY), finds.verdict
        yield from _additions(lifted, finds, [cell], GEM if packed.at(cell) == WALL else WALL, prover)


def _additions(
    packed: PackedBoard, finds: Finds, cells: list[Cell], glyphs: str, prover: Prover
) -> Iterator[tuple[Piece, Verdict]]:
    short = sum(marks.count(b"/") + marks.count(b"\\") < packed.tray for marks in finds.grids)
    spared = Spared(packed, finds.grids)
    shortcuts: list[bytes] = []  # those met in the searches of single edits, which are the board's own too
    spared_shortcuts = Spared(packed, shortcuts)
    for cell in cells:
        for glyph in glyphs:
            count, first = spared.by(cell, glyph)
            verdict = judged(count, first < short, finds.finished)
            if verdict is Verdict.UNKNOWN and spared_shortcuts.by(cell, glyph)[0]:
                verdict = Verdict.SHORTCUT
            elif verdict is Verdict.UNKNOWN:
                own = prover.settle(packed.painted(cell, glyph))
                if (verdict := own.verdict) is Verdict.SHORTCUT:
                    shortcuts.append(own.grids[0])
                    spared_shortcuts = Spared(packed, shortcuts)
            yield (*cell, glyph), verdict
