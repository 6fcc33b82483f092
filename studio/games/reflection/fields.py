"""A Reflection board to and from the keys of a file."""

import re
from collections.abc import Mapping
from typing import Any

from studio.core import fields
from studio.core.errors import BoardError
from studio.core.geometry import Port, Side, Size, side_length
from studio.core.words import counted
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.clues import BLANK, Bounce, Clue, bounces_shown, parse
from studio.games.reflection.pieces import PIECES, WARP

KEYS = ("bounce", "corners", "stock", "grid", "clues")
_SIDES = tuple(side.value for side in Side)
_SWITCH = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def read(values: fields.Fields) -> ReflectionBoard:
    values = fields.table(values, "", KEYS, ["grid"])
    layout = ReflectionBoard(grid=fields.grid(values["grid"]))
    clues = _clues(values["clues"], layout.size) if "clues" in values else None
    if clues and "stock" not in values and not layout.laid:
        raise BoardError("the key \"stock\" is missing. Typed clues need the pieces to place, as in stock = '/ / = O'")
    if "bounce" in values:
        bounce = Bounce(fields.word(values["bounce"], "bounce", list(Bounce)))
    else:
        # With mixed parity the majority is believed, so that the message names the clue that was mistyped.
        bounce = max(Bounce, key=bounces_shown(clues or ()).count)
    return ReflectionBoard(
        grid=layout.grid,
        bounce=bounce,
        fixed_stock=_stock(values["stock"]) if "stock" in values else None,
        typed_clues=clues,
        corners=_SWITCH[fields.word(values.get("corners", False), "corners", _SWITCH)],
    )


def _stock(value: object) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = "".join(value)
    if not isinstance(value, str):
        raise BoardError("stock: expected glyphs between quotes, as in stock = '/ / = O'")
    glyphs = "".join(value.replace(",", " ").split()).upper()
    if WARP in glyphs:
        raise BoardError(f'stock: warps are shown to the player, so "{WARP}" belongs in the grid')
    if unknown := glyphs.strip(PIECES):
        raise BoardError(f'stock: unknown glyph "{unknown[0]}". Use {" ".join(PIECES)}')
    return glyphs


def _clues(value: object, size: Size) -> tuple[Clue | None, ...]:
    sides = fields.table(value, "clues", _SIDES, _SIDES)
    return tuple(clue for side in Side for clue in _side(sides[side], side, side_length(size, side)))


def _side(value: object, side: Side, length: int) -> list[Clue | None]:
    if isinstance(value, str):
        value = re.split(r"[,;]", value.strip(" ,;"))
    if not isinstance(value, list):
        raise BoardError(f'clues, {side}: expected a list, as in ["green 4", "gray 2", "yellow 6"]')
    if len(value) != length:
        short = len(value) < length
        fault = f"{side} {len(value) + 1} has none" if short else f"{side} {length + 1} is off the edge"
        raise BoardError(f"clues, {side}: {counted(len(value), 'clue')} for {length} ports, so {fault}")
    return [parse(item, Port(side, number)) for number, item in enumerate(value, 1)]


def by_side(clues: Mapping[Port, Clue | None]) -> dict[str, list[str]]:
    return {side: [str(clue or BLANK) for port, clue in clues.items() if port.side == side] for side in _SIDES}


def write(board: ReflectionBoard) -> dict[str, Any]:
    values: dict[str, Any] = {"bounce": board.bounce.value}
    if board.corners and not board.has_corner:
        values["corners"] = True
    if board.fixed_stock is not None:
        values["stock"] = " ".join(board.fixed_stock)
    values["grid"] = list(board.grid)
    if board.typed_clues is not None:
        values["clues"] = by_side(board.clue_at)
    return values
