"""What a pack holds, how it is asked for, and its limits."""

import datetime as dt
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import BinaryIO, NamedTuple

from studio.core.board import Answer, Board, Labels
from studio.core.game import AnyGame, Lesson
from studio.core.rating import Hint
from studio.core.words import counted
from studio.files.text import MB, check_length, decode
from studio.games import game_of
from studio.workspace.collections.collection import Section
from studio.workspace.collections.grades import GRADES
from studio.workspace.series.branding import LONGEST_LINE, LONGEST_TEXT, Branding

FORMAT = 1
OPEN_DAYS = 7  # past boards that every player may open
MOST_DAYS = 5_000
LARGEST_TEXT = 16 * MB  # a JSON or CSV pack, or one file of a ZIP
LONGEST_HINT = 20_000  # characters
SECONDS_TO_PROVE = 60.0

# White space, and what XML, a terminal or UTF-8 cannot carry.
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


class Paper(NamedTuple):
    label: str
    inches: tuple[float, float]


PAPERS = {
    "a4": Paper("A4", (210 / 25.4, 297 / 25.4)),
    "letter": Paper("Letter", (8.5, 11.0)),
    "a5": Paper("A5", (148 / 25.4, 210 / 25.4)),
    "6x9": Paper("6 × 9 in", (6.0, 9.0)),
}


class PackPuzzle(NamedTuple):
    """A board as it goes out: a day of the series, or with no date, a level of a collection."""

    date: dt.date | None
    number: int
    board: Board  # no answer, and of its labels only those that a player may see
    answer: Answer | None = None
    par: int | None = None
    difficulty: float | None = None
    hints: Sequence[Hint] = ()  # the answer's pieces, the most helpful first
    grade: int | None = None  # from 1, of `GRADES`
    section: int = 0  # an index of `Pack.sections`
    deduced: Answer = ()  # with the hints: the answer's pieces in the order that the walkthrough reaches them

    @property
    def game(self) -> AnyGame:
        return game_of(self.board)

    @property
    def name(self) -> str:
        """How a message refers to it."""
        return str(self.date or f"No. {self.number}")

    @property
    def author(self) -> str:
        """The author to credit, which is nobody for a generated board."""
        return "" if self.board.labels.author.casefold() == "generator" else self.board.labels.author

    @property
    def grade_name(self) -> str:
        return GRADES[self.grade - 1] if self.grade else ""

    def without_hints(self) -> "PackPuzzle":
        labels = self.board.labels
        return self._replace(hints=(), deduced=(), board=self.board.labelled(Labels(labels.title, labels.author)))

    def without_answer(self) -> "PackPuzzle":
        """Return the puzzle without its answer, its hints and its par, which tells how many mirrors lean each way."""
        return self.without_hints()._replace(answer=None, par=None)


class Pack(NamedTuple):
    """Proved puzzles on their way to a file, or a file as it was read, with nothing proved yet."""

    puzzles: list[PackPuzzle]  # by date, or in the collection's order
    sections: Sequence[Section] = ()  # only a collection has any
    branding: Branding = Branding()
    logo: bytes | None = None  # a PNG
    identity: str = ""  # of the series or collection, under which a page keeps its players' progress
    earlier: Mapping[dt.date, str] = {}  # for a page: the fingerprints of all the days before its first
    damage: Sequence[str] = ()  # how a file differs from its own checksums

    @property
    def game(self) -> AnyGame:
        return self.puzzles[0].game

    @property
    def title(self) -> str:
        return self.branding.title or self.game.title

    @property
    def address(self) -> str:
        """The web address, as it is printed."""
        return self.branding.url.partition("://")[2].removesuffix("/")

    @property
    def extent(self) -> str:
        """What it holds, for a message."""
        first, last = self.puzzles[0], self.puzzles[-1]
        if self.sections:
            return f"{counted(len(self.puzzles), 'puzzle')} in {counted(len(self.parts()), 'section')}"
        run = f"{first.date} to {last.date}, numbers {first.number} to {last.number}"
        return f"{counted(len(self.puzzles), 'day')} ({run if first is not last else first.date})"

    def parts(self) -> list[tuple[Section, list[PackPuzzle]]]:
        """Return a collection's sections that have puzzles, each with its own."""
        groups = groupby(self.puzzles, lambda puzzle: puzzle.section) if self.sections else ()
        return [(self.sections[index], list(group)) for index, group in groups]


@dataclass(frozen=True)
class Options:
    answers: bool = True
    release: bool = False
    seconds: float = SECONDS_TO_PROVE  # for each proof of each board
    paper: str = "a4"
    supporter: bool = False
    playtest: bool = False
    hints: bool = False
    preview: bool = False
    template: str = ""  # the name of one in the workspace
    give_away: bool = False  # consent to a collection that holds coming days
    cover: bool = True  # without it, a book is the interior that a printer binds

    @property
    def goes_out(self) -> bool:
        """Whether the pack is for players, and so is noted."""
        return not (self.preview or self.playtest)


class Output(NamedTuple):
    data: bytes
    warnings: Sequence[str] = ()


def text_of(file: BinaryIO) -> str:
    check_length(len(data := file.read(LARGEST_TEXT + 1)), LARGEST_TEXT)
    return decode(data)


def one_line(text: str, longest: int = LONGEST_LINE) -> str:
    return unicodedata.normalize("NFC", _BLANKS.sub(" ", text).strip()[:longest])[:longest].rstrip()


def plain_lines(text: str) -> str:
    return "\n".join(filter(None, (one_line(line, LONGEST_TEXT) for line in text.splitlines())))


def shown_labels(labels: Labels) -> Labels:
    """Return the labels that a player may see, each on one line.

    Notes and tags often discuss the answer, so they never go out.
    """
    return Labels(one_line(labels.title), one_line(labels.author))


def lessons_for(pack: Pack) -> list[Lesson]:
    """Return the game's tutorial, less any board whose answer the pack is keeping back."""
    secret = {puzzle.board.identity for puzzle in pack.puzzles if not puzzle.answer}
    return [lesson for lesson in pack.game.playing.lessons() if lesson.board.identity not in secret]
