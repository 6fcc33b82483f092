"""What a hint says first to a player who has a wrong piece down."""

from collections.abc import Collection, Sequence

from studio.core.board import Piece
from studio.core.geometry import Cell
from studio.core.rating import Case, Step
from studio.games.reflection.beams import trace
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.clues import Colour
from studio.games.reflection.pieces import NAMES
from studio.games.reflection.scene import TO_THE_EDGE, path_rays, rays_along

_RUNG = "mistake"  # these steps belong to no ladder
_ENDINGS = {Colour.GREEN: "leaves the grid", Colour.YELLOW: "bounces back", Colour.GRAY: "is swallowed"}


def mistake_steps(
    board: ReflectionBoard, locked: Collection[Cell], wrong: Sequence[Piece], taken: Sequence[Piece]
) -> list[Step]:
    """Return a step that shows one clue failing on the player's own board, and one for any pieces that are taken back.

    `wrong` ends with the latest wrong piece, and `taken` holds those that the hint returns to the stock. The clue is
    the unmet one whose beam meets the last of those, or else of the wrong pieces, soonest.
    """
    paths, suspect = trace(board.grid), (taken or wrong)[-1][:2]
    unmet = [port for port, clue in board.clue_at.items() if clue != paths[port].clue(board.bounce)]
    meeting = [port for port in unmet if suspect in paths[port].cells]
    port = min(meeting, key=lambda port: paths[port].cells.index(suspect), default=unmet[0])
    path, laid = paths[port], board.answer
    hinted = tuple(piece for piece in laid if piece[:2] in locked)
    rays = path_rays(board, port, path)
    if path.colour is Colour.GREEN and path.exit:
        rays = rays_along(board, port, [*path.cells, path.exit.outside(board.size)], reach=TO_THE_EDGE, stopped=True)
    case = Case(
        pieces=tuple(sorted(wrong)),
        path=tuple(path.cells),
        text=f"Its beam {_ENDINGS[path.colour]} at the cross, which makes it a {path.clue(board.bounce)}.",
        cells=() if path.colour is Colour.GREEN else (path.cells[-1],),
        rays=tuple(rays),
        attempt=laid,
        fault="clue",
        ports=(port,),
    )
    text = f"Your pieces do not give this {board.clue_at[port]}."
    steps = [Step(text, _RUNG, (), cases=(case,), sketch=laid, ports=(port,), given=hinted)]
    if taken:
        names = " and ".join(f"your {NAMES[glyph]}" for _, _, glyph in taken)
        text = f"The hint takes back {names}, which {'is' if len(taken) == 1 else 'are'} in the wrong place."
        steps.append(Step(text, _RUNG, tuple(piece[:2] for piece in taken), sketch=laid, given=hinted))
    return steps
