"""A rating's steps: as a list to choose from, and on the board."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from studio.core.board import EMPTY, Board
from studio.core.rating import Model, Step
from studio.drawing.marks import Marks
from studio.ui.kit.html import Action, h


def step_list(model: Model, steps: Sequence[Step], at: int | None, choose: Callable[[int], Action]) -> Markup:
    def item(index: int, step: Step) -> Markup:
        words = h("span", step.text, " ", h("small", model.rungs[step.rung]))
        current = "step" if index == at else None
        return h(
            "li", h("button", h("b", index + 1), words, type="button", aria_current=current, data_click=choose(index))
        )

    return h("ol.steps", [item(index, step) for index, step in enumerate(steps)])


def after_steps(board: Board, steps: Sequence[Step]) -> tuple[Board, Marks]:
    """The board with what the steps have proved, and the last one's cells lit."""
    so_far = board.with_answer(piece for step in steps for piece in step.placed)
    cleared = tuple(cell for step in steps for cell in step.cleared if so_far[cell] == EMPTY)
    return so_far, Marks(lit=steps[-1].cells, cleared=cleared)
