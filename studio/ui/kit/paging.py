"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from markupsafe import Markup

from studio.ui.kit.controls import button
from studio.ui.kit.html import Action, h

T = TypeVar("T")


def paged(items: Sequence[T], page: int, size: int, turn: Callable[[int], Action]) -> tuple[Sequence[T], Markup | None]:
    """Return one page of a list, and the buttons that turn it. A page past the end becomes the last one."""
    page = min(page, max(len(items) - 1, 0) // size)
    return items[page * size : (page + 1) * size], pager(len(items), page, size, turn)


def pager(total: int, page: int, size: int, turn: Callable[[int], Action]) -> Markup | None:
    if total <= size:
        return None
    end = min((page + 1) * size, total)
    return h(
        "div.row.pager",
        button("Previous page", turn(page - 1), icon="left", kind="bare small", disabled=not page),
        h("span.note", f"{page * size + 1:,}–{end:,} of {total:,}"),
        button("Next page", turn(page + 1), icon="right", kind="bare small", disabled=end == total),
    )
