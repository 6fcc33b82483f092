"""Small changes that make a broken board unique.

Every repair picks an answer to keep and paints out its rivals. The answer is the designer's own, or one of the
board's, or one that appears when clues are lifted, the tray changes or a port moves. Each stage has its own allowance
of effort, so that a stage that gets nowhere on a large board leaves the others their turn.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, combinations, islice
from random import Random
from typing import NamedTuple

from studio.core.board import Answer
from studio.core.game import Change, Request
from studio.core.geometry import Cell, Port, ports
from studio.core.verdict import Verdict
from studio.games.beamzag.assistant.changes import MOST_OFFERS, change, differing, respects_locks
from studio.games.beamzag.assistant.rivals import KeptAnswer, laid_route, lifted, obstacles
from studio.games.beamzag.assistant.what_if import judged_edits
from studio.games.beamzag.beams import End
from studio.games.beamzag.board import FIXTURES, GEM, LARGEST_TRAY, WALL, BeamzagBoard, paired
from studio.games.beamzag.difficulty.rating import is_fair
from studio.games.beamzag.generator.drafts import Drafter
from studio.games.beamzag.solver.packed import ENDLESS, Finds, PackedBoard
from studio.games.beamzag.solver.prover import Prover

_ALLOWANCE, _EACH = 14_000_000, 3_000_000  # steps for a stage, and for one search
_SMALL = 3  # painted cells
_SAMPLED, _SAMPLE_EFFORT = 200, 100_000
_MOVING_OFFERS, _MOVES_FOUND, _MOVES_COMPARED, _MOVES_TRIED = 2, 6, 40, 150
_TRIES = 6  # at one thing, for variety
_MOST_ALIKE = {True: 4, False: 2}  # offers with the same answer, by whether it is the intended one


def repair(board: BeamzagBoard, request: Request) -> list[Change]:
    search = _RepairSearch(board, request)
    if Prover(request.watch, 2 * _ALLOWANCE).unique(search.packed):
        return []
    for done, stage in enumerate(search.stages):
        request.watch.report("Looking for repairs", done / len(search.stages))
        stage(Prover(request.watch, _ALLOWANCE, _EACH))
    return [change(board, offer.packed, offer.answer) for offer in _chosen(sorted(search.offers.values()))]


class _Offer(NamedTuple):
    """A repair, which sorts before any worse one."""

    guesses: bool
    loses_answer: bool
    size: int  # cells painted and ports moved
    tray_change: int
    moves: int
    number: int
    packed: PackedBoard
    answer: Answer

    @property
    def changes_tray(self) -> bool:
        return self.tray_change > 0


def _chosen(offers: list[_Offer]) -> list[_Offer]:
    """Choose the offers to show. The smallest always has a place, and so do some that only move ports."""
    moving = _varied([offer for offer in offers if offer.moves])
    painting = [offer for offer in offers if not offer.moves]
    smallest = sorted(painting, key=lambda offer: offer.size)[:1]
    ranked = [*smallest, *moving[:_MOVING_OFFERS], *_varied(painting), *moving]
    return sorted(list(dict.fromkeys(ranked))[:MOST_OFFERS])


def _varied(offers: list[_Offer]) -> list[_Offer]:
    """Return the best offers, with few for any one answer, and with room kept for those that keep the tray."""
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
        self.packed, self.intended = PackedBoard.of(board), board.answer
        self.watch = request.watch.muted()
        self.drafter = Drafter(Random(0), self.watch)
        self.movable = [name for name in board.fixtures if name not in request.locked_fixtures]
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
            self._move_ports,
        ]

    def _keep_the_route(self, prover: Prover) -> None:
        route = laid_route(self.board)
        answer = tuple(piece for piece in self.intended if piece[:2] in route.crossed)
        in_the_way = obstacles(self.board, route.crossed)
        home = all(path.end is End.SOCKET for path in route.paths)
        if home and self.locked.isdisjoint(in_the_way):
            self._keep_answer(prover, lifted(self.packed, in_the_way), answer, ENDLESS, _TRIES)

    def _move_ports(self, prover: Prover) -> None:
        """Try moving ports: the sockets to the route's ends, then one port at a time, then all with a new tray."""
        route, before = laid_route(self.board), len(self.offers)
        exits = {name: path.port for name, path in zip(FIXTURES[1::2], route.paths, strict=False)}
        in_the_way = obstacles(self.board, route.crossed)
        if (start := self._moved(exits)) and self.locked.isdisjoint(in_the_way):
            answer = tuple(piece for piece in self.intended if piece[:2] in route.crossed)
            self._keep_answer(prover, lifted(start, in_the_way), answer, _SMALL, 2)
        random, places = Random(0), ports(self.board.size)
        single = [{name: port} for name in self.movable for port in places]
        several = [
            dict(zip(self.movable, random.sample(places, len(self.movable)), strict=True)) for _ in range(_MOVES_TRIED)
        ]
        for moves, tray in ((single, self.board.tray), (several, self.board.tray), (several, LARGEST_TRAY)):
            starts = filter(None, map(self._moved, random.sample(moves, len(moves))))
            tries = ((start, prover.shortest(start._replace(tray=tray), _SAMPLE_EFFORT)) for start in starts)
            fitting = (each for each in tries if each[1].found and tray in (LARGEST_TRAY, len(each[1].answer(0))))
            # Those with a lone shortest answer come first, since they need no paint.
            for start, finds in sorted(islice(fitting, _MOVES_COMPARED), key=lambda each: _has_rival(each[1])):
                if len(self.offers) >= before + _MOVES_FOUND:
                    return
                self._keep_answer(prover, start, finds.answer(0), 1, 1)

    def _moved(self, moves: Mapping[str, Port | None]) -> PackedBoard | None:
        """Return the board with fixtures moved, or None if none moves, one is locked, or two would share a port."""
        old = self.board.fixtures
        new = {name: moves.get(name) or port for name, port in old.items()}
        moved = [name for name in old if new[name] != old[name]]
        if not moved or len(set(new.values())) < len(new) or not set(moved) <= set(self.movable):
            return None
        return self.packed._replace(beams=paired(list(new.values())))

    def _change_the_tray(self, prover: Prover, start: PackedBoard) -> None:
        shortest = prover.settle(start._replace(tray=LARGEST_TRAY))
        if shortest.found:
            least = len(shortest.answer(0))
            # The axes of the ports allow every other tray, and the designer would rather stay near the present one.
            trays = range(least or 2, min(max(start.tray, least) + 2, LARGEST_TRAY) + 1, 2)
            nearest = sorted(trays, key=lambda tray: (tray == start.tray, abs(tray - start.tray), tray))
            for tray in dict.fromkeys([trays[0], *nearest[:2]]):
                if tray != start.tray:
                    self._keep_some_answers(prover, start._replace(tray=tray))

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
            self._keep_some_answers(prover, lifted(self.packed, cells))

    def _lift_and_change_the_tray(self, prover: Prover) -> None:
        for cells in chain(combinations(self.clues, 1), combinations(self.clues, 2)):
            if prover.spent or sum(offer.size <= _SMALL for offer in self.offers.values()) >= MOST_OFFERS // 2:
                return
            self._change_the_tray(prover, lifted(self.packed, cells))

    def _thin_out(self, prover: Prover) -> None:
        """Repair a board that is far from any answer: lift every clue, and put back as many as leave it an answer."""
        random = Random(0)
        for _ in range(_TRIES):
            if prover.spent or self._enough(_SMALL):
                return
            start = lifted(self.packed, self.clues)
            for cell in random.sample(self.clues, len(self.clues)):
                if prover.settle(fuller := start.painted(cell, self.packed.at(cell))).found:
                    start = fuller
            self._keep_some_answers(prover, start)
            self._change_the_tray(prover, start)

    def _enough(self, size: int) -> bool:
        """Return whether several answers have an offer of at most this size that keeps the tray."""
        answers = {offer.answer for offer in self.offers.values() if offer.size <= size and not offer.changes_tray}
        return len(answers) >= (MOST_OFFERS // 2 if size < _SMALL else 2)

    def _keep_some_answers(self, prover: Prover, start: PackedBoard) -> None:
        """Try a spread of the answers that use the whole tray, each for no more edits than would be worth showing."""
        if start in self.tried:
            return
        self.tried.add(start)
        finds = prover.full_answers(start, _SAMPLED, _SAMPLE_EFFORT)
        if not finds.found and not finds.finished:
            finds = prover.full_answers(start, 1, ENDLESS)
        used, changes_tray = len(differing(self.packed, start)), start.tray != self.packed.tray
        fitting: Sequence[int] = range(finds.found)
        if self.locked:
            fitting = [index for index in fitting if respects_locks(self.board, self.locked, finds.answer(index))]
        for index in _spread(fitting, _TRIES if used or changes_tray else 2 * _TRIES):
            sizes = [offer.size for offer in self.offers.values() if changes_tray or not offer.changes_tray]
            most = max(min(sizes) + 1, _SMALL) - used if sizes else ENDLESS
            if most >= 0 and not prover.spent:
                self._keep_answer(prover, start, finds.answer(index), most, 1 if used else 2)

    def _keep_answer(self, prover: Prover, start: PackedBoard, answer: Answer, most: int, tries: int) -> None:
        if not 1 <= len(answer) <= LARGEST_TRAY or not respects_locks(self.board, self.locked, answer):
            return
        kept = KeptAnswer(self.board, start, answer, self.locked)
        if prover.unique(kept.fullest):
            for _ in range(tries):
                if packed := kept.alone(self.drafter, prover, most):
                    self._offer(packed, answer)

    def _offer(self, packed: PackedBoard, answer: Answer) -> None:
        if packed == self.packed or packed in self.offers or not respects_locks(self.board, self.locked, answer):
            return
        new = packed.board(self.board, answer)
        moves = len(new.fixtures.items() - self.board.fixtures.items())
        size, tray_change = len(differing(self.packed, packed)) + moves, abs(packed.tray - self.packed.tray)
        guesses, number = not is_fair(new, self.watch), len(self.offers)
        self.offers[packed] = _Offer(guesses, answer != self.intended, size, tray_change, moves, number, packed, answer)


def _has_rival(finds: Finds) -> bool:
    return finds.found > 1 and len(finds.answer(1)) == len(finds.answer(0))


def _spread(answers: Sequence[int], count: int) -> Sequence[int]:
    """Pick about `count` answers evenly through the list, since neighbours in it start alike."""
    return answers[:: -(-len(answers) // count) or 1]
