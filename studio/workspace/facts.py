"""What proving and rating say of a board, remembered in the cache. No proof for approval or export relies on it."""

import json
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from studio.core.board import Answer, Board, digest
from studio.core.errors import Cancelled, Refused
from studio.core.game import AnyGame
from studio.core.rating import Rating, Weights
from studio.core.verdict import Verdict
from studio.core.watch import Deadline, Watch
from studio.games import game_of
from studio.games.warming import warm_up
from studio.workspace.entry import Entry
from studio.workspace.folder import Folder
from studio.workspace.storage.layout import CACHE, private_folder

SECONDS = 10.0  # for each board's proof, and again for its rating
_SECONDS_UNTIL_RETRY = 7 * 24 * 3600  # seconds until a board that ran out of time is tried again
_FORMAT = 3


class Facts(NamedTuple):
    """What proving and rating say of a board.

    Only a unique board has more than a verdict. One whose rating ran out of time has no metrics or score.
    """

    verdict: Verdict
    answer: Answer = ()
    route: str | None = None
    metrics: Mapping[str, float] = {}
    motifs: frozenset[str] = frozenset()
    pattern: str | None = None  # see `Rules.pattern`
    score: float | None = None  # under the workspace's weights

    @property
    def fair(self) -> bool | None:
        """Whether it needs no guess. None if it is not rated."""
        return not self.metrics.get("guesses") if self.metrics else None

    @property
    def interest(self) -> float | None:
        return self.metrics.get("interest")

    @property
    def out_of_time(self) -> bool:
        return not self.metrics and self.verdict in (Verdict.UNIQUE, Verdict.UNKNOWN)


def facts(workspace: Folder, board: Board, *, watch: Watch | None = None) -> Facts:
    """Return the facts of any board, in the workspace or not. Raises `Cancelled`."""
    return _scored(_cache(workspace.folder, game_of(board)).find(board, watch), board, workspace.settings.weights)


def facts_of(
    workspace: Folder, entries: Sequence[Entry] | None = None, *, watch: Watch | None = None, compute: bool = True
) -> dict[str, Facts]:
    """Return the facts of some entries, or of all, by name. Broken files are left out.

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
    store.keep({board.fingerprint: _unique(board, rating.answer, rating) for board, rating in rated})


def _scored(known: Facts, board: Board, weights: Weights | None) -> Facts:
    return (
        known._replace(score=game_of(board).difficulty.model.score(known.metrics, weights)) if known.metrics else known
    )


def _unique(board: Board, answer: Answer, rating: Rating | None) -> Facts:
    rules, laid = game_of(board).rules, board.with_answer(answer)
    metrics, motifs = (dict(rating.metrics), frozenset(rating.motifs)) if rating else ({}, frozenset())
    return Facts(Verdict.UNIQUE, answer, rules.route(laid), metrics, motifs, rules.pattern(laid))


def compute_facts(board: Board, watch: Watch | None = None) -> Facts:
    """Prove and rate a board, with no workspace and no cache. The score is under the model's own weights."""
    warm_up(game := game_of(board))  # compiling must not count against the first board's time limit
    solution = game.solver.solve(board, 2, SECONDS, watch)
    rating = None
    if unique := solution.verdict is Verdict.UNIQUE:
        with suppress(Cancelled, Refused):
            rating = game.difficulty.rate(board, Deadline(SECONDS, watch))
    if watch:
        watch.check()
    return _scored(_unique(board, solution.answers[0], rating), board, None) if unique else Facts(solution.verdict)


class _Cache:
    """The file of cached facts, with a line for each board.

    Lines are only ever added, so programs share it without a lock. A damaged line is ignored.
    """

    def __init__(self, folder: Path, game: AnyGame) -> None:
        model = game.difficulty.model
        key = digest(f"{_FORMAT} {list(model.metrics)} {dict(model.weights)} {list(model.motifs)}")[:8]
        self._folder, self._model = folder, model
        self._path = folder / CACHE / f"facts-{game.name}-{model.version}-{key}.jsonl"
        self._busy = threading.Lock()
        self._read = 0
        self.known: dict[str, Facts] = {}

    def find(self, board: Board, watch: Watch | None) -> Facts:
        if board.fingerprint not in self.known:
            self.catch_up()
        if board.fingerprint not in self.known:
            warm_up(game_of(board))
            began, known = time.thread_time(), compute_facts(board, watch)
            # Time that a busy or sleeping computer took says nothing of the board, and is not held against it.
            self.keep({board.fingerprint: known}, not known.out_of_time or time.thread_time() - began > SECONDS / 4)
        return self.known[board.fingerprint]

    def catch_up(self) -> None:
        with self._busy, suppress(OSError), self._path.open("rb") as file:
            file.seek(self._read if self._read <= self._path.stat().st_size else 0)
            for line in file:
                with suppress(ValueError, TypeError, KeyError, RecursionError):
                    self._take(line)
            self._read = file.tell()

    def _take(self, line: bytes) -> None:
        fingerprint, verdict, answer, route, metrics, motifs, pattern, when = json.loads(line)
        if metrics:
            self._model.score(metrics)  # raises for a line that lacks a metric
        pieces = tuple((row, column, glyph) for row, column, glyph in answer)
        known = Facts(Verdict(verdict), pieces, route, metrics, frozenset(motifs), pattern)
        if not known.out_of_time or abs(time.time() - when) < _SECONDS_UNTIL_RETRY:
            self.known[fingerprint] = known

    def keep(self, found: Mapping[str, Facts], lasting: bool = True) -> None:
        self.known.update(found)
        if not lasting:
            return
        lines = [
            json.dumps([fingerprint, *known[:4], sorted(known.motifs), known.pattern, int(time.time())], default=float)
            for fingerprint, known in found.items()
        ]
        with self._busy, suppress(OSError):  # a read-only workspace does without
            private_folder(self._folder, CACHE)
            with self._path.open("ab", buffering=0) as file:
                file.write("".join(f"\n{line}" for line in lines).encode())


@lru_cache(maxsize=8)
def _cache(folder: Path, game: AnyGame) -> _Cache:
    return _Cache(folder, game)
