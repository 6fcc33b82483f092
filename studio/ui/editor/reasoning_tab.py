"""The Reasoning tab: the steps by which a person would solve the board, shown one by one on the canvas."""

from collections.abc import Sequence

from markupsafe import Markup

from studio.core.geometry import Cell
from studio.core.hints import wording_of
from studio.core.rating import Hint, Rating, Step
from studio.core.verdict import Verdict
from studio.core.words import counted, place
from studio.ui.editor.state import EditorState
from studio.ui.kit.controls import button, remark
from studio.ui.kit.html import act, h
from studio.ui.kit.steps import case_list, crux, frame_places, step_list


class ReasoningTab:
    def __init__(self, state: EditorState) -> None:
        self._state = state

    def render(self) -> list[object]:
        state = self._state
        if state.player_view:
            return [h("p.muted", "The reasoning would give the answer away. Switch off the player's view to see it.")]
        steps, rating, at = state.steps, state.rating.value, state.step
        proved = [step for step in steps if not step.stuck]
        if not proved:
            return [self._sticking() or self._waiting()]
        under = at is not None and at < len(proved) and self._under(at, steps[at])
        model = state.editor.game.difficulty.model
        return [
            self._controls(proved),
            rating and [self._way_round(proved), self._unused(rating)],
            step_list(model, proved, at, lambda index: act(state.show_step, index), under, bool(rating)),
            self._sticking(),
        ]

    def _waiting(self) -> Markup:
        state = self._state
        if error := state.facts.error or state.rating.error:
            return remark("info", str(error))
        if state.facts.value is not None:
            return h("p.muted", "A player can deduce nothing yet. What they can is told here as you paint.")
        if state.proof.error or state.verdict is Verdict.UNKNOWN:
            return h("p.muted", "What a player can deduce is told here, once the board can be proved.")
        return h("p.muted.late", "Reasoning…")

    def _sticking(self) -> Markup | None:
        """Say where a player sticks. It stays in view however long the list is, since the next clue is needed there."""
        stuck = next((step for step in self._state.steps if step.stuck), None)
        return h("div.design-stuck", remark("warn", stuck.text)) if stuck else None

    def _controls(self, steps: Sequence[Step]) -> Markup:
        state, at, places = self._state, self._state.step, frame_places(steps)
        now = (at, state.case)
        return h(
            "div.row.design-sticky",
            button(
                "Previous step",
                act(self.move, -1),
                icon="left",
                kind="bare small",
                key=",",
                disabled=at is None or now == places[0],
            ),
            button(
                "Walk through" if at is None else "Next step",
                act(self.move, 1),
                icon="right",
                kind="small primary",
                key=".",
                disabled=now == places[-1],
                data_repeat=True,
            ),
            self._efforts(steps),
            h("span.note", counted(len(steps), "step") if at is None else f"{at + 1} of {len(steps)}"),
            at is not None
            and button("Back to editing", act(state.show_step, None), icon="close", kind="bare small", key="escape"),
        )

    def _efforts(self, steps: Sequence[Step]) -> Markup:
        """Draw a bar for each step's effort. The list of steps gives the keyboard the same choices."""
        state, hardest = self._state, crux(steps)
        is_whole = bool(state.rating.value)  # an unfinished board has no crux yet
        bars = hardest is not None and [
            h(
                "span",
                h("i", style=f"height:{step.effort / steps[hardest].effort:.0%}"),
                title=f"Step {index + 1}, the crux" if is_whole and index == hardest else f"Step {index + 1}",
                data_crux=is_whole and index == hardest,
                data_current=index == state.step,
                data_click=act(state.show_step, index),
            )
            for index, step in enumerate(steps)
        ]
        return h("div.grow.design-efforts", bars, aria_hidden=True)

    def _way_round(self, steps: Sequence[Step]) -> Markup | None:
        """Point out a deduction of another kind that a player could make in place of the crux."""
        if (at := crux(steps)) is None:
            return None
        others = [(index, other) for index, other in enumerate(steps[at].others) if other.rung != steps[at].rung]
        if not others:
            return None
        index, easiest = min(others, key=lambda each: each[1].effort)
        label = self._state.editor.game.difficulty.model.rungs[easiest.rung]
        show = button("Show", act(self._state.show_step, at, -1, index), kind="small")
        return h("div.row.spread", remark("info", f"“{label}” may be a way round the crux."), show)

    def _under(self, at: int, step: Step) -> list[object]:
        """Return what the open step shows: its tries, what else could be deduced there, and its hint."""
        state, rating = self._state, self._state.rating.value
        rungs = state.editor.game.difficulty.model.rungs
        hints = [hint for hint in rating.hints if hint.piece in step.placed] if rating and step.placed else []
        drawn = state.case if state.other is None else -1
        others = [
            h(
                "button.case.design-other",
                h("b", rungs[other.rung], ". "),
                other.text,
                type="button",
                aria_pressed=index == state.other,
                data_click=act(state.show_step, at, -1, None if index == state.other else index),
            )
            for index, other in enumerate(step.others)
        ]
        return [
            case_list(step.cases, drawn, lambda case: act(state.show_step, at, -1 if case == drawn else case)),
            bool(others) and [h("h4", "A player could instead deduce"), others],
            [self._rewording(hint, len(hints) > 1) for hint in hints],
        ]

    def _rewording(self, hint: Hint, several: bool) -> Markup:
        """Return the box in which the designer rewords one hint. Its piece is named if the step places `several`."""
        cell = hint.piece[:2]
        own = next((each[2] for each in self._state.editor.labels.hints if each[:2] == cell), "")
        name = f"hint for {place(cell)}" if several else "hint"
        words, typed = own or wording_of(hint), act(self.reword, cell)
        return h(
            "details.design-reword",
            h("summary", f"The {name} is in your words" if own else f"Reword the {name}"),
            h("textarea.input", words, rows=6, aria_label=name.capitalize(), data_input=typed),
            h("p.note", "Each line is a frame. Keep their number, and each keeps its picture."),
            bool(own) and button("Use the studio's words", act(self.reword, cell, ""), kind="small quiet"),
        )

    def _unused(self, rating: Rating) -> list[Markup]:
        """Warn of each reworded hint whose cell no longer holds a piece."""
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

    def reword(self, cell: Cell, text: str) -> None:
        self._state.editor.reword([cell], text)
        self._state.changed()

    def drop(self, hint: tuple[int, int, str]) -> None:
        self._state.editor.reword([hint[:2]], "")
        self._state.changed()

    def move(self, by: int) -> None:
        """Go to the next or the previous frame. A step's tries are frames that follow it."""
        state = self._state
        places = frame_places([step for step in state.steps if not step.stuck])
        now = next((index for index, each in enumerate(places) if each == (state.step, state.case)), None)
        if places:
            state.show_step(*places[0 if now is None else max(0, min(len(places) - 1, now + by))])
