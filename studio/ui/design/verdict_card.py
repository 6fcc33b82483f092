"""The card beside the board: the verdict, the rivals, and the difficulty gauge."""

from markupsafe import Markup

from studio.core.errors import Cancelled
from studio.core.recipe import WEEKDAYS
from studio.core.verdict import Solution, Verdict
from studio.core.watch import Progress, compiling
from studio.ui.design import proof
from studio.ui.design.state import DesignState
from studio.ui.kit.controls import Tone, button, progress, remark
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
    def __init__(self, design: DesignState) -> None:
        self._design = design

    def render(self) -> Markup:
        design = self._design
        if solution := design.proof.value:
            telling = proof.tell(design.board, solution, design.ghost)
            body = [] if solution.verdict is Verdict.UNIQUE and design.rating.value else [h("p.muted", telling.detail)]
            return self._card(*_LOOKS[solution.verdict], telling.headline, body, self._more(solution), solution.verdict)
        if error := design.proof.error:
            text = str(error)
            return self._card("plain", "edit", "Not ready to prove", h("p.muted", f"{text[0].upper()}{text[1:]}."))
        waiting = "Compiling the solver. Only the first run waits for this." if compiling.is_set() else "Searching"
        state = design.proof.progress or Progress(waiting, None)
        return self._card("plain", "clock", "Looking for answers…", progress(state, design.proof.cancel))

    def _card(
        self, tone: Tone, mark: str, headline: str, body: object, more: object = None, verdict: str = ""
    ) -> Markup:
        top = h("div.design-headline", h("span", icon(mark)), h("h3", headline, role="status"))
        return h("div.card.design-verdict", top, body, more, cls=tone, data_verdict=verdict)

    def _more(self, solution: Solution) -> list[Markup | None]:
        design = self._design
        if solution.verdict is Verdict.UNKNOWN:
            return [h("div.row", button("Search again", self.search_again, kind="small")), self._rivals()]
        game, lines = design.editor.game, []
        if design.board.intended and not design.player_view and (why := game.rules.why_not(design.board)):
            wins = design.board.intended in solution.answers
            lines.append(remark("warn", f"Your {game.piece}s are {'a shortcut' if wins else 'not an answer'}. {why}"))
        if seen := design.seen.value:
            more = f" And {len(seen) - 1} more." if len(seen) > 1 else ""
            lines.append(remark("warn" if seen[0].same_board else "info", f"Seen before. {seen[0].text}{more}"))
        return [self._gauge(), *lines, self._rivals()]

    def _rivals(self) -> Markup | None:
        design = self._design
        rivals, ghost = design.rivals, design.ghost
        if not rivals or design.player_view:
            return None
        if ghost is None:
            label = "Show the answer" if design.verdict is Verdict.UNIQUE else "Show the answers"
            adopt = design.verdict is Verdict.UNIQUE and button("Lay it", act(self.adopt, 0), kind="small")
            return h("div.row", button(label, act(design.show_rival, 0), icon="eye", kind="small"), adopt)
        index, game = rivals.index(ghost), design.editor.game
        rival = "Rival" if game.rules.why_not(design.board) is None else "Answer"
        kind = "Shortcut" if len(ghost) < game.rules.supply_size(design.board) else rival
        alone = len(rivals) == 1
        return h(
            "div.row.design-rivals",
            h("i", aria_hidden=True),
            h("b", f"{kind} {index + 1} of {len(rivals)}"),
            button("Previous answer", act(self.step, -1), icon="left", kind="bare small", key="[", disabled=alone),
            button("Next answer", act(self.step, 1), icon="right", kind="bare small", key="]", disabled=alone),
            h("span.grow"),
            button("Adopt", act(self.adopt, index), kind="small", title="Make this the intended answer"),
            button("Hide", act(design.show_rival, -1), kind="small quiet"),
        )

    def _gauge(self) -> Markup | None:
        design = self._design
        rating, score, settings = design.rating.value, design.score, design.state.settings
        if not rating or score is None:
            return self._unrated()
        weekday = design.weekday
        highest = max(recipe.band.high for recipe in settings.week)
        if weekday is not None:  # a far-reaching Sunday must not squeeze Monday's band to a dot
            highest = min(highest, 2.5 * settings.week[weekday].band.high)
        end = 1.08 * max(score, highest) or 1
        bar, standing = [h("b", style=f"left:{100 * max(score, 0) / end:.1f}%")], "It fits no weekday yet"
        if weekday is not None:
            band = settings.week[weekday].band
            where = "Within" if band.holds(score) else "Below" if score < band.low else "Above"
            standing = f"{where} {WEEKDAYS[weekday]}'s band, {band.low:g} to {band.high:g}"
            bar.insert(0, h("i", style=f"left:{100 * band.low / end:.1f}%;right:{100 - 100 * band.high / end:.1f}%"))
        return h(
            "div.design-gauge",
            h("div.row.spread", h("span", "Difficulty ", h("strong", f"{score:.1f}")), h("span.muted", standing)),
            h("div.design-bar", bar, aria_hidden=True),
            h("p.note", why_so_hard(settings, rating.metrics)),
        )

    def _unrated(self) -> Markup | None:
        rating = self._design.rating
        if rating.pending:
            state = rating.progress or Progress("Rating the difficulty", None)
            return h("div.late", progress(state, rating.cancel))
        if rating.error:
            text = "The rating was stopped." if isinstance(rating.error, Cancelled) else str(rating.error)
            return h("div.row.spread", h("p.note", text), button("Rate again", self.search_again, kind="small"))
        return None

    def search_again(self) -> None:
        self._design.proof.forget()
        self._design.changed()

    def step(self, by: int) -> None:
        self._design.show_rival(((self._design.rival or 0) + by) % max(1, len(self._design.rivals)))

    def adopt(self, index: int) -> None:
        design = self._design
        for answer in design.rivals[index : index + 1]:
            design.editor.apply(design.board.with_answer(answer))
        design.show_rival(None)
