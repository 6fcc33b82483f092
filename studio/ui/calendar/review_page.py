"""The review queue: one draft, its checks, its reasoning and its comments."""

from markupsafe import Markup

from studio.core.board import Board
from studio.core.geometry import inside
from studio.core.scene import Light
from studio.core.watch import Progress
from studio.core.words import day_name
from studio.drawing.marks import Marks
from studio.games import game_of
from studio.ui.calendar.deciding import DecisionButtons
from studio.ui.calendar.state import CalendarState, Page
from studio.ui.discussion import Discussion, with_designer_name
from studio.ui.kit.board_view import BoardView, Touch
from studio.ui.kit.controls import button, chip, empty, progress, remark, switch
from studio.ui.kit.html import act, h
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.kit.panel import Panel, box, reveal
from studio.ui.kit.pictures import thumbnail
from studio.ui.kit.steps import case_list, frame_places, step_list, step_picture
from studio.ui.wording import checklist, status_chip, why_so_hard
from studio.workspace import Entry
from studio.workspace.review import designer
from studio.workspace.review.item import ReviewItem, Similar, review_item
from studio.workspace.search.library import with_answer_laid


class ReviewPage(Page):
    def __init__(self, calendar: CalendarState) -> None:
        super().__init__(calendar)
        self._view, self._side = BoardView(self.frame, self._touch), Panel(self.frame.guard, "calendar-review-item")
        self.widget = box("calendar-review", self._view.widget, self._side)
        self._deciding = DecisionButtons(calendar)
        self._discussion = Discussion(calendar.context, calendar.refresh, calendar.queue)
        self._review = BackgroundResult[ReviewItem](self.frame.guard, self._draw, keep=True)
        self._entry: Entry | None = None
        self._step: int | None = None
        self._case = -1
        self._commenting = False

    def show(self) -> None:
        state = self.calendar.state
        entry = self.calendar.queue.current(state)
        if entry != self._entry:
            self._entry, self._step, self._commenting = entry, None, False
        if entry:
            self._review.ask((state, entry.name), lambda watch: review_item(self.workspace, entry, watch))
        reveal(self._view.widget, entry is not None)
        self._draw()

    def stop(self) -> None:
        self._review.forget()

    @property
    def _found(self) -> ReviewItem | None:
        """What is known of the draft in hand. It stands while a star or a comment has it checked again."""
        found = self._review.value
        return found if found and found.entry == self._entry else None

    def _draw(self) -> None:
        entry, found = self._entry, self._found
        if not (entry and entry.board):
            return self._side.show(
                self._finished(), h("p.note", self.calendar.queue.history.last_message, role="status")
            )
        hidden = self.calendar.conceals(entry)
        self._draw_board(entry, entry.board, found, hidden)
        self._side.show(
            self._heading(entry, entry.board),
            self._deciding.buttons(entry, found),
            h(
                "div.calendar-evidence",
                h("section.card.stack.scroll", self._checks(found, hidden), id=f"ps-checks-{entry.revision}"),
                h("section.card.stack.calendar-reasons", self._second_card(entry, found, hidden)),
            ),
            h(
                "div.row.wrap.calendar-latest",
                h("p.note.clip.grow", self.calendar.queue.history.last_message, role="status"),
                self._switches(),
            ),
        )

    def _draw_board(self, entry: Entry, board: Board, found: ReviewItem | None, hidden: bool) -> None:
        rules, marks = game_of(board).rules, Marks(lit=self._discussion.lit(entry) if self._commenting else ())
        if hidden:
            self._view.show(rules.scene(board.puzzle, Light.OFF), marks)
        elif found and found.rating and self._step is not None:
            self._view.show(*step_picture(board, found.rating.steps[: self._step + 1], self._case))
        else:
            self._view.show(rules.scene(with_answer_laid(board, found.facts if found else None)), marks)

    def _heading(self, entry: Entry, board: Board) -> Markup:
        calendar, labels, request = self.calendar, board.labels, self.calendar.state.activity(entry).needs_changes
        byline = " · ".join(filter(None, (labels.title, labels.author, "{}×{}".format(*board.size))))
        return h(
            "div.row",
            h(
                "div.grow",
                h("div.row.wrap", h("h2", day_name(entry.date)), status_chip(entry.status, bool(request))),
                h("p.muted.clip", f"{request.by}: {request.text}" if request else byline),
            ),
            self._discussion.star_button(entry),
            self.workspace.game.can_play and button("Play", act(calendar.play, entry.name), icon="play", key="p"),
            button("Edit", act(calendar.context.edit, entry.name), icon="edit", key="e"),
        )

    def _switches(self) -> list[object]:
        calendar = self.calendar
        return [
            switch("Only what awaits me", bool(calendar.queue.reviewer), self._only_mine),
            calendar.state.settings.game.can_play
            and switch("Hide answers until played", calendar.hides_answers, self.hide_answers),
        ]

    def _checks(self, found: ReviewItem | None, hidden: bool) -> list[object]:
        if not found:
            return [h("h4", "Checks"), self._waiting()]
        alarming = found.checks.failures or found.checks.warnings
        checks: list[object] = [h("h4", "Checks"), checklist(found.checks)]
        taste = [found.similar and self._similar(found.similar, hidden), self._interest_and_motifs(found, hidden)]
        return [checks, taste] if alarming else [taste, checks]

    def _similar(self, similar: Similar, hidden: bool) -> Markup:
        date = similar.entry.date
        assert date
        return h(
            "button.calendar-similar",
            thumbnail(similar.board, self.frame.palette, not hidden and not self.calendar.conceals(similar.entry)),
            h(
                "span.stack",
                h("h4", "Most similar board"),
                h("span", h("b", day_name(date)), h("br"), f"{similar.likeness:.0%} alike"),
                similar.board != similar.entry.board and h("span.note", "Turned to match"),
            ),
            type="button",
            title="Show that day",
            data_click=act(self.calendar.show_day, date),
        )

    def _interest_and_motifs(self, found: ReviewItem, hidden: bool) -> list[object]:
        """Show the score, the interest and the motifs. Motifs are left out while the answer is hidden."""
        facts, settings = found.facts, self.calendar.state.settings
        if facts.score is None:
            return []
        motifs = [
            h("span", chip(motif.label, "info"), title=motif.text)
            for name, motif in settings.game.difficulty.model.motifs.items()
            if name in facts.motifs and not hidden
        ]
        interest = facts.interest is not None and h(
            "h4", "Interest ", h("b.calendar-figure", f"{facts.interest:.1f}"), title="A model's estimate, out of 10"
        )
        return [
            h(
                "div.row.wrap.calendar-taste",
                h("h4", "Difficulty ", h("b.calendar-figure", f"{facts.score:.1f}")),
                interest,
            ),
            h("p.note", why_so_hard(settings, facts.metrics)),
            h("div.row.wrap.calendar-motifs", motifs) if motifs else None,
        ]

    def _waiting(self) -> Markup:
        if error := self._review.error:
            return remark("bad", f"The checks did not finish. {error}")
        return h("div.late", progress(self._review.progress or Progress("Checking the board", None)))

    def _second_card(self, entry: Entry, found: ReviewItem | None, hidden: bool) -> list[object]:
        explains = self.calendar.state.settings.game.can_explain
        commenting, count = self._commenting or not explains, len(self.calendar.state.activity(entry).comments)
        tabs = [
            h(
                "button",
                caption,
                type="button",
                role="tab",
                aria_selected=commenting == on,
                data_click=act(self._comment, on),
                data_key=key,
                title=key and "Comments (C)",
            )
            for caption, on, key in (
                ("Reasoning", False, "escape" if commenting else None),
                (["Comments", h("span.calendar-count", count) if count else None], True, "c"),
            )
            if explains or on
        ]
        walk = [
            button("Previous step", act(self.step_by, -1), icon="left", kind="bare quiet small", key=","),
            button("Next step", act(self.step_by, 1), icon="right", kind="bare quiet small", key="."),
        ]
        head = h(
            "div.row",
            h("div.tabs.grow", tabs, role="tablist", aria_label="About the draft"),
            not (commenting or hidden) and walk,
        )
        if commenting:
            return [head, self._discussion.markup(entry, self._commenting)]
        return [head, self._veil(entry) if hidden else self._reasoning(found)]

    def _veil(self, entry: Entry) -> Markup:
        return empty(
            "The answer is hidden",
            "Play the board first, as a player would. Its answer and reasoning show when you come back.",
            button("Play it", act(self.calendar.play, entry.name), icon="play", kind="primary"),
            button("Show the answer", act(self.unveil, entry.readable().board.fingerprint), icon="eye"),
        )

    def _reasoning(self, found: ReviewItem | None) -> Markup | None:
        if not found:
            return None
        if not found.rating:
            return empty("No reasoning", "Only a board with exactly one answer is rated. Edit it to see the repairs.")
        model, steps, at = self.calendar.state.settings.game.difficulty.model, found.rating.steps, self._step
        cases = at is not None and case_list(steps[at].cases, self._case, lambda index: act(self.walk, at, index))
        listing = step_list(model, steps, at, lambda index: act(self.walk, None if index == at else index, -1), cases)
        return h("div.scroll", listing, id=f"ps-steps-{found.entry.revision}")

    def _finished(self) -> Markup:
        queue, undo = self.calendar.queue, self._deciding.undo_button()
        everyone = queue.reviewer and button("Show everyone's", act(self._only_mine, False))
        if skipped := queue.skipped(self.calendar.state):
            again = button("Go through them", self._deciding.start_over, kind="primary")
            return empty("You have seen every draft", f"You skipped or sent back {skipped:,}.", again, everyone, undo)
        month = button("Back to the month", act(self.calendar.turn_to, "Month"))
        if queue.reviewer:
            return empty(
                "Nothing awaits you", "Your own drafts, and those you sent back, await others.", everyone, month, undo
            )
        return empty(
            "No draft is waiting",
            "Fill the coming weeks, or design a board, and it will be here to review.",
            month,
            undo,
        )

    def walk(self, step: int | None, case: int = -1) -> None:
        self._step, self._case = step, case
        self._draw()

    def step_by(self, by: int) -> None:
        """Move forward or back through the reasoning's frames. Past either end, the whole answer is shown."""
        if (found := self._found) and found.rating:
            ring = [(None, -1), *frame_places(found.rating.steps)]
            at = ring.index((self._step, self._case)) if self._step is not None else 0
            self.walk(*ring[(at + by) % len(ring)])

    def _comment(self, on: bool) -> None:
        self._commenting = on
        self.walk(None)

    def _touch(self, touch: Touch) -> None:
        """Begin a comment about the cell that was clicked."""
        if touch.phase == "press" and (entry := self._entry) and inside(entry.readable().board.size, touch.square):
            self._commenting, self._step = True, None
            self._discussion.point(entry, touch.square)

    def _only_mine(self, on: bool) -> None:
        def show() -> None:
            self.calendar.queue.show_only(designer.name(self.workspace.folder) if on else None)
            self.calendar.draw()

        if on:
            with_designer_name(self.calendar.context, show)
        else:
            show()

    def hide_answers(self, on: bool) -> None:
        self.calendar.hides_answers = on
        self._draw()

    def unveil(self, fingerprint: str) -> None:
        self.calendar.context.answers_seen.add(fingerprint)
        self._draw()
