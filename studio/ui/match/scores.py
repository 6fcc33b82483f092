"""Who is where in a match, and who is ahead."""

from collections.abc import Callable, Mapping

from markupsafe import Markup

from studio.core.board import Board
from studio.core.words import listed
from studio.drawing.palette import Palette
from studio.match.rules import Phase, Player, Snapshot, Turn
from studio.results.plays import PlayOutcome
from studio.ui.kit.controls import button, chip
from studio.ui.kit.html import Action, h
from studio.ui.kit.pictures import thumbnail
from studio.ui.play.clock import minutes


def ending(turn: Turn) -> str:
    return f"Solved in {minutes(turn.seconds)}" if turn.outcome is PlayOutcome.WON else str(turn.outcome).capitalize()


def roster(now: Snapshot, seat: int | None, skip: Callable[[Player], Action] | None = None) -> Markup:
    """List the players. With `skip`, one who is holding the others up can be left behind."""

    def line(player: Player) -> Markup:
        turn, label = now.turn(now.round, player.seat), "Remove" if now.phase is Phase.LOBBY else "Go on without"
        absent = now.phase is Phase.LOBBY or (player in now.awaited and turn.started is None and player.seat != seat)
        return h(
            "li.row",
            h("b.clip", player.name),
            h("span.note.grow", player.seat == seat and "you"),
            skip and absent and button(label, skip(player), kind="small quiet", aria_label=f"{label} {player.name}"),
            _doing(now, player, turn),
        )

    return h("ul.match-roster", map(line, now.players))


def _doing(now: Snapshot, player: Player, turn: Turn) -> Markup | None:
    if now.phase is Phase.BUILDING:
        return chip("Ready", "good", "check") if player.ready else chip("Building", "plain", "edit")
    if turn.outcome:
        return (
            chip(ending(turn), "good", "check")
            if turn.outcome is PlayOutcome.WON
            else chip(ending(turn), "bad", "close")
        )
    if now.phase is Phase.SOLVING:
        return chip("Not started") if turn.started is None else chip("Solving", "info", "clock")
    return None


def standings(now: Snapshot) -> Markup | None:
    if not (played := range(1, now.rounds_played + 1)):
        return None

    def cell(round: int, seat: int) -> Markup:
        turn = now.turn(round, seat)
        time = minutes(turn.seconds) if turn.outcome is PlayOutcome.WON else turn.outcome
        return h(
            "td.number.match-round", h("span.note", time), f" +{now.points(round, seat)}", data_title=f"Round {round}:"
        )

    rows = [
        h(
            "tr",
            h("td", place),
            h("th", player.name, scope="row"),
            [cell(round, player.seat) for round in played],
            h("td.number", minutes(seconds)),
            h("td.number", h("b", points)),
        )
        for place, player, points, seconds in now.standings
    ]
    titles = [h("th.number.match-round", f"Round {round}") for round in played]
    titles += [h("th.number", "Total time"), h("th.number", "Points")]
    return h(
        "table.table.match-scores", h("thead", h("tr", h("th", "Place"), h("th", "Player"), titles)), h("tbody", rows)
    )


def verdict(now: Snapshot) -> tuple[str, str]:
    """Return a headline for the match's result, and a sentence on how it came about."""
    first, *rest = now.standings
    if not rest:
        return ending(now.turn(1, first.player.seat)), "You played alone, on a generated board."
    winners = [each.player.name for each in now.standings if each.place == 1]
    if len(winners) > 1:
        return f"{listed(winners)} share the win", "They are level on points and on total time."
    level = rest[0].points == first.points
    return f"{winners[0]} wins", "Level on points, and ahead on total time." if level else "With the most points."


def layouts(boards: Mapping[Player | None, Board], palette: Palette) -> Markup:
    figures = [
        h(
            "figure",
            thumbnail(board, palette),
            h("figcaption.note.clip", f"{builder.name}'s board" if builder else "The generated board"),
        )
        for builder, board in boards.items()
    ]
    return h("div.match-layouts", figures)
