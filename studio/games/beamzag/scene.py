"""A Beamzag board as things to see, and in words."""

from studio.core.board import Answer
from studio.core.game import TraceReport
from studio.core.geometry import Cell
from studio.core.scene import Badge, Light, Ray, Scene, Sprite, Supply, Tile
from studio.core.words import counted, listed, place
from studio.games.beamzag.beams import End, Lighting, Path, trace
from studio.games.beamzag.board import GEM, MIRRORS, WALL, Beam, BeamzagBoard

SPRITES = {GEM: Sprite.GEM, WALL: Sprite.WALL, "/": Sprite.SLASH, "\\": Sprite.BACKSLASH}


def scene(board: BeamzagBoard, light: Light) -> Scene:
    outcome, on = trace(board), light is not Light.OFF
    tiles = tuple(
        Tile(
            cell,
            SPRITES[board[cell]],
            lit=on and cell in outcome.crossed,
            flagged=on and board[cell] in MIRRORS and cell not in outcome.crossed,
        )
        for cell in board.holding("".join(SPRITES))
    )
    badges, rays = [], []
    for style, (beam, path) in enumerate(zip(board.beams, outcome.paths, strict=True)):
        badges.append(Badge(beam.laser, Sprite.LASER, style=style, lit=on))
        badges.append(Badge(beam.socket, Sprite.SOCKET, style=style, lit=on and path.end is End.SOCKET))
        if on:
            rays.append(_ray(board, beam, path, style))
    tray = Supply("/", Sprite.SLASH, board.tray, len(board.answer))
    words = _contents(board) + (_sentences(board, outcome) if on else [])
    return Scene(board.size, tiles, tuple(badges), tuple(rays), (tray,), " ".join(words))


def rays_of(board: BeamzagBoard, mirrors: Answer) -> tuple[Ray, ...]:
    """Return the beams that some mirrors would give, each from its laser to where it ends."""
    laid = board.with_answer(mirrors)
    beams = enumerate(zip(laid.beams, trace(laid).paths, strict=True))
    return tuple(_ray(laid, beam, path, style) for style, (beam, path) in beams)


def beam_name(board: BeamzagBoard, index: int) -> str:
    """Return what a player calls a beam. Twins go by the shapes of their lasers and sockets."""
    return f"the {('round', 'square')[index]} beam" if len(board.beams) > 1 else "the beam"


def _ray(board: BeamzagBoard, beam: Beam, path: Path, style: int) -> Ray:
    start = beam.laser.outside(board.size)
    last = path.cells[-1] if path.cells else start
    # A beam that does not get home stops at the face of the wall, or at the edge.
    reach = {End.SOCKET: 1.0, End.WALL: 0.56}.get(path.end, 0.52)
    end = (last[0] + (path.stop[0] - last[0]) * reach, last[1] + (path.stop[1] - last[1]) * reach)
    turns = [cell for cell in path.cells if board[cell] in MIRRORS]
    return Ray((start, *turns, end), style, stopped=path.end is not End.SOCKET)


def _contents(board: BeamzagBoard) -> list[str]:
    height, width = board.size
    words = [f"{height} rows by {width} columns, with a tray of {counted(board.tray, 'mirror')}."]
    words += [f"{board.fixture_label(name).capitalize()} at {port}." for name, port in board.fixtures.items()]
    for name, glyph in (("Gems", GEM), ("Walls", WALL), ("Mirrors /", "/"), ("Mirrors \\", "\\")):
        if cells := board.holding(glyph):
            words.append(f"{name}: {'; '.join(map(place, cells))}.")
    return words


def _ending(board: BeamzagBoard, index: int, path: Path) -> str:
    beam = beam_name(board, index).capitalize()
    return {
        End.SOCKET: f"{beam} ends in its socket at {path.port}.",
        End.WRONG_SOCKET: f"{beam} ends in the wrong socket at {path.port}.",
        End.WALL: f"{beam} stops at the wall in {place(path.stop)}.",
        End.LOST: f"{beam} is lost at {path.port}.",
    }[path.end]


def _dark(gems: list[Cell]) -> str:
    if len(gems) == 1:
        return f"The gem at {place(gems[0])} stays dark."
    return f"{len(gems)} gems stay dark: {listed(f'({row},{column})' for row, column in gems)}."


def _sentences(board: BeamzagBoard, outcome: Lighting) -> list[str]:
    endings = [_ending(board, index, path) for index, path in enumerate(outcome.paths)]
    return [*endings, _dark(outcome.dark) if outcome.dark else "Every gem is lit."]


def report(board: BeamzagBoard) -> TraceReport:
    outcome = trace(board)
    beams = [
        {"from": str(beam.laser), "to": path.port and str(path.port), "end": path.end, "cells": path.cells}
        for beam, path in zip(board.beams, outcome.paths, strict=True)
    ]
    return TraceReport(_sentences(board, outcome), {"beams": beams, "dark": outcome.dark, "won": outcome.won})


def why_not(board: BeamzagBoard) -> str | None:
    outcome, laid = trace(board), len(board.answer)
    if laid > board.tray:
        return f"{laid} mirrors are laid, but the tray holds {board.tray}."
    for index, path in enumerate(outcome.paths):
        if path.end is not End.SOCKET:
            return _ending(board, index, path)
    if outcome.dark:
        return _dark(outcome.dark)
    for cell in board.holding(MIRRORS):
        if cell not in outcome.crossed:
            return f"No beam hits the mirror at {place(cell)}."
    if laid < board.tray:
        return f"They win with {counted(board.tray - laid, 'mirror')} left in the tray."
    return None
