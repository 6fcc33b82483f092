"""The Assistant tab: the aids that suit the board as it is, and their offers, which apply with a click."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from studio.core.errors import Cancelled
from studio.core.game import Aid, Change
from studio.core.rating import Rating
from studio.core.recipe import WEEKDAYS
from studio.core.verdict import Verdict
from studio.core.watch import Progress, Watch
from studio.core.words import counted
from studio.ui.cards import offer_card, solve_path
from studio.ui.editor.finishing import FinishingPanel, can_finish
from studio.ui.editor.proof import rated_in_words
from studio.ui.editor.state import FINISHING, REPAIRS, EditorState
from studio.ui.kit.controls import button, progress, remark
from studio.ui.kit.html import act, h
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.wording import why_so_hard

_MOST_SHOWN = 9
_REPAIRING = "Small changes that leave exactly one answer"


class AssistantTab:
    def __init__(self, state: EditorState, schedules: bool) -> None:
        self._state, self._schedules, self._finishing = state, schedules, FinishingPanel(state)
        self._ratings: BackgroundResult[list[Rating]] = state.background()

    def render(self) -> list[object]:
        """Return the tab. It offers repairs for a faulty board, variants for a unique one, and finishing for either."""
        state = self._state
        if state.verdict is Verdict.UNIQUE:
            choices = [self._choice(aid.name, aid.label, aid.help) for aid in self._aids() if not aid.needs_idle]
        else:
            choices = [] if state.has_no_clues else [self._choice(REPAIRS, "Repairs", _REPAIRING)]
        if can_finish(state.editor.game):
            # It comes first, so that it stays in its place when the verdict changes the others.
            choices.insert(0, self._choice(FINISHING, "Finish the board", "Whole boards, round what you have painted"))
        return [h("div.row.design-aids", choices), self._body()]

    def _aids(self) -> list[Aid[Any]]:
        """Return the aids whose offers are listed here. Those that take a crux belong to Finish the board."""
        return [aid for aid in self._state.editor.game.assistant.aids if not aid.takes_crux]

    def _choice(self, name: str, label: str, purpose: str) -> Markup:
        """Return the button of one aid. A second click on it leads back to what the tab shows by default."""
        state = self._state
        chosen = name == (state.aid if state.aid == FINISHING or state.chosen_aid else REPAIRS)
        action = act(self.choose, REPAIRS if chosen else name)
        return button(label, action, kind="small", title=purpose, aria_pressed=chosen)

    def _body(self) -> object:
        state, offers = self._state, self._state.offers
        shown = (offers.value or [])[:_MOST_SHOWN]
        self._ratings.ask(shown or None, lambda watch: self._rate(shown, watch))
        if state.aid == FINISHING:
            return self._finishing.render()
        if state.player_view:
            return h("p.muted", "The assistant would give the answer away. Switch off the player's view to see it.")
        if offers.pending:
            purpose = state.chosen_aid.help if state.chosen_aid else _REPAIRING
            return progress(offers.progress or Progress(f"{purpose}…", None), offers.cancel)
        if offers.error:
            stopped = isinstance(offers.error, Cancelled)
            again = stopped and button("Look again", act(self.choose, state.aid), kind="small")
            return h("div.row.spread", remark("info", str(offers.error)), again)
        if shown:
            return self._offers(shown)
        if offers.value is not None:
            locks = " Unlocking something may help." if any(state.editor.locks) else ""
            return remark("info", f"Nothing was found within a small change of this board.{locks}")
        return self._advice()

    def _advice(self) -> object:
        state = self._state
        if state.has_no_clues:
            return h(
                "ul.design-ways",
                h("li", "Paint in any order. Every click proves the board again."),
                state.editor.game.can_explain
                and h("li", "The Reasoning tab shows how far a player gets as you paint."),
                can_finish(state.editor.game)
                and h("li", "Finish the board does the rest at any point, with the opening and crux that you choose."),
            )
        if state.verdict is not Verdict.UNIQUE:
            return h("p.muted", "The assistant starts once the board is proved.")
        rating = state.rating.value
        onward = button("Put it on a date", act(state.open_tab, "approve"), icon="calendar")
        return [
            remark("good", "Nothing to repair."),
            self._idle(),
            rating and solve_path(state.editor.game.difficulty.model, rating),
            rating and h("p.note", why_so_hard(state.settings, rating.metrics)),
            self._schedules and not state.date and h("div.row", onward),
        ]

    def _idle(self) -> Markup | None:
        if not (idle := self._state.idle_clues):
            return None
        which = "any one of them" if idle[1:] else "it"
        text = f"{counted(len(idle), 'idle clue')}, marked z. Without {which}, there would still be one answer."
        aids = [self._choice(aid.name, aid.label, aid.help) for aid in self._aids() if aid.needs_idle]
        return h("div.row.spread", remark("info", text), aids)

    def _offers(self, changes: Sequence[Change]) -> list[object]:
        """Return the offers' cards. Those that would take the board off its weekday are folded away under the rest."""
        state, weekday = self._state, self._state.weekday
        ratings = dict(enumerate(self._ratings.value or ()))
        fits = weekday is not None and not state.misfits(state.board)
        staying: list[Markup] = []
        straying: list[Markup] = []
        for index, change in enumerate(changes):
            strays = fits and bool(state.misfits(change.board))
            (straying if strays else staying).append(self._offer(change, ratings.get(index)))
        day = WEEKDAYS[weekday or 0]
        more = f"{counted(len(straying), 'offer')} that would not fit a {day}"
        aid = state.chosen_aid
        return [
            aid and aid.needs_idle and h("div.row", self._choice(aid.name, aid.label, aid.help)),
            h("div.design-offers", staying, role="group", aria_label="Offers")
            if staying
            else h("p.muted", f"No small change makes this a {day} with one answer. Paint on, or finish the board."),
            bool(straying) and h("details.design-strays", h("summary", more), h("div.design-offers", straying)),
        ]

    def _offer(self, change: Change, rating: Rating | None) -> Markup:
        state, now = self._state, self._state.score
        score = state.score_of(rating) if rating else None
        moved = f" ({score - now:+.1f})" if score is not None and now is not None else ""
        figures = [
            h(
                "span.muted",
                "Difficulty ",
                "…" if score is None else f"{score:.1f}{moved}",
                change.keeps_answer and h("span.design-keeps", "Keeps your answer"),
            ),
            rating and solve_path(state.editor.game.difficulty.model, rating),
        ]
        return offer_card(state.frame.palette, change, figures, act(self.apply, change))

    def _rate(self, changes: list[Change], watch: Watch) -> list[Rating]:
        return [rated_in_words(change.board, watch) for change in changes]

    def choose(self, aid: str) -> None:
        self._state.offers.forget()
        self._state.aid = aid
        self._state.changed()

    def apply(self, change: Change) -> None:
        state = self._state
        if change in (state.offers.value or ()):  # else an edit has just made it stale
            state.apply(change.board, f"Done: {change.text}")
