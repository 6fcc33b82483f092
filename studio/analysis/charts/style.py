"""The house style. It is set on each figure, never in matplotlib's global settings, which notebooks share."""

from collections.abc import Iterable, Sequence
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Colormap, LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.text import Text

from studio.core.errors import InputError
from studio.core.recipe import WEEKDAYS
from studio.drawing.contrast import is_light
from studio.drawing.palette import DARK, LIGHT, Palette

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

    def __init__(self, **options: Any) -> None:
        super().__init__(dpi=DPI, layout="constrained", **options)
        self.boards: list[tuple[Axes, str, float, float]] = []

    def click_targets(self) -> list[ClickTarget]:
        """Return where each board was drawn. The chart must have been rendered. There are none if they are too many."""
        boards = self.boards if len(self.boards) <= _MOST_SPOTS else []
        shares = ((file, (axes.transData - self.transFigure).transform((x, y))) for axes, file, x, y in boards)
        return [ClickTarget(file, float(x), 1 - float(y)) for file, (x, y) in shares]

    def png(self, sharpness: float = 2.0, *, transparent: bool = False) -> bytes:
        buffer = BytesIO()
        self.savefig(buffer, format="png", dpi=DPI * sharpness, transparent=transparent, metadata={"Software": None})
        return buffer.getvalue()

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self.png(), {"width": round(self.get_figwidth() * DPI)}


class Drawing:
    """One chart in the making: on a figure of its own, or within the caller's `ax`."""

    def __init__(self, title: str, dark: bool, size: Inches, ax: Axes | None = None) -> None:
        if not isinstance(ax, Axes | None):
            raise InputError(f"ax: expected one matplotlib Axes, not a {type(ax).__name__}")
        self.look, self._ax = _LOOKS[bool(dark)], ax
        heading = {"weight": "bold", **self.ink(LEAD, self.look.text)}
        self.figure: Any
        if ax:
            self.figure, room = ax.figure.figure, ax.get_window_extent()
            self.size = room.width / self.figure.dpi, room.height / self.figure.dpi
            ax.set_title(title, loc="left", **heading)
        else:
            self.figure, self.size = Chart(figsize=size, facecolor=self.look.surface), size
            self.figure.suptitle(title, x=0.1 / size[0], ha="left", **heading)

    def ink(self, size: float = BODY, colour: Any = None) -> dict[str, Any]:
        """Return the options with which to write text. Dollar signs stay dollar signs."""
        return {"size": size, "color": colour or self.look.palette.numbers, "family": _font(), "parse_math": False}

    def plot(self, rows: int = 1, columns: int = 1, index: int = 0, *, lines: bool = True) -> Axes:
        """Return one of a grid of panels, counted from 0."""
        if not self._ax:
            axes: Axes = self.figure.add_subplot(rows, columns, index + 1, facecolor="none")
        elif rows * columns == 1:
            axes = self._ax
            axes.set_facecolor(self.look.surface)
        else:
            self._ax.set_axis_off()
            row, column = divmod(index, columns)
            place = (column + 0.12) / columns, 1 - (row + 1) / rows, 0.85 / columns, 0.86 / rows
            axes = self._ax.inset_axes(place, facecolor=self.look.surface)
        axes.spines[:].set_visible(False)
        axes.set_axisbelow(True)
        axes.grid(False)
        if lines:
            axes.grid(axis="y", color=self.look.palette.rule, linewidth=0.7)
        self.dress_ticks(axes)
        return axes

    def dress_ticks(self, axes: Any) -> None:
        colour = self.look.palette.numbers
        axes.tick_params(which="both", length=0, pad=5, labelsize=BODY, labelcolor=colour, labelfontfamily=_font())

    def key(self, handles: Sequence[Artist]) -> None:
        font = {"family": _font(), "size": SMALL}
        options: dict[str, Any] = {"frameon": False, "columnspacing": 1.6, "handlelength": 1.6, "borderpad": 0}
        colour = self.look.palette.numbers
        options |= {"handles": handles, "prop": font, "labelcolor": colour}
        inches = [0.55 + 0.065 * len(str(handle.get_label())) for handle in handles]
        options["ncols"] = len(handles) if sum(inches) <= self.size[0] else max(int(self.size[0] / max(inches)), 1)
        if self._ax:
            legend = self._ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.09), **options)
        else:
            legend = self.figure.legend(loc="outside lower center", **options)
        for text in legend.get_texts():
            text.set_parse_math(False)

    def name_ticks(self, axis: Axis, places: Iterable[float], names: Iterable[str], **options: Any) -> None:
        axis.set_ticks(list(places), list(names), parse_math=False, **options)

    def scale(self, shading: ScalarMappable, axes: Axes | list[Axes], label: str) -> None:
        bar = self.figure.colorbar(shading, ax=self._ax or axes, aspect=34, shrink=0.7, pad=0.02, fraction=0.03)
        bar.ax.spines[:].set_visible(False)
        bar.set_label(label, **self.ink(SMALL))
        self.dress_ticks(bar.ax)

    def write_on(self, axes: Axes, x: float, y: float, words: str, shade: Any, size: float = SMALL) -> Text:
        """Write on a shade in dark or in white, whichever can be read."""
        colour = LIGHT.hole if is_light([255 * part for part in to_rgb(shade)]) else "#ffffff"
        return axes.text(x, y, words, ha="center", va="center_baseline", in_layout=False, **self.ink(size, colour))

    def message_only(self, advice: str) -> Figure:
        centred = {"ha": "center", "va": "center", **self.ink(LEAD)}
        if self._ax:
            self._ax.set_axis_off()
            self._ax.text(0.5, 0.5, advice, transform=self._ax.transAxes, **centred)
        else:
            self.figure.text(0.5, 0.5, advice, **centred)
        return self.figure

    def note_boards(self, axes: Axes, files: Iterable[str], xs: Iterable[float], ys: Iterable[float]) -> None:
        if not self._ax:
            self.figure.boards += [(axes, file, x, y) for file, x, y in zip(files, xs, ys, strict=True) if file]

    def colour(self, index: int) -> str:
        """Return the colour of a line. Colours repeat, so lines must also differ in dash or marker."""
        palette = self.look.palette
        colours = palette.good, palette.beams[1], palette.accent, palette.ghost, palette.beams[0], palette.warn
        return (*colours, palette.numbers)[index % 7]


@cache
def _font() -> str:
    """Return the installed font that the screens are likeliest to use. matplotlib always has the last choice."""
    installed = {font.name for font in fontManager.ttflist}
    return next((name for name in _FONTS if name in installed), "DejaVu Sans")
