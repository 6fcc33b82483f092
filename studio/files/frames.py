"""A frame of a reason as JSON values, for packs and for `studio rate --json`."""

from typing import Any

from studio.core.hints import HintFrame
from studio.core.scene import Ray


def frame_values(frame: HintFrame) -> dict[str, Any]:
    """Return the frame's words and all that its picture shows. A key with nothing in it is left out."""
    values = {
        "text": frame.text,
        "placed": frame.placed,
        "beams": list(map(_beam_values, frame.rays)),
        "cells": frame.lit,
        "ports": list(map(str, frame.ports)),
        "lines": frame.lines,
        "possible_lines": frame.possible_lines,
        "letters": frame.letters,
        "empty": frame.cleared,
        "tried": frame.ghosts,
        "tried_beams": list(map(_beam_values, frame.ghost_rays)),
        "fault": frame.fault,
        "failing": frame.failing,
    }
    return {key: value for key, value in values.items() if value}


def _beam_values(ray: Ray) -> dict[str, Any]:
    points = [[round(part, 2) if part % 1 else int(part) for part in point] for point in ray.points]
    flags = {"dashed": ray.style == 1, "stopped": ray.stopped}
    return {"points": points} | {name: True for name, is_set in flags.items() if is_set}
