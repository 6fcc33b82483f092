"""Complete my sketch: unique boards round what a designer has painted, as they are found.

It works in rounds. Each drafts many boards, and offers the few fair ones that change the picture least. Boards that
miss the day's band, and then those that need a guess, are held back in case nothing better comes.
"""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from studio.core.game import Change, Request
from studio.games.beamzag.assistant.changes import MOST_OFFERS, change
from studio.games.beamzag.assistant.concessions import refusal
from studio.games.beamzag.assistant.sketch import Completer, Sketch
from studio.games.beamzag.assistant.wishes import Wishes
from studio.games.beamzag.board import BeamzagBoard
from studio.games.beamzag.difficulty.model import MODEL
from studio.games.beamzag.difficulty.rating import rate
from studio.games.beamzag.generator.clues import Style
from studio.games.beamzag.generator.drafts import Draft, Drafter
from studio.games.beamzag.generator.fairness import made_fair
from studio.games.beamzag.solver.packed import PackedBoard

_ROUNDS, _ROUND_STEPS, _ROUND_DRAFTS = 10, 12_000_000, 80  # a round ends at either
_JUDGED, _OFFERED = 8, 4  # in a round
_MOST_COMPLETIONS = 24
_PATIENT_ROUNDS = 3  # with nothing to show, after which a board that needs a guess is offered
_WISH_COST = 60_000  # of judging a draft against the wishes, in steps of the search
_IDLE_CLUES = 8  # that may be tried to spare the player a guess


class _Found(NamedTuple):
    board: BeamzagBoard
    draft: Draft
    style: Style


def complete(board: BeamzagBoard, request: Request) -> Iterator[Change]:
    """Yield completions. With a wish for an opening, a crux or a motif, the designer's route and ports are kept.

    A sketch with no mirrors has no route yet, so its unlocked ports may move if nothing is found where they stand.
    """
    sketch, wishes = Sketch.of(board, request), Wishes(request)
    sketches = [sketch]
    if wishes.any:
        sketches = [sketch.with_route_kept()] if board.answer else [sketch.with_route_kept(), sketch]
    for each in dict.fromkeys(sketches):
        job = _Completion(each, wishes)
        if not each.obstacle():
            yield from job.offers()
        if job.offered:
            return
    raise wishes.refusal("your sketch") or refusal(sketches[-1], job.completer)


class _Completion:
    def __init__(self, sketch: Sketch, wishes: Wishes) -> None:
        self.sketch, self.wishes, self.request = sketch, wishes, (request := wishes.request)
        self.drafter = Drafter(Random(f"{request.seed} {sketch.board.fingerprint}"), request.watch)
        self.completer = Completer(self.drafter, wishes)
        self.offered = 0
        self.seen: set[str] = set()  # identities of the drafts
        self.judged: set[str] = set()  # and of what fairness made of them
        self.waiting: list[_Found] = []
        self.held_back: list[Change] = []

    def offers(self) -> Iterator[Change]:
        slack = 0
        for number in range(_ROUNDS):
            # A round with little to show frees more of what is loose, and in the end all of it.
            if self._draft(slack, number / _ROUNDS) < _OFFERED and (not self.offered or len(self.seen) < _OFFERED):
                slack = 2 * slack or 1
            before = self.offered
            yield from self._best()
            if self.offered == before:
                yield from self._second_best(_OFFERED // 2, may_guess=not before and number >= _PATIENT_ROUNDS)
            if self.offered >= _MOST_COMPLETIONS:
                return
        yield from self._second_best(MOST_OFFERS - self.offered, may_guess=True)

    def _draft(self, slack: int, share: float) -> int:
        """Add to the waiting boards, and count those added."""
        end, before = self.drafter.spent + _ROUND_STEPS, len(self.waiting)
        while self.drafter.spent < end and len(self.waiting) < before + _ROUND_DRAFTS:
            self.request.watch.report(f"Completing the sketch: {self.offered} found", share)
            if made := self.completer.attempt(self.sketch, self.drafter.random.randint(0, slack)):
                board = made[0].board()
                if board.identity not in self.seen:
                    self.seen.add(board.identity)
                    self.drafter.spent += _WISH_COST * self.wishes.any
                    if self.wishes.are_met_by(board):
                        self.waiting.append(_Found(board, *made))
        return len(self.waiting) - before

    def _best(self) -> Iterator[Change]:
        self.waiting.sort(key=lambda found: self._cost(found.board))
        fitting: list[Change] = []
        for _ in range(_JUDGED):
            if not self.waiting or len(fitting) == _OFFERED:
                break
            new, draft, style = self.waiting.pop(0)
            # More clues could change the opening or the crux that was wished for.
            if not self.wishes.any and (fair := made_fair(self.drafter, draft, style, _IDLE_CLUES)):
                new = fair.board
            # Other clues on the same route would be much the same puzzle.
            self.waiting = [found for found in self.waiting if found.board.answer != new.answer]
            if new.identity in self.judged:
                continue
            self.judged.add(new.identity)
            offer = change(self.sketch.board, PackedBoard.of(new), new.answer)
            if remark := self._misses_band(new):
                self.held_back.append(replace(offer, text=f"{offer.text} ({remark})"))
            else:
                (fitting if offer.fair else self.held_back).append(offer)
        self.offered += len(fitting)
        yield from sorted(fitting, key=self._rank)

    def _second_best(self, count: int, may_guess: bool) -> Iterator[Change]:
        self.held_back.sort(key=self._rank)
        for _ in range(min(count, sum(offer.fair or may_guess for offer in self.held_back))):
            self.offered += 1
            yield self.held_back.pop(0)

    def _rank(self, offer: Change) -> tuple[bool, int, int]:
        return not offer.fair, len(self.sketch.lost(offer.board)), len(offer.cells)

    def _cost(self, new: BeamzagBoard) -> tuple[int, int, int]:
        """Count what a completion loses, what it adds, and the ports that it moves."""
        old = self.sketch.board
        added = sum(was != now for was, now in zip("".join(old.bare_grid), "".join(new.bare_grid), strict=True))
        return len(self.sketch.lost(new)), added, len(new.fixtures.items() - old.fixtures.items())

    def _misses_band(self, board: BeamzagBoard) -> str | None:
        if not self.request.recipe:
            return None
        band = self.request.recipe.band
        score = MODEL.score(rate(board, self.request.watch.muted()).metrics, self.request.weights)
        return None if band.holds(score) else f"{'easier' if score < band.low else 'harder'} than the day's band"
