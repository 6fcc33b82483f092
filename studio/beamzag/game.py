"""Beamzag behind the game interface."""

from collections.abc import Mapping, Sequence

from studio.beamzag import beams, editing, fields, lessons, scene, week
from studio.beamzag.aids import AIDS
from studio.beamzag.board import GEM, WALL, BeamzagBoard
from studio.beamzag.model import MODEL
from studio.core.board import EMPTY, Piece
from studio.core.game import Change, Game, Lesson, Request
from studio.core.geometry import Cell, Port
from studio.core.play import Play
from studio.core.rating import Rating
from studio.core.recipe import Order
from studio.core.scene import Light, Scene
from studio.core.verdict import Solution, Verdict
from studio.core.watch import Watch


class Beamzag(Game[BeamzagBoard]):
    name, title, piece, supply = "beamzag", "Beamzag", "mirror", "tray"
    rules = lessons.RULES
    keys = fields.KEYS
    options, wishes, week = week.OPTIONS, week.WISHES, week.WEEK
    rising_days = 6  # Sunday's twin board is a different kind of puzzle
    model = MODEL
    aids = AIDS
    what_if_glyphs = EMPTY + GEM + WALL

    read = staticmethod(fields.read)
    write = staticmethod(fields.write)
    trace = staticmethod(scene.report)
    why_not = staticmethod(scene.why_not)
    par = staticmethod(beams.par)
    route = staticmethod(beams.route)
    parting = staticmethod(beams.parting)
    blank = staticmethod(editing.blank)
    misfits = staticmethod(editing.misfits)
    tools = staticmethod(editing.tools)
    dials = staticmethod(editing.dials)
    dialled = staticmethod(editing.dialled)

    def scene(self, board: BeamzagBoard, light: Light = Light.USUAL, focus: Port | None = None) -> Scene:
        return scene.scene(board, light)

    def supply_size(self, board: BeamzagBoard) -> int:
        return board.tray

    def lessons(self) -> Sequence[Lesson]:
        return lessons.LESSONS

    def solve(
        self,
        board: BeamzagBoard,
        limit: int | None = 2,
        seconds: float | None = None,
        watch: Watch | None = None,
    ) -> Solution:
        from studio.beamzag.solver import solve

        return solve(board, limit, seconds, watch)

    def recount(self, board: BeamzagBoard, seconds: float | None = None, watch: Watch | None = None) -> Solution:
        from studio.beamzag.recount import recount

        return recount(board, seconds, watch)

    def rate(self, board: BeamzagBoard, watch: Watch | None = None) -> Rating:
        from studio.beamzag.difficulty import rate

        return rate(board, watch)

    def what_if(self, board: BeamzagBoard, watch: Watch | None = None) -> Mapping[Piece, Verdict]:
        from studio.beamzag.what_if import what_if

        return what_if(board, watch)

    def idle(self, board: BeamzagBoard, watch: Watch | None = None) -> list[Cell]:
        from studio.beamzag.idle import idle

        return idle(board, watch)

    def repair(self, board: BeamzagBoard, request: Request) -> list[Change]:
        from studio.beamzag.repair import repair

        return repair(board, request)

    def generate(self, order: Order, watch: Watch | None = None) -> tuple[BeamzagBoard, Rating]:
        from studio.beamzag.generator import generate

        return generate(order, watch)

    def play(self, board: BeamzagBoard) -> Play:
        from studio.beamzag.play import BeamzagPlay

        return BeamzagPlay(board)
