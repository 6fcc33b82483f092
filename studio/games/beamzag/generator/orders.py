"""Orders that can be refused without a search, and an order in words."""

from studio.core.errors import Refused
from studio.core.recipe import Order
from studio.core.words import counted, listed
from studio.games.beamzag.difficulty.model import MODEL
from studio.games.beamzag.week import OPTIONS, WISHES

_TWIN_RUNGS = ("owner", "split")
_LONG_RUNGS = ("reach", "trial")  # with one turn left after a move, counting settles it


def wished(order: Order) -> str:
    return f"number of {listed(order.wishes, 'or')}"


def described(order: Order) -> str:
    """Such as "5×5 boards with 2 mirrors and 3 gems"."""
    (rows, columns), options = order.recipe.size, order.recipe.options
    counts = {"mirrors": options["mirrors"], **order.wishes}
    contents = listed(counted(count, name.removesuffix("s")) for name, count in counts.items())
    return f"{rows}×{columns} {'twin ' * (options['lasers'] == 2)}boards with {contents}"


def check(order: Order) -> None:
    order.check(MODEL, OPTIONS, WISHES)
    (rows, columns), options, band = order.recipe.size, order.recipe.options, order.recipe.band
    needed = options["mirrors"] + order.wishes.get("gems", 1) + order.wishes.get("walls", 0)
    if needed > rows * columns:
        raise Refused(
            f"There are no {described(order)}: the mirrors, gems and walls need {needed} cells, "
            f"and the grid has {rows * columns}."
        )
    if order.rung in _TWIN_RUNGS and options["lasers"] == 1:
        raise Refused(f'The deduction "{order.rung}" ({MODEL.rungs[order.rung]}) is needed only on twin boards.')
    if order.rung in _LONG_RUNGS and options["lasers"] == 1 and options["mirrors"] <= 2:
        raise Refused(f'The deduction "{order.rung}" ({MODEL.rungs[order.rung]}) takes at least 3 mirrors.')
    weights = order.weights or MODEL.weights
    least = weights.get("mirrors", 0) * options["mirrors"]
    if min(weights.values()) >= 0 and band.high < least:
        raise Refused(
            f"The band of {band.low:g} to {band.high:g} cannot be met: {described(order)} score at least {least:g}."
        )
