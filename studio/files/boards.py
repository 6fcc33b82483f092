"""A board to and from TOML."""

import re
from collections.abc import Collection
from contextlib import suppress
from os import PathLike
from typing import Any, NamedTuple, Protocol

from studio.core import fields
from studio.core.board import Board, Labels
from studio.core.errors import BoardError, InputError
from studio.core.game import AnyGame
from studio.core.geometry import Cell, inside
from studio.core.words import listed, place
from studio.files.filing import Filing, text_value
from studio.files.parsing import check_format, key_as_typed, parse_toml
from studio.files.system import expand_home
from studio.files.text import MB, check_length, clean_line_ends, prefix_errors, read_text
from studio.files.toml_text import rewritten, toml_text
from studio.games import GAMES, game_of

FORMAT = 1
LARGEST_FILE = MB

_COMMON_KEYS = ("format", "game", *Labels._fields, *Filing._fields)
_HINT_KEYS = ("row", "column", "text")
_QUOTED_GRID = re.compile(r'^([ \t]*"?grid"?[ \t]*=[ \t]*)"""([^"\']*)"""', re.IGNORECASE | re.MULTILINE)
_ALL_ESCAPED = re.compile(r"(?:\\\n)?(?:[^\\]|\\[\\nrt])*+")


class HasBoard(Protocol):
    @property
    def board(self) -> Board | None: ...


BoardLike = Board | str | PathLike[str] | HasBoard


class BoardFile(NamedTuple):
    board: Board
    filing: Filing
    text: str  # valid TOML that reads as the above, with the file's comments

    def changed(self, board: Board, filing: Filing) -> str:
        """Return the file's text with a new board and filing. Comments and untouched keys stay as typed."""
        old, new = _values(self.board, self.filing), _values(board, filing)
        return rewritten(self.text, old, new, lambda text: parse(text)[:2])


def load(path: str | PathLike[str]) -> Board:
    """Read a board file of either game. Raises `BoardError`, which says what is wrong and where."""
    if not isinstance(path, str | PathLike):
        raise BoardError(f"expected the path of a board file, not {type(path).__name__}")
    with prefix_errors(path, BoardError):
        return loads(read_text(expand_home(path), LARGEST_FILE))


def as_board(given: BoardLike) -> Board:
    """Return the board that is given as itself, as a file or its text, or as an entry or an offer that has one."""
    if isinstance(given, Board):
        return given
    if isinstance(given, str) and "\n" in given:
        return loads(given)
    if isinstance(given, str | PathLike):
        return load(given)
    if isinstance(board := getattr(given, "board", None), Board):
        return board
    if fault := getattr(given, "fault", None):
        raise BoardError(f"{getattr(given, 'name', 'the entry')}: {fault}")
    raise BoardError(f"expected a board, its file or its entry, not {type(given).__name__}")


def loads(text: str, *, finished: bool = True) -> Board:
    """Read a board from the text of its file. With `finished=False`, any state of the editor is accepted."""
    if not isinstance(text, str):
        raise BoardError(f"expected the text of a board file, not {type(text).__name__}. `load` reads a file")
    return parse(text, finished=finished).board


def dumps(board: Board) -> str:
    """Return the text of a board's file."""
    return file_text(board, Filing())


def file_text(board: Board, filing: Filing) -> str:
    return toml_text(_values(board, filing))


def parse(text: str, *, finished: bool = True) -> BoardFile:
    """Read a board file's text as `loads` does, and also the keys that a workspace adds."""
    try:
        check_length(len(text[: LARGEST_FILE + 1].encode(errors="replace")), LARGEST_FILE)
        file = _parse_either_way(clean_line_ends(text))
        if finished:
            file.board.validate()
    except InputError as error:
        raise BoardError(str(error)) from None
    return file


def _parse_either_way(text: str) -> BoardFile:
    """Parse a file whose grid may stand between double quotes.

    There TOML takes a backslash for an escape, and the designer takes it for a mirror.
    """
    quoted = _QUOTED_GRID.search(text) if '"""' in text else None
    if not quoted or "\\" not in quoted[2]:
        return _parse(text)
    as_typed = f"{text[: quoted.start()]}{quoted[1]}'''{quoted[2]}'''{text[quoted.end() :]}"
    escaped = None
    with suppress(InputError):
        escaped = _parse(text) if _ALL_ESCAPED.fullmatch(quoted[2]) else None
    try:
        typed = _parse(as_typed)
    except InputError:
        if escaped:
            return escaped
        raise
    if escaped:
        raise BoardError(
            "grid: between \"\"\" quotes, \\\\ could be one mirror or two. Put the grid between ''' quotes"
        )
    return typed


def _parse(text: str) -> BoardFile:
    typed = parse_toml(text)
    check_format(typed, FORMAT)
    if (key := key_as_typed(typed, "game")) not in typed:
        fields.table(typed, "", [*_COMMON_KEYS, *(key for game in GAMES.values() for key in game.rules.keys)])
        lines = listed((f'game = "{name}"' for name in GAMES), "or")
        cause = 'the key "game" is missing' if typed else "the file is empty"
        raise BoardError(f"{cause}. Begin with {lines}")
    game = GAMES[fields.word(typed[key], "game", GAMES)]
    values = fields.table(typed, "", (*_COMMON_KEYS, *game.rules.keys))
    board = _read(game, values)
    labels = read_labels(values)
    return BoardFile(board.labelled(labels) if any(labels) else board, Filing.read(values), text)


def _read(game: AnyGame, values: fields.Fields) -> Board:
    board: Board = game.rules.read({key: values[key] for key in game.rules.keys if key in values})
    return board


def puzzle_values(board: Board) -> dict[str, Any]:
    """Return a puzzle as packs and logs of play hold it, with no answer and no labels."""
    return {"game": board.game, **game_of(board).rules.write(board.puzzle)}


def read_puzzle(value: object, labels: Collection[str] = ()) -> Board:
    """Read a puzzle that `puzzle_values` wrote. The table may also hold the `labels` named."""
    if not isinstance(value, dict) or (key := key_as_typed(value, "game")) not in value:
        raise BoardError('expected a table with the key "game"')
    game = GAMES[fields.word(value[key], "game", GAMES)]
    values = fields.table(value, "", ("game", *labels, *game.rules.keys))
    (board := _read(game, values)).validate()
    return board.labelled(read_labels(values)) if labels else board


def read_cell(board: Board, value: object) -> Cell:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise InputError(f"{value!r:.40} is not a cell. Give a row and a column, such as (2, 3)")
    found = fields.whole_number(value[0], "row"), fields.whole_number(value[1], "column")
    if not inside(board.size, found):
        raise InputError("{} is off the grid, which is {}×{}".format(place(found), *board.size))
    return found


def read_labels(values: fields.Fields) -> Labels:
    tags = values.get("tags", [])
    if isinstance(tags, str):
        tags = [tag.strip() for tag in tags.split(",") if tag.strip()]
    if not isinstance(tags, list) or any(isinstance(tag, list | dict) for tag in tags):
        raise BoardError('tags: expected a list of words, such as ["holiday", "easy"]')
    title, author, notes = (text_value(values, key) for key in ("title", "author", "notes"))
    return Labels(title, author, notes, tuple(map(str, tags)), _hints(values.get("hints", [])))


def _hints(value: object) -> tuple[tuple[int, int, str], ...]:
    """Read the reworded hints. One for a cell that has lost its piece is kept, since the piece may come back."""
    if not isinstance(value, list):
        raise BoardError('hints: expected a list such as [{ row = 2, column = 4, text = "Look at the wall" }]')
    found = {}
    for index, hint in enumerate(value, 1):
        typed = fields.table(hint, where := f"hints, number {index}", _HINT_KEYS, _HINT_KEYS)
        row, column = (fields.whole_number(typed[key], f"{where}, {key}") for key in ("row", "column"))
        if (row, column) in found:
            raise BoardError(f"{where}: row {row}, column {column} has a hint already")
        found[row, column] = text_value(typed, "text")
    return tuple((*cell, text) for cell, text in found.items())


def _values(board: Board, filing: Filing) -> dict[str, Any]:
    own = game_of(board).rules.write(board)
    own["grid"] = "".join(" ".join(row) + "\n" for row in own.pop("grid"))
    labels = {key: value for key, value in board.labels._asdict().items() if value}
    if board.labels.hints:
        labels["hints"] = [dict(zip(_HINT_KEYS, hint, strict=True)) for hint in board.labels.hints]
    # Git cannot merge changes to neighbouring lines, so a release's line stands apart from all others that change.
    released = {"published": filing.published} if filing.published else {}
    return {"format": FORMAT, **released, "game": board.game, **filing.write(), **labels, **own}
