"""Small changes that make a broken board unique.

Every repair picks an answer to keep and paints out its rivals. The answer is the designer's own, or one of the
board's, or one that appears when clues are lifted or the tray changes. Each stage has its own allowance of effort,
so that a stage that gets nowhere on a large board leaves the others their turn.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain, combinations
from random import Random
from typing import NamedTuple

from studio.core.board import Answer
from studio.core.game import Change, Request
from studio.core.geometry import Cell
from studio.core.verdict import Verdict
from studio.games.beamzag.assistant.changes import MOST_OFFERS, change, differing, spares_locked_mirrors
from studio.games.beamzag.assistant.rivals import RivalRemover, laid_route, lifted, obstacles
from studio.games.beamzag.assistant.what_if import judged_edits
from studio.games.beamzag.beams import End
from studio.games.beamzag.board import GEM, LARGEST_TRAY, WALL, BeamzagBoard
from studio.games.beamzag.solver.packed import ENDLESS, Finds, PackedBoard
from studio.games.beamzag.solver.prover import Prover

_ALLOWANCE, _EACH = 14_000_000, 3_000_000  # steps for a stage, and for one search
_SMALL = 3  # painted cells
_SAMPLED, _SAMPLE_EFFORT = 200, 100_000
_TRIES = 6  # at one thing, for variety
_MOST_ALIKE = {True: 4, False: 2}  # offers with the same answer, by whether it is the intended one


def repair(board: BeamzagBoard, request: Request) -> list[Change]:
    search = _RepairSearch(board, request)
    if Prover(request.watch, 2 * _ALLOWANCE).unique(search.packed):
        return []
    for done, stage in enumerate(search.stages):
        request.watch.report("Looking for repairs", done / len(search.stages))
        stage(Prover(request.watch, _ALLOWANCE, _EACH))
    return [change(board, offer.packed, offer.answer) for offer in _varied(sorted(search.offers.values()))]


class _Offer(NamedTuple):
    """Offers sort best first."""

    loses_answer: bool
    size: int
    tray_change: int
    number: int
    packed: PackedBoard
    answer: Answer

    @property
    def changes_tray(self) -> bool:
        return self.tray_change > 0


def _varied(offers: list[_Offer]) -> list[_Offer]:
    """The best, but few that share an answer. A weekday fixes the tray, so there is room for offers that keep it."""
    chosen, answers, trays = [], Counter[Answer](), Counter[bool]()
    same_tray = len({offer.answer for offer in offers if not offer.changes_tray})
    room = {False: MOST_OFFERS, True: MOST_OFFERS - min(same_tray, MOST_OFFERS // 2 + 1)}
    for offer in offers:
        alike = _MOST_ALIKE[not offer.loses_answer]
        if answers[offer.answer] < alike and trays[offer.changes_tray] < room[offer.changes_tray]:
            answers[offer.answer] += 1
            trays[offer.changes_tray] += 1
            chosen.append(offer)
    return chosen[:MOST_OFFERS]


class _RepairSearch:
    def __init__(self, board: BeamzagBoard, request: Request) -> None:
        self.board, self.locked = board, request.locked
        self.packed, self.intended = PackedBoard.of(board), board.intended
        self.clues = [cell for cell in board.holding(GEM + WALL) if cell not in self.locked]
        self.offers: dict[PackedBoard, _Offer] = {}
        self.tried: set[PackedBoard] = set()
        self.stages: list[Callable[[Prover], None]] = [
            self._keep_the_route,
            lambda prover: self._change_the_tray(prover, self.packed),
            self._paint_one_cell,
            lambda prover: self._lift(prover, [()]),
            lambda prover: self._lift(prover, combinations(self.clues, 1)),
            lambda prover: self._lift(prover, combinations(self.clues, 2)),
            self._lift_and_change_the_tray,
            self._thin_out,
        ]

    def _keep_the_route(self, prover: Prover) -> None:
        route = laid_route(self.board)
        answer = tuple(piece for piece in self.intended if piece[:2] in route.crossed)
        in_the_way = obstacles(self.board, route.crossed)
        home = all(path.end is End.SOCKET for path in route.paths)
        if home and self.locked.isdisjoint(in_the_way):
            self._cure(prover, lifted(self.packed, in_the_way), answer, route.crossed, ENDLESS, _TRIES)

    def _change_the_tray(self, prover: Prover, start: PackedBoard) -> None:
        shortest = prover.settle(start._replace(tray=LARGEST_TRAY))
        if shortest.found:
            least = len(shortest.answer(0))
            # The axes of the ports allow every other tray, and the designer would rather stay near the present one.
            trays = range(least or 2, min(max(start.tray, least) + 2, LARGEST_TRAY) + 1, 2)
            nearest = sorted(trays, key=lambda tray: (tray == start.tray, abs(tray - start.tray), tray))
            for tray in dict.fromkeys([trays[0], *nearest[:2]]):
                if tray != start.tray:
                    self._cure_some(prover, start._replace(tray=tray))

    def _paint_one_cell(self, prover: Prover) -> None:
        for (row, column, glyph), verdict in judged_edits(self.packed, prover):
            if verdict is Verdict.UNIQUE and (row, column) not in self.locked:
                packed = self.packed.painted((row, column), glyph)
                if (finds := prover.settle(packed)).verdict is Verdict.UNIQUE:
                    self._offer(packed, finds.answer(0))

    def _lift(self, prover: Prover, choices: Iterable[tuple[Cell, ...]]) -> None:
        for cells in choices:
            if prover.spent or self._enough(len(cells) + 1):
                return
            self._cure_some(prover, lifted(self.packed, cells))

    def _lift_and_change_the_tray(self, prover: Prover) -> None:
        for cells in chain(combinations(self.clues, 1), combinations(self.clues, 2)):
            if prover.spent or sum(offer.size <= _SMALL for offer in self.offers.values()) >= MOST_OFFERS // 2:
                return
            self._change_the_tray(prover, lifted(self.packed, cells))

    def _thin_out(self, prover: Prover) -> None:
        """For a board far from any answer: lift every clue, and put back as many as leave it one."""
        random = Random(0)
        for _ in range(_TRIES):
            if prover.spent or self._enough(_SMALL):
                return
            start = lifted(self.packed, self.clues)
            for cell in random.sample(self.clues, len(self.clues)):
                if prover.settle(fuller := start.painted(cell, self.packed.at(cell))).found:
                    start = fuller
            self._cure_some(prover, start)
            self._change_the_tray(prover, start)

    def _enough(self, size: int) -> bool:
        """Whether several answers have an offer of at most this size that keeps the tray."""
        answers = {offer.answer for offer in self.offers.values() if offer.size <= size and not offer.changes_tray}
        return len(answers) >= (MOST_OFFERS // 2 if size < _SMALL else 2)

    def _cure_some(self, prover: Prover, start: PackedBoard) -> None:
        """Try a spread of the answers that use the whole tray, each for no more edits than would be worth showing."""
        if start in self.tried:
            return
        self.tried.add(start)
        finds = prover.full_answers(start, _SAMPLED, _SAMPLE_EFFORT)
        if not finds.found and not finds.finished:
            finds = prover.full_answers(start, 1, ENDLESS)
        used, changes_tray = len(differing(self.packed, start)), start.tray != self.packed.tray
        for index in _spread(finds, _TRIES if used or changes_tray else 2 * _TRIES):
            sizes = [offer.size for offer in self.offers.values() if changes_tray or not offer.changes_tray]
            most = max(min(sizes) + 1, _SMALL) - used if sizes else ENDLESS
            if most >= 0 and not prover.spent:
                self._cure(prover, start, finds.answer(index), finds.crossed(index), most, 1 if used else 2)

    def _cure(
        self, prover: Prover, start: PackedBoard, answer: Answer, route: set[Cell], most: int, tries: int
    ) -> None:
        if not 1 <= len(answer) <= LARGEST_TRAY or not spares_locked_mirrors(self.board, self.locked, answer):
            return
        remover = RivalRemover(start, answer, route, self.locked)
        if prover.unique(remover.fullest):
            for _ in range(tries):
                if packed := remover.cured(prover, most):
                    self._offer(packed, answer)

    def _offer(self, packed: PackedBoard, answer: Answer) -> None:
        if packed == self.packed or not spares_locked_mirrors(self.board, self.locked, answer):
            return
        size, tray_change = len(differing(self.packed, packed)), abs(packed.tray - self.packed.tray)
        offer = _Offer(answer != self.intended, size, tray_change, len(self.offers), packed, answer)
        self.offers.setdefault(packed, offer)


def _spread(finds: Finds, count: int) -> range:
    """Answers that come one after another start alike."""
    return range(0, finds.found, -(-finds.found // count) or 1)
