"""The pages of a match on which no board is in play."""

from markupsafe import Markup

from studio.core.words import listed
from studio.match.match import LONGEST_NAME
from studio.match.rules import BUILDING, MOST_PLAYERS, Phase, Player, Snapshot, usual_terms
from studio.results.plays import PlayOutcome
from studio.ui.kit.controls import button, remark
from studio.ui.kit.frame import Frame
from studio.ui.kit.html import Action, act, h
from studio.ui.kit.icons import icon
from studio.ui.kit.pictures import sprite
from studio.ui.match import scores
from studio.ui.match.actions import MatchActions
from studio.ui.match.state import MatchState
from studio.ui.match.terms import terms_form, terms_words


class MatchPages:
    def __init__(self, frame: Frame, state: MatchState, actions: MatchActions, way_out: Action | None) -> None:
        self._frame, self._state, self._actions, self._way_out = frame, state, actions, way_out
        self._game = state.game

    def markup(self, now: Snapshot | None) -> Markup:
        state = self._state
        if not now:
            body = self._setting_up()
        elif now.phase is Phase.LOBBY:
            body = self._lobby(now)
        elif now.phase is Phase.OVER:
            body = self._results(now)
        elif not (player := now.player(state.seat)):
            body = self._hand_over(now) if state.one_screen else self._looking_on(now)
        else:
            body = self._before_turn(now, player) if player in now.awaited else self._waiting(now, player)
        return h("section.card.match-page", body) + h(
            "div.row",
            self._way_out and button("Back to playing alone", self._way_out, icon="left", kind="quiet"),
            button("Rules", self._actions.show_rules, icon="help", kind="quiet", key="?"),
            now and button("New match…", self._actions.offer_new, icon="plus", kind="quiet"),
        )

    def _setting_up(self) -> list[object]:
        game, one_screen = self._game, self._state.one_screen
        how = "You take turns at this screen. To race from a browser each, run “studio match”." if one_screen else ""
        return [
            h("h2", f"A {game.title} match"),
            h(
                "p.muted",
                f"Up to {MOST_PLAYERS} players lay out the same {game.supply} in private, then solve one another's "
                f"boards against the clock. {how}",
            ),
            terms_form(game, usual_terms(game), act(self._actions.set_up, None)),
        ]

    def _lobby(self, now: Snapshot) -> list[object]:
        state, game = self._state, self._game
        seated = state.one_screen or now.player(state.seat)
        invitation = (
            "Add each player." if state.one_screen else "The others open the address that “studio match” printed."
        )
        pieces = [
            h(
                "span.supply-piece",
                sprite(kind, self._frame.palette),
                h("b", f"×{total}"),
                role="img",
                aria_label=f"{total} {kind.replace('_', ' ')}",
            )
            for _, kind, total, _ in game.rules.scene(now.blank).supplies
        ]
        return [
            h("h2", "Who is playing?"),
            h("p.muted", f"{terms_words(game, now.terms)}. {invitation}"),
            h("div.row.wrap", h("h4", game.supply), pieces),
            self._roster(now),
            self._joining(now),
            seated and button("Start building", self._actions.begin, kind="primary match-go", disabled=not now.players),
        ]

    def _joining(self, now: Snapshot) -> list[object]:
        state = self._state
        if now.player(state.seat):
            return []
        name = h(
            "input.input.grow",
            name="name",
            required=True,
            maxlength=LONGEST_NAME,
            aria_label="Name",
            placeholder="Name",
            autofocus=True,
        )
        join = button(
            "Add" if state.one_screen else "Join", None, type="submit", kind="" if state.one_screen else "primary"
        )
        # At one screen, a new form for each player starts empty.
        form = h(
            "form.row",
            name,
            join,
            data_submit=self._actions.join,
            id=f"ps-join-{state.one_screen and len(now.players)}",
        )
        seats = [button(f"I am {player.name}", act(self._actions.offer_seat_back, player)) for player in now.players]
        return [
            now.phase is not Phase.SOLVING and len(now.players) < MOST_PLAYERS and form,
            not state.one_screen and seats and h("div.row.wrap.match-seats", h("span.muted", "Lost your seat?"), seats),
        ]

    def _looking_on(self, now: Snapshot) -> list[object]:
        title = "The players are building" if now.phase is Phase.BUILDING else f"Round {now.round} of {now.rounds}"
        return [h("h2", title), scores.roster(now, None), self._joining(now), scores.standings(now)]

    def _hand_over(self, now: Snapshot) -> list[object]:
        if not now.awaited:
            return self._looking_on(now)
        player, last = now.awaited[0], self._state.last_ending
        task = (
            f"lay out the {self._game.supply}" if now.round == BUILDING else f"play round {now.round} of {now.rounds}"
        )
        return [
            last and remark("info", last),
            h("h2", f"Hand over to {player.name}"),
            h("p.muted", f"It is {player.name}'s turn to {task}. Everyone else, look away."),
            button(f"I am {player.name}", act(self._actions.sit, player.seat), kind="primary match-go", key="enter"),
            self._roster(now),
            scores.standings(now),
        ]

    def _before_turn(self, now: Snapshot, player: Player) -> list[object]:
        builder, state = now.builder(now.round, player.seat), self._state
        met = dict(list(state.match.revealed(player.seat).items())[-1:])
        whose = f"{builder.name}'s board" if builder else "a generated board"
        return [
            h("h2", f"Round {now.round} of {now.rounds}"),
            h("p.muted", f"{player.name}, you get {whose}. It shows, and your clock runs, when you press Start."),
            button("Start", self._actions.start, icon="play", kind="primary match-go", key="enter"),
            self._roster(now),
            scores.standings(now),
            [h("h4", "The layout that you met last"), scores.layouts(met, self._frame.palette)] if met else None,
        ]

    def _waiting(self, now: Snapshot, player: Player) -> list[object]:
        turn, building = now.turn(now.round, player.seat), now.round == BUILDING
        return [
            turn.outcome is PlayOutcome.WON and h("span.play-medal", icon("check")),
            h("h2", "You are ready" if building else scores.ending(turn)),
            h("p.muted", f"Waiting for {listed(other.name for other in now.awaited)}."),
            self._roster(now),
            building and button("Change my layout", self._actions.unready, icon="edit"),
            scores.standings(now),
        ]

    def _roster(self, now: Snapshot) -> Markup:
        return scores.roster(
            now, self._state.seat, lambda player: act(self._actions.offer_to_go_on, player.seat, now.round)
        )

    def _results(self, now: Snapshot) -> list[object]:
        headline, why = scores.verdict(now)
        return [
            h("div.match-winner", h("span.play-medal", icon("spark")), h("div", h("h2", headline), h("p.muted", why))),
            scores.standings(now),
            scores.layouts(self._state.match.revealed(None), self._frame.palette),
            button(
                "Save the boards as drafts, with their times",
                self._actions.keep,
                icon="save",
                kind="primary match-go",
            ),
        ]
