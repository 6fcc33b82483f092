"""Players' results by day, what they show of the week, and daily totals in the fit. All plays are simulated."""

import math
import random
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import studio
from studio.analysis.observed_findings import observed_dips
from studio.analysis.rated_boards import rate_boards
from studio.analysis.who_played import who_played
from studio.results.fit.adoption import adopt
from studio.results.fit.calibration import calibrate
from studio.results.importing import import_plays
from studio.results.plays import PlayLog
from studio.results.store import read_plays, record_all
from tests.analysis.simulation import day, on, simulated, totals

RISING = [30, 45, 65, 90, 120, 170, 150]


def test_a_days_plays_are_summed_unless_it_has_totals_and_they_follow_their_board(weeks):
    board = on(weeks, 2).board
    par = weeks.game.rules.par(board.answer)
    plays = [(10, "won", "a", par, 0), (30, "won", "b", par, 1), (99, "gave up", "c", 1, 2), (5, "won", "A", par, 0)]
    logs = [PlayLog(board, *play, date=day(2)) for play in plays]
    record_all(weeks, [*logs, PlayLog(board, 1, "won", own=True), PlayLog(on(weeks, 0).board, 1, "won", date=day(0))])
    import_plays(weeks, "live.csv", totals(lambda _: 50, days=1) + b"\n2001-01-01,7,100%,20")
    weeks.schedule(on(weeks, 2).name, day(72))
    results = studio.results(weeks)
    assert results["date"].dt.date.tolist()[1:] == [day(0), day(72)]
    assert results[["players", "solve_rate", "median_seconds"]].to_numpy().tolist() == [
        [7, 1, 20],
        [400, 0.9, 50],
        [3, pytest.approx(2 / 3), 20],
    ]
    assert results.loc[2, ["flawless_rate", "hints", "source"]].tolist() == [pytest.approx(1 / 3), 1, "plays"]
    assert results["score"].isna().tolist() == [True, False, False]

    played = who_played(rate_boards(weeks), read_plays(weeks), results)
    assert played.testers.set_index("tester")["gave_up"].rename(str.lower).to_dict() == {
        "no name": 0,
        "a": 0,
        "b": 0,
        "c": 1,
    }
    assert sorted(played.boards["plays"]) == [1, 5, 7, 400] and played.boards["date"].max().date() == day(72)


def test_a_weekday_that_plays_too_easy_is_told_with_a_band_and_only_once_raised(weeks):
    dice, week = random.Random(0), [30, 45, 90, 60, 120, 170, 150]
    import_plays(weeks, "live.csv", totals(lambda number: week[number % 7] * dice.lognormvariate(0, 0.15)))
    [text] = studio.findings(weeks).query("kind == 'observed'")["text"]
    assert text.startswith("Thursday plays easier than Wednesday in 10 of 10 weeks")
    [early] = studio.findings(weeks, end=day(13)).query("kind == 'observed'")["fix"]
    assert early.startswith("Change nothing yet")
    [dip] = observed_dips(results := studio.results(weeks), weeks.settings)
    assert dip.band.low > weeks.settings.week[3].band.low and f"Raise its band to {dip.band.low:g}" in dip.problem.fix
    weeks.configure(week=[replace(r, band=dip.band) if n == 3 else r for n, r in enumerate(weeks.settings.week)])
    assert [each.band for each in observed_dips(results, weeks.settings)] == [None]
    observed = studio.charts.observed_week(results).axes[1].lines[0].get_ydata()
    assert list(observed) == results.groupby("weekday", observed=True)["median_seconds"].median().tolist()


def test_noise_is_seldom_told_and_solve_rates_stand_in_for_times(weeks):
    dice, days = np.random.default_rng(0), np.arange(91)
    frame = pd.DataFrame({"date": pd.date_range(day(0), periods=91, unit="s"), "players": 200, "score": np.nan})

    def told(seconds, rate=0.9):
        return [
            dip.weekday for dip in observed_dips(frame.assign(median_seconds=seconds, solve_rate=rate), weeks.settings)
        ]

    assert sum(bool(told(60 * dice.lognormal(0, 0.4, 91))) for _ in range(40)) <= 2
    assert not any(told(np.take(RISING, days % 7) * dice.lognormal(0, 0.4, 91)) for _ in range(10))
    assert told(np.nan, np.take([0.95, 0.9, 0.7, 0.85, 0.6, 0.5, 0.5], days % 7) + dice.normal(0, 0.01, 91)) == [3]


def test_totals_weigh_by_their_players_and_an_adopted_fit_gives_expected_times(weeks):
    dice, rated = random.Random(0), rate_boards(weeks)
    true = [log.seconds for log in simulated(rated, testers=1, noise=0)]
    lone = set(dice.sample(range(70), 25))
    seconds = [time * math.exp(dice.gauss(1.5, 1)) if n in lone else time for n, time in enumerate(true)]
    import_plays(weeks, "live.csv", totals(seconds.__getitem__, lambda number: 1 if number in lone else 5000))
    assert studio.table(weeks)["expected_seconds"].isna().all()
    adopt(weeks, rated, calibrate(weeks, rated))
    assert np.abs(np.log(studio.table(weeks)["expected_seconds"] / true)).mean() < 0.15


def test_a_week_that_rises_whatever_its_boards_gives_no_fit_to_adopt(weeks):
    dice = random.Random(0)
    import_plays(weeks, "live.csv", totals(lambda number: RISING[number % 7] * dice.lognormvariate(0, 0.2)))
    fit = calibrate(weeks, rate_boards(weeks)).fit
    assert fit.fitted.overall.low > 0.5 and not fit.convincing


def test_quick_testers_of_other_boards_do_not_bend_a_live_games_line(weeks):
    rated = rate_boards(weeks)
    logs = simulated(rated, testers=1, noise=0)
    import_plays(weeks, "live.csv", totals(lambda number: logs[number].seconds * 5, days=42))
    record_all(weeks, logs[42:])
    ratios = {
        board.date: board.seconds / logs[(board.date - day(0)).days].seconds for board in calibrate(weeks, rated).boards
    }
    assert np.median([ratio for date, ratio in ratios.items() if date >= day(42)]) == pytest.approx(5, rel=0.2)


def test_a_dip_in_too_few_weeks_is_named_with_the_weeks_that_it_takes_to_tell(weeks):
    week = [30, 45, 90, 60, 120, 170, 150]
    for days, wait in ((14, "2 more weeks"), (21, "1 more week")):
        import_plays(weeks, "live.csv", totals(lambda number: week[number % 7], days=days))
        [dip] = observed_dips(studio.results(weeks), weeks.settings)
        assert dip.problem.text.startswith("Thursday") and f"at least {wait} to tell" in dip.problem.text
        assert dip.band is None
    plan = f'[[periods]]\ntitle = "Compact"\nfrom = {day(0)}\nweek.thursday = {{ band = [1, 9] }}\n'
    (weeks.folder / "series/plan.toml").write_text(plan)
    assert not list(observed_dips(studio.results(weeks), weeks.settings))
