"""Complete my sketch: what must stay, what it is for, and the search behind the gallery."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count, islice

from studio.core.board import EMPTY, Board
from studio.core.errors import Refused
from studio.core.game import Request
from studio.core.geometry import Cell
from studio.core.recipe import WEEKDAYS
from studio.core.watch import Watch
from studio.core.words import counted, listed
from studio.games import game_of
from studio.ui.editor.state import EditorState
from studio.ui.gallery import GalleryDialog, Offer
from studio.ui.kit.controls import button, select
from studio.ui.kit.html import h

_ANY = "any"
_NEAR_ROUNDS, _NEAR_OFFERS = 12, 3  # for "more like this": parts of the board tried, and offers taken from each


def completions(sketch: Board, request: Request, watch: Watch) -> Iterator[Offer]:
    game = game_of(sketch)
    for change in game.assistant.complete(sketch, replace(request, watch=watch)):
        rating = game.difficulty.rate(change.board, watch)
        yield Offer(change.board, rating, summary(sketch, change.board, change.cells), change.cells)


def summary(sketch: Board, board: Board, cells: Sequence[Cell]) -> str:
    """What a completion does to the picture, short enough for a card."""
    game = game_of(board)
    names = {glyph: tool.label.lower() for tool in game.editing.tools(board) for glyph in tool.glyphs}
    names |= dict.fromkeys(board.PLACED, game.piece)

    def things(of: Board) -> str:
        found = Counter(names[of[cell]] for cell in cells if sketch[cell] != board[cell] and of[cell] != EMPTY)
        return listed(counted(number, name) for name, number in sorted(found.items()))

    phrases = [f"{verb} {what}" for verb, what in (("drops", things(sketch)), ("adds", things(board))) if what]
    return "; ".join(phrases).capitalize() or "Adds nothing"


def all_completions(sketch: Board, request: Request, watch: Watch) -> Iterator[Offer]:
    """With one seed after another, until one brings nothing new."""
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
    """Completions that share half of a board's answer, a different half each round."""
    rng, start = random.Random(board.fingerprint), sketch
    added = [piece for piece in board.intended if sketch[piece[:2]] != piece[2]]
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


class SketchPanel:
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._chosen: str | None = None  # until the designer chooses, it follows the board's weekday

    def render(self) -> list[object]:
        state, (board, cells, fixtures) = self._state, self._state.editor.snapshot
        staying = [counted(len(cells), "cell")] * bool(cells) + [f"the {n}" for n in board.fixtures if n in fixtures]
        choices = {str(day): f"For a {WEEKDAYS[day]}" for day in self._weekdays()}
        choices[_ANY] = f"For any {state.editor.game.supply}"
        return [
            h(
                "div.row",
                select("What it is for", choices, self._purpose(), self.choose, cls="grow"),
                button("Find boards", self.find, icon="spark", kind="primary"),
            ),
            h("p", f"Locked: {listed(staying)}. The studio finds the rest.")
            if staying
            else h("p.muted", "Paint part of a board, and mark what must stay with the Lock tool."),
            h(
                "div.row",
                button("Lock what I painted", self.lock_painted, icon="lock", kind="small"),
                bool(staying) and button("Unlock all", self.unlock, kind="small quiet"),
            ),
        ]

    def _weekdays(self) -> list[int]:
        """Those whose grid is the sketch's."""
        return [day for day, recipe in enumerate(self._state.settings.week) if recipe.size == self._state.board.size]

    def _purpose(self) -> str:
        known = [*map(str, self._weekdays()), _ANY]
        return next(each for each in (self._chosen, str(self._state.weekday), _ANY) if each in known) or _ANY

    def choose(self, purpose: str) -> None:
        self._chosen = purpose
        self._state.changed()

    def lock_painted(self) -> None:
        self._state.editor.lock_painted()
        self._state.changed()

    def unlock(self) -> None:
        self._state.editor.unlock()
        self._state.changed()

    def find(self) -> None:
        state, sketch, purpose = self._state, self._state.editor.board, self._purpose()
        recipe = None if purpose == _ANY else state.settings.week[int(purpose)]
        symmetry, gems = state.editor.pattern, state.editor.whole_picture
        request = replace(state.request()(Watch()), recipe=recipe, symmetry=symmetry, symmetric_gems=gems)
        GalleryDialog(
            state.frame,
            state.settings,
            "Complete my sketch" + (f" for a {WEEKDAYS[int(purpose)]}" if recipe else ""),
            lambda board: state.apply(board, "Your sketch is complete."),
            like=lambda board: partial(completions_like, sketch, request, board),
            keep=state.keep,
            band=recipe.band if recipe else None,
            advice="Each has exactly one answer.",
            answers=not state.player_view,
        ).open(partial(all_completions, sketch, request))
