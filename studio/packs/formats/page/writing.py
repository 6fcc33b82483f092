"""Fills `page.html` with the days, the drawings, the styles and the script."""

import json
import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import quote

from studio.core.board import Board
from studio.core.errors import Refused
from studio.core.game import Lesson
from studio.core.hints import hints_of
from studio.core.scene import Light, Sprite
from studio.core.watch import Watch
from studio.drawing.board import sprite_picture
from studio.drawing.palette import DARK, LIGHT
from studio.drawing.svg import png_address, svg
from studio.games import game_of
from studio.packs.formats.json_pack import values_of
from studio.packs.formats.page.art import art
from studio.packs.formats.page.colours import css_variables
from studio.packs.formats.page.hints import hint_values, sentences_of
from studio.packs.pack import OPEN_DAYS, Options, Output, Pack, PackPuzzle, lessons_for
from studio.workspace.series.logos import logo_png

# Each comes after those that it imports. The game's own module comes last, and starts the page.
_MODULES = (
    *("grid", "calendar", "host", "record", "earlier", "attempt", "drawing", "frames", "describing"),
    *("elements", "sharing", "dialogs", "statistics", "view", "keys", "main"),
)
_MODULE_WORDS = re.compile(r"^(?:import .*\n|export )", re.MULTILINE)
_LOGO_SIDE = 192  # pixels


def write(pack: Pack, options: Options, watch: Watch) -> Output:
    game = pack.game
    if not (game.can_play and Path(__file__).with_name(f"{game.name}.js").exists()):
        raise Refused(f"{game.title} has no playable page. Choose another format.")
    script = "\n".join(_MODULE_WORDS.sub("", _source(f"{name}.js")) for name in (*_MODULES, game.name))
    small_logo = logo_png(pack.logo, _LOGO_SIDE) if pack.logo else None
    logo = small_logo and png_address(small_logo)
    data = json.dumps(_data(pack, options) | {"logo": logo}, separators=(",", ":"))
    page = Template(_source("page.html")).substitute(
        title=escape(pack.title + (" playtest" if options.playtest else "")),
        icon=logo or f"data:image/svg+xml,{quote(svg(sprite_picture(Sprite.GEM)))}",
        light=css_variables(LIGHT, pack.branding.accent, small_logo),
        dark=css_variables(DARK, pack.branding.accent, small_logo),
        styles=_source("page.css"),
        pack=data.replace("<", "\\u003c"),  # no title ends the tag
        script=script,
    )
    return Output(page.encode())


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _data(pack: Pack, options: Options) -> dict[str, Any]:
    game, days, lessons = pack.game, pack.puzzles, lessons_for(pack)
    hints = game.playing.play(game.playing.lessons()[0].board).hints_left
    boards = [day.board for day in days] + [lesson.board for lesson in lessons]
    scenes = [game.rules.scene(board, Light.OFF) for board in boards]
    rules, teaching = _level_rules(days) if pack.sections else ([game.rules.explained([day.board for day in days])], {})
    # Released pages knew a series by this alone, and kept its players' progress under it.
    numbering = days[0].date and days[0].date.toordinal() - days[0].number
    return {
        "game": game.name,
        "title": pack.title,
        **{key: getattr(pack.branding, key) for key in ("subtitle", "credits", "url")},
        "supply": game.supply,
        "rules": rules,
        "series": f"id-{pack.identity}" if pack.identity else numbering,
        "numbering": numbering,
        "earlier": {str(date): fingerprint for date, fingerprint in sorted(pack.earlier.items())},
        "sections": [{"title": section.title, "text": section.text} for section in pack.sections],
        "supporter": options.supporter,
        "playtest": options.playtest,
        "openDays": OPEN_DAYS,
        "hints": hints,
        "days": [_puzzle(day) | {"key": _key(day)} | teaching.get(day.number, {}) for day in days],
        "lessons": [_puzzle(_as_puzzle(lesson, hints)) | {"text": lesson.text} for lesson in lessons],
        "art": {"light": art(scenes, LIGHT), "dark": art(scenes, DARK)},
    }


def _level_rules(levels: Sequence[PackPuzzle]) -> tuple[list[Sequence[str]], dict[int, dict[str, Any]]]:
    """Return the different sets of rules that the levels need, and for each level's number what it teaches.

    That is `rules`, the index of its set, and `text`, the sentences of those rules that no earlier level had.
    The first level has no `text`, since the page opens with its rules.
    """
    sets: dict[Sequence[str], int] = {}
    teaching: dict[int, dict[str, Any]] = {}
    known: set[str] = set()
    examples: list[Board] = []  # a board for each of the sets
    for level in levels:
        rules = tuple(level.game.rules.explained([level.board]))
        if rules not in sets:
            examples.append(level.board)
        # A level that only lacks a piece words its rules differently, but adds nothing to the rules so far.
        so_far = level.game.rules.explained(examples)
        sentences = [sentence for paragraph in so_far for sentence in sentences_of(paragraph)]
        new = [sentence for sentence in sentences if sentence not in known] if known else []
        teaching[level.number] = {"rules": sets.setdefault(rules, len(sets)), "text": " ".join(new)}
        known.update(sentences)
    return list(sets), teaching


def _key(puzzle: PackPuzzle) -> str:
    """Return what follows the # in an address that opens this puzzle."""
    return str(puzzle.date or f"level-{puzzle.number}")


def _puzzle(puzzle: PackPuzzle) -> dict[str, Any]:
    # A tester who saw the score could not judge it.
    values = values_of(puzzle._replace(difficulty=None)) | {"author": puzzle.author, "grade": puzzle.grade_name}
    return values | {"fingerprint": puzzle.board.fingerprint, "section": puzzle.section, **hint_values(puzzle)}


def _as_puzzle(lesson: Lesson, hints: int) -> PackPuzzle:
    board, game = lesson.board, game_of(lesson.board)
    puzzle = board.puzzle.labelled(board.labels._replace(title=lesson.title))
    steps = hints_of(game.difficulty.rate(board), board.labels) if hints else ()
    return PackPuzzle(None, 0, puzzle, board.answer, game.rules.par(board.answer), hints=steps)
