"""Reads and writes `series/plan.toml`."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any

from studio.core.board import Board
from studio.core.errors import InputError
from studio.core.fields import Fields, table, word
from studio.core.game import AnyGame
from studio.core.symmetry import PATTERNS
from studio.files.dates import read_date
from studio.files.filing import text_value
from studio.files.parsing import check_format, parse_toml
from studio.files.text import prefix_errors
from studio.files.toml_text import comments, toml_text
from studio.games import game_of
from studio.workspace.series.plan import DIFFICULTIES, Period, Picture, Row
from studio.workspace.series.weekday_table import DAY_KEYS, read_recipe, write_recipe

FORMAT = 1
MOST_PERIODS, LONGEST_TITLE = 2000, 80

_KEYS = ("title", "from", "to", "difficulty", "week", "motif", "deduction", "symmetry", "keep")
# A period's text begins at the comments directly above its heading.
_PERIOD_START = re.compile(
    r"^(?:[ \t]*+#.*+\n){0,50}[ \t]*+\[\[[ \t]*+periods[ \t]*+\]\]", re.MULTILINE | re.IGNORECASE
)
_TITLE_LINE = re.compile(r"^[ \t]*title[ \t]*=(.*)", re.MULTILINE | re.IGNORECASE)

PictureLoader = Callable[[str], Board]  # from the path that the plan gives


def read_periods(text: str, game: AnyGame, load_picture: PictureLoader) -> tuple[Period, ...]:
    """Read a plan's periods. Raises `InputError`, which names the period that is at fault."""
    typed = _parsed(text)
    check_format(typed, FORMAT)
    periods = table(typed, "", ("format", "periods")).get("periods", [])
    if not isinstance(periods, list):
        raise InputError("periods: begin each period with the line [[periods]], in double brackets")
    if len(periods) > MOST_PERIODS:
        raise InputError(f"there are {len(periods):,} periods; the limit is {MOST_PERIODS:,}")
    found = []
    for number, values in enumerate(periods, 1):
        keys = values.items() if isinstance(values, dict) else ()
        title = next((str(value) for key, value in keys if key.strip().lower() == "title"), "")
        with prefix_errors(_mention(title, number)):
            found.append(read_period(values, game, load_picture))
    return tuple(found)


def _parsed(text: str) -> dict[str, Any]:
    """Parse the TOML. An error on a line also names the period that the line belongs to."""
    try:
        return parse_toml(text)
    except InputError as error:
        if not (line := re.match(r"line (\d+)", str(error))):
            raise
        blocks = _blocks(text)
        last_lines = list(accumulate(block.count("\n") for block in blocks))
        if not (number := min(bisect_left(last_lines, int(line[1])), len(blocks) - 1)):
            raise
        title = found[1].strip(" \t\"'“”‘’") if (found := _TITLE_LINE.search(blocks[number])) else ""
        raise InputError(f"{_mention(title, number)}: {error}") from None


def _mention(title: str, number: int) -> str:
    title = " ".join(title.split())
    return f"the period “{title[:LONGEST_TITLE]}”" if title else f"period {number}"


def _blocks(text: str) -> list[str]:
    """Split a plan's text into what comes before the first period, and then the text of each period."""
    starts = [0, *(found.start() for found in _PERIOD_START.finditer(text))]
    return [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]


def read_period(typed: object, game: AnyGame, load_picture: PictureLoader) -> Period:
    """Read one period from its keys."""
    values, model = table(typed, "", _KEYS, ("title", "from")), game.difficulty.model
    title = " ".join(text_value(values, "title").split())
    if not 1 <= len(title) <= LONGEST_TITLE:
        raise InputError(f"the title has {len(title):,} characters; the limit is 1 to {LONGEST_TITLE}")
    first = read_date(values["from"], "from")
    last = read_date(values["to"], "to") if values.get("to", "") != "" else None
    if last and last < first:
        raise InputError(f"it ends on {last}, before it begins on {first}")
    days = table(values.get("week", {}), "week", DAY_KEYS)
    return Period(
        title,
        first,
        last,
        _choice(values, "difficulty", DIFFICULTIES),
        {weekday: _row(days[day], weekday, game) for weekday, day in enumerate(DAY_KEYS) if day in days},
        _choice(values, "motif", list(model.motifs)),
        _choice(values, "deduction", list(model.rungs)),
        _choice(values, "symmetry", list(PATTERNS)),
        _picture(text_value(values, "keep").strip(), game, load_picture),
    )


def _choice(values: Fields, key: str, known: Sequence[str]) -> str | None:
    if values.get(key, "") == "":
        return None
    if not known:
        raise InputError(f"{key}: this game has none")
    return word(values[key], key, known)


def _row(typed: object, weekday: int, game: AnyGame) -> Row:
    """Check the keys that a period gives for a weekday, and return them with clean values."""
    where = f"week, {DAY_KEYS[weekday]}"
    clean = {"guessing": False} | write_recipe(read_recipe(typed, where, game, game.week[weekday]))
    return {key: clean[key] for key in table(typed, where, clean)}


def _picture(path: str, game: AnyGame, load_picture: PictureLoader) -> Picture | None:
    if not path:
        return None
    with prefix_errors(f"keep: {path:.200}"):
        if not path.lower().endswith(".toml"):
            raise InputError("expected a board's file, whose name ends in .toml")
        board = load_picture(path)
        if board.game != game.name:
            raise InputError(f"this is a {game_of(board).title} board, in a {game.title} workspace")
    return Picture(path, board)


def plan_text(periods: Sequence[Period], game: AnyGame, old_text: str, old_periods: Sequence[Period]) -> str | None:
    """Write a plan, or return None if nothing is left of it.

    Periods that have not changed keep their text as it was typed, and no comment is lost.
    """
    if not (periods or comments(old_text)):
        return None
    head, *blocks = _blocks(old_text)
    typed = list(zip(old_periods, blocks, strict=False))
    edited = [next((block for old, block in typed if old == period), None) or _text(period) for period in periods]
    pictures = {period.picture.path: period.picture.board for period in (*old_periods, *periods) if period.picture}
    parts = [f"format = {FORMAT}", *map(_text, periods)]
    # A file that was typed in another manner, such as an inline list, is written afresh.
    with suppress(InputError):
        if head.strip() or blocks:
            kept = [head if head.strip() else parts[0], *edited]
            if read_periods("\n".join(kept), game, pictures.__getitem__) == tuple(periods):
                parts = kept
    text = "\n\n".join(part.strip("\n") for part in parts)
    lost = [comment for comment in comments(old_text) if comment not in text]
    return "\n".join([text, *lost, ""])


def _text(period: Period) -> str:
    values = {
        "title": period.title,
        "from": period.first,
        "to": period.last,
        "difficulty": period.difficulty,
        "motif": period.motif,
        "deduction": period.deduction,
        "symmetry": period.symmetry,
        "keep": period.picture and period.picture.path,
    }
    week = toml_text({"week": {DAY_KEYS[weekday]: row for weekday, row in sorted(period.week.items())}})
    rows = "".join(f"week.{line}\n" for line in week.splitlines()[1:])
    return "[[periods]]\n" + toml_text({key: value for key, value in values.items() if value}) + rows
