"""The card beside the board: the verdict, the rivals, and the difficulty gauge."""

from markupsafe import Markup

from studio.core.errors import Cancelled
from studio.core.rating import Rating
from studio.core.recipe import WEEKDAYS
from studio.core.verdict import Solution, Verdict
from studio.core.watch import Progress, compiling
from studio.ui.editor import proof
from studio.ui.editor.state import EditorState
from studio.ui.kit.controls import Tone, button, chip, progress, remark
from studio.ui.kit.html import act, h
from studio.ui.kit.icons import icon
from studio.ui.wording import why_so_hard

_LOOKS: dict[Verdict, tuple[Tone, str]] = {
    Verdict.UNIQUE: ("good", "check"),
    Verdict.MULTIPLE: ("warn", "copy"),
    Verdict.SHORTCUT: ("warn", "right"),
    Verdict.NONE: ("bad", "close"),
    Verdict.UNKNOWN: ("plain", "help"),
}


class VerdictCard:
    def __init__(self, state: EditorState) -> None:
        self._state = state

    def render(self) -> Markup:
        state = self._state
        if state.has_no_clues and not state.proof.pending:
            return self._beginning()
        if solution := state.proof.value:
            telling = proof.verdict_text(state.board, solution, state.ghost)
            # The gauge or the row of rivals says more than the detail does, and in the same room.
            is_plain = state.rating.value or (state.rivals and not state.player_view)
            body = None if is_plain else h("p.muted", telling.detail)
            return self._card(*_LOOKS[solution.verdict], telling.headline, body, self._more(solution), solution.verdict)
        if error := state.proof.error:
            text = str(error)
            return self._card("plain", "edit", "Not ready to prove", h("p.muted", f"{text[0].upper()}{text[1:]}."))
        waiting = "Compiling the solver. Only the first run waits for this." if compiling.is_set() else "Searching"
        doing = state.proof.progress or Progress(waiting, None)
        return self._card("plain", "clock", "Looking for answers…", progress(doing, state.proof.cancel))

    def _beginning(self) -> Markup:
        """Say what to do next with a board that has no clues yet, in place of its inevitable fault."""
        state, game = self._state, self._state.editor.game
        board, day = state.board, "board" if state.weekday is None else WEEKDAYS[state.weekday]
        if not board.answer:
            headline, advice = f"A blank {day}", "Pick a tool, and click or drag on the grid."
        elif why := game.rules.why_not(board):
            headline, advice = "A route in the making", why
        else:
            headline, advice = (
                "A route that needs clues",
                "Paint clues that rule out the other routes, or finish it below.",
            )
        return self._card("plain", "edit", headline, h("p.muted", advice), verdict=state.verdict or "")

    def _card(
        self, tone: Tone, mark: str, headline: str, body: object, more: object = None, verdict: str = ""
    ) -> Markup:
        title = h("h3.grow", headline, role="status")
        top = h("div.design-headline", h("span", icon(mark)), title, self._fairness())
        return h("div.card.design-verdict", top, body, more, cls=tone, data_verdict=verdict)

    def _more(self, solution: Solution) -> list[Markup | None]:
        state = self._state
        if solution.verdict is Verdict.UNKNOWN:
            return [h("div.row", button("Search again", self.search_again, kind="small")), self._rivals()]
        game, lines = state.editor.game, []
        if state.board.answer and not state.player_view and (why := game.rules.why_not(state.board)):
            wins = state.board.answer in solution.answers
            lines.append(remark("warn", f"Your {game.piece}s are {'a shortcut' if wins else 'not an answer'}. {why}"))
        if state.repeats:
            lines.append(remark(*state.repeats))
        return [self._gauge(), *lines, self._rivals()]

    def _rivals(self) -> Markup | None:
        state = self._state
        rivals, ghost = state.rivals, state.ghost
        if not rivals or state.player_view:
            return None
        if ghost is None:
            label = "Show the answer" if state.verdict is Verdict.UNIQUE else "Show the answers"
            adopt = state.verdict is Verdict.UNIQUE and button("Lay it", act(self.adopt, 0), kind="small")
            return h("div.row", button(label, act(state.show_rival, 0), icon="eye", kind="small"), adopt)
        index, game = rivals.index(ghost), state.editor.game
        rival = "Rival" if game.rules.why_not(state.board) is None else "Answer"
        kind = "Shortcut" if len(ghost) < game.rules.supply_size(state.board) else rival
        alone = len(rivals) == 1
        return h(
            "div.row.design-rivals",
            h("i", aria_hidden=True),
            h("b", f"{kind} {index + 1} of {len(rivals)}"),
            button("Previous answer", act(self.step, -1), icon="left", kind="bare small", key="[", disabled=alone),
            button("Next answer", act(self.step, 1), icon="right", kind="bare small", key="]", disabled=alone),
            h("span.grow"),
            button("Adopt", act(self.adopt, index), kind="small", title="Make this the intended answer"),
            button("Hide", act(state.show_rival, -1), kind="small quiet"),
        )

    def _gauge(self) -> Markup | None:
        state = self._state
        rating, score, settings = state.rating.value, state.score, state.settings
        if not rating or score is None:
            return self._unrated()
        weekday, why = state.weekday, why_so_hard(settings, rating.metrics)
        highest = max(recipe.band.high for recipe in settings.week)
        # A picture has no band, and a past day's is the one that it had then.
        band = None if weekday is None else state.recipe(weekday).band
        band = settings.day_plan(state.date).band if state.date else band
        if band:  # a far-reaching Sunday must not squeeze Monday's band to a dot
            highest = min(max(highest, band.high), 2.5 * band.high)
        end = 1.08 * max(score, highest) or 1
        bar, standing = [h("b", style=f"left:{100 * max(score, 0) / end:.1f}%")], "It fits no weekday yet"
        if state.date and not band:
            standing = "A picture has no band"
        if band and weekday is not None:
            standing = f"{band.side(score).title()} {WEEKDAYS[weekday]}'s band, {band}"
            bar.insert(0, h("i", style=f"left:{100 * band.low / end:.1f}%;right:{100 - 100 * band.high / end:.1f}%"))
        return h(
            "div.design-gauge",
            h(
                "div.row",
                h("span", "Difficulty ", h("strong", f"{score:.1f}"), title=why),
                h("div.design-bar", bar, aria_hidden=True),
                h("span.note", standing),
            ),
            state.editor.game.can_explain and self._interest_and_motifs(rating),
        )

    def _interest_and_motifs(self, rating: Rating) -> Markup:
        """Show the interest and the motifs. Motifs hint at the answer, so the player's view leaves them out."""
        motifs = {} if self._state.player_view else self._state.editor.game.difficulty.model.motifs
        why = "A model's estimate of how much a player will enjoy the board"
        return h(
            "p.design-taste",
            h("span", "Interest ", h("strong", f"{rating.interest:.1f}"), h("span.note", " of 10"), title=why),
            [h("span.note", each.label, title=each.text) for name, each in motifs.items() if name in rating.motifs],
        )

    def _fairness(self) -> Markup | None:
        if not (rating := self._state.rating.value) or not self._state.editor.game.can_explain:
            return None
        if rating.fair:
            return h("div", chip("Fair", "good", "check"), title="Every step has a reason that a player can check")
        why = "A step's only reason is that the other moves fail when followed through"
        return h("div", chip("Needs a guess", "warn", "help"), title=why)

    def _unrated(self) -> Markup | None:
        rating = self._state.rating
        if rating.pending:
            doing = rating.progress or Progress("Rating the difficulty", None)
            return h("div.late", progress(doing, rating.cancel))
        if rating.error:
            text = "The rating was stopped." if isinstance(rating.error, Cancelled) else str(rating.error)
            return h("div.row.spread", h("p.note", text), button("Rate again", self.search_again, kind="small"))
        return None

    def search_again(self) -> None:
        self._state.proof.forget()
        self._state.changed()

    def step(self, by: int) -> None:
        self._state.show_rival(((self._state.rival or 0) + by) % max(1, len(self._state.rivals)))

    def adopt(self, index: int) -> None:
        state = self._state
        for answer in state.rivals[index : index + 1]:
            state.editor.lay(answer)
        state.show_rival(None)
