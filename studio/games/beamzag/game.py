"""Beamzag behind the game interface."""

from collections.abc import Iterator, Mapping, Sequence

from studio.core.board import Piece
from studio.core.game import (
    Assistant,
    Change,
    Difficulty,
    Editing,
    Game,
    Generator,
    Lesson,
    Playing,
    Purpose,
    Request,
    Rules,
    Solver,
)
from studio.core.geometry import Cell, Port
from studio.core.play import Play
from studio.core.rating import Rating, Step
from studio.core.recipe import Order, Recipe
from studio.core.scene import Light, Scene
from studio.core.verdict import Outlook, Solution, Verdict
from studio.core.watch import Watch
from studio.games.beamzag import beams, editing, fields, lessons, scene, week
from studio.games.beamzag.assistant.aids import AIDS
from studio.games.beamzag.board import GEM, WALL, BeamzagBoard
from studio.games.beamzag.difficulty.model import MODEL


class BeamzagRules(Rules[BeamzagBoard]):
    text, keys = lessons.RULES, fields.KEYS
    explained = staticmethod(lessons.explained)
    read = staticmethod(fields.read)
    write = staticmethod(fields.write)
    trace = staticmethod(scene.report)
    why_not = staticmethod(scene.why_not)
    misfits = staticmethod(editing.misfits)
    par = staticmethod(beams.par)
    route = staticmethod(beams.route)
    pattern = staticmethod(beams.pattern)
    parting = staticmethod(beams.first_difference)

    def scene(self, board: BeamzagBoard, light: Light = Light.USUAL, focus: Port | None = None) -> Scene:
        return scene.scene(board, light)

    def supply_size(self, board: BeamzagBoard) -> int:
        return board.tray


class BeamzagEditing(Editing[BeamzagBoard]):
    blank = staticmethod(editing.blank)
    tools = staticmethod(editing.tools)
    settings = staticmethod(editing.settings)
    with_setting = staticmethod(editing.with_setting)


class BeamzagSolver(Solver[BeamzagBoard]):
    def solve(
        self, board: BeamzagBoard, limit: int | None = 2, seconds: float | None = None, watch: Watch | None = None
    ) -> Solution:
        from studio.games.beamzag.solver.solving import solve

        return solve(board, limit, seconds, watch)

    def recount(self, board: BeamzagBoard, seconds: float | None = None, watch: Watch | None = None) -> Solution:
        from studio.games.beamzag.solver.recount import recount

        return recount(board, seconds, watch)


class BeamzagDifficulty(Difficulty[BeamzagBoard]):
    model = MODEL

    def rate(self, board: BeamzagBoard, watch: Watch | None = None) -> Rating:
        from studio.games.beamzag.difficulty.rating import rate

        return rate(board, watch)

    def reason(self, board: BeamzagBoard, watch: Watch | None = None) -> Sequence[Step]:
        from studio.games.beamzag.difficulty.steps import facts_of

        return facts_of(board)


class BeamzagAssistant(Assistant[BeamzagBoard]):
    aids = AIDS
    clue_glyphs = GEM + WALL

    def what_if(self, board: BeamzagBoard, watch: Watch | None = None) -> Mapping[Piece, Verdict]:
        from studio.games.beamzag.assistant.what_if import what_if

        return what_if(board, watch)

    def count_answers(self, board: BeamzagBoard, glyphs: str, watch: Watch | None = None) -> Mapping[Piece, Outlook]:
        from studio.games.beamzag.assistant.what_if import count_answers

        return count_answers(board, glyphs, watch)

    def purpose(self, board: BeamzagBoard, cell: Cell, watch: Watch | None = None) -> Purpose:
        from studio.games.beamzag.assistant.purpose import purpose

        return purpose(board, cell, watch)

    def idle(self, board: BeamzagBoard, watch: Watch | None = None) -> list[Cell]:
        from studio.games.beamzag.assistant.idle import idle

        return idle(board, watch)

    def repair(self, board: BeamzagBoard, request: Request) -> list[Change]:
        from studio.games.beamzag.assistant.repair import repair

        return repair(board, request)

    def complete(self, board: BeamzagBoard, request: Request) -> Iterator[Change]:
        from studio.games.beamzag.assistant.complete import complete

        return complete(board, request)


class BeamzagGenerator(Generator[BeamzagBoard]):
    wishes = week.WISHES
    symmetric_glyphs = WALL
    kept_glyphs = GEM + WALL

    def generate(self, order: Order, watch: Watch | None = None) -> tuple[BeamzagBoard, Rating]:
        from studio.games.beamzag.generator.generating import generate

        return generate(order, watch)

    def route_count(self, recipe: Recipe) -> int | None:
        from studio.games.beamzag.generator.route_count import route_count

        return route_count(recipe.size, recipe.options["mirrors"], recipe.options["lasers"])


class BeamzagPlaying(Playing[BeamzagBoard]):
    controls = "Tap a cell to put down a mirror, again to flip it, and once more to pick it up."

    def play(self, board: BeamzagBoard) -> Play:
        from studio.games.beamzag.play import BeamzagPlay

        return BeamzagPlay(board)

    def lessons(self) -> Sequence[Lesson]:
        return lessons.LESSONS


BEAMZAG = Game(
    name="beamzag",
    title="Beamzag",
    piece="mirror",
    supply="tray",
    options=week.OPTIONS,
    week=week.WEEK,
    rising_days=6,  # Sunday's twin board is a different kind of puzzle
    rules=BeamzagRules(),
    editing=BeamzagEditing(),
    solver=BeamzagSolver(),
    difficulty=BeamzagDifficulty(),
    assistant=BeamzagAssistant(),
    generator=BeamzagGenerator(),
    playing=BeamzagPlaying(),
)
