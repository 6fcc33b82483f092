"""Draws a board's card, and the figures and marks that stand on one. Every list of boards is made of these."""

from typing import Any, NamedTuple

from markupsafe import Markup

from studio.core.board import Board
from studio.core.game import Change
from studio.core.geometry import Cell
from studio.core.rating import Model, Rating
from studio.core.recipe import Band
from studio.drawing.palette import Palette
from studio.ui.kit.controls import chip
from studio.ui.kit.html import Action, h
from studio.ui.kit.icons import icon
from studio.ui.kit.pictures import thumbnail
from studio.workspace.problems import Problem


class Offer(NamedTuple):
    """A proved board that the designer may take."""

    board: Board  # with its answer laid
    rating: Rating
    text: str = ""  # what it changes, where it comes from another board
    cells: tuple[Cell, ...] = ()  # those that it changes
    caption: str = ""  # unlike `text`, it gives nothing away

    @property
    def fair(self) -> bool:
        return self.rating.fair


def board_card(picture: Markup, *lines: object, choose: Action | None = None, **attributes: Any) -> Markup:
    """Return a board's picture over some lines about it. The card is a button if it can be chosen."""
    if not choose:
        return h("div.choice", picture, lines, **attributes)
    return h("button.choice", picture, lines, type="button", data_click=choose, **attributes)


def card_picture(board: Board | None, palette: Palette, answer: bool = True, why_not: str | None = None) -> Markup:
    """Return a board's thumbnail. Where there is no board, `why_not` or a warning sign fills its place."""
    if board:
        return thumbnail(board, palette, answer)
    return h("span.thumbnail.no-board", why_not or icon("warning"))


def offer_card(palette: Palette, offer: Offer | Change, figures: object, choose: Action, answer: bool = True) -> Markup:
    """Return the card of an offer, which says whether it needs a guess and what it changes."""
    return board_card(
        thumbnail(offer.board, palette, answer, offer.cells if answer else ()),
        not offer.fair and chip("Needs a guess", "warn", "help"),
        answer and offer.text and h("span.offer-text", offer.text, title=offer.text),
        figures,
        choose=choose,
        cls="offer",
    )


def offer_figures(score: float, interest: float, band: Band | None = None) -> Markup:
    """Return a line with a board's difficulty and interest."""
    arrow = _arrow_out_of(band, score)
    return h(
        "span.offer-figures",
        h("span", "Difficulty ", h("b", f"{score:.1f}"), arrow, title=arrow and "Outside the band"),
        h("span", "Interest ", h("b", f"{interest:.1f}"), title="A model's estimate, out of 10"),
    )


def score_mark(score: float | None, band: Band | None = None) -> Markup | None:
    """Return a board's score alone, small enough for a day of the month."""
    if score is None:
        return None
    arrow, hint = _arrow_out_of(band, score), f"Score {score:.1f}"
    if band and arrow:
        hint += f", {band.side(score)} its band of {band}"
    return h("span.calendar-score", f"{score:.1f}", arrow, title=hint)


def _arrow_out_of(band: Band | None, score: float) -> Markup | None:
    return icon("up" if score > band.high else "down") if band and not band.holds(score) else None


def solve_path(model: Model, rating: Rating) -> Markup | None:
    """Name the deductions of a board's opening and crux. Pointing at either gives its step in full."""
    if not rating.opening or not rating.crux:
        return None
    steps = {"Opening": rating.opening, "Crux": rating.crux}
    lines = [
        [h("span.muted", name), h("span", model.rungs[step.rung], title=step.text)] for name, step in steps.items()
    ]
    return h("span.solve-path", lines)


def problem_flag(problem: Problem, more: int = 0) -> Markup:
    """Return a label with a problem's kind, and the number of `more` problems that the board has."""
    label = problem.kind.label + (f" +{more}" if more else "")
    return h("span.calendar-flag", label, cls="bad" if problem.fault else "warn")
