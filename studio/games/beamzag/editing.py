"""What the editor can do to a Beamzag board."""

from dataclasses import replace

from studio.core.board import empty_grid
from studio.core.game import Setting, Tool
from studio.core.geometry import Port, Side, ports
from studio.core.recipe import Recipe
from studio.core.scene import Sprite
from studio.core.words import counted
from studio.games.beamzag.board import GEM, LARGEST_TRAY, MIRRORS, WALL, Beam, BeamzagBoard

_TOOLS = (
    Tool("gem", "Gem", "g", Sprite.GEM, GEM),
    Tool("wall", "Wall", "w", Sprite.WALL, WALL),
    Tool("mirror", "Mirror", "m", Sprite.SLASH, MIRRORS),
    Tool("laser", "Laser", "l", Sprite.LASER),
    Tool("socket", "Socket", "s", Sprite.SOCKET),
    Tool("second laser", "Square laser", "k", Sprite.LASER, style=1),
    Tool("second socket", "Square socket", "d", Sprite.SOCKET, style=1),
)


def tools(board: BeamzagBoard) -> list[Tool]:
    return [
        tool if tool.glyphs else tool._replace(label=board.fixture_label(tool.name).capitalize())
        for tool in _TOOLS
        if tool.glyphs or tool.name in board.fixtures
    ]


def blank(recipe: Recipe) -> BeamzagBoard:
    """Return an empty board whose ports suit the tray: each mirror turns the beam between a row and a column."""
    height, width = recipe.size
    across, below = Port(Side.RIGHT, max(height - 1, 3)), Port(Side.BOTTOM, width - 1)
    beam = Beam(Port(Side.LEFT, 2), below if recipe.options["mirrors"] % 2 else across)
    board = BeamzagBoard(grid=empty_grid(recipe.size), tray=recipe.options["mirrors"], beams=(beam,))
    return with_setting(board, "twin", recipe.options["lasers"] == 2)


def settings(board: BeamzagBoard) -> list[Setting]:
    return [
        Setting("mirrors", "Tray", board.tray, (1, LARGEST_TRAY), "How many mirrors the player gets"),
        Setting("twin", "Twin beams", len(board.beams) == 2, help="Two lasers and two sockets share one tray"),
    ]


def with_setting(board: BeamzagBoard, name: str, value: int) -> BeamzagBoard:
    if name == "mirrors":
        return replace(board, tray=value)
    if not value:
        return replace(board, beams=board.beams[:1])
    wanted = [Port(Side.TOP, 2), Port(Side.BOTTOM, board.size[1] - 1), *ports(board.size)]
    free = [port for port in wanted if port not in board.fixtures.values()]
    second = Beam(free[0], next(port for port in free if port != free[0]))
    return replace(board, beams=(*board.beams, second)[:2])


def misfits(board: BeamzagBoard, recipe: Recipe) -> list[str]:
    counts = {"mirror": board.tray, "laser": len(board.beams)}
    return [
        f"{counted(count, noun)}, not {wanted}"
        for noun, count in counts.items()
        if count != (wanted := recipe.options[f"{noun}s"])
    ]
