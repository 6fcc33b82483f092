"""Reflection behind the game interface."""

from collections.abc import Collection, Iterator, Sequence

from studio.core.game import (
    Assistant,
    Change,
    Difficulty,
    Editing,
    Game,
    Generator,
    Lesson,
    Playing,
    Request,
    Rules,
    Solver,
)
from studio.core.geometry import Port
from studio.core.play import Play
from studio.core.rating import Rating, Step
from studio.core.recipe import Order
from studio.core.verdict import Solution
from studio.core.watch import Watch
from studio.games.reflection import editing, fields, lessons, scene, week
from studio.games.reflection.assistant.aids import AIDS
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.difficulty.model import MODEL
from studio.games.reflection.generator import stock
from studio.games.reflection.pieces import PIECES


class ReflectionRules(Rules[ReflectionBoard]):
    text, keys = lessons.RULES, fields.KEYS
    explained = staticmethod(lessons.explained)
    read = staticmethod(fields.read)
    write = staticmethod(fields.write)
    trace = staticmethod(scene.report)
    why_not = staticmethod(scene.why_not)
    misfits = staticmethod(editing.misfits)
    scene = staticmethod(scene.scene)

    def supply_size(self, board: ReflectionBoard) -> int:
        return len(board.stock)

    def hidden_beams(self, board: ReflectionBoard) -> Collection[Port]:
        return board.clue_at.keys()


class ReflectionEditing(Editing[ReflectionBoard]):
    blank = staticmethod(editing.blank)
    preset = staticmethod(editing.preset)
    tools = staticmethod(editing.tools)
    settings = staticmethod(editing.settings)
    with_setting = staticmethod(editing.with_setting)
    port_text = staticmethod(editing.port_text)
    typed = staticmethod(editing.typed)


class ReflectionSolver(Solver[ReflectionBoard]):
    def solve(
        self, board: ReflectionBoard, limit: int | None = 2, seconds: float | None = None, watch: Watch | None = None
    ) -> Solution:
        from studio.games.reflection.solver.solving import solve

        return solve(board, limit, seconds, watch)

    def recount(self, board: ReflectionBoard, seconds: float | None = None, watch: Watch | None = None) -> Solution:
        from studio.games.reflection.solver.recount import recount

        return recount(board, seconds, watch)


class ReflectionDifficulty(Difficulty[ReflectionBoard]):
    model = MODEL

    def rate(self, board: ReflectionBoard, watch: Watch | None = None) -> Rating:
        from studio.games.reflection.difficulty.rating import rate

        return rate(board, watch)

    def reason(self, board: ReflectionBoard, watch: Watch | None = None) -> Sequence[Step]:
        from studio.games.reflection.difficulty.rating import reason

        return reason(board, watch)


class ReflectionAssistant(Assistant[ReflectionBoard]):
    aids = AIDS

    def repair(self, board: ReflectionBoard, request: Request) -> list[Change]:
        from studio.games.reflection.assistant.repair import repair

        return repair(board, request)

    def complete(self, board: ReflectionBoard, request: Request) -> Iterator[Change]:
        from studio.games.reflection.assistant.complete import complete

        return complete(board, request)


class ReflectionGenerator(Generator[ReflectionBoard]):
    symmetric_glyphs = kept_glyphs = PIECES

    def generate(self, order: Order, watch: Watch | None = None) -> tuple[ReflectionBoard, Rating]:
        from studio.games.reflection.generator.generating import generate

        return generate(order, watch)


class ReflectionPlaying(Playing[ReflectionBoard]):
    controls = (
        "Choose a piece under the board, then tap a cell to put it down. Tap it again to pick it up. "
        "Tap a clue to see its beam."
    )

    def play(self, board: ReflectionBoard) -> Play:
        from studio.games.reflection.play import ReflectionPlay

        return ReflectionPlay(board)

    def lessons(self) -> Sequence[Lesson]:
        return lessons.LESSONS


REFLECTION = Game(
    name="reflection",
    title="Reflection",
    piece="piece",
    supply="stock",
    options=week.OPTIONS,
    week=week.WEEK,
    rules=ReflectionRules(),
    editing=ReflectionEditing(),
    solver=ReflectionSolver(),
    difficulty=ReflectionDifficulty(),
    assistant=ReflectionAssistant(),
    generator=ReflectionGenerator(),
    playing=ReflectionPlaying(),
    match_board=stock.match_board,
)
