"""Print the default band of each weekday, derived from generated boards: `python scripts/derive_bands.py [GAME]`."""

import sys
from dataclasses import replace
from math import inf
from statistics import median

from studio.core.recipe import WEEKDAYS, Band, Order
from studio.games import DEFAULT_GAME, GAMES
from studio.workspace.filling.samples import band_of

BOARDS = 1000


def main(name: str = DEFAULT_GAME) -> None:
    game = GAMES[name]
    print("Day        Band          Median  Routes in the band")
    for day, recipe in zip(WEEKDAYS, game.week, strict=True):
        unbanded = replace(recipe, band=Band(-inf, inf))
        orders = (Order(unbanded, f"bands {day} {number}", score_only=True) for number in range(BOARDS))
        made = [game.generator.generate(order) for order in orders]
        scores = [rating.score for _, rating in made]
        band = band_of(scores)
        routes = {game.rules.route(board) for board, rating in made if band.holds(rating.score)} - {None}
        print(f"{day:10} {band.low:4.1f} to {band.high:4.1f}  {median(scores):6.1f}  {len(routes)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
