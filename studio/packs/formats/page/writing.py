"""Fills `page.html` with the days, the drawings, the styles and the script."""

import datetime as dt
import json
import re
from html import escape
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import quote

from studio.core.errors import Refused
from studio.core.game import Lesson
from studio.core.play import hint_steps
from studio.core.scene import Light, Sprite
from studio.core.watch import Watch
from studio.drawing.board import MARGIN, sprite_picture
from studio.drawing.palette import DARK, LIGHT, Palette
from studio.drawing.svg import svg
from studio.games import game_of
from studio.packs.formats.json_pack import values_of
from studio.packs.formats.page.art import art
from studio.packs.pack import Options, Output, Pack, Puzzle, lessons_for

# Each comes after those that it imports. The game's own module comes last, and starts the page.
_MODULES = ("grid", "calendar", "record", "attempt", "drawing", "elements", "dialogs", "view", "main")
_MODULE_WORDS = re.compile(r"^(?:import .*\n|export )", re.MULTILINE)
_COLOURS = ("ground", "floor", "rule", "numbers", "accent", "good", "warn", "bad")


def write(pack: Pack, options: Options, watch: Watch) -> Output:
    game = pack.game
    if not (game.can_play and Path(__file__).with_name(f"{game.name}.js").exists()):
        raise Refused(f"{game.title} has no playable page. Choose another format.")
    script = "\n".join(_MODULE_WORDS.sub("", _source(f"{name}.js")) for name in (*_MODULES, game.name))
    page = Template(_source("page.html")).substitute(
        title=escape(game.title + " playtest" * options.playtest),
        icon=quote(svg(sprite_picture(Sprite.GEM))),
        light=_variables(LIGHT),
        dark=_variables(DARK),
        styles=_source("page.css"),
        pack=json.dumps(_data(pack, options), separators=(",", ":")).replace("<", "\\u003c"),  # no title ends the tag
        script=script,
    )
    return Output(page.encode())


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _variables(palette: Palette) -> str:
    return " ".join(f"--{name}: {getattr(palette, name)};" for name in _COLOURS)


def _data(pack: Pack, options: Options) -> dict[str, Any]:
    game, days, lessons = pack.game, pack.puzzles, lessons_for(pack)
    hints = game.playing.play(game.playing.lessons()[0].board).hints_left
    boards = [day.board for day in days] + [lesson.board for lesson in lessons]
    scenes = [game.rules.scene(board, Light.OFF) for board in boards]
    return {
        "game": game.name,
        "title": game.title,
        "supply": game.supply,
        "rules": game.rules.text,
        # The same for every pack of a series, so that a streak carries over from one to the next.
        "series": days[0].date.toordinal() - days[0].number if days[0].date else pack.identity,
        "supporter": options.supporter,
        "playtest": options.playtest,
        "hints": hints,
        "days": [_puzzle(day, hints) for day in days],
        "lessons": [_puzzle(_as_day(lesson, hints), hints) | {"date": None, "text": lesson.text} for lesson in lessons],
        "margin": MARGIN,
        "art": {"light": art(scenes, LIGHT), "dark": art(scenes, DARK)},
    }


def _puzzle(day: Puzzle, hints: int) -> dict[str, Any]:
    """`reasons` has the answer's pieces in the order that the reasoning reaches them."""
    reasons = [(*piece, step.text) for piece, step in day.hints] if hints else []
    values = values_of(day._replace(difficulty=None))  # a tester who saw the score could not judge it
    return values | {"fingerprint": day.board.fingerprint, "reasons": reasons}


def _as_day(lesson: Lesson, hints: int) -> Puzzle:
    board, game = lesson.board, game_of(lesson.board)
    puzzle = board.puzzle.labelled(board.labels._replace(title=lesson.title))
    steps = hint_steps(game.difficulty.rate(board), board.labels) if hints else ()
    return Puzzle(dt.date.min, 0, puzzle, board.intended, game.rules.par(board.intended), hints=steps)
