"""A page's margins, and the slots that its area is divided into. Lengths are in inches."""

from typing import NamedTuple

from studio.packs.pack import PAPERS

THICK = 500  # pages. A book with more loses more of each page in its binding
COLUMN_GAP = 0.25
_TOP, _BOTTOM = 0.88, 0.85  # they hold the running head and the page number, half an inch clear of the edge


class Extent(NamedTuple):
    width: float
    height: float


class Layout(NamedTuple):
    paper: Extent
    inner: float  # the margin at the binding
    outer: float
    top: float = _TOP
    bottom: float = _BOTTOM

    @property
    def wide(self) -> bool:
        return self.paper.width > 7

    def slot(self, columns: int, rows: int = 1) -> Extent:
        """Return the size of one slot, when the area within the margins is divided into such a grid."""
        width = self.paper.width - self.inner - self.outer - COLUMN_GAP * (columns - 1)
        return Extent(width / columns, (self.paper.height - self.top - self.bottom) / rows)


def layout_for(paper: str, bound: bool, thick: bool = False) -> Layout:
    """Return the margins for a paper. A bound book's inner margin is the wider; a booklet comes off a desk printer."""
    layout = Layout(Extent(*PAPERS[paper].inches), 0, 0)
    outer = 0.65 if layout.wide else 0.52
    binding = 0.38 if thick else 0.22
    return layout._replace(inner=outer + binding if bound else outer, outer=outer)
