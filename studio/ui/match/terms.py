"""A match's settings, as a form and in words."""

from collections.abc import Mapping

from markupsafe import Markup

from studio.core.fields import whole_number
from studio.core.game import AnyGame
from studio.core.recipe import ANY_SCORE, Recipe
from studio.core.words import counted
from studio.match.rules import LONGEST_MINUTES, Terms
from studio.ui.kit.controls import field, short_form, switch
from studio.ui.kit.html import Handler, h


def terms_form(game: AnyGame, terms: Terms, submit: Handler[dict[str, object]]) -> Markup:
    """Return the form of a match's settings. The game itself refuses a size or a stock that it does not allow."""
    (rows, columns), options = terms.recipe.size, terms.recipe.options
    switches = [option for option in game.options if (option.low, option.high) == (0, 1)]
    numbers = [("Rows", "rows", rows, None), ("Columns", "columns", columns, None)]
    numbers += [
        (option.label, option.name, options[option.name], None) for option in game.options if option not in switches
    ]
    fields = [
        field(label, h("input.input", type="number", name=name, value=value, min=1, max=most, required=True))
        for label, name, value, most in [*numbers, ("Minutes a board", "minutes", terms.seconds // 60, LONGEST_MINUTES)]
    ]
    return short_form(
        f"Draw a {game.supply}",
        submit,
        h("div.match-fields", fields),
        h("div", [switch(option.label, bool(options[option.name]), None, name=option.name) for option in switches]),
    )


def read_terms(form: Mapping[str, object], game: AnyGame) -> Terms:
    def number(name: str) -> int:
        value = form[name]
        return int(value) if isinstance(value, bool) else whole_number(value, name.capitalize())

    options = {option.name: number(option.name) for option in game.options}
    return Terms(Recipe((number("rows"), number("columns")), options, ANY_SCORE), 60 * number("minutes"))


def terms_words(game: AnyGame, terms: Terms) -> str:
    pieces = counted(terms.recipe.options[game.options[0].name], game.piece)
    return "{}×{}, {}, {} a board".format(*terms.recipe.size, pieces, counted(terms.seconds // 60, "minute"))
