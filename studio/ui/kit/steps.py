"""A rating's steps and their cases: as a list to choose from, and on the board."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from markupsafe import Markup

from studio.core.board import EMPTY, Board
from studio.core.geometry import Cell, Port
from studio.core.rating import GUESSES, Case, Model, Step
from studio.core.scene import Light, Ray, Scene
from studio.drawing.marks import Marks
from studio.games import game_of
from studio.ui.kit.controls import chip
from studio.ui.kit.html import Action, h


def crux(steps: Sequence[Step]) -> int | None:
    """The step that takes most effort."""
    efforts = [step.effort for step in steps]
    return efforts.index(max(efforts)) if any(efforts) else None


def step_list(
    model: Model,
    steps: Sequence[Step],
    at: int | None,
    choose: Callable[[int], Action],
    under: object = None,
) -> Markup:
    """Each step has a bar for its effort. `under` stands below the current one, in place of its first case."""
    hardest = crux(steps)

    def item(index: int, step: Step) -> Markup:
        share = step.effort / steps[hardest].effort if hardest is not None else 0
        notes = h(
            "span.step-notes",
            hardest is not None and h("span.step-effort", h("i", style=f"width:{share:.0%}"), title="Effort"),
            h("small", model.rungs[step.rung]),
            index == hardest and chip("Crux", "info"),
            step.rung in GUESSES and chip("Guess", "warn"),
        )
        words = h("b", index + 1), h("span.grow", step.text, notes)
        line = h("button.step", words, type="button", data_click=choose(index))
        if index != at:
            return h("li", line)
        return h("li", line, h("div.step-cases", under or case_list(step.cases)), aria_current="step")

    return h("ol.steps", [item(index, step) for index, step in enumerate(steps)])


def case_list(cases: Sequence[Case], at: int = 0, choose: Callable[[int], Action] | None = None) -> list[object]:
    """The most tempting, then the rest folded. With `choose`, each can be put on the board."""
    lines = [
        h("button.case", case.text, type="button", aria_pressed=index == at, data_click=choose(index))
        if choose
        else h("p.case", case.text, data_drawn=index == at)
        for index, case in enumerate(cases)
    ]
    rest = f"{len(lines) - 1} more wrong {'move' if len(lines) == 2 else 'moves'}"
    return [lines[:1], len(lines) > 1 and h("details", h("summary", rest), lines[1:])]


def case_marks(board: Board, case: Case | None, marks: Marks) -> Marks:
    """`marks` with a case drawn as a ghost, as far as the place where it fails."""
    if not case:
        return marks
    scene, wrong = game_of(board).rules.scene(board.with_answer(case.pieces)), {piece[:2] for piece in case.pieces}
    tiles = tuple(tile for tile in scene.tiles if tile.cell in wrong)
    rays = case.rays or (Ray(case.path),) * (len(case.path) > 1)
    lit = tuple(cell for cell in marks.lit if cell not in case.cells and cell not in wrong)
    return replace(marks, wrong=replace(scene, tiles=tiles, rays=rays), failing=case.cells, lit=lit)


def step_picture(
    board: Board, steps: Sequence[Step], case: int = 0, light: Light = Light.USUAL, focus: Port | None = None
) -> tuple[Scene, Marks]:
    """The board with only what these steps have proved, and one case of the last, or none for -1."""
    last = steps[-1]
    so_far = board.with_answer(piece for step in steps for piece in step.placed)
    scene = game_of(board).rules.scene(so_far, light, focus)
    rays = last.rays if last.rays and not focus and light is Light.USUAL else scene.rays
    crossed = {cell for ray in rays for cell in _crossed(ray)}
    tiles = tuple(tile._replace(flagged=False, lit=tile.cell in crossed) for tile in scene.tiles)
    drawn = last.cases[case] if 0 <= case < len(last.cases) else None
    taken = crossed.union(piece[:2] for piece in drawn.pieces) if drawn else crossed
    cleared = tuple(cell for step in steps for cell in step.cleared if so_far[cell] == EMPTY and cell not in taken)
    marks = case_marks(board, drawn, Marks(lit=last.cells, cleared=cleared))
    badges = tuple(badge._replace(unmet=False) for badge in scene.badges)
    return replace(scene, tiles=tiles, badges=badges, rays=rays), marks


def _crossed(ray: Ray) -> list[Cell]:
    """The cells whose centres a ray passes."""
    return [
        (row, column)
        for (top, bottom), (left, right) in (map(sorted, zip(*ends, strict=True)) for ends in pairwise(ray.points))
        for row in range(int(top), int(bottom) + 1)
        for column in range(int(left), int(right) + 1)
        if top <= row and left <= column
    ]
