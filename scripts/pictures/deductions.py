"""Draws each deduction and motif of both games on a generated board, with the studio's own frames and words."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from html import escape
from itertools import combinations, islice
from pathlib import Path

import studio
from studio.core.board import EMPTY, Answer, Board
from studio.core.geometry import Cell
from studio.core.hints import HintFrame, hint_frames
from studio.core.rating import GUESSES, Step
from studio.core.watch import Watch
from studio.drawing.board import board_picture
from studio.drawing.frames import frame_picture
from studio.drawing.marks import Marks, mark_shapes
from studio.drawing.palette import LIGHT
from studio.drawing.shapes import Picture
from studio.drawing.svg import FONT, svg
from studio.games import GAMES, game_of
from studio.games.beamzag import beams as beamzag
from studio.games.beamzag.board import GEM, WALL
from studio.games.beamzag.tries import failed_try
from studio.games.reflection import beams as reflection
from studio.games.reflection.difficulty.motifs import motifs_of, sightings
from studio.games.reflection.difficulty.rating import Appraisal
from studio.games.reflection.scene import path_rays

Strip = list[tuple[Picture, str]]  # pictures in a row, each with its caption

_BOARDS_COMPARED, _MOST_BOARDS_TRIED = 8, 100
_SIDE, _GAP, _LINE, _LETTERS_A_LINE = 250, 12, 17, 38

# What to ask the generator for, where a Tuesday has no room for the idea.
_ORDERS: dict[str, dict[str, dict[str, object]]] = {
    "beamzag": {
        **{name: {"lasers": 2, "mirrors": 4} for name in ("share", "owner", "shared_mirror")},
        **{name: {"mirrors": 4} for name in ("further", "cross", "order", "backwards", "self_crossing", "detour")},
        **{name: {"mirrors": 4} for name in ("near_gem_last", "spiral", "staircase", "false_pair", "rim", "rim_gem")},
        "blocked_way": {"mirrors": 4},
        "trial": {"rows": 7, "columns": 7, "mirrors": 6},
    },
    "reflection": {
        "through_the_warp": {"warps": True},
        **{name: {"pieces": 6} for name in ("hidden_piece", "winding_way", "false_straight")},
        **{name: {"rows": 6, "columns": 6, "pieces": 9} for name in ("crossing", "count", "shared")},
        "trial": {"rows": 6, "columns": 6, "pieces": 10},
        "deep": {"rows": 7, "columns": 7, "pieces": 18},
    },
}


def draw(out: Path) -> None:
    for game, motif_strip in (("beamzag", _beamzag_motif), ("reflection", _reflection_motif)):
        model = GAMES[game].difficulty.model
        for kind, names, strip in (("deduction", model.rungs, _deduction), ("motif", model.motifs, motif_strip)):
            for name in names:
                order = {kind: name, "guessing": name in GUESSES, **_ORDERS[game].get(name, {})}
                boards = studio.generate("tuesday", game=game, seed=1, band=(0, 500), **order)
                (out / f"{game}-{name}.svg").write_text(_svg(_plainest(boards, name, strip)), encoding="utf-8")


def _plainest(boards: Iterator[Board], name: str, strips: Callable[[Board, str], Iterator[Strip]]) -> Strip:
    """Return the example with the least on its boards."""
    examples = (list(strips(board, name)) for board in islice(boards, _MOST_BOARDS_TRIED))
    found = [strip for each in islice(filter(None, examples), _BOARDS_COMPARED) for strip in each]
    if not found:
        raise LookupError(f"No board of {_MOST_BOARDS_TRIED} shows {name}. Change what _ORDERS asks for.")
    return min(found, key=lambda strip: (-len(strip), sum(len(picture.shapes) for picture, _ in strip)))


def _deduction(board: Board, rung: str) -> Iterator[Strip]:
    steps = studio.rate(board).steps
    return (_step(board, steps, index) for index, step in enumerate(steps) if step.rung == rung)


def _step(board: Board, steps: Sequence[Step], index: int) -> Strip:
    """Show a step with its first failed try, or after the try that it mends, and then the answer."""
    before = hint_frames(steps[:index])
    own = hint_frames(steps[: index + 1])[len(before) :]
    mends = before and steps[index - 1].cases and not (steps[index - 1].placed or steps[index - 1].cleared)
    frames = [before[-1], own[0]] if mends and board.game == "beamzag" and steps[index].rung != "sketch" else own[:2]
    return [*(_frame(board, frame) for frame in frames), _answer(board)]


def _beamzag_motif(board: Board, motif: str) -> Iterator[Strip]:
    paths = beamzag.trace(board).paths
    cells = paths[0].cells
    gems = tuple(dict.fromkeys(cell for cell in cells if board[cell] == GEM))
    mirrors = tuple(cell for cell in cells if board[cell] not in (GEM, EMPTY))
    match motif:
        case "blocked_way":
            for wall in board.holding(WALL):
                for rival in _shortcuts(board.painted(wall, EMPTY)):
                    if all(mirror[:2] != wall for mirror in rival):
                        yield [_try(board, rival), _answer(board, "The answer goes round it.")]
        case "decoy":
            for gem in gems:
                for rival in _shortcuts(board.painted(gem, WALL)):
                    yield [_try(board, rival), _answer(board, "The answer takes more mirrors.")]
        case "shared_mirror":
            shared = tuple(cell for cell in mirrors if cell in paths[1].cells)
            yield [_answer(board, "Each beam hits one face of this mirror.", lit=shared)]
        case "self_crossing":
            crossings = tuple(cell for cell in cells if cells.count(cell) > 1)
            yield [_answer(board, "The beam passes here twice.", lit=crossings)]
        case "away_start":
            yield [_answer(board, "This mirror turns away from the socket.", lit=mirrors[:1])]
        case "detour" | "near_gem_last" if len(gems) <= board.tray:  # a number past the tray is drawn in red
            yield [_answer(board, "The gems are lit in this order.", counted=gems)]
        case "spiral" | "staircase":
            yield [_answer(board, "The beam turns in this order.", counted=mirrors)]
        case "false_pair":
            for pair in combinations(gems, 2):
                if (between := _between(*pair)) and all(board[c] == EMPTY and c not in cells for c in between):
                    yield [_answer(board, "No light runs along the shaded line.", lines=(pair,))]
        case "rim_gem":
            yield from _deduction(board, "rim")


def _reflection_motif(board: Board, motif: str) -> Iterator[Strip]:
    paths = reflection.trace(board.grid)
    if motif == "hidden_piece":
        hidden = tuple(cell for cell, beams in sightings(board).items() if not beams)
        yield [_frame(board, HintFrame("Every beam turns before it gets here.", board.answer, lit=hidden))]
    elif motif == "false_straight":
        rows, columns = board.size
        for pair in combinations(paths, 2):
            (row, column), (other_row, other_column) = (port.outside(board.size) for port in pair)
            length = {(0, columns + 1): columns, (rows + 1, 0): rows}.get(
                (abs(row - other_row), abs(column - other_column))
            )
            if all(paths[port].exit not in (None, *pair) and len(paths[port].cells) == length for port in pair):
                rays = tuple(ray for port in pair for ray in path_rays(board, port, paths[port]))
                text = "These two look like partners, but each beam goes elsewhere."
                yield [_frame(board, HintFrame(text, board.answer, rays, ports=pair))]
    else:
        appraisal, turned = Appraisal(board, Watch()), board.transformed(board.normal_form[1])
        for index, move in enumerate(appraisal.moves):
            if motif in motifs_of(turned, [move]):
                yield [_frame(board, hint_frames(appraisal.rating().steps[: index + 1])[-1 - _cases(appraisal, index)])]


def _cases(appraisal: Appraisal, index: int) -> int:
    return len(appraisal.rating().steps[index].cases)


def _between(one: Cell, other: Cell) -> list[Cell]:
    """Return the cells between two in one line, or none if they share no line."""
    (top, left), (bottom, right) = sorted((one, other))
    if top != bottom and left != right:
        return []
    return [(row, column) for row in range(top, bottom + 1) for column in range(left, right + 1)][1:-1]


def _shortcuts(board: Board) -> list[Answer]:
    return [answer for answer in studio.solve(board).answers if len(answer) < board.tray]


def _try(board: Board, mirrors: Answer) -> tuple[Picture, str]:
    case = failed_try(board.with_answer(()), mirrors, board.answer)
    return _frame(board, hint_frames([Step("", "sketch", (), cases=(case,))])[-1])


def _frame(board: Board, frame: HintFrame) -> tuple[Picture, str]:
    return frame_picture(board, frame), frame.text


def _answer(board: Board, caption: str = "The answer.", **marks: object) -> tuple[Picture, str]:
    picture, scene = board_picture(board), game_of(board).rules.scene(board)
    return picture._replace(shapes=picture.shapes + mark_shapes(scene, replace(Marks(), **marks), LIGHT)), caption


def _svg(strip: Strip) -> str:
    """Set the pictures side by side over their captions, on white, so that a dark page shows them too."""
    captions = [textwrap.wrap(text, _LETTERS_A_LINE) for _, text in strip]
    width, height = len(strip) * (_SIDE + _GAP) + _GAP, _SIDE + 2 * _GAP + _LINE * max(map(len, captions)) + 4
    parts = [f'<rect width="{width}" height="{height}" rx="10" fill="#fff"/>']
    for index, ((picture, _), lines) in enumerate(zip(strip, captions, strict=True)):
        words = "".join(
            f'<text x="2" y="{_SIDE + 2 + _LINE * number}">{escape(line)}</text>'
            for number, line in enumerate(lines, 1)
        )
        drawing = svg(picture._replace(description=""), _SIDE / picture.width)
        parts.append(f'<g transform="translate({_GAP + index * (_SIDE + _GAP)} {_GAP})">{drawing}{words}</g>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="{FONT}" font-size="13" fill="{LIGHT.ink}">{"".join(parts)}</svg>\n'
    )
