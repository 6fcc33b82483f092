"""Generated boards with no date, one after another: `studio.generate`."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from studio.core.board import Board
from studio.core.errors import InputError, Refused
from studio.core.fields import whole_number, word
from studio.core.recipe import ANY_SCORE, WEEKDAYS, Order, Recipe
from studio.core.watch import Watch
from studio.core.words import counted, did_you_mean
from studio.games import DEFAULT_GAME
from studio.workspace.filling.orders import Candidate, Seed, Theme, seed_text, with_band
from studio.workspace.filling.search import search
from studio.workspace.rules import repeat
from studio.workspace.series.settings import Settings, default_settings
from studio.workspace.series.weekday_table import read_recipe, same_shape
from studio.workspace.workspace import Workspace

_USUAL_DAY = 3  # Thursday, the middle of the week
# A `where` is given up after this many boards in a row have failed it, or after this long and a fair number.
_MOST_MISSES, _SECONDS_OF_MISSES, _FEWEST_MISSES = 5000, 8.0, 30


def stream(
    workspace: Workspace | None,
    game: str | None,
    weekday: object,
    changes: Mapping[str, object],
    theme: Theme,
    seed: Seed,
    watch: Watch,
    where: Callable[[Board], object] | None = None,
) -> Iterator[Candidate]:
    """Return different boards, made as they are read. Bad input raises at once.

    They follow the weekday table of the `workspace`, whose boards are not made again, or else the game's own table.
    """
    state = workspace.state().sound() if workspace else None
    usual = default_settings(game or (theme.keep.game if theme.keep else DEFAULT_GAME))
    if workspace and state and game and usual.game is not state.settings.game:
        raise InputError(f"{workspace.folder} holds {state.settings.game.title} boards, not {usual.game.title} boards")
    settings = state.settings if state else usual
    trashed = {entry.board.identity for entry in (workspace.trashed() if workspace else ()) if entry.board}

    def objection(board: Board) -> str | None:
        known = board.identity in trashed or (state and (state.was_trashed(board) or repeat(state, board)))
        return "they have all been made already" if known else None

    orders = _orders(settings, weekday, changes, theme, seed)
    boards = search(settings.game, [replace(order, objection=objection) for order in orders], watch)
    return _passing(boards, where) if where else boards


def _orders(
    settings: Settings, weekday: object, changes: Mapping[str, object], theme: Theme, seed: Seed
) -> list[Order]:
    """Return the orders to try in turn: that of the weekday's row, or of the rows nearest to what is asked.

    `changes` sets keys of the row, and the generator's wishes. A row's band holds only for the row as it is.
    """
    game = settings.game
    wishes = [wish.name for wish in game.generator.wishes]
    keys = ["rows", "columns", *(option.name for option in game.options), "band"]
    if unknown := [key for key in changes if key not in keys + wishes]:
        known = [*keys, *wishes, "weekday", "game", "boards", "seed", "where", "keep", "symmetry", "motif", "deduction"]
        raise InputError(
            f'"{unknown[0]:.40}" is not an option for {game.title}. {did_you_mean(unknown[0], [*known, "guessing"])}'
        )
    given = {
        key: list(value) if isinstance(value, tuple) else value for key, value in changes.items() if value is not None
    }
    theme = replace(
        theme, wishes={**theme.wishes} | {name: whole_number(given.pop(name), name) for name in wishes if name in given}
    )
    theme.check(game)
    if theme.keep:
        _check_size(theme.keep, given)
    orders, text = [], seed_text(seed)
    for row in [settings.week[_weekday(weekday)]] if weekday is not None else _nearest_rows(settings, given, theme):
        order = theme.order(read_recipe(given, "generate", game, row), text, settings.weights)
        order.check(game.difficulty.model, game.options, game.generator.wishes)
        plain = same_shape(order.recipe, row) and not (theme.moves_scores or theme.wishes)
        orders.append(order if plain or "band" in given else with_band(order, ANY_SCORE))
    return [order for index, order in enumerate(orders) if order not in orders[:index]]


def _weekday(weekday: object) -> int:
    names = [day.lower() for day in WEEKDAYS]
    short = {name[:3]: name for name in names}
    return names.index(word(short.get(str(weekday).strip().lower(), weekday), "weekday", names))


def _check_size(keep: Board, given: Mapping[str, object]) -> None:
    for key, side in zip(("rows", "columns"), keep.size, strict=True):
        if key in given and whole_number(given[key], key) != side:
            raise InputError(f"{key} is {given[key]}, but the board to keep has {side}")


def _nearest_rows(settings: Settings, given: Mapping[str, object], theme: Theme) -> list[Recipe]:
    def distance(day: int) -> tuple[int, int, int]:
        row = settings.week[day]
        wanted = read_recipe(given, "generate", settings.game, row)
        size = theme.keep.size if theme.keep else wanted.size
        gaps = [
            a - b for a, b in zip((*size, *wanted.options.values()), (*row.size, *row.options.values()), strict=True)
        ]
        misfits = len(settings.game.rules.misfits(theme.keep, row)) if theme.keep else 0
        return sum(map(abs, gaps)), misfits, (day - _USUAL_DAY) % len(WEEKDAYS)

    return [settings.week[day] for day in sorted(range(len(WEEKDAYS)), key=distance)]


def _passing(boards: Iterator[Candidate], where: Callable[[Board], object]) -> Iterator[Candidate]:
    """Yield the boards that pass a caller's test, and raise `Refused` once it seems that none will."""
    misses, since = 0, time.thread_time()
    for candidate in boards:
        if where(candidate.board):
            yield candidate
            misses, since = 0, time.thread_time()
            continue
        misses += 1
        if misses >= (_FEWEST_MISSES if time.thread_time() - since > _SECONDS_OF_MISSES else _MOST_MISSES):
            raise Refused(f"None of the last {counted(misses, 'board')} passed the test given as where.")
