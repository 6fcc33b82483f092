"""A designer's partial board, and single tries at completing it."""

from dataclasses import dataclass, replace

from studio.core.board import Board, Piece
from studio.core.errors import Refused
from studio.core.game import Request
from studio.core.geometry import Port
from studio.games.beamzag.assistant.wishes import Wishes
from studio.games.beamzag.board import FIXTURES, GEM, LARGEST_TRAY, MIRRORS, WALL, BeamzagBoard
from studio.games.beamzag.generator import taste
from studio.games.beamzag.generator.clues import Style
from studio.games.beamzag.generator.drafts import Draft, Drafter, Givens
from studio.games.beamzag.generator.obstacles import obstacle, symmetric
from studio.games.beamzag.generator.orders import SYMMETRIC_WALLS
from studio.games.beamzag.generator.taste import Strictness

_PORTS_STAY = 0.25  # of the tries, since an unlocked port is seldom where the picture needs it
_STRICTNESS = (Strictness.FULL, Strictness.FULL, Strictness.MORE_CLUES, Strictness.IDLE_CLUES)
_TRY_COST = 15_000  # in steps of the search, so that tries that fail at once still use up a budget


@dataclass(frozen=True)
class Sketch:
    board: BeamzagBoard
    tray: int | None  # None if any will do
    ports: tuple[Port | None, ...]  # two for each beam; None unless it is locked
    locked: tuple[Piece, ...]  # with the cells that stay empty
    loose: tuple[Piece, ...]  # painted, but free to go
    symmetry: str | None
    paired: str  # the glyphs that the symmetry governs

    @classmethod
    def of(cls, board: BeamzagBoard, request: Request) -> "Sketch":
        recipe = request.recipe
        names = FIXTURES[: 2 * (recipe.options["lasers"] if recipe else len(board.beams))]
        if recipe and recipe.size != board.size:
            raise Refused(
                "That day's grid is {}×{}, and the sketch's is {}×{}. ".format(*recipe.size, *board.size)
                + "Resize the sketch, or complete it for any tray."
            )
        if extra := sorted((request.locked_fixtures & board.fixtures.keys()).difference(names)):
            label = board.fixture_label(extra[0])
            raise Refused(f"That day has one beam, and the {label} is locked. Unlock it, or choose a twin day.")
        if request.symmetry == "diagonal" and board.size[0] != board.size[1]:
            raise Refused("Diagonal symmetry needs a square grid.")
        return cls(
            board,
            recipe.options["mirrors"] if recipe else None,
            tuple(board.fixtures.get(name) if name in request.locked_fixtures else None for name in names),
            tuple((*cell, board[cell]) for cell in board.holding(board.GLYPHS) if cell in request.locked),
            tuple((*cell, board[cell]) for cell in board.holding(GEM + WALL + MIRRORS) if cell not in request.locked),
            request.symmetry,
            WALL + GEM if request.symmetry and request.symmetric_gems else WALL,
        )

    def with_route_kept(self) -> "Sketch":
        """Return the sketch with its mirrors and its ports locked as well."""
        mirrors = tuple(piece for piece in self.loose if piece[2] in MIRRORS)
        ports = tuple(map(self.board.fixtures.get, FIXTURES[: len(self.ports)]))
        loose = tuple(piece for piece in self.loose if piece not in mirrors)
        return replace(self, ports=ports, locked=(*self.locked, *mirrors), loose=loose)

    def obstacle(self) -> str | None:
        """Return why the locked part can have no route, if that can be seen without a search."""
        trays = (self.tray,) if self.tray else (LARGEST_TRAY - 1, LARGEST_TRAY)
        choices = [Givens(self.board.size, tray, self.ports, self.locked, self.symmetry) for tray in trays]
        causes = [obstacle(givens, self.paired) for givens in choices]
        return causes[-1] if all(causes) else None

    def lost(self, new: Board) -> list[Piece]:
        """List the sketch's unlocked pieces that a completion does not keep."""
        return [piece for piece in self.loose if new[piece[:2]] != piece[2]]


class Completer:
    def __init__(self, drafter: Drafter, wishes: Wishes) -> None:
        self.drafter, self.random, self.wishes = drafter, drafter.random, wishes
        self.routed = False  # whether any try got as far as a route

    def attempt(self, sketch: Sketch, slack: int) -> tuple[Draft, Style] | None:
        """Try once to complete the sketch.

        `slack` is how many unlocked pieces may go, and how far a free tray varies.
        """
        drafter, random = self.drafter, self.random
        drafter.watch.check()
        drafter.spent += _TRY_COST
        dropped = random.sample(sketch.loose, min(slack, len(sketch.loose)))
        pieces = (*sketch.locked, *(piece for piece in sketch.loose if piece not in dropped))
        givens = Givens(
            sketch.board.size, self._tray(sketch, pieces, slack), self._ports(sketch), pieces, sketch.symmetry
        )
        if obstacle(givens, sketch.paired):
            return None
        givens = symmetric(givens, sketch.paired)
        aim, strictness = taste.aim(givens, random, self.wishes.theme), random.choice(_STRICTNESS)
        shape, most = taste.shape(givens, aim, strictness, random), 0 if sketch.tray else LARGEST_TRAY
        if not (route := drafter.route(givens, shape, taste.routes_compared(givens, strictness), most)):
            return None
        self.routed = True
        # What was dropped comes back if the route leaves it alone. Mirrors come back only as part of the route.
        back = [piece for piece in dropped if route.clue(givens.square(piece[:2])) == piece[2] and not sketch.symmetry]
        givens = replace(givens, tray=route.tray, pieces=(*givens.pieces, *back))
        # A detour or an opening is sought only if it was wished for, since the designer's own clues come first.
        style = taste.style(givens, aim, strictness, random, GEM in sketch.paired)._replace(detour=False)
        style = self.wishes.styled(style, random)
        if not (draft := drafter.painted(givens, route, style, [*dropped, *self.wishes.first_clues(givens, route)])):
            return None
        walls = SYMMETRIC_WALLS if sketch.symmetry else 0
        return (draft, style) if drafter.top_up(draft, style, 1, walls) else None

    def _tray(self, sketch: Sketch, pieces: tuple[Piece, ...], slack: int) -> int:
        """Return the sketch's tray or, if any will do, one near the designer's that is not too small for the grid."""
        if sketch.tray:
            return sketch.tray
        laid = sum(glyph in MIRRORS for *_, glyph in pieces)
        usual = max(sketch.board.tray, laid, 2)
        low, high = max(usual - 2 * slack - (usual > min(sketch.board.size) - 2), laid, 1), usual + 2 + 2 * slack
        return min(self.random.randint(low, high), LARGEST_TRAY)

    def _ports(self, sketch: Sketch) -> tuple[Port | None, ...]:
        if self.random.random() >= _PORTS_STAY:
            return sketch.ports
        return tuple(map(sketch.board.fixtures.get, FIXTURES[: len(sketch.ports)]))
