"""What proving and rating say of a board, remembered in the cache. No proof for approval or export relies on it."""

import json
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from studio.core.board import Answer, Board, digest
from studio.core.errors import Cancelled, Refused
from studio.core.game import AnyGame
from studio.core.rating import Rating, Weights
from studio.core.verdict import Verdict
from studio.core.watch import Deadline, Watch
from studio.games import game_of
from studio.workspace.entry import Entry
from studio.workspace.folder import Folder
from studio.workspace.storage.layout import CACHE, private_folder

SECONDS = 10.0  # for each board's proof, and again for its rating


class Facts(NamedTuple):
    """Only a unique board has more than a verdict. One whose rating ran out of time has no metrics or score."""

    verdict: Verdict
    answer: Answer = ()
    route: str | None = None
    metrics: Mapping[str, float] = {}
    score: float | None = None  # under the workspace's weights


def facts(workspace: Folder, board: Board, *, watch: Watch | None = None) -> Facts:
    """The facts of any board, in the workspace or not. Raises `Cancelled`."""
    return _scored(_cache(workspace.folder, game_of(board)).find(board, watch), board, workspace.settings.weights)


def facts_of(
    workspace: Folder, entries: Sequence[Entry] | None = None, *, watch: Watch | None = None, compute: bool = True
) -> dict[str, Facts]:
    """Facts by name for some entries, or all. Broken files are left out.

    With `compute=False` it returns at once, and leaves out whatever is not cached as well.
    """
    state, found = workspace.state(), {}
    entries = state.entries if entries is None else entries
    store, weights = _cache(workspace.folder, state.settings.game), state.settings.weights
    store.catch_up()
    for index, entry in enumerate(entries):
        if not entry.board:
            continue
        known = store.known.get(entry.board.fingerprint)
        if not known and compute:
            if watch:
                watch.report(f"Rating board {index + 1:,} of {len(entries):,}", index / len(entries))
            known = store.find(entry.board, watch)
        if known:
            found[entry.name] = _scored(known, entry.board, weights)
    return found


def remember(workspace: Folder, rated: Iterable[tuple[Board, Rating]]) -> None:
    """Keep ratings that are already made, as the generator's are."""
    store = _cache(workspace.folder, workspace.game)
    store.keep({board.fingerprint: _unique(board, rating.answer, rating.metrics) for board, rating in rated})


def _scored(known: Facts, board: Board, weights: Weights | None) -> Facts:
    return (
        known._replace(score=game_of(board).difficulty.model.score(known.metrics, weights)) if known.metrics else known
    )


def _unique(board: Board, answer: Answer, metrics: Mapping[str, float]) -> Facts:
    return Facts(Verdict.UNIQUE, answer, game_of(board).rules.route(board.with_answer(answer)), dict(metrics))


@cache
def _warm_up(game: AnyGame) -> None:
    """A first run compiles, and that must not count against the first board's time limit."""
    for lesson in game.playing.lessons()[:1]:
        game.difficulty.rate(lesson.board)


def _work_out(board: Board, watch: Watch | None) -> Facts:
    _warm_up(game := game_of(board))
    solution = game.solver.solve(board, 2, SECONDS, watch)
    metrics: Mapping[str, float] = {}
    if unique := solution.verdict is Verdict.UNIQUE:
        with suppress(Cancelled, Refused):
            metrics = game.difficulty.rate(board, Deadline(SECONDS, watch)).metrics
    if watch:
        watch.check()
    return _unique(board, solution.answers[0], metrics) if unique else Facts(solution.verdict)


class _Cache:
    """A line a board, only ever added to, so that programs share it without a lock. A damaged line is a miss."""

    def __init__(self, folder: Path, game: AnyGame) -> None:
        model = digest(f"{list(game.difficulty.model.metrics)} {dict(game.difficulty.model.weights)}")[:8]
        self._folder, self._model = folder, game.difficulty.model
        self._path = folder / CACHE / f"facts-{game.name}-{game.difficulty.model.version}-{model}.jsonl"
        self._busy = threading.Lock()
        self._read = 0
        self.known: dict[str, Facts] = {}

    def find(self, board: Board, watch: Watch | None) -> Facts:
        if board.fingerprint not in self.known:
            self.catch_up()
        if board.fingerprint not in self.known:
            self.keep({board.fingerprint: _work_out(board, watch)})
        return self.known[board.fingerprint]

    def catch_up(self) -> None:
        with self._busy, suppress(OSError), self._path.open("rb") as file:
            file.seek(self._read if self._read <= self._path.stat().st_size else 0)
            for line in file:
                with suppress(ValueError, TypeError, KeyError, RecursionError):
                    self._take(line)
            self._read = file.tell()

    def _take(self, line: bytes) -> None:
        fingerprint, verdict, answer, route, metrics = json.loads(line)
        if metrics:
            self._model.score(metrics)  # raises for a line that lacks a metric
        pieces = tuple((row, column, glyph) for row, column, glyph in answer)
        self.known[fingerprint] = Facts(Verdict(verdict), pieces, route, metrics)

    def keep(self, found: Mapping[str, Facts]) -> None:
        self.known.update(found)
        # What ran out of time is tried again by the next program.
        lines = [
            json.dumps([fingerprint, *known[:4]], default=float)
            for fingerprint, known in found.items()
            if known.metrics or known.verdict not in (Verdict.UNIQUE, Verdict.UNKNOWN)
        ]
        with self._busy, suppress(OSError):  # a read-only workspace does without
            private_folder(self._folder, CACHE)
            with self._path.open("ab", buffering=0) as file:
                file.write("".join(f"\n{line}" for line in lines).encode())


@lru_cache(maxsize=8)
def _cache(folder: Path, game: AnyGame) -> _Cache:
    return _Cache(folder, game)
