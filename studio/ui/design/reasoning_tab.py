"""The Reasoning tab: the steps by which a person would solve the board, shown one by one on the canvas."""

from studio.ui.design.state import DesignState
from studio.ui.kit.controls import button
from studio.ui.kit.html import act, h
from studio.ui.kit.steps import step_list


class ReasoningTab:
    def __init__(self, design: DesignState) -> None:
        self._design = design

    def render(self) -> list[object]:
        design = self._design
        if not design.rating.value:
            return [h("p.muted", "Once the board has exactly one answer, the way to it is told here, step by step.")]
        steps, at = design.rating.value.steps, design.step
        controls = h(
            "div.row.design-sticky",
            button("Previous step", act(self.move, -1), icon="left", kind="bare small", key=",", disabled=not at),
            button(
                "Walk through" if at is None else "Next step",
                act(self.move, 1),
                icon="right",
                kind="small primary",
                key=".",
                disabled=at == len(steps) - 1,
            ),
            h("span.note.grow", f"{len(steps)} steps" if at is None else f"Step {at + 1} of {len(steps)}"),
            at is not None and button("Back to editing", act(design.show_step, None), kind="small", key="escape"),
        )
        return [
            controls,
            step_list(design.editor.game.difficulty.model, steps, at, lambda index: act(design.show_step, index)),
        ]

    def move(self, by: int) -> None:
        design = self._design
        if rating := design.rating.value:
            design.show_step(0 if design.step is None else max(0, min(len(rating.steps) - 1, design.step + by)))
