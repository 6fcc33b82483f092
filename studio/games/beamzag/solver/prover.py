"""Many searches on one allowance of effort."""

from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.games.beamzag.solver.packed import ENDLESS, Finds, PackedBoard

_OVERHEAD = 30  # the Python around a search, in steps for each square


class Prover:
    """Runs searches within an allowance. It counts steps and not seconds, so a job ends alike on every machine."""

    def __init__(self, watch: Watch, allowance: int = ENDLESS, each: int = ENDLESS) -> None:
        self.watch = watch
        # It passes on a cancel, but keeps one search's progress from hiding that of the whole job.
        self._silent = watch.muted()
        self._left, self._each = allowance, each

    @property
    def spent(self) -> bool:
        return self._left <= 0

    def charge(self, steps: int) -> None:
        """Count work that was done elsewhere against the allowance."""
        self._left -= steps

    def settle(self, packed: PackedBoard) -> Finds:
        """Find the verdict, with the one or two answers that show it."""
        return self._search(packed, 2, ENDLESS, settle=True)

    def unique(self, packed: PackedBoard) -> bool:
        return self.settle(packed).verdict is Verdict.UNIQUE

    def survey(self, packed: PackedBoard, wanted: int, times: int) -> Finds:
        """Find the verdict, and then up to `wanted` answers, spending at most so many `times` the verdict's effort."""
        first = self.settle(packed)
        if first.finished or not first.found:
            return first
        more = self._search(packed, wanted, times * first.effort)
        return more if more.found >= first.found else first

    def count(self, packed: PackedBoard, wanted: int) -> Finds:
        """Find the `wanted` shortest answers, or all of them if there are fewer."""
        return self._search(packed, wanted, ENDLESS)

    def shortest(self, packed: PackedBoard, effort: int) -> Finds:
        """Find the two shortest answers, even where the first is a shortcut."""
        return self._search(packed, 2, effort)

    def full_answers(self, packed: PackedBoard, wanted: int, effort: int) -> Finds:
        """Find some answers that use the whole tray, however many shortcuts there are."""
        return self._search(packed, wanted, effort, least=packed.tray)

    def _search(self, packed: PackedBoard, wanted: int, effort: int, settle: bool = False, least: int = 0) -> Finds:
        if self.spent:
            return Finds(Verdict.UNKNOWN, 0, False, 0, [], packed.width)
        effort = min(effort, self._left, self._each)
        finds = packed.search(wanted, effort=effort, watch=self._silent, settle=settle, least=least)
        self.watch.check()
        self._left -= finds.effort + _OVERHEAD * len(packed.squares)
        return finds
