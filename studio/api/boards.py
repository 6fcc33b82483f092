"""Calls on one board. Each also takes the board's file, its entry, or an offer."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from studio.api import arguments
from studio.api.results import Offers, ShownSolution, Steps, Trace, TracedBeam
from studio.core import play
from studio.core.board import EMPTY, Board, Labels, Piece
from studio.core.errors import InputError
from studio.core.fields import whole_number
from studio.core.game import Change, Request
from studio.core.geometry import Cell, Port
from studio.core.rating import Rating
from studio.core.recipe import WEEKDAYS
from studio.core.symmetry import PATTERNS, TURN_RIGHT
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.files import boards as files
from studio.files.boards import BoardLike, as_board
from studio.games import game_of

Locks = Iterable[Cell | str]  # cells, and names of ports such as "laser"


def dumps(board: BoardLike) -> str:
    """Return the text of a board's file."""
    return files.dumps(as_board(board))


def solve(
    board: BoardLike, limit: int | None = 2, seconds: float | None = None, *, watch: Watch | None = None
) -> ShownSolution:
    """Prove a board. The verdict is exact whatever the `limit` on counting; `None` counts every answer."""
    board = as_board(board)
    if limit is not None and (limit := limit if type(limit) is int else whole_number(limit, "limit")) < 1:
        raise InputError(f"limit is {limit}; it must be at least 1, or None to count every answer")
    seconds = None if seconds is None else arguments.duration(seconds)
    proof = ShownSolution(*game_of(board).solver.solve(board, limit, seconds, watch))
    proof.board = board
    return proof


def trace(board: BoardLike) -> Trace:
    """Follow the beams through the grid's own pieces. Each of `.beams` has `.start`, `.end` and `.cells`."""
    lines, data = game_of(board := as_board(board)).rules.trace(board)
    beams = (TracedBeam(beam["from"], beam["to"], tuple(beam["cells"])) for beam in data["beams"])
    return Trace(board, tuple(beams), " ".join(lines))


def rate(board: BoardLike, *, watch: Watch | None = None) -> Rating:
    """Solve a unique board as a person would: `.score`, `.interest`, `.motifs`, `.steps`, `.hints` and `.metrics`."""
    return replace(game_of(board := as_board(board)).difficulty.rate(board, watch), board=board)


def reason(board: BoardLike, *, watch: Watch | None = None) -> Steps:
    """Return the facts of any board, finished or not, as steps. Each of them holds in every answer."""
    steps = Steps(game_of(board := as_board(board)).difficulty.reason(board, watch))
    steps.board = board
    return steps


def Play(board: BoardLike) -> play.Play:
    """Start an attempt at a board, under its game's rules of play."""
    return game_of(board := as_board(board)).playing.play(board)


def edit(
    board: BoardLike,
    paint: Mapping[Cell, str] | None = None,
    *,
    ports: Mapping[str, str] | None = None,
    answer: Iterable[Piece] | None = None,
    turn: int = 0,
    flip: str | None = None,
    **keys: Any,
) -> Board:
    """Return an edited copy of a board.

    It can set `keys` of the board's file, paint cells, move ports, lay an answer, and turn or flip the grid.
    """
    rules = game_of(board := as_board(board)).rules
    arguments.check_names(keys, (*rules.keys, *_LABELS, "paint", "ports", "answer", "turn", "flip"))
    given = {key: list(value) if isinstance(value, tuple | set) else value for key, value in keys.items()}
    typed = files.read_labels(given)
    labels = board.labels._replace(**{key: getattr(typed, key) for key in _LABELS if key in given})
    if own := {key: given[key] for key in rules.keys if key in given}:
        board = rules.read(rules.write(board) | own)
    for cell, glyph in _mapping(paint, "paint", '{(2, 3): "#"}').items():
        arguments.check_names([glyph], list(board.GLYPHS), "a glyph of this game")
        board = board.painted(files.read_cell(board, cell), glyph)
    for name, port in _mapping(ports, "ports", '{"laser": "left 2"}').items():
        arguments.check_names([name], board.fixtures, "on this board")
        board = board.moved(name, Port.parse(port))
    if answer is not None:
        board = board.with_answer(_piece(board, piece) for piece in answer)
    symmetries = [TURN_RIGHT] * (whole_number(turn, "turn") % 4)
    if flip is not None:
        arguments.check_names([flip], PATTERNS, "a way to flip")
        symmetries.append(PATTERNS[flip])
    for symmetry in symmetries:
        board, labels = board.transformed(symmetry), labels.moved(partial(symmetry.cell, board.size))
    return board.labelled(labels)


_LABELS = tuple(name for name in Labels._fields if name != "hints")


def _mapping(value: Mapping[Any, str] | None, name: str, example: str) -> Mapping[Any, str]:
    if value is not None and not isinstance(value, Mapping):
        raise InputError(f"{name} is {value!r:.40}; it must be a dictionary, such as {example}")
    return value or {}


def _piece(board: Board, piece: Piece) -> Piece:
    if not isinstance(piece, tuple | list) or len(piece) != 3 or piece[2] not in list(board.PLACED):
        raise InputError(f"answer: {piece!r:.40} is not a row, a column and one of {' '.join(board.PLACED)}")
    cell = files.read_cell(board, piece[:2])
    if board[cell] not in EMPTY + board.PLACED:
        raise InputError('answer: row {}, column {} holds "{}"'.format(*cell, board[cell]))
    return (*cell, piece[2])


def what_if(board: BoardLike, *, count: bool = False, watch: Watch | None = None) -> Mapping[Piece, Verdict | int]:
    """Return the verdict after painting each one cell, keyed by `(row, column, glyph)`.

    With `count`, each value is the number of answers, shortcuts included. The count stops at 100.
    """
    assistant = game_of(board := as_board(board)).assistant
    if not arguments.switch(count, "count"):
        return assistant.what_if(board, watch)
    outlooks = assistant.count_answers(board, EMPTY + assistant.clue_glyphs, watch)
    return {edit: outlook.answers for edit, outlook in outlooks.items()}


def repair(board: BoardLike, *, locked: Locks = (), watch: Watch | None = None) -> Offers:
    """Return small changes that make the board unique, best first. Each has `.board`, `.text` and `.fair`."""
    return Offers(game_of(board := as_board(board)).assistant.repair(board, _request(board, locked, watch)))


def assist(
    board: BoardLike,
    aid: str,
    *,
    locked: Locks = (),
    motif: str | None = None,
    deduction: str | None = None,
    opening: str | None = None,
    watch: Watch | None = None,
) -> Offers:
    """Return the offers of one of the assistant's aids: "harder", "easier", and in Beamzag "finish" and "strip".

    "finish" can be asked for a `motif`, for a `deduction` as the crux, and for another as the `opening`.
    """
    game = game_of(board := as_board(board))
    aids = {each.name: each for each in game.assistant.aids}
    arguments.check_names([aid], aids, "an aid of this game")
    if (motif or deduction or opening) and not aids[aid].takes_crux:
        raise InputError(f'"{aid}" cannot be asked for a motif, a deduction or an opening')
    return Offers(aids[aid].find(board, _request(board, locked, watch, motif, deduction, opening)))


def complete(
    board: BoardLike,
    weekday: str | None = None,
    *,
    locked: Locks | None = None,
    symmetry: str | None = None,
    symmetric_gems: bool = False,
    motif: str | None = None,
    deduction: str | None = None,
    opening: str | None = None,
    seed: int | str = 0,
    watch: Watch | None = None,
) -> Iterator[Change]:
    """Yield unique boards that complete a sketch. Unless `locked` says otherwise, every painted cell stays.

    Every offer has the `motif`, has the `deduction` as its crux, and starts with the deduction named by `opening`.
    """
    game = game_of(board := as_board(board))
    painted = board.holding(board.GLYPHS.replace(EMPTY, ""))
    request = _request(board, painted if locked is None else locked, watch, motif, deduction, opening)
    request = replace(request, seed=str(seed))
    if symmetry is not None:
        arguments.check_names([symmetry], PATTERNS, "a symmetry")
        request = replace(request, symmetry=symmetry, symmetric_gems=arguments.switch(symmetric_gems, "symmetric_gems"))
    if weekday is not None:
        arguments.check_names([day := str(weekday).capitalize()], WEEKDAYS, "a weekday")
        request = replace(request, recipe=game.week[WEEKDAYS.index(day)])
    return game.assistant.complete(board, request)


def _request(
    board: Board,
    locked: Locks,
    watch: Watch | None,
    motif: str | None = None,
    deduction: str | None = None,
    opening: str | None = None,
) -> Request:
    model = game_of(board).difficulty.model
    if motif is not None:
        arguments.check_names([motif], model.motifs, "a motif")
    if deduction is not None:
        arguments.check_names([deduction], model.rungs, "a deduction")
    if opening is not None:
        arguments.check_names([opening], model.openings, "an opening")
    locks = [locked] if isinstance(locked, str) else list(locked)
    arguments.check_names(
        names := frozenset(lock for lock in locks if isinstance(lock, str)), board.fixtures, "on this board"
    )
    cells = frozenset(files.read_cell(board, lock) for lock in locks if not isinstance(lock, str))
    return Request(watch or Watch(), cells, locked_fixtures=names, motif=motif, deduction=deduction, opening=opening)
