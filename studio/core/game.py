"""What a game offers, in parts. Layers above the games use nothing else of them.

Rules, editing and a solver make a game. Screens leave out each other part that it lacks (see `Game.can_play` and the
like). Methods import their machinery when called, so that commands start at once.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from studio.core.board import Answer, Board, Piece
from studio.core.errors import Refused
from studio.core.fields import Fields
from studio.core.geometry import Cell, Port
from studio.core.play import Play
from studio.core.rating import Model, Rating, Step, Weights, answer_to_rate
from studio.core.recipe import Option, Order, Recipe
from studio.core.scene import Light, Scene, Sprite
from studio.core.verdict import Outlook, Solution, Verdict
from studio.core.watch import Watch

B = TypeVar("B", bound=Board)


class Tool(NamedTuple):
    """A brush of the editor. One with no glyphs moves the board's fixture of the same name."""

    name: str
    label: str
    key: str
    sprite: Sprite
    glyphs: str = ""  # repeated clicks on a cell cycle through these, then empty it
    style: int = 0


class Setting(NamedTuple):
    """A setting of one board, as the editor shows it: a switch, or a number within `span`."""

    name: str
    label: str
    value: int
    span: tuple[int, int] | None = None
    help: str = ""
    sprite: Sprite | None = None  # where the number counts one kind of piece


class TraceReport(NamedTuple):
    lines: list[str]  # a sentence for each beam, then anything else worth saying
    data: dict[str, Any]  # what `studio trace --json` prints


@dataclass(frozen=True)
class Change:
    """A proved-unique board near another. It keeps the labels and has its answer laid."""

    board: Board
    text: str  # what to do, such as "Add a wall at row 2, column 3"
    cells: tuple[Cell, ...]  # those that change
    keeps_answer: bool
    fair: bool = True  # the changed board needs no guess


class Purpose(NamedTuple):
    """What one clue does for a board."""

    text: str
    rival: Board | None = None  # the board without the clue, with a route laid that the clue rules out


@dataclass(frozen=True)
class Request:
    """What an aid must respect."""

    watch: Watch
    locked: frozenset[Cell] = frozenset()
    weights: Weights | None = None
    locked_fixtures: frozenset[str] = frozenset()  # names of those that stay on their ports
    recipe: Recipe | None = None  # what a completed sketch must fit; with none, any tray will do
    seed: str = ""
    symmetry: str | None = None  # a key of `PATTERNS`
    symmetric_gems: bool = False  # as in an `Order`
    motif: str | None = None  # a key of `Model.motifs` that every offer must have
    deduction: str | None = None  # a key of `Model.rungs` that must be the crux of every offer
    opening: str | None = None  # a key of `Model.rungs` that must be the first step of every offer

    def is_met_by(self, rating: Rating) -> bool:
        """Return whether a rated board has the motif, the crux and the opening that were asked for."""
        if self.motif and self.motif not in rating.motifs:
            return False
        if self.deduction and not (rating.crux and rating.crux.rung == self.deduction):
            return False
        return not self.opening or bool(rating.opening and rating.opening.rung == self.opening)


@dataclass(frozen=True)
class Aid(Generic[B]):
    """One of the assistant's offers besides repairs. `find` gives changes, best first, or raises `Refused`."""

    name: str
    label: str
    help: str
    find: Callable[[B, Request], list[Change]]
    needs_unique: bool
    needs_idle: bool = False  # it has something to offer only where a clue is idle
    takes_crux: bool = False  # its offers meet the request's motif, crux and opening


class Lesson(NamedTuple):
    """A page of the tutorial: a unique board with its answer laid, and what it teaches."""

    title: str
    text: str
    board: Board


class Rules(ABC, Generic[B]):
    """What a board is, and what wins on it."""

    text: tuple[str, ...]  # paragraphs for a player
    keys: tuple[str, ...]  # the game's own keys in a board file

    @abstractmethod
    def read(self, values: Fields) -> B:
        """Read a board from the game's own keys, which are in lower case. This is the inverse of `write`."""

    @abstractmethod
    def write(self, board: B) -> dict[str, Any]:
        """Return the game's own keys as JSON values, `grid` as a list of rows. Packs hold that of `board.puzzle`."""

    @abstractmethod
    def trace(self, board: B) -> TraceReport: ...

    @abstractmethod
    def scene(self, board: B, light: Light = Light.USUAL, focus: Port | None = None) -> Scene: ...

    @abstractmethod
    def why_not(self, board: B) -> str | None:
        """Return why the intended pieces are not an answer that uses the whole supply, as a sentence.

        None if they are.
        """

    @abstractmethod
    def supply_size(self, board: B) -> int: ...

    @abstractmethod
    def misfits(self, board: B, recipe: Recipe) -> list[str]:
        """List how a board differs from a recipe's options, such as "3 mirrors, not 2". Size is not judged here."""

    def explained(self, boards: Sequence[B]) -> Sequence[str]:
        """Return the paragraphs of `text` that a player of these boards needs."""
        return self.text

    def hidden_beams(self, board: B) -> Collection[Port]:
        """Return the ports whose beam a scene shows only in focus, or with `Light.ALL`. A click puts one in focus."""
        return ()

    def par(self, answer: Answer) -> int | None:
        return None

    def route(self, board: B) -> str | None:
        """Return a digest of the laid route, the same when turned, flipped or reversed. None if routes may recur."""
        return None

    def pattern(self, board: B) -> str | None:
        """Return the lefts and rights of the laid route, the same when flipped or reversed.

        None if the game has none.
        """
        return None

    def parting(self, board: B, one: Answer, other: Answer) -> Cell:
        """Return the cell at which to say that two answers differ."""
        return min(set(one) ^ set(other))[:2]


class Editing(ABC, Generic[B]):
    """What the editor can do to a board."""

    @abstractmethod
    def blank(self, recipe: Recipe) -> B: ...

    @abstractmethod
    def tools(self, board: B) -> Sequence[Tool]:
        """Return every brush but the eraser. Keys are digits, or letters other than E, U, Y and Z."""

    @abstractmethod
    def settings(self, board: B) -> Sequence[Setting]: ...

    @abstractmethod
    def with_setting(self, board: B, name: str, value: int) -> B: ...

    def preset(self, board: B, recipe: Recipe) -> B:
        """Return the board with the settings that the recipe decides, such as its tray."""
        for setting in self.settings(self.blank(recipe)):
            board = self.with_setting(board, setting.name, setting.value)
        return board

    def port_text(self, board: B, port: Port) -> str | None:
        """Return what is written at a port, where the game lets the designer type there."""
        return None

    def typed(self, board: B, port: Port, text: str) -> B:
        raise Refused("Nothing can be typed at a port in this game.")


class Solver(ABC, Generic[B]):
    @abstractmethod
    def solve(
        self, board: B, limit: int | None = 2, seconds: float | None = None, watch: Watch | None = None
    ) -> Solution:
        """Find the board's exact verdict, and its answers up to `limit`.

        If it is cancelled or runs out of time, it returns what it has, with `unknown` unless the verdict is certain.
        """

    @abstractmethod
    def recount(self, board: B, seconds: float | None = None, watch: Watch | None = None) -> Solution:
        """Solve the board again, with a limit of 2, by a plain solver that shares no search code with `solve`."""


class Difficulty(ABC, Generic[B]):
    model: Model

    @abstractmethod
    def rate(self, board: B, watch: Watch | None = None) -> Rating:
        """Work out a board's reasoning and score. Raises `Refused` for a board that is not unique, and `Cancelled`."""

    def reason(self, board: B, watch: Watch | None = None) -> Sequence[Step]:
        """Return the facts of any board, finished or not. Each of them holds in every answer."""
        return ()


class PieceCount(Difficulty[B]):
    """The difficulty of a game with no model of its own: the score is the number of pieces, with no reasoning."""

    model = Model(
        version=1,
        rungs={"unexplained": "Not explained"},
        metrics={
            "pieces": "Pieces in the answer",
            "hardest_rung": "Always 1",
            "steps_unexplained": "One for each piece",
            "guesses": "Always 0: without reasoning, none is known",
            "interest": "Always 0",
        },
        weights={"pieces": 1.0},
        reasons={"pieces": "{pieces} to place"},
        baseline=("pieces",),
        measures={"pieces": "Pieces"},
    )

    def __init__(self, solver: Solver[B]) -> None:
        self._solver = solver

    def rate(self, board: B, watch: Watch | None = None) -> Rating:
        count = len(answer := answer_to_rate(self._solver.solve(board, watch=watch), watch or Watch()))
        metrics = {"pieces": count, "hardest_rung": 1, "steps_unexplained": count, "guesses": 0, "interest": 0.0}
        return Rating(float(count), (), metrics, answer)


class Assistant(Generic[B]):
    """Offers proved changes to a painted board. This base class offers none."""

    aids: tuple[Aid[B], ...] = ()
    clue_glyphs = ""  # the clues that stand on cells, which `what_if`, `count_answers` and `purpose` judge

    def what_if(self, board: B, watch: Watch | None = None) -> Mapping[Piece, Verdict]:
        raise Refused("This game has no what-if overlay.")

    def count_answers(self, board: B, glyphs: str, watch: Watch | None = None) -> Mapping[Piece, Outlook]:
        """Count the answers that are left after painting any one of `glyphs`, which are clues or the empty cell."""
        raise Refused("This game has no what-if overlay.")

    def purpose(self, board: B, cell: Cell, watch: Watch | None = None) -> Purpose:
        """Say what the clue on a cell rules out."""
        raise Refused("This game has no clues on its cells.")

    def idle(self, board: B, watch: Watch | None = None) -> list[Cell]:
        """List the clues of a unique board that could each be removed and leave it unique."""
        return []

    def repair(self, board: B, request: Request) -> list[Change]:
        """List the changes that make the board unique, best first. There are none if it is unique already."""
        return []

    def complete(self, board: B, request: Request) -> Iterator[Change]:
        """Yield unique boards that keep all that is locked in a sketch, and as much else as they can.

        With none, it raises `Refused` with what is in the way and the smallest concession that works.
        """
        raise Refused("This game cannot complete a sketch.")


class Generator(Generic[B]):
    """Makes boards to order. This base class makes none."""

    wishes: tuple[Option, ...] = ()  # what an order can fix besides the game's options
    symmetric_glyphs = ""  # a symmetry governs which cells hold one of these
    kept_glyphs = ""  # the cells of an order's `keep` that hold one of these stay as they are

    def generate(self, order: Order, watch: Watch | None = None) -> tuple[B, Rating]:
        """Make a unique board with its answer laid. Raises `Refused`, soon, with the condition that cannot be met."""
        raise Refused("This game has no generator.")

    def route_count(self, recipe: Recipe) -> int | None:
        """Count a recipe's different routes. None if routes may recur, or are more than a series needs."""
        return None


class Playing(Generic[B]):
    """Lets a board be played. This base class refuses to."""

    controls = ""  # what a tap does, as sentences for a player

    def play(self, board: B) -> Play:
        raise Refused("This game cannot be played in the studio.")

    def lessons(self) -> Sequence[Lesson]:
        return ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[B]):
    name: str
    title: str
    piece: str  # what the player puts down: "mirror"
    supply: str  # where the pieces wait: "tray"
    options: tuple[Option, ...]  # columns of the weekday table; the first counts the pieces
    week: tuple[Recipe, ...]  # the default weekday table, Monday first
    rising_days: int = 7  # the score must rise through this many days from Monday

    rules: Rules[B]
    editing: Editing[B]
    solver: Solver[B]

    difficulty: Difficulty[B] = None  # type: ignore[assignment]  # `PieceCount` unless given
    assistant: Assistant[B] = field(default_factory=Assistant)
    generator: Generator[B] = field(default_factory=Generator)
    playing: Playing[B] = field(default_factory=Playing)
    # For a game played in matches: an empty board with a random stock fixed, from a recipe and a seed.
    match_board: Callable[[Recipe, str], B] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "difficulty", self.difficulty or PieceCount(self.solver))

    @property
    def can_explain(self) -> bool:
        return not isinstance(self.difficulty, PieceCount)

    @property
    def can_assist(self) -> bool:
        return type(self.assistant) is not Assistant

    @property
    def can_generate(self) -> bool:
        return type(self.generator) is not Generator

    @property
    def can_play(self) -> bool:
        return type(self.playing) is not Playing


AnyGame = Game[Any]
