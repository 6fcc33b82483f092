"""Who is at this screen of a match."""

from studio.match.location import open_match
from studio.workspace import Workspace


class MatchState:
    """Knows whose seat a screen shows. At `one_screen` the players take turns, and otherwise a `key` holds one."""

    def __init__(self, workspace: Workspace, one_screen: bool) -> None:
        self.workspace, self.game, self.one_screen = workspace, workspace.game, one_screen
        self.match = open_match(workspace, "turns" if one_screen else "race")
        self.key = ""  # it stays empty at one screen
        self.seat: int | None = None
        self.last_ending = ""  # how the turn before a hand-over ended

    def find_seat(self) -> bool:
        """Look up the seat that the tab's key holds now, and return whether that has changed."""
        before = self.seat
        if self.key:
            self.seat = self.match.seat_of(self.key)
        return self.seat != before
