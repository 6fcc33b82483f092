"""The Reasoning tab: the steps by which a person would solve the board, shown one by one on the canvas."""

from markupsafe import Markup

from studio.core.hints import hints_of, wording_of
from studio.core.rating import Rating, Step
from studio.core.words import counted, place
from studio.ui.editor.state import EditorState
from studio.ui.kit.controls import button, remark
from studio.ui.kit.html import act, h
from studio.ui.kit.steps import case_list, crux, step_list


class ReasoningTab:
    def __init__(self, state: EditorState) -> None:
        self._state = state

    def render(self) -> list[object]:
        state = self._state
        if state.player_view:
            return [h("p.muted", "The reasoning would give the answer away. Switch off the player's view to see it.")]
        if not (rating := state.rating.value):
            return [h("p.muted", "Once the board has exactly one answer, the way to it is told here, step by step.")]
        steps, at = rating.steps, state.step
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
                data_repeat=True,
            ),
            self._efforts(rating),
            h("span.note", counted(len(steps), "step") if at is None else f"{at + 1} of {len(steps)}"),
            at is not None
            and button("Back to editing", act(state.show_step, None), icon="close", kind="bare small", key="escape"),
        )
        under = at is not None and [
            case_list(
                steps[at].cases, state.case, lambda case: act(state.show_step, at, -1 if case == state.case else case)
            ),
            self._hint(rating, steps[at]),
        ]
        model = state.editor.game.difficulty.model
        return [controls, self._unused(rating), step_list(model, steps, at, lambda i: act(state.show_step, i), under)]

    def _efforts(self, rating: Rating) -> Markup:
        """The difficulty step by step. The list below gives the keyboard the same."""
        state, hardest = self._state, crux(rating.steps)
        bars = hardest is not None and [
            h(
                "span",
                h("i", style=f"height:{step.effort / rating.steps[hardest].effort:.0%}"),
                title=f"Step {index + 1}" + ", the crux" * (index == hardest),
                data_crux=index == hardest,
                data_current=index == state.step,
                data_click=act(state.show_step, index),
            )
            for index, step in enumerate(rating.steps)
        ]
        return h("div.grow.design-efforts", bars, aria_hidden=True)

    def _hint(self, rating: Rating, step: Step) -> Markup | None:
        """What a player who asks for this step's piece is told."""
        labels = self._state.editor.labels
        told = [wording_of(hint) for hint in hints_of(rating, labels) if hint.piece in step.placed]
        if not told:
            return None
        own = any(hint[:2] == step.placed[0][:2] for hint in labels.hints)
        text = h("textarea.input", told[0], rows=3, aria_label="Hint", data_input=act(self.reword, step))
        restore = own and button("Use the studio's words", act(self.reword, step, ""), kind="small quiet")
        summary = h("summary", "The hint is in your words" if own else "Reword the hint")
        return h("details.design-reword", summary, text, restore)

    def _unused(self, rating: Rating) -> list[Markup]:
        """Rewordings that an edit has left without a piece."""
        placed = {piece[:2] for piece in rating.answer}
        return [
            h(
                "div.row.spread",
                remark("warn", f"No piece goes on {place(hint[:2])} now, so your hint “{hint[2]}” is not used."),
                button("Drop it", act(self.drop, hint), kind="small"),
            )
            for hint in self._state.editor.labels.hints
            if hint[:2] not in placed
        ]

    def reword(self, step: Step, text: str) -> None:
        self._state.editor.reword([piece[:2] for piece in step.placed], text)
        self._state.changed()

    def drop(self, hint: tuple[int, int, str]) -> None:
        self._state.editor.reword([hint[:2]], "")
        self._state.changed()

    def move(self, by: int) -> None:
        state = self._state
        if rating := state.rating.value:
            state.show_step(0 if state.step is None else max(0, min(len(rating.steps) - 1, state.step + by)))
