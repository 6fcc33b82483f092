"""Finish the board: what must stay, what the board is for, and the solve path that it should have."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from markupsafe import Markup

from studio.core.game import Aid, AnyGame, Assistant, Request
from studio.core.rating import GUESSES
from studio.core.recipe import WEEKDAYS
from studio.core.watch import Watch
from studio.core.words import counted, listed
from studio.ui.editor.sketch import aid_offers, all_completions, completions_like
from studio.ui.editor.state import EditorState
from studio.ui.gallery import GalleryDialog
from studio.ui.kit.controls import button, field, select
from studio.ui.kit.html import act, h

_ANY = "any"
_COMPLETE = "Complete my sketch"


def can_finish(game: AnyGame) -> bool:
    """Return whether the game's assistant can make whole boards from a sketch."""
    return type(game.assistant).complete is not Assistant.complete


class FinishingPanel:
    """Takes the designer's wishes for finishing a board. They start afresh when another board is opened."""

    def __init__(self, state: EditorState) -> None:
        self._state, self._editor = state, state.editor
        self._wishes: dict[str, str] = {}  # by the label of each menu

    def render(self) -> list[object]:
        state, game = self._state, self._state.editor.game
        if state.editor is not self._editor:
            self._editor, self._wishes = state.editor, {}
        model = game.difficulty.model
        days = {str(day): f"A {WEEKDAYS[day]}" for day in self._weekdays()} | {_ANY: f"Any {game.supply}"}
        rungs = {"": "Any"} | {name: label for name, label in model.rungs.items() if name not in GUESSES}
        openings = {name: rungs[name] for name in ("", *model.openings)}
        motifs = {"": "Any"} | {name: motif.label for name, motif in model.motifs.items()}
        menus = [
            field("For", select("What it is for", days, self._purpose(), act(self.wish, "For"))),
            bool(model.motifs) and self._menu("Motif", motifs),
            game.can_explain and [self._menu("Opening", openings), self._menu("Crux", rungs)],
        ]
        has_route = bool(state.board.answer)
        aids = [aid for aid in game.assistant.aids if aid.takes_crux]
        ways = [
            [
                button(aid.label, act(self.use_aid, aid), kind="primary" if has_route else "", disabled=not has_route),
                h("span.note", aid.help),
            ]
            for aid in aids
        ]
        complete = button(_COMPLETE, self.complete, kind="" if has_route and aids else "primary")
        ways.append([complete, h("span.note", "Keeps all that is locked, and finds the rest")])
        return [h("div.design-wishes", menus), h("div.design-finishers", ways), self._locks()]

    def _menu(self, label: str, options: Mapping[str, str]) -> Markup:
        return field(label, select(label, options, self._wishes.get(label, ""), act(self.wish, label)))

    def _locks(self) -> Markup:
        board, cells, fixtures = self._state.editor.snapshot
        staying = [counted(len(cells), "cell")] if cells else []
        staying += [f"the {board.fixture_label(name)}" for name in board.fixtures if name in fixtures]
        return h(
            "div.row",
            h("p.grow", f"Locked: {listed(staying)}.") if staying else h("p.grow.muted", "Nothing is locked."),
            bool(staying) and button("Unlock all", self.unlock, kind="small quiet"),
            button("Lock what I painted", self.lock_painted, icon="lock", kind="small"),
        )

    def _weekdays(self) -> list[int]:
        """Return the weekdays whose grid is the sketch's."""
        return [day for day, recipe in enumerate(self._state.week) if recipe.size == self._state.board.size]

    def _purpose(self) -> str:
        """Return the weekday that the board is for: the chosen one, or else the board's own."""
        known = [*map(str, self._weekdays()), _ANY]
        return next(each for each in (self._wishes.get("For", ""), str(self._state.weekday), _ANY) if each in known)

    def wish(self, label: str, value: str) -> None:
        self._wishes[label] = value
        self._state.changed()

    def lock_painted(self) -> None:
        self._state.editor.lock_painted()
        self._state.changed()

    def unlock(self) -> None:
        self._state.editor.unlock()
        self._state.changed()

    def _request(self) -> Request:
        state, purpose = self._state, self._purpose()
        motif, opening, crux = (self._wishes.get(label) or None for label in ("Motif", "Opening", "Crux"))
        return replace(
            state.request()(Watch()),
            recipe=None if purpose == _ANY else state.recipe(int(purpose)),
            symmetry=state.editor.pattern,
            symmetric_gems=state.editor.whole_picture,
            motif=motif,
            opening=opening,
            deduction=crux,
        )

    def complete(self) -> None:
        sketch, request = self._state.editor.board, self._request()
        gallery = self._gallery(
            _COMPLETE,
            "Your sketch is complete.",
            request,
            like=lambda board: partial(completions_like, sketch, request, board),
        )
        gallery.open(partial(all_completions, sketch, request))

    def use_aid(self, aid: Aid[Any]) -> None:
        """Open the gallery of an aid that keeps the laid route. A weekday counts only if it has as many pieces."""
        board, request = self._state.editor.board, self._request()
        pieces = self._state.editor.game.options[0].name
        if request.recipe and request.recipe.options[pieces] != len(board.answer):
            request = replace(request, recipe=None)
        self._gallery(aid.label, "Your route is the one answer.", request).open(
            partial(aid_offers, aid, board, request)
        )

    def _gallery(self, title: str, done: str, request: Request, **options: Any) -> GalleryDialog:
        state, recipe = self._state, request.recipe
        return GalleryDialog(
            state.frame,
            state.settings,
            f"{title} for a {WEEKDAYS[int(self._purpose())]}" if recipe else title,
            lambda board: state.apply(board, done),
            keep=state.keep,
            band=recipe.band if recipe else None,
            advice="Each has exactly one answer.",
            answers=not state.player_view,
            **options,
        )
