"""What keeps coming back, so that a regular player would notice: a deduction, a motif, a turn pattern or a look."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import groupby

from studio.analysis.curve import Days
from studio.analysis.rated_boards import RatedBoards
from studio.core.rating import GUESSES
from studio.core.recipe import WEEKDAYS
from studio.core.words import day_name, first_few, listed
from studio.workspace.problems import Kind, Problem
from studio.workspace.search.library import with_answer_laid
from studio.workspace.search.likeness import likeness

# In a month of enough boards, this share has the same hardest deduction, or the same motif.
_FEWEST_IN_A_MONTH, _TRICK_SHARE, _MOTIF_SHARE = 12, 0.75, 0.9
# Of a weekday's latest boards, two turn patterns have this share, or one has. With few turns there are few patterns.
_FEWEST_OF_A_WEEKDAY, _LATEST, _SHARE_OF_TWO, _SHARE_OF_ONE, _FEWEST_PIECES = 8, 52, 0.7, 0.55, 4
# This many boards within so many days are this alike.
_FEWEST_ALIKE, _DAYS_ALIKE, _ALIKE = 3, 28, 0.8


def sameness(rated: RatedBoards, days: Days) -> list[Problem]:
    """List what comes back too often. Days with a theme or a picture are alike on purpose, so they are left out."""
    days = {date: entry for date, entry in days.items() if not rated.state.settings.day_plan(date).has_theme}
    return [*_tricks(rated, days), *_motifs(rated, days), *_patterns(rated, days), *_looks(rated, days)]


def _problem(kind: Kind, days: Days, dates: Sequence[dt.date], text: str, fix: str) -> Problem:
    free = [date for date in dates if not days[date].publication][:1]
    start = f", starting with {day_name(free[0])}" if free else ""
    return Problem(kind, text, (dates[0],), tuple(days[date].name for date in free), f"{fix}{start}.")


def _runs(
    held: Mapping[dt.date, Collection[str]], share: float, wording: Callable[[str], str]
) -> Iterator[tuple[str, list[dt.date], str]]:
    """Yield each thing that most boards share through a run of months, with their dates and a sentence."""
    months = [list(dates) for _, dates in groupby(held, lambda date: (date.year, date.month))]
    counts = [Counter(thing for date in month for thing in held[date]) for month in months]
    for thing in sorted({thing for count in counts for thing in count}):
        usual = [
            max(_FEWEST_IN_A_MONTH, len(m)) == len(m) <= c[thing] / share for m, c in zip(months, counts, strict=True)
        ]
        for found, run in groupby(zip(usual, months, strict=True), lambda pair: pair[0]):
            dates = [date for _, month in run for date in month]
            if found:
                span = listed(dict.fromkeys(f"{date:%B %Y}" for date in (dates[0], dates[-1])), "to")
                holding = [date for date in dates if thing in held[date]]
                yield thing, holding, f"{len(holding):,} of the {len(dates):,} boards of {span} {wording(thing)}."


def _tricks(rated: RatedBoards, days: Days) -> Iterator[Problem]:
    """Yield a finding for each run of months in which most boards have the same hardest deduction."""
    model = rated.game.difficulty.model
    labels = list(model.rungs.values())
    leans = {date: [labels[int(rated.facts[entry.name].metrics["hardest_rung"]) - 1]] for date, entry in days.items()}
    used = Counter(trick for [trick] in leans.values())
    fair = [label for rung, label in model.rungs.items() if rung not in GUESSES]
    for trick, dates, text in _runs(leans, _TRICK_SHARE, "lean on one trick: “{}”".format):
        if other := max((label for label in fair if label != trick), key=used.__getitem__, default=None):
            fix = f"Replace some with boards whose hardest step is another, such as “{other}”"
            yield _problem(Kind.TRICK, days, dates, text, fix)


def _motifs(rated: RatedBoards, days: Days) -> Iterator[Problem]:
    motifs = rated.game.difficulty.model.motifs
    held = {date: [motifs[name].label for name in rated.facts[entry.name].motifs] for date, entry in days.items()}
    for _, dates, text in _runs(held, _MOTIF_SHARE, "have one motif: “{}”".format):
        yield _problem(Kind.SAMENESS, days, dates, text, "Plan it as a theme if you mean it, or reroll some of them")


def _patterns(rated: RatedBoards, days: Days) -> Iterator[Problem]:
    for weekday, name in enumerate(WEEKDAYS):
        known = {date: rated.facts[entry.name] for date, entry in days.items() if date.weekday() == weekday}
        turning = [(date, f.pattern) for date, f in known.items() if f.pattern and len(f.answer) >= _FEWEST_PIECES]
        patterns = dict(turning[-_LATEST:])
        if len(patterns) < _FEWEST_OF_A_WEEKDAY:
            continue
        commonest = Counter(patterns.values()).most_common(2)
        # Among few boards, chance alone would make the commonest stand out.
        slack = 1.5 / len(patterns)
        for top, share in ((commonest[:1], _SHARE_OF_ONE), (commonest, _SHARE_OF_TWO)):
            if len(dates := [date for date in patterns if patterns[date] in dict(top)]) >= (share + slack) * len(
                patterns
            ):
                what = "the same turn pattern" if len(top) == 1 else "one of two turn patterns"
                text = f"{len(dates)} of {len(patterns)} {name}s have {what}, so their routes bend alike."
                yield _problem(Kind.SAMENESS, days, dates, text, "Reroll some of them")
                break


def _looks(rated: RatedBoards, days: Days) -> Iterator[Problem]:
    boards = {
        date: with_answer_laid(entry.board, known)
        for date, entry in days.items()
        if entry.board and len((known := rated.facts[entry.name]).answer) >= _FEWEST_PIECES
    }
    told: set[dt.date] = set()
    dates = list(boards)
    for index, first in enumerate(dates):
        later = [date for date in dates[index + 1 : index + _DAYS_ALIKE] if (date - first).days < _DAYS_ALIKE]
        if first in told or len(later) < _FEWEST_ALIKE - 1:
            continue
        shares = likeness(boards[first], [boards[date] for date in later])
        alike = [date for date, share in zip(later, shares, strict=True) if share >= _ALIKE and date not in told]
        if len(alike) >= _FEWEST_ALIKE - 1:
            told.update(alike)
            named = first_few([day_name(date, year=False) for date in alike])
            text = f"The look of {day_name(first)} comes back on {named}, perhaps turned or flipped."
            yield _problem(Kind.SAMENESS, days, alike, text, "Reroll them, or move them weeks apart")
