"""A first run compiles. That begins at launch, in a process of its own, and the plain solver answers meanwhile."""

import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from studio.core.board import Board, digest
from studio.core.errors import Refused
from studio.core.game import AnyGame
from studio.core.recipe import Order
from studio.core.verdict import Solution, Verdict
from studio.core.watch import Watch
from studio.games import DEFAULT_GAME, GAMES, game_of

_SECONDS_FOR_PLAIN_SOLVER = 1.0


@contextmanager
def compiling_ahead(first: AnyGame | None) -> Iterator[None]:
    """Fill the cache of kernels while the body runs. If that fails, each is still compiled when it is needed."""
    command = [sys.executable, "-P", "-m", __name__, first.name if first else DEFAULT_GAME]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True) as process:
        try:
            yield
        finally:
            process.kill()


def early_solution(board: Board, watch: Watch) -> Solution | None:
    """The plain solver's, while the compiled one is not ready and if the board is small enough."""
    if not _loading(game := game_of(board)).is_alive():
        return None
    solution = game.solver.recount(board, _SECONDS_FOR_PLAIN_SOLVER, watch)
    return None if solution.verdict is Verdict.UNKNOWN else solution


@cache
def _loading(game: AnyGame) -> threading.Thread:
    def load() -> None:
        for lesson in game.playing.lessons()[:1]:
            game.solver.solve(lesson.board)

    (thread := threading.Thread(target=load, daemon=True)).start()
    return thread


def _compile(first: str) -> None:
    """In the order in which a designer needs them."""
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
    _compile(sys.argv[1])
