"""What the editor can do to a Reflection board."""

from dataclasses import replace

from studio.core.board import EMPTY, empty_grid, overlaid
from studio.core.game import Setting, Tool
from studio.core.geometry import Port
from studio.core.recipe import Recipe
from studio.core.scene import Sprite
from studio.core.words import counted
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.clues import Bounce, Clue, bounces_shown, parse
from studio.games.reflection.pieces import ANGLED, CORNERS, DOUBLE, HOLE, LARGEST_STOCK, NAMES, PIECES, SQUARE, WARP
from studio.games.reflection.scene import SPRITES

_TOOLS = (
    Tool("mirror", "Angled", "m", Sprite.SLASH, ANGLED),
    Tool("double", "Double", "d", Sprite.DOUBLE_VERTICAL, DOUBLE),
    Tool("square", "Square", "s", Sprite.SQUARE, SQUARE),
    Tool("hole", "Hole", "h", Sprite.HOLE, HOLE),
    Tool("warp", "Warp", "w", Sprite.WARP, WARP),
    Tool("corner", "Corner", "c", Sprite.CORNER_UP_RIGHT, CORNERS),
)
_STOCK_DIAL = "stock "


def tools(board: ReflectionBoard) -> list[Tool]:
    return [tool for tool in _TOOLS if board.corners or tool.glyphs != CORNERS]


def blank(recipe: Recipe) -> ReflectionBoard:
    return ReflectionBoard(grid=empty_grid(recipe.size), corners=bool(recipe.options["corners"]))


def preset(board: ReflectionBoard, recipe: Recipe) -> ReflectionBoard:
    """Allow corners or not, as the recipe says. A recipe says nothing of the clues, the stock or the bounce."""
    return replace(board, corners=bool(recipe.options["corners"]))


def settings(board: ReflectionBoard) -> list[Setting]:
    fixed, typing = board.fixed_stock is not None, board.typed_clues is not None
    switches = [
        Setting("once", "Bounce counts once", board.bounce is Bounce.ONCE, help="Yellow 10 becomes yellow 9"),
        Setting("corners", "Corner mirrors", board.corners, help="Switching this off takes away any that are laid"),
        Setting("fixed", "Fix the stock", fixed, help="Choose the pieces first, then lay exactly those"),
        Setting("typed", "Type the clues", typing, help="Click a clue and type it, to solve a puzzle met elsewhere"),
    ]
    # Typed clues cannot do without their stock.
    switches = [switch for switch in switches if switch.name != "fixed" or not typing]
    room = max(0, LARGEST_STOCK - len(board.stock))
    counts = {glyph: board.stock.count(glyph) for glyph in PIECES if fixed and (board.corners or glyph not in CORNERS)}
    return switches + [
        Setting(_STOCK_DIAL + glyph, NAMES[glyph].capitalize(), count, (0, count + room), sprite=SPRITES[glyph])
        for glyph, count in counts.items()
    ]


def with_setting(board: ReflectionBoard, name: str, value: int) -> ReflectionBoard:
    match name:
        case "once":
            bounce, clues = Bounce.ONCE if value else Bounce.TWICE, board.typed_clues
            recounted = clues and tuple(clue and Clue.of(clue.colour, clue.depth, bounce) for clue in clues)
            return replace(board, bounce=bounce, typed_clues=recounted)
        case "corners":
            return replace(board, corners=True) if value else _without_corners(board)
        case "fixed":
            return replace(board, fixed_stock=board.stock) if value or board.typed_clues else _as_laid(board)
        case "typed":
            return _typing(board) if value else _as_laid(board)
    glyph = name.removeprefix(_STOCK_DIAL)
    return replace(board, fixed_stock=board.stock.replace(glyph, "") + glyph * value)


def _as_laid(board: ReflectionBoard) -> ReflectionBoard:
    return replace(board, fixed_stock=None, typed_clues=None)


def _without_corners(board: ReflectionBoard) -> ReflectionBoard:
    grid = overlaid(board.grid, [(*cell, EMPTY) for cell in board.holding(CORNERS)])
    stock = board.fixed_stock and "".join(glyph for glyph in board.fixed_stock if glyph not in CORNERS)
    return replace(board, grid=grid, fixed_stock=stock, corners=False)


def _typing(board: ReflectionBoard) -> ReflectionBoard:
    """Return the board ready for typing: with the layout's clues, or with blanks if nothing is laid."""
    if board.typed_clues is None and not board.laid:
        return replace(board, typed_clues=(None,) * len(board.clues))
    return replace(board, typed_clues=board.clues)


def port_text(board: ReflectionBoard, port: Port) -> str | None:
    return None if board.typed_clues is None else str(board.clue_at.get(port) or "")


def typed(board: ReflectionBoard, port: Port, text: str) -> ReflectionBoard:
    """Return the board with a clue typed at a port. While the yellows agree, their parity sets how a bounce counts."""
    clues = tuple(parse(text, port) if at == port else clue for at, clue in _typing(board).clue_at.items())
    shown = set(bounces_shown(clues))
    return replace(board, typed_clues=clues, bounce=shown.pop() if len(shown) == 1 else board.bounce)


def misfits(board: ReflectionBoard, recipe: Recipe) -> list[str]:
    """List how a board differs from a recipe. A switch that is on allows its pieces, and does not demand them."""
    wanted, glyphs = recipe.options["pieces"], set(board.stock).union(*board.bare_grid)
    extras = {"holes": (HOLE, "black holes"), "warps": (WARP, "warps"), "corners": (CORNERS, "corner mirrors")}
    faults = [f"{counted(len(board.stock), 'piece')}, not {wanted}"] if len(board.stock) != wanted else []
    return faults + [
        f"{words}, which are switched off in the weekday table"
        for option, (kinds, words) in extras.items()
        if not recipe.options[option] and not glyphs.isdisjoint(kinds)
    ]
