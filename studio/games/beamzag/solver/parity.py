"""Refute a board by counting light in and out of each cell.

On a large open board the search would try routes without end before it learnt that, say, two gems and a socket
cannot all be served through one corner. Here each gap between two squares is lit or not. No beam retraces its own or
another's way, so an empty cell has an even number of lit gaps round it, and a gem has them in opposite pairs. These
are linear equations modulo 2. One is a number: a bit for each gap in it, and bit 0 for the constant.
"""

from collections.abc import Collection

from studio.games.beamzag.solver.squares import GEM, WALL


def impossible(squares: bytes, width: int, ports: Collection[int]) -> bool:
    """Return True only if no number of mirrors can win. `ports` are the squares of the lasers and sockets."""

    def gap(one: int, other: int) -> int:
        if WALL in (squares[one], squares[other]):
            return int(one in ports or other in ports)
        return 1 << 2 * min(one, other) + (abs(one - other) > 1)

    equations, gems = _Equations(), []
    for square, glyph in enumerate(squares):
        if glyph != WALL:
            left, right, up, down = (gap(square, square + step) for step in (-1, 1, -width, width))
            if glyph == GEM:
                equations.add(left ^ right)
                equations.add(up ^ down)
                gems.append((left, up))
            else:
                equations.add(left ^ right ^ up ^ down)
    known = -1
    while known < len(equations.rows):
        known = len(equations.rows)
        for gaps in gems:
            # One of the two is lit. That is linear too if the other is dark, or if they go together.
            across, down = map(equations.reduced, gaps)
            if not across or not down or across == down:
                equations.add((across | down) ^ 1)
    return 1 in equations.rows.values()


class _Equations:
    def __init__(self) -> None:
        self.rows: dict[int, int] = {}  # by their highest bit

    def reduced(self, row: int) -> int:
        """Return the same sum without the gaps that the equations fix or give in terms of others."""
        rest = 0
        while row > 1:
            top = 1 << row.bit_length() - 1
            if top in self.rows:
                row ^= self.rows[top]
            else:
                row, rest = row ^ top, rest | top
        return rest | row

    def add(self, row: int) -> None:
        """Require a sum to be 0. A contradiction is stored as the row 1."""
        if row := self.reduced(row):
            self.rows[1 << row.bit_length() - 1] = row
