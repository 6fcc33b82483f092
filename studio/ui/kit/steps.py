"""A rating's steps and their cases: as a list to choose from, and on the board."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from markupsafe import Markup

from studio.core.board import Board
from studio.core.geometry import Port
from studio.core.hints import HintFrame, hint_frames
from studio.core.rating import GUESSES, Case, Model, Step
from studio.core.scene import Light, Scene
from studio.core.words import counted
from studio.drawing.frames import frame_view
from studio.drawing.marks import Marks
from studio.games import game_of
from studio.ui.kit.controls import button, chip
from studio.ui.kit.html import Action, h


def crux(steps: Sequence[Step]) -> int | None:
    """Return the index of the step that takes most effort."""
    efforts = [step.effort for step in steps]
    return efforts.index(max(efforts)) if any(efforts) else None


def step_list(
    model: Model,
    steps: Sequence[Step],
    at: int | None,
    choose: Callable[[int], Action],
    under: object = None,
    is_whole: bool = True,
) -> Markup:
    """List the steps, each with a bar for its effort. `under` stands below the current one, in place of its cases.

    Steps that are not the whole way to the answer have no crux.
    """
    hardest = crux(steps)

    def item(index: int, step: Step) -> Markup:
        share = step.effort / steps[hardest].effort if hardest is not None else 0
        notes = h(
            "span.step-notes",
            hardest is not None and h("span.step-effort", h("i", style=f"width:{share:.0%}"), title="Effort"),
            h("small", model.rungs[step.rung]),
            is_whole and index == hardest and chip("Crux", "info"),
            bool(step.others) and h("small", f"· {counted(len(step.others), 'other way')} on"),
            step.rung in GUESSES and chip("Guess", "warn"),
        )
        words = h("b", index + 1), h("span.grow", step.text, notes)
        line = h("button.step", words, type="button", data_click=choose(index))
        if index != at:
            return h("li", line)
        return h("li", line, h("div.step-cases", under or case_list(step.cases)), aria_current="step")

    return h("ol.steps", [item(index, step) for index, step in enumerate(steps)])


def case_list(cases: Sequence[Case], at: int = -1, choose: Callable[[int], Action] | None = None) -> list[Markup]:
    """Return a line for each case, with the one at `at` marked as drawn. `choose` puts one on the board."""
    return [
        h("button.case", case.text, type="button", aria_pressed=index == at, data_click=choose(index))
        if choose
        else h("p.case", case.text, data_drawn=index == at)
        for index, case in enumerate(cases)
    ]


def frame_places(steps: Sequence[Step]) -> list[tuple[int, int]]:
    """Return the step and the case of each frame, in order. A step's own frame has the case -1."""
    return [(index, case) for index, step in enumerate(steps) for case in range(-1, len(step.cases))]


def frame_stepper(frames: Sequence[HintFrame], at: int, go: Callable[[int], Action], *more: object) -> Markup:
    """Return one frame's words over the controls that step through the frames. `more` ends the row of controls."""
    last = len(frames) - 1
    # Every frame's words lie in one place, so that the box is as high as the longest and the buttons never move.
    words = [h("p", frame.text, data_shown=index == at, aria_hidden=index != at) for index, frame in enumerate(frames)]
    dots = [
        h("i", title=frame.text, data_current=index == at, data_failed=bool(frame.fault), data_click=go(index))
        for index, frame in enumerate(frames)
    ]
    onward = "small primary" if at < last else "small"
    controls = last > 0 and [
        button("Back", go(at - 1), icon="left", kind="bare small", key=",", disabled=at == 0),
        button("Next", go(at + 1), icon="right", kind=onward, key=".", disabled=at == last, data_repeat=True),
        h("span.frame-dots", dots, aria_hidden=True),
        h("span.note", f"{at + 1} of {len(frames)}"),
    ]
    return h("div.frames", h("div.frame-words", words, role="status"), h("div.row", controls, h("span.grow"), more))


def step_picture(
    board: Board, steps: Sequence[Step], case: int = -1, light: Light = Light.USUAL, focus: Port | None = None
) -> tuple[Scene, Marks]:
    """Return the picture of the last of these steps, or of one of its cases.

    With a `focus` or all the light on, the beams are those of the pieces that are placed so far.
    """
    frames = [frame for frame in hint_frames(steps) if frame.step == len(steps) - 1]
    frame = frames[case + 1] if case + 1 < len(frames) else frames[0]
    scene, marks = frame_view(board, frame)
    if focus or light is not Light.USUAL:
        scene = replace(scene, rays=game_of(board).rules.scene(board.with_answer(frame.placed), light, focus).rays)
    return scene, marks
