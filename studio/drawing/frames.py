"""The picture of one frame of a reason, which is the same on a canvas, in an SVG and on paper."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise, product
from math import ceil, floor

from studio.core.board import EMPTY, Board
from studio.core.geometry import Cell
from studio.core.hints import HintFrame
from studio.core.scene import Light, Ray, Scene
from studio.drawing.board import scene_picture
from studio.drawing.marks import Marks, mark_shapes
from studio.drawing.palette import LIGHT, Palette
from studio.drawing.shapes import Picture
from studio.games import game_of


def frame_view(board: Board, frame: HintFrame) -> tuple[Scene, Marks]:
    """Return the board with only the frame's pieces and beams on it, and the marks to draw over that."""
    rules, known = game_of(board).rules, board.with_answer(frame.placed)
    scene = rules.scene(known, Light.OFF)
    crossed = crossed_cells((*frame.rays, *frame.ghost_rays))
    tiles = tuple(tile._replace(lit=tile.cell in crossed) for tile in scene.tiles)
    # A laser or a socket glows when a beam touches it. A clue has a number, and is pointed at by a mark instead.
    badges = tuple(
        badge._replace(lit=not badge.text and badge.port.outside(scene.size) in crossed) for badge in scene.badges
    )
    scene = replace(scene, tiles=tiles, badges=badges, rays=frame.rays, description=f"{frame.text} {scene.description}")
    # The supply counts the pieces of a try as laid, so that a try with too many is seen to overdraw it.
    whole = rules.scene(board.with_answer((*frame.placed, *frame.ghosts)), Light.OFF)
    scene = replace(scene, supplies=whole.supplies)
    ghosts = tuple(tile for tile in whole.tiles if tile.cell in {piece[:2] for piece in frame.ghosts})
    pointed = [port.outside(scene.size) for port in frame.ports]
    taken = {*crossed, *(tile.cell for tile in ghosts)}
    return scene, Marks(
        lit=(*frame.lit, *pointed),
        lines=frame.lines,
        possible_lines=frame.possible_lines,
        letters=frame.letters,
        cleared=tuple(cell for cell in frame.cleared if known[cell] == EMPTY and cell not in taken),
        tried=replace(scene, tiles=ghosts, rays=frame.ghost_rays) if ghosts or frame.ghost_rays else None,
        failing=frame.failing,
        counted=_counted(frame, crossed),
    )


def frame_picture(board: Board, frame: HintFrame, palette: Palette = LIGHT, small: bool = False) -> Picture:
    """Return a frame as a whole picture. A `small` one does without glow and numbers."""
    scene, marks = frame_view(board, frame)
    picture = scene_picture(scene, palette, small)
    return picture._replace(shapes=picture.shapes + mark_shapes(scene, marks, palette))


def crossed_cells(rays: Iterable[Ray]) -> list[Cell]:
    """Return the squares whose centres the rays pass, each once, in the order that they are reached."""
    cells: list[Cell] = []
    for ray in rays:
        for (row, column), (last_row, last_column) in pairwise(ray.points):
            cells += product(_centres(row, last_row), _centres(column, last_column))
    return list(dict.fromkeys(cells))


def _centres(start: float, end: float) -> range:
    """Return the whole numbers from one coordinate to another. A ray may begin or end between two cells."""
    return range(ceil(start), floor(end) + 1) if start <= end else range(floor(start), ceil(end) - 1, -1)


def _counted(frame: HintFrame, crossed: list[Cell]) -> tuple[Cell, ...]:
    """Return the cells of a try's pieces along its beams, if it fails only by having too many of them."""
    if not frame.fault or frame.failing or any(ray.stopped for ray in frame.ghost_rays):
        return ()
    holding = {piece[:2] for piece in (*frame.placed, *frame.ghosts)}
    return tuple(cell for cell in crossed if cell in holding)
