"""What a match's buttons do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from studio.core.move import Move
from studio.core.words import counted
from studio.match.location import keep
from studio.match.match import Match
from studio.match.rules import BUILDING, Phase, Player
from studio.ui.kit.controls import remark
from studio.ui.kit.frame import Frame
from studio.ui.kit.html import act, h
from studio.ui.match.state import MatchState
from studio.ui.match.terms import read_terms, terms_form
from studio.ui.play import guide

_SCORING = (
    "In each round the fastest solver gets a point for each player, the next one fewer, and so on. Equal whole "
    "seconds share the higher score. Giving up or running out of time scores nothing and is charged the time limit. "
    "Most points wins, and a tie goes to the least total time."
)


class MatchActions:
    def __init__(self, frame: Frame, state: MatchState, refresh: Callable[[], None]) -> None:
        self._frame, self._state, self._refresh = frame, state, refresh

    @contextmanager
    def _acting(self) -> Iterator[Match]:
        """Give the match for an action, and redraw afterwards. Even a refusal may mean that it has moved on."""
        try:
            yield self._state.match
            self._frame.close_dialog()
        finally:
            self._refresh()

    @property
    def _seat(self) -> int:
        return self._state.seat or 0  # nobody sits at 0, so what is done there changes nothing

    def show_rules(self) -> None:
        self._frame.dialog("Rules", guide.rules(self._state.game), h("h4", "Scoring"), h("p", _SCORING))

    def offer_new(self) -> None:
        if now := self._state.match.snapshot():
            lost = (
                "Boards that are not saved will be lost."
                if now.phase is Phase.OVER
                else "This ends the match for everyone."
            )
            form = terms_form(self._state.game, now.terms, act(self.set_up, now.id))
            self._frame.dialog("New match", now.begun and remark("warn", lost), form)

    def set_up(self, replacing: str | None, form: dict[str, object]) -> None:
        with self._acting() as match:
            match.set_up(self._state.game, read_terms(form, self._state.game), replacing)

    def join(self, form: dict[str, str]) -> None:
        now = self._state.match.snapshot()
        if not self._state.one_screen and not self._seat and now and (player := now.named(form["name"])):
            return self.offer_seat_back(player)
        with self._acting() as match:
            match.join(form["name"], self._state.key)

    def offer_seat_back(self, player: Player) -> None:
        self._frame.confirm(
            f"Are you {player.name}?",
            f"{player.name} has a seat in this match. If it is yours, carry on here: any other page that has the seat "
            "loses it, and says so. If you are someone else, cancel and use another name.",
            f"Carry on as {player.name}",
            act(self.take_seat_back, player.seat),
            danger=True,  # so that a second Enter, from someone else of that name, does not take the seat
        )

    def take_seat_back(self, seat: int) -> None:
        with self._acting() as match:
            match.take_seat_back(seat, self._state.key)

    def sit(self, seat: int) -> None:
        self._state.seat = seat
        self._refresh()

    def begin(self) -> None:
        with self._acting() as match:
            match.begin()

    def offer_to_go_on(self, seat: int, round: int) -> None:
        if (now := self._state.match.snapshot()) and (player := now.player(seat)):
            fate = "leaves the match" if round == BUILDING else "gives up this round, and can play the next"
            self._frame.confirm(
                f"Go on without {player.name}?",
                f"{player.name} {fate}.",
                "Go on",
                act(self.go_on_without, seat, round),
                danger=True,
            )

    def go_on_without(self, seat: int, round: int) -> None:
        with self._acting() as match:
            match.go_on_without(seat, round)

    def move(self, move: Move) -> None:
        with self._acting() as match:
            match.move(self._seat, move)

    def ready(self) -> None:
        with self._acting() as match:
            match.ready(self._seat)

    def unready(self) -> None:
        with self._acting() as match:
            match.unready(self._seat)

    def start(self) -> None:
        match, seat = self._state.match, self._seat
        if not self._frame.busy:
            self._frame.task("Fetching the board", lambda watch: match.start(seat, watch), lambda _: self._refresh())

    def offer_to_give_up(self) -> None:
        self._frame.confirm(
            "Give up?",
            "You score nothing in this round, and are charged the time limit.",
            "Give up",
            self.give_up,
            danger=True,
        )

    def give_up(self) -> None:
        with self._acting() as match:
            match.give_up(self._seat)

    def keep(self) -> None:
        workspace = self._state.workspace
        boards, plays = keep(self._state.match, workspace)
        saved = f"Saved {counted(boards, 'unscheduled draft')} and {counted(plays, 'play')} in {workspace.folder.name}."
        self._frame.say(saved if boards or plays else "They are saved already.")
