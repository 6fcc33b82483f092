"""The house style. It is set on each figure, never in matplotlib's global settings, which notebooks share."""

from collections.abc import Iterable, Sequence
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Colormap, LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.text import Text

from studio.core.errors import InputError
from studio.core.game import AnyGame
from studio.core.recipe import WEEKDAYS
from studio.drawing.palette import DARK, LIGHT, Palette
from studio.games import GAMES

Inches = tuple[float, float]

SIZE: Inches = (10.0, 4.8)
DPI = 96  # so that an inch of a chart is an inch of a web page
SMALL, BODY, LEAD = 8.5, 9.5, 11.5  # points
DAYS = [day[:3] for day in WEEKDAYS]

_FONTS = ("Inter", "Segoe UI", "Roboto", "Arial", "Liberation Sans")
_MOST_SPOTS = 400


class ChartTheme(NamedTuple):
    palette: Palette
    surface: str
    text: str
    ramp: Colormap  # from little to much


def ramp(*colours: Any) -> Colormap:
    return LinearSegmentedColormap.from_list("studio", colours)


_LOOKS = {
    False: ChartTheme(LIGHT, "#ffffff", LIGHT.ink, ramp(LIGHT.ground, DARK.accent, LIGHT.accent, LIGHT.ink)),
    True: ChartTheme(DARK, DARK.floor, LIGHT.ground, ramp(DARK.rule, LIGHT.accent, DARK.accent, LIGHT.ground)),
}


class ClickTarget(NamedTuple):
    """Where a board is drawn, as shares of the chart's width and height from its top left."""

    file: str
    x: float
    y: float


class Chart(Figure):
    """A figure that shows itself in a notebook, and knows where it has drawn each board."""

    def __init__(self, title: str, dark: bool, size: Inches) -> None:
        self.look = _LOOKS[bool(dark)]
        super().__init__(figsize=size, dpi=DPI, facecolor=self.look.surface, layout="constrained")
        self._boards: list[tuple[Axes, str, float, float]] = []
        self.suptitle(title, x=0.1 / size[0], ha="left", weight="bold", **self.ink(LEAD, self.look.text))

    def ink(self, size: float = BODY, colour: Any = None) -> dict[str, Any]:
        """How to write text. Dollar signs stay dollar signs."""
        return {"size": size, "color": colour or self.look.palette.numbers, "family": _font(), "parse_math": False}

    def plot(self, *place: int, lines: bool = True, **options: Any) -> Axes:
        axes: Axes = self.add_subplot(*place, facecolor="none", **options)
        axes.spines[:].set_visible(False)
        axes.set_axisbelow(True)
        axes.grid(False)
        if lines:
            axes.grid(axis="y", color=self.look.palette.rule, linewidth=0.7)
        self._dress_ticks(axes)
        return axes

    def _dress_ticks(self, axes: Axes) -> None:
        colour = self.look.palette.numbers
        axes.tick_params(which="both", length=0, pad=5, labelsize=BODY, labelcolor=colour, labelfontfamily=_font())

    def key(self, handles: Sequence[Artist]) -> None:
        font = {"family": _font(), "size": SMALL}
        options = {"frameon": False, "columnspacing": 1.6, "handlelength": 1.6, "borderpad": 0}
        colour = self.look.palette.numbers
        self.legend(
            handles=handles, loc="outside lower center", ncols=len(handles), prop=font, labelcolor=colour, **options
        )

    def scale(self, shading: ScalarMappable, axes: Axes, label: str) -> None:
        bar = self.colorbar(shading, ax=axes, aspect=34, shrink=0.7, pad=0.02, fraction=0.03)
        bar.ax.spines[:].set_visible(False)
        bar.set_label(label, **self.ink(SMALL))
        self._dress_ticks(bar.ax)

    def write_on(self, axes: Axes, x: float, y: float, words: str, shade: Any, size: float = SMALL) -> Text:
        """In whichever of dark and white can be read on the shade."""
        red, green, blue = to_rgb(shade)
        colour = LIGHT.hole if 0.3 * red + 0.59 * green + 0.11 * blue > 0.53 else "#ffffff"
        return axes.text(x, y, words, ha="center", va="center_baseline", in_layout=False, **self.ink(size, colour))

    def lacking(self, advice: str) -> "Chart":
        self.text(0.5, 0.5, advice, ha="center", va="center", **self.ink(LEAD))
        return self

    def note_boards(self, axes: Axes, files: Iterable[str], xs: Iterable[float], ys: Iterable[float]) -> None:
        self._boards += [(axes, file, x, y) for file, x, y in zip(files, xs, ys, strict=True) if file]

    def spots(self) -> list[ClickTarget]:
        """Valid once it has been drawn. Empty if the boards are too many to point at."""
        boards = self._boards if len(self._boards) <= _MOST_SPOTS else []
        shares = ((file, (axes.transData - self.transFigure).transform((x, y))) for axes, file, x, y in boards)
        return [ClickTarget(file, float(x), 1 - float(y)) for file, (x, y) in shares]

    def png(self, sharpness: float = 2.0, *, transparent: bool = False) -> bytes:
        buffer = BytesIO()
        self.savefig(buffer, format="png", dpi=DPI * sharpness, transparent=transparent, metadata={"Software": None})
        return buffer.getvalue()

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self.png(), {"width": round(self.get_figwidth() * DPI)}


@cache
def _font() -> str:
    """The one that the screens are likely to be in. matplotlib always has the last."""
    installed = {font.name for font in fontManager.ttflist}
    return next((name for name in _FONTS if name in installed), "DejaVu Sans")


NOTHING_SCHEDULED = "No board with both a date and a score yet."


def scheduled(table: pd.DataFrame) -> pd.DataFrame:
    """The rows with a date and a score, in order, with `day` from 0 for Monday and `week` from 0 for the first."""
    rows = rated(table).dropna(subset="date").sort_values("date", kind="stable")
    day = rows["date"].dt.day_of_week
    mondays = rows["date"].to_numpy("datetime64[D]").astype(int) - day
    return rows.assign(day=day, week=(mondays - (mondays.min() if len(rows) else 0)) // 7)


def rated(table: pd.DataFrame) -> pd.DataFrame:
    if not isinstance(table, pd.DataFrame) or {"date", "score", "band_low", "band_high", "file", "game"} - {*table}:
        raise InputError("a chart takes studio.table(), or some of its rows, with all of its columns")
    return table.dropna(subset="score")


def game_in(rows: pd.DataFrame) -> AnyGame:
    return GAMES[rows["game"].iloc[0]]
