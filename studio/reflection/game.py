"""Reflection behind the game interface."""

from collections.abc import Sequence

from studio.core.game import Change, Game, Lesson, Request
from studio.core.play import Play
from studio.core.rating import Rating
from studio.core.recipe import Order
from studio.core.verdict import Solution
from studio.core.watch import Watch
from studio.reflection import aids, editing, fields, lessons, scene, stock, week
from studio.reflection.board import ReflectionBoard
from studio.reflection.model import MODEL
from studio.reflection.play import ReflectionPlay


class Reflection(Game[ReflectionBoard]):
    name, title, piece, supply = "reflection", "Reflection", "piece", "stock"
    rules = lessons.RULES
    keys = fields.KEYS
    options, week = week.OPTIONS, week.WEEK
    rising_days = 7
    model = MODEL
    aids = aids.AIDS
    hides_beams = has_matches = True

    read = staticmethod(fields.read)
    write = staticmethod(fields.write)
    trace = staticmethod(scene.report)
    why_not = staticmethod(scene.why_not)
    scene = staticmethod(scene.scene)
    blank = staticmethod(editing.blank)
    misfits = staticmethod(editing.misfits)
    tools = staticmethod(editing.tools)
    dials = staticmethod(editing.dials)
    dialled = staticmethod(editing.dialled)
    port_text = staticmethod(editing.port_text)
    typed = staticmethod(editing.typed)
    match_board = staticmethod(stock.match_board)

    def supply_size(self, board: ReflectionBoard) -> int:
        return len(board.stock)

    def lessons(self) -> Sequence[Lesson]:
        return lessons.LESSONS

    def play(self, board: ReflectionBoard) -> Play:
        return ReflectionPlay(board)

    def solve(
        self,
        board: ReflectionBoard,
        limit: int | None = 2,
        seconds: float | None = None,
        watch: Watch | None = None,
    ) -> Solution:
        from studio.reflection.solver import solve

        return solve(board, limit, seconds, watch)

    def recount(self, board: ReflectionBoard, seconds: float | None = None, watch: Watch | None = None) -> Solution:
        from studio.reflection.recount import recount

        return recount(board, seconds, watch)

    def rate(self, board: ReflectionBoard, watch: Watch | None = None) -> Rating:
        from studio.reflection.difficulty import rate

        return rate(board, watch)

    def repair(self, board: ReflectionBoard, request: Request) -> list[Change]:
        from studio.reflection.repair import repair

        return repair(board, request)

    def generate(self, order: Order, watch: Watch | None = None) -> tuple[ReflectionBoard, Rating]:
        from studio.reflection.generator import generate

        return generate(order, watch)
