"""What can be said against the givens without a search."""

from dataclasses import replace

from studio.core.geometry import Cell
from studio.core.symmetry import PATTERNS
from studio.core.words import counted, place
from studio.games.beamzag.board import GEM, MIRRORS, NAMES, WALL, fixture_labels
from studio.games.beamzag.generator.drafts import Givens


def symmetric(givens: Givens, glyphs: str) -> Givens:
    """Return the givens with the partner of each of their `glyphs` painted too, where that cell is free."""
    if not givens.symmetry:
        return givens
    image, taken = PATTERNS[givens.symmetry].cell, {piece[:2] for piece in givens.pieces}
    partners = [(*image(givens.size, (row, column)), glyph) for row, column, glyph in givens.pieces if glyph in glyphs]
    return replace(givens, pieces=(*givens.pieces, *(piece for piece in partners if piece[:2] not in taken)))


def obstacle(givens: Givens, paired: str) -> str | None:
    """Return a clause on why no route can fit, or None if that cannot be seen. `paired` glyphs are symmetric."""
    held = {(row, column): glyph for row, column, glyph in symmetric(givens, paired).pieces}
    for cell, glyph in held.items():
        partner = PATTERNS[givens.symmetry].cell(givens.size, cell) if givens.symmetry and glyph in paired else cell
        if held[partner] != glyph:
            other = NAMES.get(held[partner], "empty cell")
            return f"the {NAMES[glyph]} at {place(cell)} needs a partner in place of the {other} at {place(partner)}"
    for name, port in zip(fixture_labels(len(givens.ports)), givens.ports, strict=True):
        if port:
            (row, column), (down, right) = port.outside(givens.size), port.inward
            if held.get(cell := (row + down, column + right)) == WALL:
                return f"the wall at {place(cell)} stands in front of the {name}"
    gems = [cell for cell, glyph in held.items() if glyph == GEM]
    for row, column in gems:
        across, upright = ((row, column - 1), (row, column + 1)), ((row - 1, column), (row + 1, column))
        if WALL in map(held.get, across) and WALL in map(held.get, upright):
            return f"walls close both the row and the column of the gem at {place((row, column))}"
    if (laid := givens.count(MIRRORS)) > givens.tray:
        return f"{laid} mirrors must stay, and the tray has {givens.tray}"
    lines, beams = _lines(gems), len(givens.ports) // 2
    # Each beam has a stretch more than it has turns, and twins may both turn at one mirror.
    if lines > (stretches := givens.tray + 2 * beams - 1):
        return f"the gems need {lines} rows and columns, and {counted(givens.tray, 'mirror')} can light {stretches}"
    if beams == 1 and (laser := givens.ports[0]) and (socket := givens.ports[1]):
        odd = abs(laser.inward[0]) != abs(socket.inward[0])
        if odd != givens.tray % 2:
            return f"a beam from {laser} to {socket} takes an {'odd' if odd else 'even'} number of mirrors"
    return None


def _lines(gems: list[Cell]) -> int:
    """Count the fewest rows and columns that hold every gem: by Kőnig's theorem, the most gems that share none."""
    matched: dict[int, int] = {}  # a row for each of some columns

    def match(row: int, tried: set[int]) -> bool:
        for column in [column for other, column in gems if other == row]:
            if column not in tried:
                tried.add(column)
                if column not in matched or match(matched[column], tried):
                    matched[column] = row
                    return True
        return False

    return sum(match(row, set()) for row in {row for row, _ in gems})
