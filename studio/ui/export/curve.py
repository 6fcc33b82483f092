"""A collection's difficulty from its first board to its last, as a strip."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from markupsafe import Markup

from studio.core.recipe import Band
from studio.ui.kit.html import h
from studio.workspace.collections.checks import Level
from studio.workspace.collections.grades import GRADES

_FEWEST_PLACES = 24  # so that a few boards do not make broad slabs
_LEAST_FOR_A_LABEL = 0.11  # of the height


def curve(levels: Sequence[Level], scores: Mapping[str, float], bands: Sequence[Band], selected: int | None) -> Markup:
    """Draw a bar for each board, against the grades. Sections are parted by a gap."""
    found = [scores[level.name] for level in levels if level.name in scores]
    top = max([*found, bands[0].high]) * 1.08 or 1.0
    width = max(len(levels) + levels[-1].section, _FEWEST_PLACES)

    def bars(some: Sequence[Level], cls: str) -> Markup:
        steps = (f"M{level.number - 1 + level.section}.1 0v{-scores.get(level.name, 0):.1f}h.8V0z" for level in some)
        return h("path", d="".join(steps), cls=cls)

    sections = [
        bars(list(group), "export-odd" if key % 2 else "") for key, group in groupby(levels, lambda each: each.section)
    ]
    chosen = bars([level for level in levels if level.number == selected], "export-chosen")
    floors = [0.0, *(band.low for band in bands[1:])]
    heights = [(min(end, top) - floor) / top for floor, end in zip(floors, [*floors[1:], top], strict=True)]
    grades = [
        h("span", name if share > _LEAST_FOR_A_LABEL else "", style=f"height: {share:.1%}")
        for name, share in zip(GRADES, heights, strict=True)
        if share > 0
    ]
    picture = h("svg", sections, chosen, viewBox=f"0 {-top:.1f} {width} {top:.1f}", preserveAspectRatio="none")
    label = f"Difficulty, from {found[0]:.1f} at the start to {found[-1]:.1f} at the end" if found else "Difficulty"
    return h("div.export-curve", h("div", grades), picture, role="img", aria_label=label, title=label)
