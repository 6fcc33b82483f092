"""The play screen."""

from markupsafe import Markup

from studio.core.board import Board
from studio.core.move import Move
from studio.core.watch import Watch
from studio.core.words import day_name
from studio.ui.browsing import following
from studio.ui.kit.controls import button, empty, field, remark, switch
from studio.ui.kit.html import act, h
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.kit.panel import Panel, box, reveal
from studio.ui.library import LibraryDialog
from studio.ui.match.screen import MatchScreen
from studio.ui.play import guide, report
from studio.ui.play.attempt import Attempt, HintPlace
from studio.ui.play.clock import Clock
from studio.ui.play.session import PlaySession
from studio.ui.play.surface import Surface
from studio.ui.screen import AppContext, Navigation, Screen
from studio.workspace import clock
from studio.workspace.entry import title_of
from studio.workspace.facts import Facts, facts

_WAYS_BACK = {"editor": "design", "review": "calendar", "calendar": "calendar"}


class PlayScreen(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        guard, self._game = self.frame.guard, self.workspace.game
        self.session = PlaySession(self.workspace, context.answers_seen)
        self._library = LibraryDialog(context, "Choose a board to play", self.take_up, answers=False)
        self._surface, self._clock = Surface(self.frame, self._move, self.read), Clock(guard, self._sight)
        self._title, self._side = Panel(guard, "grow"), Panel(guard, "play-body")
        self._facts = BackgroundResult[Facts](guard, self._draw)
        self._head = box("play-head", self._title, self._clock)
        side = box("column play-side", self._head, self._side)
        self._alone = box("play-layout", self._surface.widget, side)
        self.widget = box("screen", self._alone)
        self._match: MatchScreen | None = None
        self._source, self._in_match = "", False

    def enter(self, visit: Navigation) -> None:
        asked = visit if visit.board or visit.name else self.context.editing
        entry = self.workspace.state().named.get(asked.name or "")
        try:
            if asked is visit:
                self._source, self._in_match = visit.source or ("editor" if visit.board else ""), False
                self.session.editing = self.context.editing.board
                board = visit.board or self.workspace.entry(visit.name or "").readable().board
                self.session.take_up(board, entry, own=self._source == "editor")
            else:
                self.session.arrive(asked.board, entry, clock.today())
                attempt = self.session.current
                self._source = "editor" if attempt and attempt.board == asked.board else self._source
        finally:
            self.show_match(self._in_match)

    def bookmark(self) -> Navigation:
        entry = self.session.current and self.session.current.entry
        return Navigation(name=entry.name if entry else None, page="match" if self._in_match else "")

    def resume(self, bookmark: Navigation) -> None:
        if (entry := self.workspace.state().named.get(bookmark.name or "")) and entry.board:
            self.take_up(entry.name)
        self.show_match(bookmark.page == "match" and self._game.match_board is not None)

    def leave(self) -> None:
        if self._match:
            self._match.stop()
        self.frame.guard(self.session.step_away)  # a log that cannot be written must not hold the player here

    def refresh(self) -> None:
        if self._match and self._in_match:
            self._match.refresh()
        else:
            self._draw()

    def show_match(self, shown: bool) -> None:
        if shown and not self._match:
            self._match = MatchScreen(self.frame, self.workspace, act(self.show_match, False))
            self.widget.children += (self._match.widget,)
        self._in_match = shown
        reveal(self._alone, not shown)
        if self._match:
            reveal(self._match.widget, shown)
            if shown:
                self._match.start()
            else:
                self._match.stop()
        self._sight(True)

    def _sight(self, visible: bool) -> None:
        if attempt := self.session.attempt:
            if visible and self.in_view and not self._in_match:
                attempt.attend(True)
            else:
                self.session.step_away()
        self._draw()

    def _draw(self) -> None:
        attempt = self.session.attempt
        reveal(self._surface.widget, attempt is not None)
        reveal(self._head, attempt is not None)
        if not attempt:
            design = button("Design a board", act(self.go_back, "editor"), kind="primary")
            return self._side.show(
                empty("There is no board to play yet", "Design one, fill the calendar, or try the tutorial.", design),
                self._ways(),
            )
        self._facts.ask(attempt, lambda watch: self._look_into(attempt, watch))
        known, play = self._facts.value, attempt.play
        rated = bool(known and known.metrics)
        hints = play.hints_left if rated and (play.hints_left or play.hints_used) else None
        shown = attempt.frames[attempt.reading.frame] if attempt.reading else None
        self._surface.show(play, hints=hints, answer=self._answer(attempt, known), hint_frame=shown)
        self._clock.reading = attempt.seconds, int(attempt.running)
        self._title.show(self._heading(attempt))
        body = self._lesson(attempt) if self.session.lesson is not None else self._progress(attempt, known, rated)
        self._side.show(self._ways(), h("section.card.stack.scroll.play-story", body))

    def _look_into(self, attempt: Attempt, watch: Watch) -> Facts:
        known = facts(self.workspace, attempt.board, watch=watch)
        if known.metrics:
            # The play works out its reasoning when first asked, which must not hold up a tap.
            _ = attempt.play.par, attempt.play.hints_left
        return known

    def _answer(self, attempt: Attempt, known: Facts | None) -> Board | None:
        if not attempt.over or attempt.play.won:
            return None
        return attempt.board.with_answer(known.answer) if known and known.answer else attempt.board

    def _heading(self, attempt: Attempt) -> list[Markup]:
        labels, date, lesson = attempt.board.labels, attempt.entry and attempt.entry.date, self.session.lesson
        if lesson is not None:
            return [
                h("h2", "Tutorial"),
                h(
                    "p.muted",
                    f"Lesson {lesson + 1} of {count}"
                    if (count := len(self._game.playing.lessons())) > 1
                    else "Try it on the board",
                ),
            ]
        title, *rest = [day_name(date), labels.title] if date else [title_of(attempt.board)]
        return [
            h("h2.clip", title),
            h("p.muted.clip", " · ".join(filter(None, (*rest, labels.author))) or self._game.title),
        ]

    def _progress(self, attempt: Attempt, known: Facts | None, rated: bool) -> list[object]:
        entry, tester = attempt.entry, self.session.tester
        if attempt.play.won:
            number = f"#{self.workspace.number(entry.date)}" if entry and entry.date else attempt.board.labels.title
            state: list[object] = [
                report.win(attempt, rated, number, act(self.frame.say, "Copied the share card.")),
                report.hint(attempt, self.read),
            ]
        elif attempt.over:
            shown = (
                "The board shows the answer." if known and known.answer else "The board shows the designer's pieces."
            )
            state = [report.tally(attempt, rated), remark("info", h("b", "You gave up. "), shown)]
        else:
            state = [
                report.tally(attempt, rated),
                report.hint(attempt, self.read),
                not attempt.reading and h("p", self._game.rules.text[0]),
                not attempt.reading and guide.controls(self._game, attempt.play),
            ]
        if attempt.over:
            later = following(self.workspace.state(), entry.name) if entry and self._source != "review" else None
            ends = [
                button("Play again", self.again),
                later and button("Next board", act(self.take_up, later.name), key="n"),
            ]
        else:
            ends = [button("Give up", self.give_up, icon="close")]
        names = [("Tester's name", tester, self.sign)]
        if attempt.over:
            names = [("Next tester's name", tester, self.sign), ("This play was by", attempt.tester, self.correct_name)]
        fields = [
            field(label, h("input.input", value=name, placeholder="Optional", maxlength=100, data_change=change))
            for label, name, change in names
        ]
        why = "Such a play is logged, and left out when the difficulty model is fitted"
        return [
            state,
            report.warning(attempt, known),
            h("div.row.play-ends", ends),
            h(
                "div.play-log",
                fields,
                switch("My own board, or I knew its answer", attempt.own, self.mark_own, title=why),
            ),
        ]

    def _lesson(self, attempt: Attempt) -> list[object]:
        index, lessons = self.session.lesson or 0, self._game.playing.lessons()
        more, won = index + 1 < len(lessons), attempt.play.won
        steps = [
            index > 0 and button("Previous lesson", act(self.open_lesson, index - 1), icon="left"),
            more
            and button(
                "Next lesson", act(self.open_lesson, index + 1), icon="right", kind="primary" if won else "", key="n"
            ),
        ]
        return [
            h("h3", lessons[index].title),
            h("p", lessons[index].text),
            report.hint(attempt, self.read),
            won and remark("good", h("b", "Solved! "), "That is all there is to it." if not more else None),
            h("div.row", steps) if len(lessons) > 1 else None,
            h("h4", "The rules"),
            guide.rules(self._game),
            guide.controls(self._game, attempt.play),
        ]

    def _ways(self) -> Markup:
        if self.session.lesson is not None:
            return h(
                "div.row",
                button("Close the tutorial", act(self.open_lesson, None), icon="left", kind="grow", key="escape ?"),
            )
        attempt = self.session.attempt
        kind = "grow primary" if attempt and attempt.over else "grow"
        return h(
            "div.row.wrap.play-ways",
            self._source
            and button(
                f"Back to the {self._source}", act(self.go_back, self._source), icon="left", kind=kind, key="escape"
            ),
            button("Boards…", self._library.open, kind="grow", key="o"),
            button("Tutorial", act(self.open_lesson, 0), kind="grow", key="?"),
            self._game.match_board
            and button("Match", act(self.show_match, True), kind="grow", title="Take turns at this screen"),
        )

    def _move(self, move: Move) -> None:
        try:
            self.session.move(move)
        finally:
            self._draw()

    def take_up(self, name: str) -> None:
        entry = self.workspace.entry(name)
        self.session.take_up(entry.readable().board, entry)
        self.frame.close_dialog()
        self._sight(True)

    def again(self) -> None:
        if attempt := self.session.current:
            self.session.take_up(attempt.board, attempt.entry)
            self._sight(True)

    def give_up(self) -> None:
        try:
            self.session.give_up()
        finally:
            self._draw()

    def open_lesson(self, lesson: int | None) -> None:
        self.session.open_lesson(lesson)
        self._sight(True)

    def sign(self, tester: str) -> None:
        self.session.sign(tester)
        self._draw()

    def correct_name(self, tester: str) -> None:
        self.session.correct_name(tester)
        self._draw()

    def read(self, reading: HintPlace | None) -> None:
        """Show a frame of a hint's reason, or with None, the player's own board again."""
        if attempt := self.session.attempt:
            attempt.reading = reading
        self._draw()

    def mark_own(self, own: bool) -> None:
        self.session.mark_own(own)
        self._draw()

    def go_back(self, source: str) -> None:
        self.context.go(_WAYS_BACK[source], Navigation())
