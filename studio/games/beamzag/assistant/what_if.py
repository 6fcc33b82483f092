"""The verdict, or the number of answers, after painting each one cell.

A gem or a wall on an empty cell only rules answers out. So one search of the board judges most edits, and one more
with a clue lifted judges both edits of that clue's cell. An edit that those leave open gets a search of its own.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping

from studio.core.board import EMPTY, Piece
from studio.core.geometry import Cell, cells
from studio.core.verdict import MOST_COUNTED, Outlook, Verdict
from studio.core.watch import Watch
from studio.games.beamzag.board import GEM, WALL, BeamzagBoard
from studio.games.beamzag.solver.packed import Finds, PackedBoard, Spared, verdict_of
from studio.games.beamzag.solver.prover import Prover

_SURVEYED = 500
_SURVEY_TIMES = 30  # a survey that finishes saves hundreds of searches
# Enough that an edit which spares one answer in thirty reaches the limit of the count with no search of its own.
_SURVEYED_TO_COUNT = 30 * MOST_COUNTED


def what_if(board: BeamzagBoard, watch: Watch | None = None) -> Mapping[Piece, Verdict]:
    watch = watch or Watch()
    rows, columns = board.size
    verdicts: dict[Piece, Verdict] = {}
    for edit, verdict in judged_edits(PackedBoard.of(board), Prover(watch)):
        verdicts[edit] = verdict
        watch.report("Trying each cell", len(verdicts) / (2 * rows * columns))
    return verdicts


def count_answers(board: BeamzagBoard, glyphs: str, watch: Watch | None = None) -> Mapping[Piece, Outlook]:
    """Count the answers that are left after painting any one of `glyphs` on any one cell."""
    watch = watch or Watch()
    packed, prover = PackedBoard.of(board), Prover(watch)
    edits = [(cell, glyph) for cell in cells(board.size) for glyph in glyphs if glyph != packed.at(cell)]
    watch.report("Counting the answers", 0)
    survey = prover.count(packed, _SURVEYED_TO_COUNT)
    spared = Spared(packed, survey.grids)
    spared_shortcuts = Spared(packed, survey.grids[: _shortcuts_in(survey, packed.tray)])
    outlooks: dict[Piece, Outlook] = {}
    for cell, glyph in edits:
        watch.report("Counting the answers", len(outlooks) / len(edits))
        count = min(spared.by(cell, glyph)[0], MOST_COUNTED)
        if packed.at(cell) == EMPTY and (survey.finished or count == MOST_COUNTED):
            shortcuts = min(spared_shortcuts.by(cell, glyph)[0], MOST_COUNTED)
            outlooks[*cell, glyph] = Outlook(verdict_of(count, shortcuts > 0, survey.finished), count, shortcuts)
        else:
            own = prover.count(packed.painted(cell, glyph), MOST_COUNTED)
            outlooks[*cell, glyph] = Outlook(own.verdict, own.found, _shortcuts_in(own, packed.tray))
    return outlooks


def _shortcuts_in(finds: Finds, tray: int) -> int:
    """Count the answers that leave a mirror over. They come first, since answers are found shortest first."""
    return bisect_left(finds.grids, tray, key=lambda marks: marks.count(b"/") + marks.count(b"\\"))


def judged_edits(packed: PackedBoard, prover: Prover) -> Iterator[tuple[Piece, Verdict]]:
    survey = prover.survey(packed, _SURVEYED, _SURVEY_TIMES)
    yield from _additions(packed, survey, packed.holding(EMPTY), GEM + WALL, prover)
    for cell in packed.holding(GEM + WALL):
        lifted = packed.painted(cell, EMPTY)
        finds = prover.settle(lifted)
        yield (*cell, EMPTY), finds.verdict
        yield from _additions(lifted, finds, [cell], GEM if packed.at(cell) == WALL else WALL, prover)


def _additions(
    packed: PackedBoard, finds: Finds, empty: list[Cell], glyphs: str, prover: Prover
) -> Iterator[tuple[Piece, Verdict]]:
    short = _shortcuts_in(finds, packed.tray)
    spared = Spared(packed, finds.grids)
    shortcuts: list[bytes] = []  # those met in the searches of single edits, which are the board's own too
    spared_shortcuts = Spared(packed, shortcuts)
    for cell in empty:
        for glyph in glyphs:
            count, first = spared.by(cell, glyph)
            verdict = verdict_of(count, first < short, finds.finished)
            if verdict is Verdict.UNKNOWN and spared_shortcuts.by(cell, glyph)[0]:
                verdict = Verdict.SHORTCUT
            elif verdict is Verdict.UNKNOWN:
                own = prover.settle(packed.painted(cell, glyph))
                if (verdict := own.verdict) is Verdict.SHORTCUT:
                    shortcuts.append(own.grids[0])
                    spared_shortcuts = Spared(packed, shortcuts)
            yield (*cell, glyph), verdict
