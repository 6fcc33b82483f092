"""Fills `page.html` with the days, the drawings, the styles and the script."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import quote

from PIL.ImageColor import getrgb

from studio.core.errors import Refused
from studio.core.game import Lesson
from studio.core.hints import hints_of
from studio.core.scene import Light, Ray, Sprite
from studio.core.watch import Watch
from studio.drawing.board import MARGIN, sprite_picture
from studio.drawing.palette import DARK, LIGHT, Palette
from studio.drawing.svg import png_address, svg
from studio.games import game_of
from studio.packs.formats.json_pack import values_of
from studio.packs.formats.page.art import art
from studio.packs.pack import OPEN_DAYS, Options, Output, Pack, PackPuzzle, lessons_for
from studio.workspace.series.logos import logo_png

# Each comes after those that it imports. The game's own module comes last, and starts the page.
_MODULES = ("grid", "calendar", "record", "attempt", "drawing", "elements", "sharing", "dialogs", "view", "main")
_MODULE_WORDS = re.compile(r"^(?:import .*\n|export )", re.MULTILINE)
_COLOURS = ("ground", "floor", "rule", "numbers", "accent", "good", "warn", "bad", "ghost")
_LOGO_SIDE = 192  # pixels
_LEAST_CONTRAST = 4.5


def write(pack: Pack, options: Options, watch: Watch) -> Output:
    game = pack.game
    if not (game.can_play and Path(__file__).with_name(f"{game.name}.js").exists()):
        raise Refused(f"{game.title} has no playable page. Choose another format.")
    script = "\n".join(_MODULE_WORDS.sub("", _source(f"{name}.js")) for name in (*_MODULES, game.name))
    logo = pack.logo and png_address(logo_png(pack.logo, _LOGO_SIDE))
    data = json.dumps(_data(pack, options) | {"logo": logo}, separators=(",", ":"))
    page = Template(_source("page.html")).substitute(
        title=escape(pack.title + " playtest" * options.playtest),
        icon=logo or f"data:image/svg+xml,{quote(svg(sprite_picture(Sprite.GEM)))}",
        light=_variables(LIGHT, pack.branding.accent),
        dark=_variables(DARK, pack.branding.accent),
        styles=_source("page.css"),
        pack=data.replace("<", "\\u003c"),  # no title ends the tag
        script=script,
    )
    return Output(page.encode())


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _variables(palette: Palette, accent: str) -> str:
    palette = replace(palette, accent=_readable(accent, palette)) if accent else palette
    return " ".join(f"--{name}: {getattr(palette, name)};" for name in _COLOURS)


def _readable(accent: str, palette: Palette) -> str:
    """The accent, made darker or lighter only as far as text in it needs to be read."""
    colour, floor = getrgb(accent), _luminance(getrgb(palette.floor))
    toward = 0 if floor > 0.5 else 255
    while max(own := _luminance(colour), floor) / min(own, floor) < _LEAST_CONTRAST:
        colour = tuple(round(part + (toward - part) / 12) for part in colour)  # type: ignore[assignment]
    return "#{:02x}{:02x}{:02x}".format(*colour)


def _luminance(colour: Sequence[int]) -> float:
    """As WCAG defines it, with the 0.05 that its contrast ratio adds."""
    linear = [part / 3294 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour]
    return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def _data(pack: Pack, options: Options) -> dict[str, Any]:
    game, days, lessons = pack.game, pack.puzzles, lessons_for(pack)
    hints = game.playing.play(game.playing.lessons()[0].board).hints_left
    boards = [day.board for day in days] + [lesson.board for lesson in lessons]
    scenes = [game.rules.scene(board, Light.OFF) for board in boards]
    # Released pages knew a series by this alone, and kept its players' progress under it.
    numbering = days[0].date and days[0].date.toordinal() - days[0].number
    return {
        "game": game.name,
        "title": pack.title,
        **{key: getattr(pack.branding, key) for key in ("subtitle", "credits", "url")},
        "supply": game.supply,
        "rules": game.rules.explained([day.board for day in days]),
        "series": f"id-{pack.identity}" if pack.identity else numbering,
        "numbering": numbering,
        "earlier": {str(date): fingerprint for date, fingerprint in sorted(pack.earlier.items())},
        "sections": [{"title": section.title, "text": section.text} for section in pack.sections],
        "supporter": options.supporter,
        "playtest": options.playtest,
        "openDays": OPEN_DAYS,
        "hints": hints,
        "days": [_puzzle(day) | {"key": str(day.date or f"level-{day.number}")} for day in days],
        "lessons": [_puzzle(_as_puzzle(lesson, hints)) | {"text": lesson.text} for lesson in lessons],
        "margin": MARGIN,
        "art": {"light": art(scenes, LIGHT), "dark": art(scenes, DARK)},
    }


def _puzzle(puzzle: PackPuzzle) -> dict[str, Any]:
    # A tester who saw the score could not judge it.
    values = values_of(puzzle._replace(difficulty=None)) | {"author": puzzle.author, "grade": puzzle.grade_name}
    return values | {"fingerprint": puzzle.board.fingerprint, "section": puzzle.section, **_hints(puzzle)}


def _hints(puzzle: PackPuzzle) -> dict[str, Any]:
    """`reasons` has the answer's pieces in the order that the reasoning reaches them, each with its text and evidence.

    Rays recur from hint to hint, so each stands once in `rays`.
    """
    rules, rays, reasons = puzzle.game.rules, dict[Ray, int](), []
    unseen = bool(rules.hidden_beams(puzzle.board))  # else the player's own beam is on the board

    def numbered(some: Sequence[Ray]) -> list[int]:
        return [rays.setdefault(ray, len(rays)) for ray in some]

    for piece, reason in puzzle.hints:
        cases = [
            {"text": case.text, "pieces": case.pieces, "cells": case.cells, "rays": numbered(case.rays)}
            for step in reason[::-1]
            for case in step.cases
        ]
        text = " ".join(step.text for step in reason)
        reasons.append((*piece, {"text": text, "cases": cases, "rays": numbered(reason[-1].rays * unseen)}))
    lines = [(" ".join(f"{x * 100:.0f},{y * 100:.0f}" for y, x in ray.points), ray.style) for ray in rays]
    return {"reasons": reasons, "rays": lines}


def _as_puzzle(lesson: Lesson, hints: int) -> PackPuzzle:
    board, game = lesson.board, game_of(lesson.board)
    puzzle = board.puzzle.labelled(board.labels._replace(title=lesson.title))
    steps = hints_of(game.difficulty.rate(board), board.labels) if hints else ()
    return PackPuzzle(None, 0, puzzle, board.intended, game.rules.par(board.intended), hints=steps)
