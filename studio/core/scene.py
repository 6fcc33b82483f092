"""What there is to see on a board, with no word on how it is drawn."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from studio.core.geometry import Cell, Port, Size


class Sprite(StrEnum):
    """Everything that `studio.drawing` can draw in a cell or on a port."""

    GEM = auto()
    WALL = auto()
    SLASH = auto()
    BACKSLASH = auto()
    DOUBLE_VERTICAL = auto()
    DOUBLE_HORIZONTAL = auto()
    SQUARE = auto()
    HOLE = auto()
    WARP = auto()
    CORNER_UP_RIGHT = auto()
    CORNER_LEFT_DOWN = auto()
    CORNER_LEFT_UP = auto()
    CORNER_DOWN_RIGHT = auto()
    LASER = auto()
    SOCKET = auto()
    GREEN = auto()
    YELLOW = auto()
    GRAY = auto()
    ERASER = auto()
    LOCK = auto()


class Light(Enum):
    """Which beams a scene shows."""

    OFF = auto()  # none, and nothing is lit or outlined: the puzzle as printed
    OPENING = auto()  # those that are on before the first move, with no clue marked as unmet
    USUAL = auto()  # those that a player sees, with the one at the port in focus
    ALL = auto()


class Tile(NamedTuple):
    cell: Cell
    sprite: Sprite
    lit: bool = False
    flagged: bool = False  # a piece that no beam touches


class Badge(NamedTuple):
    """A laser, a socket or a clue."""

    port: Port
    sprite: Sprite
    text: str = ""
    style: int = 0  # 1 for the second of twin beams
    lit: bool = False  # a laser that fires, a socket that is reached, a clue in focus or its partner
    unmet: bool = False


EITHER_BEAM = 2  # the style of light on a twin board that is not yet known to be the one beam or the other


class Ray(NamedTuple):
    """One unbroken stretch of a beam. A warp starts another."""

    points: tuple[tuple[float, float], ...]  # (row, column); whole numbers are centres of cells and ports
    style: int = 0
    stopped: bool = False  # it ends in a spark, against something


class Supply(NamedTuple):
    """One kind of piece in the tray or the stock."""

    glyph: str
    sprite: Sprite
    total: int
    laid: int


@dataclass(frozen=True)
class Scene:
    size: Size
    tiles: tuple[Tile, ...]
    badges: tuple[Badge, ...]
    rays: tuple[Ray, ...]
    supplies: tuple[Supply, ...]
    description: str  # the same in words, for screen readers
