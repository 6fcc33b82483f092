"""Hints as a player gets them: in the designer's words where there are any, and as frames to step through."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from studio.core.board import Answer, Labels, Piece
from studio.core.geometry import Cell, Port
from studio.core.rating import Hint, Letter, Rating, Run, Step
from studio.core.scene import Ray


@dataclass(frozen=True)
class HintFrame:
    """A sentence or two of a reason, with all that its picture shows."""

    text: str
    placed: Answer = ()  # every piece that is known by now, drawn solid
    rays: tuple[Ray, ...] = ()  # what is proved of the beams, drawn solid
    lit: tuple[Cell, ...] = ()  # the cells that the text points at
    ports: tuple[Port, ...] = ()  # the lasers, sockets or clues that the text points at
    lines: tuple[Run, ...] = ()  # straight runs of cells to shade
    possible_lines: tuple[Run, ...] = ()  # runs that light may or may not take, shaded more faintly
    letters: tuple[Letter, ...] = ()  # the names by which the text counts those lines
    cleared: tuple[Cell, ...] = ()  # cells that are known to hold no piece
    ghosts: Answer = ()  # the pieces of a sketch or a try
    ghost_rays: tuple[Ray, ...] = ()  # the beams of that sketch or try
    failing: tuple[Cell, ...] = ()  # the cells where a try fails. With none, it fails where its beam ends
    fault: str = ""  # how a try fails. It is empty unless the frame shows a case
    step: int = 0  # the index of the step that the frame belongs to


def hint_frames(steps: Iterable[Step]) -> list[HintFrame]:
    """Return a frame for each step's text, followed by a frame for each of that step's cases.

    A case is a move that its step rules out, so it is drawn without the pieces that the step goes on to place.
    """
    frames: list[HintFrame] = []
    known: set[Piece] = set()
    cleared: set[Cell] = set()
    for index, step in enumerate(steps):
        known.update(step.given)
        before = tuple(sorted(known))
        known.update(step.placed)
        cleared.update(step.cleared)
        frame = HintFrame(
            step.text,
            placed=tuple(sorted(known)),
            rays=step.rays,
            lit=_ringed(step),
            ports=step.ports,
            lines=step.lines,
            possible_lines=step.possible_lines,
            letters=step.letters,
            cleared=tuple(sorted(cleared)),
            ghost_rays=step.tried_rays,
            step=index,
        )
        if step.sketch:
            ghosts = tuple(piece for piece in step.sketch if piece not in known)
            frame = replace(frame, rays=(), ghosts=ghosts, ghost_rays=step.rays)
        frames.append(frame)
        frames += [
            HintFrame(
                case.text,
                placed=tuple(piece for piece in before if piece in case.attempt),
                rays=case.beside,
                ports=case.ports,
                ghosts=tuple(piece for piece in case.attempt if piece not in before),
                ghost_rays=case.rays,
                failing=case.cells,
                fault=case.fault,
                step=index,
            )
            for case in step.cases
        ]
    return frames


def _ringed(step: Step) -> tuple[Cell, ...]:
    """Return the cells that a step points at. Where those fill a shaded line, its shading is enough."""
    shaded: set[Cell] = set()
    for run in step.lines:
        (top, bottom), (left, right) = map(sorted, zip(*run, strict=True))
        covered = set(product(range(top, bottom + 1), range(left, right + 1)))
        if covered <= set(step.cells):
            shaded |= covered
    cells = [cell for cell in step.cells if cell not in shaded]
    return tuple(dict.fromkeys((*cells, *(piece[:2] for piece in step.placed))))


def hints_of(rating: Rating, labels: Labels) -> list[Hint]:
    """Return the rating's hints, the most helpful first, in the designer's words where a hint was reworded."""
    return [reworded(hint, labels) for hint in rating.hints]


def wording_of(hint: Hint) -> str:
    """Return a hint's words as a designer edits them, with a line for each frame."""
    return "\n".join(frame.text for frame in hint_frames(hint.reason))


def reworded(hint: Hint, labels: Labels) -> Hint:
    """Return the hint in the designer's words for its cell, or unchanged if there are none.

    Each line of those words is a frame. If there is a line for every frame, the frames keep their pictures.
    Otherwise each line gets the picture of the step that places the piece.
    """
    text = next((text for row, column, text in labels.hints if (row, column) == hint.piece[:2]), "")
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not lines:
        return hint
    frames = hint_frames(hint.reason)
    if len(lines) == len(frames):
        return Hint(hint.piece, tuple(_with_texts(hint.reason, iter(lines))))
    last = hint.reason[-1]
    known = {piece for step in hint.reason for piece in (*step.given, *step.placed)}
    picture = replace(last, cases=(), given=tuple(sorted(known - set(last.placed))))
    opening = [replace(picture, text=line, placed=(), given=tuple(sorted(known))) for line in lines[:-1]]
    return Hint(hint.piece, (*opening, replace(picture, text=lines[-1])))


def _with_texts(steps: Sequence[Step], texts: Iterator[str]) -> Iterator[Step]:
    for step in steps:
        text = next(texts)
        yield replace(step, text=text, cases=tuple(replace(case, text=next(texts)) for case in step.cases))
