"""The Assistant tab: repairs, and the game's other aids, as thumbnails that apply with a click."""

from markupsafe import Markup

from studio.core.errors import Cancelled
from studio.core.game import Assistant, Change
from studio.core.recipe import WEEKDAYS
from studio.core.verdict import Verdict
from studio.core.watch import Progress, Watch
from studio.core.words import counted
from studio.ui.editor.sketch import SketchPanel
from studio.ui.editor.state import REPAIRS, SKETCH, EditorState
from studio.ui.gallery import offer_card
from studio.ui.kit.controls import button, progress, remark
from studio.ui.kit.html import act, h
from studio.ui.kit.jobs import BackgroundResult

_MOST_SHOWN = 9


class AssistantTab:
    def __init__(self, state: EditorState, schedules: bool) -> None:
        self._state, self._schedules, self._sketch = state, schedules, SketchPanel(state)
        self._scores: BackgroundResult[list[float]] = state.background()

    def render(self) -> list[object]:
        state = self._state
        aids = [(REPAIRS, "Repairs", "Small changes that leave exactly one answer")]
        if type(assistant := state.editor.game.assistant).complete is not Assistant.complete:
            aids.append((SKETCH, "Complete my sketch", "Boards that keep what you have painted"))
        aids += [(aid.name, aid.label, aid.help) for aid in assistant.aids]
        choices = [
            button(label, act(self.choose, name), kind="small", title=text, aria_pressed=name == state.aid)
            for name, label, text in aids
        ]
        return [
            h("div.row.wrap.design-aids", choices),
            self._body(next(text for name, _, text in aids if name == state.aid)),
        ]

    def _body(self, purpose: str) -> object:
        state, offers = self._state, self._state.offers
        shown = (offers.value or [])[:_MOST_SHOWN]
        self._scores.ask(shown or None, lambda watch: self._rate(shown, watch))
        if state.aid == SKETCH:
            return self._sketch.render()
        if state.player_view:
            return h("p.muted", "The assistant would give the answer away. Switch off the player's view to see it.")
        if offers.pending:
            return progress(offers.progress or Progress(f"{purpose.rstrip('.')}…", None), offers.cancel)
        if offers.error:
            again = isinstance(offers.error, Cancelled) and button(
                "Look again", act(self.choose, state.aid), kind="small"
            )
            return h("div.row.spread", remark("info", str(offers.error)), again)
        if shown:
            scores = dict(enumerate(self._scores.value or ()))
            cards = [self._offer(change, scores.get(index)) for index, change in enumerate(shown)]
            return h("div.gallery.design-offers", cards, role="group", aria_label="Offers")
        if offers.value is not None:
            locks = " Unlocking something may help." if any(state.editor.snapshot[1:]) else ""
            return remark("info", f"Nothing was found within a small change of this board.{locks}")
        return self._advice()

    def _advice(self) -> object:
        state = self._state
        if state.verdict is not Verdict.UNIQUE:
            proving = state.verdict in (None, Verdict.UNKNOWN)
            return h(
                "p.muted", "The assistant starts once the board is proved." if proving else "Repair the board first."
            )
        lines = [remark("good", "Nothing to repair.")]
        if idle := state.idle_clues:
            which = "any one of them" if idle[1:] else "it"
            text = f"{counted(len(idle), 'idle clue')}, marked z. Without {which}, there would still be one answer."
            lines.append(remark("info", text))
        onward = button("Put it on a date", act(state.open_tab, "approve"), icon="calendar")
        return [lines, self._schedules and not state.date and h("div.row", onward)]

    def _offer(self, change: Change, score: float | None) -> Markup:
        state, now, weekday = self._state, self._state.score, self._state.weekday
        weekdays_of = state.settings.weekdays_of
        strays = weekday in weekdays_of(state.board) and weekday not in weekdays_of(change.board)
        moved = f" ({score - now:+.1f})" if score is not None and now is not None else ""
        figures = [
            h("span.muted", "Difficulty ", "…" if score is None else f"{score:.1f}{moved}"),
            change.keeps_answer and h("span.design-keeps", "Keeps your answer"),
            strays and h("span.design-strays", f"No longer fits a {WEEKDAYS[weekday or 0]}"),
        ]
        return offer_card(state.frame, change, figures, act(self.apply, change))

    def _rate(self, changes: list[Change], watch: Watch) -> list[float]:
        return [
            self._state.score_of(self._state.editor.game.difficulty.rate(change.board, watch)) for change in changes
        ]

    def choose(self, aid: str) -> None:
        self._state.offers.forget()
        self._state.aid = aid
        self._state.changed()

    def apply(self, change: Change) -> None:
        state = self._state
        if change in (state.offers.value or ()):  # else an edit has just made it stale
            state.apply(change.board, f"Done: {change.text}")
