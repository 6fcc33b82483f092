"""A calibration in sentences, which the screen, the report and the command share."""

from studio.core.words import counted, duration, listed
from studio.results.fit.calibration import FEWEST_BOARDS, FEWEST_WINS, Calibration, Surprise
from studio.results.fit.regression import Correlation
from studio.results.fit.timings import is_exact

AGREEMENT = (
    "Rank correlation with players’ times, on boards that the fit did not see, with a 95% interval. "
    "1 is the same order, and 0 is no better than chance."
)


def evidence(calibration: Calibration) -> str:
    testers = len({log.tester.casefold() for log in calibration.used if log.tester})
    named = f" by {counted(testers, 'named tester')}" if testers else ""
    plays, days = counted(len(calibration.used), "play"), calibration.totals
    boards = counted(len(calibration.boards), "board")
    if not days:
        return f"{plays} of {boards}{named}"
    totals = f"the totals of {counted(len(days), 'day')} ({counted(sum(day.players for day in days), 'player')})"
    return f"{boards}, with {plays}{named} and {totals}" if calibration.used else f"{boards}, with {totals}"


def accounts(calibration: Calibration) -> list[str]:
    """Return sentences on what became of the plays that are not plain wins."""
    lines = []
    if cut_short := sum(not is_exact(log) for log in calibration.used):
        lines.append(f"Counted as “at least this long”: {counted(cut_short, 'play')} with a hint or without a win.")
    parts = [f"{counted(count, 'play')} {reason}" for reason, count in calibration.left_out.items()]
    if days := calibration.totals_left_out:
        parts.append(f"the totals of {counted(days, 'day')} with no time or no rated board")
    if parts:
        lines.append(f"Left out: {listed(parts)}.")
    return lines


def conclusion(calibration: Calibration) -> str:
    if not (fit := calibration.fit):
        return (
            f"Too few plays to fit: it takes {FEWEST_BOARDS} boards and {FEWEST_WINS} wins without a hint. "
            f"So far: {counted(len(calibration.boards), 'board')} and {counted(calibration.wins, 'such win')}."
        )
    if not (fit.convincing and fit.fitted.overall):
        which = "the boards of one weekday" if fit._replace(live=False).convincing else "these boards"
        return f"The fit finds nothing: it ranks {which} hardly better than chance could."
    for rival, name in ((fit.own, "the model’s own weights"), (fit.baseline, fit.baseline.label.lower())):
        if rival.overall and round(rival.overall.value, 2) >= round(fit.fitted.overall.value, 2):
            return f"The fit follows the players, but no better than {name}."
    if fit.own.overall and fit.own.overall.value >= fit.fitted.overall.low:
        return "The fit follows the players better than the model’s own weights, though by a margin that may be luck."
    return "The fit follows the players clearly better than the model’s own weights."


def correlation_text(correlation: Correlation | None) -> str:
    return str(correlation) if correlation else "tells none apart"


def surprise_text(surprise: Surprise) -> str:
    board, expected = surprise
    way, timing = "Harder" if board.seconds > expected else "Easier", board.timing
    took = f"{'over' if timing.cut_short == timing.plays else 'about'} {duration(board.seconds)}"
    return f"{way} than it scores: {took}, not {duration(expected)} ({counted(timing.plays, 'play')})."
