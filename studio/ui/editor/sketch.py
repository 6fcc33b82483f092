"""The searches behind the gallery of Finish the board."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice
from typing import Any

from studio.core.board import EMPTY, Board
from studio.core.errors import Refused
from studio.core.game import Aid, Change, Request
from studio.core.geometry import Cell
from studio.core.watch import Watch
from studio.core.words import counted, listed
from studio.games import game_of
from studio.ui.cards import Offer
from studio.ui.editor.proof import rated_in_words

_NEAR_ROUNDS, _NEAR_OFFERS = 12, 3  # for "more like this": parts of the board tried, and offers taken from each


def completions(sketch: Board, request: Request, watch: Watch) -> Iterator[Offer]:
    for change in game_of(sketch).assistant.complete(sketch, replace(request, watch=watch)):
        yield _offer(sketch, change, watch)


def aid_offers(aid: Aid[Any], board: Board, request: Request, watch: Watch) -> Iterator[Offer]:
    """Yield what one of the game's aids offers, rated for the gallery."""
    for change in aid.find(board, replace(request, watch=watch)):
        yield _offer(board, change, watch)


def _offer(sketch: Board, change: Change, watch: Watch) -> Offer:
    rating = rated_in_words(change.board, watch)
    return Offer(change.board, rating, summary(sketch, change.board, change.cells), change.cells)


def summary(sketch: Board, board: Board, cells: Sequence[Cell]) -> str:
    """Say what a completion changes in the picture, briefly enough for a card."""
    game = game_of(board)
    names = {glyph: tool.label.lower() for tool in game.editing.tools(board) for glyph in tool.glyphs}
    names |= dict.fromkeys(board.PLACED, game.piece)

    def things(of: Board) -> str:
        found = Counter(names[of[cell]] for cell in cells if sketch[cell] != board[cell] and of[cell] != EMPTY)
        return listed(counted(number, name) for name, number in sorted(found.items()))

    phrases = [f"{verb} {what}" for verb, what in (("drops", things(sketch)), ("adds", things(board))) if what]
    return "; ".join(phrases).capitalize() or "Adds nothing"


def all_completions(sketch: Board, request: Request, watch: Watch) -> Iterator[Offer]:
    """Yield completions for one seed after another, until a seed brings nothing new."""
    seen: set[str] = set()
    for round in count():
        before = len(seen)
        try:
            for offer in completions(sketch, replace(request, seed=str(round or "")), watch):
                if offer.board.identity not in seen:
                    seen.add(offer.board.identity)
                    yield offer
        except Refused:
            if not seen:
                raise
        if len(seen) == before:
            return


def completions_like(sketch: Board, request: Request, board: Board, watch: Watch) -> Iterator[Offer]:
    """Yield completions that share half of a board's answer, with a different half in each round."""
    rng, start = random.Random(board.fingerprint), sketch
    added = [piece for piece in board.answer if sketch[piece[:2]] != piece[2]]
    for name, port in board.fixtures.items():
        start = start.moved(name, port) if name in start.fixtures else start
    for round in range(_NEAR_ROUNDS):
        near, shared = start, rng.sample(added, (len(added) + 1) // 2)
        for row, column, glyph in shared:
            near = near.painted((row, column), glyph)
        cells = {piece[:2] for piece in shared}
        asked = replace(request, locked=request.locked | cells, seed=f"{request.seed} {round}")
        with suppress(Refused):
            for offer in islice(completions(near, asked, watch), _NEAR_OFFERS):
                if offer.board.fingerprint != board.fingerprint:
                    yield offer
