"""Who is at this screen of a match."""

from collections.abc import Callable

from studio.match.location import open_match
from studio.workspace import Workspace


class MatchState:
    """At `one_screen` the players take turns. Otherwise a browser holds one seat, by a key that it is to `keep`."""

    def __init__(self, workspace: Workspace, one_screen: bool, keep: Callable[[str], object]) -> None:
        self.workspace, self.game, self.one_screen, self._keep = workspace, workspace.game, one_screen, keep
        self.match = open_match(workspace, "turns" if one_screen else "race")
        self.seat: int | None = None
        self.former_seat: int | None = None  # one that this browser held in a tab that is gone
        self.last_ending = ""  # how the turn before a hand-over ended
        self._former_key = ""

    def recognise(self, tab_key: str, browser_key: str) -> None:
        self.seat, self.former_seat = self.match.seat_of(tab_key), self.match.seat_of(browser_key)
        self._former_key = browser_key

    def join(self, name: str) -> None:
        key = self.match.join(name)
        if not self.one_screen:
            self._keep(key)
            self.seat = self.match.seat_of(key)

    def sit(self, seat: int) -> None:
        self.seat = seat
        if seat == self.former_seat:
            self._keep(self._former_key)
