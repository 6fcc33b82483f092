"""A match as one screen shows it."""

from markupsafe import Markup

from studio.core.board import Board
from studio.core.play import Play
from studio.core.verdict import Solution, Verdict
from studio.match.rules import BUILDING, Player, Snapshot
from studio.ui.kit.controls import button, remark
from studio.ui.kit.frame import Frame
from studio.ui.kit.html import Action, h
from studio.ui.kit.jobs import BackgroundResult, Job
from studio.ui.kit.panel import Panel, box, reveal
from studio.ui.match import scores
from studio.ui.match.actions import MatchActions
from studio.ui.match.pages import MatchPages
from studio.ui.match.seat import TabKey
from studio.ui.match.state import MatchState
from studio.ui.play import guide
from studio.ui.play.clock import Clock
from studio.ui.play.surface import Surface
from studio.workspace import Workspace
from studio.workspace.rules import verdict_sentence

_SECONDS_BETWEEN_LOOKS = 0.4
_SECONDS_TO_PROVE = 10.0


class MatchScreen:
    """Shows a match. With a `way_out` it is part of the play screen, where the players take turns."""

    def __init__(self, frame: Frame, workspace: Workspace, way_out: Action | None = None) -> None:
        self.frame, self.game = frame, workspace.game
        self._tab_key = TabKey(frame.guard, self._recognise)
        self._state = MatchState(workspace, way_out is not None)
        self.actions = MatchActions(frame, self._state, self.refresh)
        self._pages = MatchPages(frame, self._state, self.actions, way_out)
        self._shown: Snapshot | None = None
        self._looking, self._proof = Job(frame.guard), BackgroundResult[Solution](frame.guard, self.refresh)
        self._surface, self._clock = Surface(frame, self.actions.move), Clock(frame.guard, lambda _: self.refresh())
        self._title, self._side, self._sheet = (
            Panel(frame.guard, name) for name in ("grow", "play-body", "match-sheet")
        )
        self._timer = box("", self._clock)
        side = box("column play-side", box("play-head", self._title, self._timer), self._side)
        self._playing = box("play-layout hidden", self._surface.widget, side)
        self.widget = box("match", self._tab_key, self._sheet, self._playing)

    def start(self) -> None:
        """Draw, and keep following what the other players and the time limit do."""
        self._looking.later(_SECONDS_BETWEEN_LOOKS, self._look)
        self.refresh()

    def stop(self) -> None:
        self._looking.abandon()
        self._state.seat = None
        self._clear_board()

    def _look(self) -> None:
        self._looking.later(_SECONDS_BETWEEN_LOOKS, self._look)
        if self._follow_seat() or self._state.match.snapshot() != self._shown:
            self.refresh()

    def _recognise(self, key: str) -> None:
        if not self._state.one_screen:
            self._state.key = key
            self.start()

    def _follow_seat(self) -> bool:
        """Return whether this page has gained or lost a seat, and tell a player whose seat another page has taken."""
        held = self._state.seat
        if not self._state.find_seat():
            return False
        self.frame.dismiss()
        if (now := self._state.match.snapshot()) and (player := now.player(held)):
            self.frame.close_dialog()
            self.frame.say(f"Another page has taken the seat of {player.name}.", "warn", lasting=True)
        return True

    def refresh(self) -> None:
        if not self._looking.running:  # out of view, or the browser has yet to say who is there
            return
        self._follow_seat()
        before, now = self._shown, self._state.match.snapshot()
        self._shown = now
        if self._state.one_screen and before and now:
            self._cover_if_done(before, now)
        player = now.player(self._state.seat) if now else None
        play = self._state.match.play(player.seat) if player else None
        if now and player and play:
            self._show_board(now, player, play)
        else:
            self._clear_board()
            self._sheet.show(self._pages.markup(now))
        reveal(self._playing, play is not None)
        reveal(self._sheet, play is None)

    def _cover_if_done(self, before: Snapshot, now: Snapshot) -> None:
        player = now.player(self._state.seat)
        if now.id != before.id:
            self._state.seat, self._state.last_ending = None, ""
        elif player and (player not in now.awaited or now.round != before.round):
            turn = now.turn(before.round, player.seat)
            self._state.seat = None
            self._state.last_ending = f"{player.name}: {scores.ending(turn).lower()}." if turn.outcome else ""

    def _clear_board(self) -> None:
        self._proof.forget()
        self._surface.clear()
        self._side.show()

    def _show_board(self, now: Snapshot, player: Player, play: Play) -> None:
        self._sheet.show()
        self._surface.show(play)
        reveal(self._timer, now.round != BUILDING)
        if now.round == BUILDING:
            title, line = f"Lay out the {self.game.supply}", f"{player.name}, nobody else sees this."
            advice = self._judged(play.board)
            end = button(
                "Ready",
                self.actions.ready,
                icon="check",
                kind="primary grow",
                disabled=bool(self.game.rules.why_not(play.board)),
            )
        else:
            builder, started = now.builder(now.round, player.seat), now.turn(now.round, player.seat).started or 0
            title, line = (
                f"Round {now.round} of {now.rounds}",
                f"{builder.name}'s board" if builder else "A generated board",
            )
            advice = h("p", self.game.rules.text[0])
            end = button("Give up", self.actions.offer_to_give_up, icon="close", kind="grow")
            self._clock.reading = started + now.terms.seconds - self._state.match.clock(), -1
        self._title.show(h("h2", title), h("p.muted.clip", line))
        story = advice, guide.controls(self.game, play), h("h4", "Players"), scores.roster(now, player.seat)
        rules = button("Rules", self.actions.show_rules, icon="help", key="?")
        self._side.show(h("div.row", end, rules), h("section.card.stack.scroll.play-story", story))

    def _judged(self, board: Board) -> Markup:
        """Say whether a layout is the only one that gives its clues, which its builder cannot see."""
        unfinished = self.game.rules.why_not(board)
        self._proof.ask(
            None if unfinished else board, lambda watch: self.game.solver.solve(board, 2, _SECONDS_TO_PROVE, watch)
        )
        if not (solution := self._proof.value):
            return remark("plain", unfinished or "Looking for other answers…")
        sentence = verdict_sentence(board, solution.verdict)
        if solution.verdict is Verdict.UNIQUE:
            return remark("good", sentence)
        return remark("warn", f"{sentence} It can still be played: any answer wins.")
