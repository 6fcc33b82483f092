"""The review queue: one draft, its checks and its reasoning."""

from markupsafe import Markup

from studio.core.board import Board
from studio.core.scene import Light
from studio.core.watch import Progress
from studio.core.words import day_name
from studio.games import game_of
from studio.ui.calendar.deciding import Deciding
from studio.ui.calendar.page import CalendarState, Page
from studio.ui.kit.board_view import BoardView
from studio.ui.kit.controls import button, empty, progress, remark, switch
from studio.ui.kit.html import act, h
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.kit.panel import Panel, box, reveal
from studio.ui.kit.steps import after_steps, step_list
from studio.ui.wording import checklist, status_chip, why_so_hard
from studio.workspace import Entry
from studio.workspace.review_item import ReviewItem, review_item
from studio.workspace.review_queue import undecided


class ReviewPage(Page):
    def __init__(self, place: CalendarState) -> None:
        super().__init__(place)
        self._view, self._side = BoardView(self.frame), Panel(self.frame.guard, "calendar-review-item")
        self.widget = box("calendar-review", self._view.widget, self._side)
        self._deciding = Deciding(place)
        self._review = BackgroundResult[ReviewItem](self.frame.guard, self._draw)
        self._entry: Entry | None = None
        self._step: int | None = None

    def show(self) -> None:
        state = self.place.state
        entry = self.place.queue.current(state)
        if entry != self._entry:
            self._entry, self._step = entry, None
        if entry:
            self._review.ask((state, entry.name), lambda watch: review_item(self.workspace, entry, watch))
        reveal(self._view.widget, entry is not None)
        self._draw()

    def stop(self) -> None:
        self._review.forget()

    def _draw(self) -> None:
        entry, found = self._entry, self._review.value
        if not (entry and entry.board):
            return self._side.show(self._finished())
        hidden = self.place.conceals(entry)
        self._draw_board(entry.board, found, hidden)
        self._side.show(
            self._heading(entry, entry.board),
            self._deciding.buttons(entry, found),
            h(
                "div.calendar-evidence",
                h("section.card.stack.scroll", h("h4", "Checks"), self._checks(found)),
                self.workspace.game.can_explain
                and h("section.card.stack", self._veil(entry) if hidden else self._reasoning(found)),
            ),
            h("p.note.clip.calendar-latest", (last := self.place.queue.history.last) and last.text, role="status"),
        )

    def _draw_board(self, board: Board, found: ReviewItem | None, hidden: bool) -> None:
        game = game_of(board)
        if hidden:
            self._view.show(game.rules.scene(board.puzzle, Light.OFF))
        elif found and found.rating and self._step is not None:
            so_far, marks = after_steps(board, found.rating.steps[: self._step + 1])
            self._view.show(game.rules.scene(so_far), marks)
        else:
            self._view.show(
                game.rules.scene(board.with_answer(found.facts.answer) if found and not board.intended else board)
            )

    def _heading(self, entry: Entry, board: Board) -> Markup:
        place, labels, playable = self.place, board.labels, self.workspace.game.can_play
        byline = " · ".join(filter(None, (labels.title, labels.author, "{}×{}".format(*board.size))))
        return h(
            "div.row",
            h(
                "div.grow",
                h("div.row", h("h2", day_name(entry.date)), status_chip(entry.status)),
                h("p.muted.clip", byline),
            ),
            playable and switch("Hide answers until played", place.hides_answers, self.hide_answers),
            playable and button("Play", act(place.play, entry.name), icon="play", key="p"),
            button("Edit", act(place.edit, entry.name), icon="edit", key="e"),
        )

    def _checks(self, found: ReviewItem | None) -> list[object]:
        if not found:
            return [self._waiting()]
        lines: list[object] = [*checklist(found.checks)]
        if found.facts.score is not None:
            lines += [
                h("h4.calendar-later", "Difficulty ", h("b.calendar-figure", f"{found.facts.score:.1f}")),
                h("p.muted", why_so_hard(self.place.state.settings, found.facts.metrics)),
            ]
        return lines

    def _waiting(self) -> Markup:
        if error := self._review.error:
            return remark("bad", f"The checks did not finish. {error}")
        return h("div.late", progress(self._review.progress or Progress("Checking the board", None)))

    def _veil(self, entry: Entry) -> Markup:
        return empty(
            "The answer is hidden",
            "Play the board first, as a player would. Its answer and reasoning show when you come back.",
            button("Play it", act(self.place.play, entry.name), icon="play", kind="primary"),
            button("Show the answer", act(self.unveil, entry.readable().board.fingerprint), icon="eye"),
        )

    def _reasoning(self, found: ReviewItem | None) -> list[object]:
        if not found:
            return [h("h4", "Reasoning")]
        if not found.rating:
            return [empty("No reasoning", "Only a board with exactly one answer is rated. Edit it to see the repairs.")]
        model = self.place.state.settings.game.difficulty.model
        steps = step_list(
            model, found.rating.steps, self._step, lambda index: act(self.walk, None if index == self._step else index)
        )
        walk = [
            button("Previous step", act(self.stride, -1), icon="left", kind="bare quiet small", key=","),
            button("Next step", act(self.stride, 1), icon="right", kind="bare quiet small", key="."),
        ]
        return [h("div.row", h("h4.grow", "Reasoning"), walk), h("div.scroll", steps, id=f"ps-steps-{id(found)}")]

    def _finished(self) -> Markup:
        undo = self._deciding.undo_button()
        if skipped := len(undecided(self.place.state)):
            again = button("Go through them", self._deciding.start_over, kind="primary")
            return empty("You have seen every draft", f"You skipped {skipped:,}.", again, undo)
        month = button("Back to the month", act(self.place.turn_to, "Month"))
        return empty(
            "No draft is waiting",
            "Fill the coming weeks, or design a board, and it will be here to review.",
            month,
            undo,
        )

    def walk(self, step: int | None) -> None:
        self._step = step
        self._draw()

    def stride(self, by: int) -> None:
        """Past either end is the whole answer."""
        if (found := self._review.value) and found.rating:
            ring = [None, *range(len(found.rating.steps))]
            self.walk(ring[(ring.index(self._step) + by) % len(ring)])

    def hide_answers(self, on: bool) -> None:
        self.place.hides_answers = on
        self._draw()

    def unveil(self, fingerprint: str) -> None:
        self.place.context.spoilt.add(fingerprint)
        self._draw()
