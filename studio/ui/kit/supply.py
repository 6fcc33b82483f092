"""The tray or the stock, shown as pieces."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from studio.core.scene import Supply
from studio.drawing.palette import Palette
from studio.ui.kit.html import Action, h
from studio.ui.kit.pictures import sprite

_MOST_DRAWN_SINGLY = 12


def supply_strip(
    name: str,
    supplies: Sequence[Supply],
    palette: Palette,
    pick: Callable[[str], Action] | None = None,
    in_hand: str | None = None,
) -> Markup:
    """Draw the tray or the stock, with the laid pieces faint.

    With `pick`, a click or a digit takes a kind's glyph in hand.
    """
    if len(supplies) == 1 and not pick and supplies[0].total <= _MOST_DRAWN_SINGLY:
        piece, total, laid = sprite(supplies[0].sprite, palette), supplies[0].total, supplies[0].laid
        kinds = [h("span.supply-piece", piece, cls="spent" if index < laid else None) for index in range(total)]
    else:
        kinds = [_kind(each, palette, pick, in_hand, key) for key, each in enumerate(supplies, 1)]
    return supply_row(name, supplies, kinds)


def supply_row(name: str, supplies: Sequence[Supply], pieces: Sequence[Markup]) -> Markup:
    total, laid = sum(each.total for each in supplies), sum(each.laid for each in supplies)
    tally = h("span.note", f"{laid} of {total} laid", cls="overdrawn" if laid > total else None)
    heading = h("div", h("h4", name), tally)
    return h("div.supply", heading, h("div.supply-pieces", pieces), role="group", aria_label=name)


def _kind(
    supply: Supply, palette: Palette, pick: Callable[[str], Action] | None, in_hand: str | None, key: int
) -> Markup:
    left = supply.total - supply.laid
    count = f"×{left}" if pick else f"×{supply.total}" if not left else f"{supply.laid}/{supply.total}"
    face = sprite(supply.sprite, palette), h("b", count, cls="overdrawn" if left < 0 else None)
    label = f"{supply.sprite.replace('_', ' ').capitalize()}: {supply.laid} of {supply.total} laid"
    if not pick:
        return h("span.supply-piece", face, title=label, role="img", aria_label=label)
    chosen = supply.glyph == in_hand
    return h(
        "button.button.supply-piece",
        face,
        cls=None if left else "spent",
        data_click=pick(supply.glyph),
        type="button",
        title=label,
        aria_label=label,
        aria_pressed=chosen,
        data_key=key,
    )
