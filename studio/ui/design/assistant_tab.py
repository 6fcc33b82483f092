"""The Assistant tab: repairs, and the game's other aids, as thumbnails that apply with a click."""

from markupsafe import Markup

from studio.core.errors import Cancelled
from studio.core.game import Change
from studio.core.recipe import WEEKDAYS
from studio.core.verdict import Verdict
from studio.core.watch import Progress, Watch
from studio.core.words import counted
from studio.ui.design.state import REPAIRS, DesignState
from studio.ui.kit.controls import button, progress, remark
from studio.ui.kit.html import act, h
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.kit.pictures import thumbnail

_MOST_SHOWN = 9


class AssistantTab:
    def __init__(self, design: DesignState) -> None:
        self._design = design
        self._scores: BackgroundResult[list[float]] = design.background()

    def render(self) -> list[object]:
        design = self._design
        aids = [(REPAIRS, "Repairs", "Small changes that leave exactly one answer")]
        aids += [(aid.name, aid.label, aid.help) for aid in design.editor.game.assistant.aids]
        choices = [
            button(label, act(self.choose, name), kind="small", title=text, aria_pressed=name == design.aid)
            for name, label, text in aids
        ]
        return [
            h("div.row.wrap.design-aids", choices),
            self._body(next(text for name, _, text in aids if name == design.aid)),
        ]

    def _body(self, purpose: str) -> object:
        design, offers = self._design, self._design.offers
        shown = (offers.value or [])[:_MOST_SHOWN]
        self._scores.ask(shown or None, lambda watch: self._rate(shown, watch))
        if design.player_view:
            return h("p.muted", "The assistant would give the answer away. Switch off the player's view to see it.")
        if offers.pending:
            return progress(offers.progress or Progress(f"{purpose.rstrip('.')}…", None), offers.cancel)
        if offers.error:
            again = isinstance(offers.error, Cancelled) and button(
                "Look again", act(self.choose, design.aid), kind="small"
            )
            return h("div.row.spread", remark("info", str(offers.error)), again)
        if shown:
            scores = dict(enumerate(self._scores.value or ()))
            cards = [self._offer(change, scores.get(index)) for index, change in enumerate(shown)]
            return h("div.gallery.design-offers", cards, role="group", aria_label="Offers")
        if offers.value is not None:
            locks = " Unlocking some cells may help." if design.editor.state.locked else ""
            return remark("info", f"Nothing was found within a small change of this board.{locks}")
        return self._advice()

    def _advice(self) -> object:
        design = self._design
        if design.verdict is not Verdict.UNIQUE:
            proving = design.verdict in (None, Verdict.UNKNOWN)
            return h(
                "p.muted", "The assistant starts once the board is proved." if proving else "Repair the board first."
            )
        lines = [remark("good", "Nothing to repair.")]
        if idle := design.idle.value:
            which = "any one of them" if idle[1:] else "it"
            text = f"{counted(len(idle), 'idle clue')}, marked z. Without {which}, there would still be one answer."
            lines.append(remark("info", text))
        onward = button("Put it on a date", act(design.open_tab, "approve"), icon="calendar")
        return [lines, not design.document.date and h("div.row", onward)]

    def _offer(self, change: Change, score: float | None) -> Markup:
        design, now, weekday = self._design, self._design.score, self._design.weekday
        weekdays_of = design.state.settings.weekdays_of
        strays = weekday in weekdays_of(design.board) and weekday not in weekdays_of(change.board)
        moved = f" ({score - now:+.1f})" if score is not None and now is not None else ""
        return h(
            "button.choice",
            thumbnail(change.board, self._design.frame.palette, True, change.cells),
            h("span", change.text),
            h("span.muted", "Difficulty ", "…" if score is None else f"{score:.1f}{moved}"),
            change.keeps_answer and h("span.design-keeps", "Keeps your answer"),
            strays and h("span.design-strays", f"No longer fits a {WEEKDAYS[weekday or 0]}"),
            type="button",
            data_click=act(self.apply, change),
        )

    def _rate(self, changes: list[Change], watch: Watch) -> list[float]:
        return [
            self._design.score_of(self._design.editor.game.difficulty.rate(change.board, watch)) for change in changes
        ]

    def choose(self, aid: str) -> None:
        self._design.offers.forget()
        self._design.aid = aid
        self._design.changed()

    def apply(self, change: Change) -> None:
        design = self._design
        if change in (design.offers.value or ()):  # else an edit has just made it stale
            design.editor.apply(change.board)
            design.offer_undo(f"Done: {change.text}")
            design.changed()
