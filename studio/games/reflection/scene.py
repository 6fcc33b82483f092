"""A Reflection board as things to see, and in words."""

from collections.abc import Mapping, Sequence

from studio.core.game import TraceReport
from studio.core.geometry import Cell, Port
from studio.core.scene import Badge, Light, Ray, Scene, Sprite, Supply, Tile
from studio.core.words import counted, listed, place
from studio.games.reflection.beams import Path, touched, trace, twin_warps
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.clues import BLANK, Colour
from studio.games.reflection.fields import by_side
from studio.games.reflection.pieces import HOLE, NAMES, PIECES, SQUARE, WARP, stock_words, without

SPRITES = {
    "/": Sprite.SLASH,
    "\\": Sprite.BACKSLASH,
    "|": Sprite.DOUBLE_VERTICAL,
    "=": Sprite.DOUBLE_HORIZONTAL,
    SQUARE: Sprite.SQUARE,
    HOLE: Sprite.HOLE,
    "L": Sprite.CORNER_UP_RIGHT,
    "F": Sprite.CORNER_DOWN_RIGHT,
    "7": Sprite.CORNER_LEFT_DOWN,
    "J": Sprite.CORNER_LEFT_UP,
    WARP: Sprite.WARP,
}
TO_THE_EDGE = 0.5  # the share of its last step that is drawn of a beam that fails by leaving the grid
_BADGES = {Colour.GREEN: Sprite.GREEN, Colour.YELLOW: Sprite.YELLOW, Colour.GRAY: Sprite.GRAY}


def scene(board: ReflectionBoard, light: Light = Light.USUAL, focus: Port | None = None) -> Scene:
    paths, on = trace(board.grid), light in (Light.USUAL, Light.ALL)
    focus = focus if on and focus in paths else None
    shown = _shown(paths, light, focus)
    reached, lit = touched(paths), touched(shown)
    tiles = tuple(
        Tile(cell, SPRITES[board[cell]], cell in lit, flagged=on and board[cell] != WARP and cell not in reached)
        for cell in board.holding(PIECES + WARP)
    )
    unmet = _unmet(board, paths) if on else []
    chosen = _with_partners(board, focus, paths[focus]) if focus else []
    badges = tuple(
        Badge(port, _BADGES[clue.colour], str(clue.number), lit=port in chosen, unmet=port in unmet)
        if clue
        else Badge(port, Sprite.GRAY, BLANK, lit=port in chosen, unmet=on)
        for port, clue in board.clue_at.items()
    )
    # Among all the beams, the one in focus stands out by its style.
    among = light is Light.ALL
    rays = tuple(
        ray for port, path in shown.items() for ray in path_rays(board, port, path, int(among and port == focus))
    )
    stock, laid = board.stock, board.laid
    supplies = tuple(Supply(g, SPRITES[g], stock.count(g), laid.count(g)) for g in PIECES if g in stock + laid)
    words = _contents(board)
    words += [f"Not yet given: {listed(unmet)}."] if unmet else []
    words += [_sentence(board, focus, paths[focus])] if focus else []
    return Scene(board.size, tiles, badges, rays, supplies, " ".join(words))


def _shown(paths: Mapping[Port, Path], light: Light, focus: Port | None) -> dict[Port, Path]:
    """Return the beams to draw. A green one is drawn from one end only."""
    shown = {focus: paths[focus]} if focus else {}
    if light is Light.ALL:
        for port, path in paths.items():
            if path.exit not in shown:
                shown[port] = path
    return shown


def _unmet(board: ReflectionBoard, paths: Mapping[Port, Path]) -> list[Port]:
    return [port for port, clue in board.clue_at.items() if clue != paths[port].clue(board.bounce)]


def _with_partners(board: ReflectionBoard, focus: Port, path: Path) -> list[Port]:
    """Return the port and its partner. Until a green clue is met, any port that shows the same could be that."""
    clue = board.clue_at[focus]
    if not clue or clue.colour is not Colour.GREEN:
        return [focus]
    if path.exit and path.clue(board.bounce) == clue:
        return [focus, path.exit]
    return [port for port, other in board.clue_at.items() if other == clue]


def path_rays(board: ReflectionBoard, port: Port, path: Path, style: int = 0) -> list[Ray]:
    if path.colour is Colour.GREEN and path.exit:
        return rays_along(board, port, [*path.cells, path.exit.outside(board.size)], style)
    if path.colour is Colour.GRAY:
        return rays_along(board, port, path.cells, style)
    # The beam turns back at the face of the piece, and a square mirror fills most of its cell.
    return rays_along(board, port, path.cells, style, 0.68 if board[path.cells[-1]] == SQUARE else 0.88, stopped=True)


def rays_along(
    board: ReflectionBoard, port: Port, cells: Sequence[Cell], style: int = 0, reach: float = 1, stopped: bool = False
) -> list[Ray]:
    """Return the rays of a beam from a port through cells. Only the share `reach` of its last step is drawn."""
    twins, ahead = twin_warps(board.grid), iter(cells)
    stretches: list[list[tuple[float, float]]] = [[port.outside(board.size)]]
    for cell in ahead:
        stretches[-1].append(cell)
        if cell in twins and (far := next(ahead, None)):
            stretches.append([far])
    if len(points := stretches[-1]) > 1:
        (row, column), last = points[-2:]
        points[-1] = (row + (last[0] - row) * reach, column + (last[1] - column) * reach)
    return [Ray(_corners(each), style, stopped and each is points) for each in stretches if len(each) > 1]


def _corners(points: list[tuple[float, float]]) -> tuple[tuple[float, float], ...]:
    turns = (at for a, at, b in zip(points, points[1:], points[2:], strict=False) if a[0] != b[0] and a[1] != b[1])
    return points[0], *turns, points[-1]


def _contents(board: ReflectionBoard) -> list[str]:
    height, width = board.size
    words = [f"{height} rows by {width} columns, with a stock of {stock_words(board.stock)}."]
    for glyph, name in NAMES.items():
        if cells := board.holding(glyph):
            words.append(f"{name.capitalize()}: {'; '.join(map(place, cells))}.")
    return words + [f"Clues, {side}: {', '.join(clues)}." for side, clues in by_side(board.clue_at).items()]


def _sentence(board: ReflectionBoard, port: Port, path: Path) -> str:
    last = path.cells[-1]
    ending = {
        Colour.GREEN: f"leaves at {path.exit}",
        Colour.YELLOW: f"bounces back at {place(last)}",
        Colour.GRAY: f"is swallowed at {place(last)}",
    }[path.colour]
    return f"The beam from {port} {ending}: {path.clue(board.bounce)}."


def report(board: ReflectionBoard) -> TraceReport:
    paths = trace(board.grid)
    beams = [
        {"from": str(port), "to": path.exit and str(path.exit), "cells": path.cells} for port, path in paths.items()
    ]
    clues = by_side({port: path.clue(board.bounce) for port, path in paths.items()})
    lines = [_sentence(board, port, path) for port, path in _shown(paths, Light.ALL, None).items()]
    reached = touched(paths)
    lines += [
        f"No beam touches the {NAMES[board[c]]} at {place(c)}." for c in board.holding(PIECES) if c not in reached
    ]
    if fault := why_not(board):
        lines.append(fault)
    return TraceReport(lines, {"beams": beams, "clues": clues})


def why_not(board: ReflectionBoard) -> str | None:
    over, missing = without(board.laid, board.stock), without(board.stock, board.laid)
    faults = [f"The layout has {stock_words(over)} more than the stock."] if over else []
    faults += [f"Still to be placed: {stock_words(missing)}."] if missing else []
    if faults:
        return " ".join(faults)
    paths = trace(board.grid)
    if unmet := _unmet(board, paths):
        port, more = unmet[0], f", one of {counted(len(unmet), 'unmet clue')}" if len(unmet) > 1 else ""
        if clue := board.clue_at[port]:
            return f"The beam from {port} gives {paths[port].clue(board.bounce)}, not {clue}{more}."
        return f"The clue at {port} is not typed yet."
    return None if board.stock else "No piece is laid yet."
