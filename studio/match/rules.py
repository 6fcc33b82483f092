"""A match at one moment: whose turn it is to do what, and the score. It holds no layout, so anyone may see it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from studio.core.board import Board
from studio.core.game import AnyGame
from studio.core.recipe import ANY_SCORE, Recipe
from studio.core.words import same_name
from studio.results.plays import PlayOutcome

MOST_PLAYERS = 6
LONGEST_MINUTES = 180
BUILDING = 0  # the round in which the boards are laid out


class Terms(NamedTuple):
    recipe: Recipe
    seconds: int  # the time limit for a board


def usual_terms(game: AnyGame) -> Terms:
    options = {option.name: option.low for option in game.options} | {game.options[0].name: 10}
    return Terms(Recipe((8, 8), options, ANY_SCORE), 600)


class Phase(Enum):
    LOBBY = auto()
    BUILDING = auto()
    SOLVING = auto()
    OVER = auto()


class Player(NamedTuple):
    seat: int
    name: str
    ready: bool


class Turn(NamedTuple):
    """One player's part in one round."""

    started: float | None = None  # by the server's clock
    outcome: PlayOutcome | None = None
    seconds: float = 0.0  # taken, once there is an outcome
    taps: int = 0


class Standing(NamedTuple):
    place: int  # shared by players who are level on points and time
    player: Player
    points: int
    seconds: int


@dataclass(frozen=True)
class Snapshot:
    id: str
    terms: Terms
    blank: Board  # empty, with the shared stock
    begun: bool
    players: tuple[Player, ...]
    turns: Mapping[tuple[int, int], Turn]  # by round and seat

    @property
    def phase(self) -> Phase:
        if not self.begun:
            return Phase.LOBBY
        if not self.players or not all(player.ready for player in self.players):
            return Phase.BUILDING
        return Phase.SOLVING if self.rounds_played < self.rounds else Phase.OVER

    @property
    def rounds(self) -> int:
        return max(len(self.players) - 1, 1)

    @property
    def rounds_played(self) -> int:
        return next((done for done in range(self.rounds) if self._unfinished(done + 1)), self.rounds)

    @property
    def round(self) -> int:
        """The one in progress. Solving begins with round 1."""
        return self.rounds_played + 1 if self.phase is Phase.SOLVING else BUILDING

    @property
    def awaited(self) -> list[Player]:
        """The players for whom the match is waiting."""
        if self.phase is Phase.BUILDING:
            return [player for player in self.players if not player.ready]
        return self._unfinished(self.round) if self.phase is Phase.SOLVING else []

    def _unfinished(self, round: int) -> list[Player]:
        return [player for player in self.players if not self.turn(round, player.seat).outcome]

    def player(self, seat: int | None) -> Player | None:
        return next((player for player in self.players if player.seat == seat), None)

    def named(self, name: str) -> Player | None:
        """Return the player with this name, however it is capitalised or spaced."""
        return next((player for player in self.players if same_name(player.name, name)), None)

    def turn(self, round: int, seat: int) -> Turn:
        return self.turns.get((round, seat), Turn())

    def builder(self, round: int, seat: int) -> Player | None:
        """Return the player whose board this seat gets in a round. A lone player's is generated, and has no builder."""
        seats = [player.seat for player in self.players]
        return self.players[(seats.index(seat) + round) % len(seats)] if len(seats) > 1 else None

    def charged(self, round: int, seat: int) -> int:
        """Return the whole seconds that a round counts for. Anything but a win is charged the time limit."""
        turn = self.turn(round, seat)
        return int(turn.seconds) if turn.outcome is PlayOutcome.WON else self.terms.seconds

    def points(self, round: int, seat: int) -> int:
        """Return a round's points: one for each player, less one for each who was faster."""
        won = [player.seat for player in self.players if self.turn(round, player.seat).outcome is PlayOutcome.WON]
        faster = sum(self.charged(round, other) < self.charged(round, seat) for other in won)
        return len(self.players) - faster if seat in won else 0

    @property
    def standings(self) -> list[Standing]:
        """Rank the players over the rounds that have ended, by most points and then by least time."""
        played = range(1, self.rounds_played + 1)
        marks = {
            player: (
                -sum(self.points(r, player.seat) for r in played),
                sum(self.charged(r, player.seat) for r in played),
            )
            for player in self.players
        }
        return sorted(
            Standing(1 + sum(other < mark for other in marks.values()), player, -mark[0], mark[1])
            for player, mark in marks.items()
        )
