"""Steer drafts towards the opening, crux or motif that a designer asked for, and say so when none has it."""

from collections import Counter
from random import Random

from studio.core.board import Piece
from studio.core.errors import Refused
from studio.core.game import Request
from studio.core.words import listed
from studio.games.beamzag.board import BeamzagBoard
from studio.games.beamzag.difficulty.model import MODEL
from studio.games.beamzag.difficulty.rating import Appraisal
from studio.games.beamzag.generator import taste
from studio.games.beamzag.generator.clues import Style
from studio.games.beamzag.generator.drafts import Givens, Route

_MOST_NAMED = 4
# What a route must have for a deduction to be possible, where a designer can see to it.
_NEEDS = {
    "ends": "a mirror right beside a laser or a socket, with room for a wall behind it",
    "share": "two beams that hit one mirror",
    "owner": "two beams",
}


class Wishes:
    """Judges boards against a request, and remembers what those that missed it had instead."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.theme = request.motif or request.deduction
        self.any = bool(self.theme or request.opening)
        self._cruxes, self._openings = Counter[str](), Counter[str]()

    def styled(self, style: Style, random: Random) -> Style:
        """Return a style that makes the wishes likelier. It leaves some tries alone, as it can rule boards out."""
        request, is_steered = self.request, random.random() < 0.7
        return style._replace(
            detour=style.detour or (is_steered and bool({request.motif, request.deduction} & {*taste.DETOUR_THEMES})),
            open_gems=is_steered and request.opening in ("sketch", "count"),
            shortcut=style.shortcut
            or (is_steered and (request.motif == "blocked_way" or request.deduction == "further")),
        )

    def first_clues(self, givens: Givens, route: Route) -> list[Piece]:
        return taste.opening_wall(givens, route) if self.request.opening == "ends" else []

    def are_met_by(self, solved: BeamzagBoard) -> bool:
        if not self.any:
            return True
        request, appraisal = self.request, Appraisal(solved, self.request.watch.muted())
        rungs = appraisal.outline.rungs()
        crux = max(rungs, key=list(MODEL.rungs).index)
        self._cruxes[crux] += 1
        self._openings[rungs[0]] += 1
        # The motifs cost most, so they are looked at last.
        has_the_steps = request.deduction in (None, crux) and request.opening in (None, rungs[0])
        return has_the_steps and request.is_met_by(appraisal.rating)

    def refusal(self, kept: str) -> Refused | None:
        """Return why nothing is offered, if boards were found and none met the wishes. `kept` names what they kept."""
        request = self.request
        if not self._cruxes:
            return None
        wanted = [f'the opening "{MODEL.rungs[request.opening]}"'] if request.opening else []
        wanted += [f'the crux "{MODEL.rungs[request.deduction]}"'] if request.deduction else []
        wanted += [f'the motif "{MODEL.motifs[request.motif].label}"'] if request.motif else []
        text = f"None of the {self._cruxes.total():,} boards that were found for {kept} had {listed(wanted)}."
        for asked, name, seen in (
            (request.opening, "opening", self._openings),
            (request.deduction, "crux", self._cruxes),
        ):
            if asked and asked not in seen:
                labels = (f'"{MODEL.rungs[rung]}"' for rung, _ in seen.most_common(_MOST_NAMED))
                text += f" Their {name} was {listed(labels, 'or')}."
                if asked in _NEEDS:
                    text += f' The {name} "{MODEL.rungs[asked]}" calls for {_NEEDS[asked]}.'
        return Refused(f"{text} Ask for less, or change {kept}.")
