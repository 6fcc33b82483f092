"""A puzzle's hints, as the data that `frames.js` draws."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from studio.core.hints import HintFrame, hint_frames
from studio.core.rating import Step
from studio.core.scene import Ray
from studio.packs.pack import PackPuzzle

_LONGEST_FRAME = 200  # characters: five lines under the board on a phone
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")


def sentences_of(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def phone_frames(reason: Sequence[Step]) -> list[HintFrame]:
    """Return a reason's frames. A text too long for a phone, as a designer's may be, goes on under the same picture."""
    return [replace(frame, text=part) for frame in hint_frames(reason) for part in _short_parts(frame.text)]


def _short_parts(text: str) -> list[str]:
    if len(text) <= _LONGEST_FRAME:
        return [text]
    parts: list[str] = []
    for piece in (line for sentence in sentences_of(text) for line in textwrap.wrap(sentence, _LONGEST_FRAME)):
        if parts and len(parts[-1]) + len(piece) < _LONGEST_FRAME:
            parts[-1] += f" {piece}"
        else:
            parts.append(piece)
    return parts


def hint_values(puzzle: PackPuzzle) -> dict[str, Any]:
    """Return `hints`, each with its piece and its frames, and `rays`, to which the frames refer by index.

    The same rays recur from frame to frame, and would otherwise make up most of the page.
    """
    rays: dict[Ray, int] = {}

    def indexes(some: Sequence[Ray]) -> list[int]:
        return [rays.setdefault(ray, len(rays)) for ray in some]

    def values(frame: HintFrame) -> dict[str, Any]:
        every = {
            "text": frame.text,
            "placed": frame.placed,
            "rays": indexes(frame.rays),
            "lit": frame.lit,
            "ports": [str(port) for port in frame.ports],
            "lines": frame.lines,
            "possibleLines": frame.possible_lines,
            "letters": frame.letters,
            "cleared": frame.cleared,
            "ghosts": frame.ghosts,
            "ghostRays": indexes(frame.ghost_rays),
            "failing": frame.failing,
            "fault": frame.fault,
        }
        return {key: value for key, value in every.items() if value}

    hints = [{"piece": piece, "frames": [*map(values, phone_frames(reason))]} for piece, reason in puzzle.hints]
    lines = [(ray.style, int(ray.stopped), *ray.points) for ray in rays]
    return {"hints": hints, "rays": lines, "deduced": puzzle.deduced}
