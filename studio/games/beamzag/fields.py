"""A Beamzag board to and from the keys of a file."""

from typing import Any

from studio.core import fields
from studio.core.errors import BoardError
from studio.core.geometry import Port
from studio.games.beamzag.board import Beam, BeamzagBoard

KEYS = ("mirrors", "beams", "grid")


def read(values: fields.Fields) -> BeamzagBoard:
    values = fields.table(values, "", KEYS, KEYS)
    beams = values["beams"] if isinstance(values["beams"], list) else [values["beams"]]
    return BeamzagBoard(
        grid=fields.grid(values["grid"]),
        tray=fields.whole_number(values["mirrors"], "mirrors"),
        beams=tuple(_beam(beam, f"beams, number {n}") for n, beam in enumerate(beams, 1)),
    )


def _beam(value: object, where: str) -> Beam:
    ends = fields.table(value, where, Beam._fields, Beam._fields)
    try:
        return Beam(Port.parse(ends["laser"]), Port.parse(ends["socket"]))
    except BoardError as error:
        raise BoardError(f"{where}: {error}") from None


def write(board: BeamzagBoard) -> dict[str, Any]:
    beams = [{"laser": str(laser), "socket": str(socket)} for laser, socket in board.beams]
    return {"mirrors": board.tray, "beams": beams, "grid": list(board.grid)}
