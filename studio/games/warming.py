"""A first run compiles. That begins at launch, in a process of its own, and plain Python answers meanwhile."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from studio.core.board import Board, digest
from studio.core.errors import Refused
from studio.core.game import AnyGame
from studio.core.rating import Rating
from studio.core.recipe import Order
from studio.core.verdict import Solution, Verdict
from studio.core.watch import Deadline, Watch, compiling
from studio.games import DEFAULT_GAME, GAMES, game_of

_SECONDS_FOR_PLAIN_SOLVER = 1.0
_SECONDS_TO_INTERPRET = 8.0
_SECONDS_BETWEEN_LOOKS = 0.05


@contextmanager
def compiling_ahead(first: AnyGame | None) -> Iterator[None]:
    """Fill the cache of kernels while the body runs. If that fails, each is still compiled when it is needed."""
    with _process(["compile", first.name if first else DEFAULT_GAME], os.environ, subprocess.DEVNULL):
        yield


def early_solution(board: Board, watch: Watch) -> Solution | None:
    """Return the plain solver's solution while the compiled one is not ready, if the board is small enough."""
    if not _loading(game := game_of(board)).is_alive():
        return None
    solution = game.solver.recount(board, _SECONDS_FOR_PLAIN_SOLVER, watch)
    # It counts only to two, so a short wait for the whole count is better.
    return solution if solution.complete or (solution.verdict is not Verdict.UNKNOWN and _compiles(game)) else None


def early_rating(board: Board, watch: Watch) -> Rating | None:
    """Rate a small board with the kernels run as plain Python, while they are still being compiled."""
    return interpreted_rating(board, Deadline(_SECONDS_TO_INTERPRET, watch)) if _compiles(game_of(board)) else None


def interpreted_rating(board: Board, watch: Watch) -> Rating | None:
    """Rate a board in a process that compiles nothing. Return None if that is cancelled, fails or overflows."""
    variables = os.environ | {"NUMBA_DISABLE_JIT": "1", "PYTHONWARNINGS": "error::RuntimeWarning"}
    with _process(["rate"], variables, subprocess.PIPE) as process:
        question: bytes | None = pickle.dumps(board)
        while not watch.cancelled:
            with suppress(subprocess.TimeoutExpired):
                answer = process.communicate(question, _SECONDS_BETWEEN_LOOKS)[0]
                return None if process.returncode else pickle.loads(answer)
            question = None
    return None


@contextmanager
def _process(arguments: list[str], variables: Mapping[str, str], ends: int) -> Iterator[subprocess.Popen[bytes]]:
    command = [sys.executable, "-P", "-m", __name__, *arguments]
    with subprocess.Popen(
        command, stdin=ends, stdout=ends, stderr=subprocess.DEVNULL, env=variables, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def _compiles(game: AnyGame) -> bool:
    """Wait until the game's kernels have loaded, or turn out to need compiling."""
    while (thread := _loading(game)).is_alive() and not compiling.is_set():
        thread.join(_SECONDS_BETWEEN_LOOKS)
    return thread.is_alive()


@cache
def _loading(game: AnyGame) -> threading.Thread:
    (thread := threading.Thread(target=warm_up, args=(game,), daemon=True)).start()
    return thread


@cache
def warm_up(game: AnyGame) -> None:
    """Load what proving and rating need, or compile it."""
    for lesson in game.playing.lessons()[:1]:
        game.difficulty.rate(lesson.board)


def _compile(first: str) -> None:
    """Compile the kernels, in the order in which a designer needs them."""
    from importlib.metadata import version

    from studio.core.kernel_sources import folder, sources_hash

    modules = [
        path for path in sorted(Path(__file__).parent.rglob("*.py")) if b"\nfrom studio.core.jit " in path.read_bytes()
    ]
    made_from = [sys.version, version("numba"), version("numpy"), *map(sources_hash, modules)]
    if (done := folder() / f"all-{digest(str(made_from))}").exists():
        return
    for game in sorted(GAMES.values(), key=lambda game: game.name != first):
        for lesson in game.playing.lessons():
            game.difficulty.rate(lesson.board)
        with suppress(Refused):
            game.generator.generate(Order(game.week[2], "warm"))
    done.touch()


if __name__ == "__main__":
    if sys.argv[1] == "compile":
        _compile(sys.argv[2])
    else:
        asked = pickle.load(sys.stdin.buffer)
        pickle.dump(game_of(asked).difficulty.rate(asked), sys.stdout.buffer)
