"""Generated weeks, and simulated plays of them whose true weights are known."""

import datetime as dt
import json
import math
import random
from functools import cache

from studio.results.plays import PlayLog, PlayOutcome
from studio.workspace import Workspace
from studio.workspace.filling.fill import fill

MONDAY = dt.date(2127, 1, 6)  # far ahead, since swaps never cross today
TRUTH = {"mirrors": 0.2, "loops": 0.3, "u_turns": 0.15, "tries": 0.15}


def day(number):
    return MONDAY + dt.timedelta(number)


def on(workspace, number):
    return workspace.state().calendar[day(number)][0]


@cache
def ten_weeks(parent):
    fill(Workspace.create(parent / "ten weeks"), MONDAY, 70, seed=1, workers=1, quick=True)
    return parent / "ten weeks"


def page_log(logs):
    """The file that a tester page would save."""
    plays = [
        {key: getattr(log, key) for key in ("id", "date", "tester", "seconds", "taps", "hints", "outcome")}
        | {"game": log.board.game, "fingerprint": log.board.fingerprint}
        for log in logs
    ]
    return json.dumps({"format": 1, "plays": plays}, default=str).encode()


def simulated(rated, weights=TRUTH, *, testers=8, noise=0.3, patience=math.inf, seed=0):
    """Every tester plays every rated board. log seconds = 2.5 + the weighted metrics + slowness + noise."""
    dice, logs = random.Random(seed), []
    for tester in range(testers):
        slowness = dice.gauss(0, 0.5)
        for entry in rated.state.entries:
            if entry.name in rated.scores:
                level = 2.5 + rated.game.difficulty.model.score(rated.facts[entry.name].metrics, weights)
                seconds = math.exp(level + slowness + dice.gauss(0, noise))
                outcome = PlayOutcome.WON if seconds < patience else PlayOutcome.GAVE_UP
                name, key = f"simulated {tester}", f"{seed} {tester} {entry.name}"
                logs.append(PlayLog(entry.board, min(seconds, patience), outcome, name, date=entry.date, id=key))
    return logs


def totals(seconds, players=lambda number: 400, days=70):
    """A simulated game's CSV. `seconds` and `players` take a day's number."""
    rows = (f"{day(number)},{players(number)},90%,{seconds(number):.2f}" for number in range(days))
    return "\n".join(["date,players,solve rate,median seconds", *rows]).encode()
