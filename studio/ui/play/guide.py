"""What a player is told: the rules, and the controls."""

from markupsafe import Markup

from studio.core.game import AnyGame
from studio.core.play import Play
from studio.ui.kit.html import h


def rules(game: AnyGame) -> Markup:
    return h("div.stack", [h("p", paragraph) for paragraph in game.rules.text])


def controls(game: AnyGame, play: Play) -> Markup:
    keys = ["The arrow keys move a cursor, and ", h("kbd", "Enter"), " or ", h("kbd", "Space"), " taps. "]
    return h(
        "div.stack.muted",
        h("p", game.playing.controls),
        h("p", keys, play.in_hand and [h("kbd", "1"), " to ", h("kbd", "9"), f" choose a {game.piece}."]),
    )
