"""What a pack holds, how it is asked for, and its limits."""

import datetime as dt
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import BinaryIO, NamedTuple

from studio.core.board import Answer, Board, Labels
from studio.core.game import AnyGame, Lesson
from studio.core.rating import Step
from studio.files.text import MB, check_length, decode
from studio.games import game_of

FORMAT = 1
MOST_DAYS = 5_000
LARGEST_TEXT = 16 * MB  # a JSON or CSV pack, or one file of a ZIP
LONGEST_LABEL = 200
SECONDS_TO_PROVE = 60.0
PAPERS = {"a4": (8.27, 11.69), "letter": (8.5, 11.0)}  # inches

# White space, and what XML, a terminal or UTF-8 cannot carry.
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


class Day(NamedTuple):
    date: dt.date
    number: int
    board: Board  # the puzzle, with its title and author
    answer: Answer | None = None
    par: int | None = None
    difficulty: float | None = None
    steps: Sequence[Step] = ()  # the reasoning, which gives the tester page its hints

    @property
    def game(self) -> AnyGame:
        return game_of(self.board)

    def without_answer(self) -> "Day":
        """Par goes too, since it tells how many mirrors lean each way. Difficulty is the same for a flipped board."""
        return self._replace(answer=None, par=None, steps=())


class Pack(NamedTuple):
    """A file as it was read. Nothing in it is proved yet."""

    days: list[Day]  # by date
    damage: Sequence[str] = ()  # how the file differs from its own checksums


@dataclass(frozen=True)
class Options:
    answers: bool = True
    release: bool = False
    seconds: float = SECONDS_TO_PROVE  # for each proof of each board
    paper: str = "a4"
    supporter: bool = False
    playtest: bool = False


class Output(NamedTuple):
    data: bytes
    warnings: Sequence[str] = ()


def text_of(file: BinaryIO) -> str:
    check_length(len(data := file.read(LARGEST_TEXT + 1)), LARGEST_TEXT)
    return decode(data)


def shown_labels(labels: Labels) -> Labels:
    """What a player may see, each on one line. Notes and tags often discuss the answer, so they never go out."""
    lines = (_BLANKS.sub(" ", text).strip() for text in (labels.title, labels.author))
    title, author = (unicodedata.normalize("NFC", line[:LONGEST_LABEL])[:LONGEST_LABEL].rstrip() for line in lines)
    return Labels(title, author)


def lessons_for(days: Sequence[Day]) -> list[Lesson]:
    """The game's tutorial, less any board whose answer the pack is keeping back."""
    secret = {day.board.identity for day in days if not day.answer}
    return [lesson for lesson in days[0].game.playing.lessons() if lesson.board.identity not in secret]
