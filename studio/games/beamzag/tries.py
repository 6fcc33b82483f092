"""Lay some mirrors on a board, watch how they fail, and say so."""

from collections.abc import Collection
from dataclasses import replace

from studio.core.board import Answer, Piece
from studio.core.rating import Case, Step
from studio.games.beamzag.beams import End, Lighting, trace
from studio.games.beamzag.board import BeamzagBoard
from studio.games.beamzag.scene import beam_name, rays_of


def failed_try(board: BeamzagBoard, mirrors: Answer, answer: Collection[Piece]) -> Case:
    """Return the case that shows how these mirrors fail. They must not win within the tray.

    Its words and its picture both come from the tracer, so they cannot disagree with the game.
    """
    lighting = trace(board, mirrors)
    wrong = tuple(piece for piece in mirrors if piece not in answer)
    cells = tuple(cell for path in lighting.paths for cell in path.cells)
    case = Case(wrong, cells, "", rays=rays_of(board, mirrors), attempt=tuple(sorted(mirrors)))
    for index, path in enumerate(lighting.paths):
        if path.end is End.SOCKET:
            continue
        beam, case = beam_name(board, index).capitalize(), replace(case, path=tuple(path.cells))
        if path.end is End.WALL:
            return replace(case, text=f"{beam} runs into this wall.", fault="wall", cells=(path.stop,))
        ending = "ends in the wrong socket" if path.end is End.WRONG_SOCKET else "misses its socket and is lost"
        return replace(case, text=f"{beam} {ending}.", fault="lost")
    if lighting.dark:
        return replace(case, text=_dark_text(lighting), fault="dark", cells=tuple(lighting.dark))
    text = f"That lights every gem, but it takes {len(mirrors)} mirrors, and the tray holds {board.tray}."
    return replace(case, text=text, fault="tray")


def _dark_text(lighting: Lighting) -> str:
    home = "The beam gets home" if len(lighting.paths) == 1 else "Both beams get home"
    return f"{home}, but {'this gem stays' if len(lighting.dark) == 1 else 'these gems stay'} dark."


def own_try(board: BeamzagBoard, mirrors: Answer, answer: Answer, taken_back: Piece | None) -> Step:
    """Return the step that opens a hint for a player who has a wrong mirror down.

    `taken_back` is the mirror that the hint lifts or flips, if there is one. Otherwise the step points at the
    wrong mirror that was laid first.
    """
    case = failed_try(board, mirrors, answer)
    text = f"This mirror is wrong{', so the hint takes it back' if taken_back else ''}. Here is your route."
    return Step(
        text, "sketch", ((taken_back or case.pieces[0])[:2],), cases=(case,), rays=case.rays, sketch=case.attempt
    )
