"""The fit, on simulated plays."""

import random
import shutil
from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import check_grad
from scipy.stats import spearmanr

import studio
from studio.analysis.charts.observed import observed
from studio.analysis.rated_boards import calibration_note, rate_boards
from studio.cli import main
from studio.core.errors import Cancelled, Refused
from studio.results.counted_plays import OWN, REPLAY
from studio.results.fit import calibration_words as words
from studio.results.fit.adoption import adopt
from studio.results.fit.calibration import calibrate
from studio.results.fit.refitting import refit
from studio.results.fit.regression import held_out_scores, rank_correlation
from studio.results.fit.timings import _Likelihood, timings
from studio.results.plays import PlayLog, PlayOutcome
from studio.results.store import record_all
from studio.workspace.migrations.difficulty_model import refit_is_due
from studio.workspace.series.settings import AdoptedFit
from studio.workspace.series.weights import undo_weights
from tests.analysis.simulation import TRUTH, day, on, page_log, simulated
from tests.workspace.samples import release


def fitted(workspace, logs):
    record_all(workspace, logs)
    return calibrate(workspace, rate_boards(workspace))


def errors(workspace, logs):
    """Each board's estimated level less its true one, by the true one, with the mean error taken off."""
    rated, timed = rate_boards(workspace), timings(logs, studio.Watch())
    truth = {
        entry.board.fingerprint: rated.game.difficulty.model.score(rated.facts[entry.name].metrics, TRUTH)
        for entry in rated.state.entries
    }
    found = np.array([timed[key].level - truth[key] for key in sorted(timed, key=truth.get)])
    return found - found.mean()


def test_known_weights_are_recovered_though_testers_differ_and_give_up(weeks):
    # These players are slowed mostly by tries, which the model's own weights count for little.
    truth = {"mirrors": 0.1, "loops": 0.15, "u_turns": 0.05, "tries": 0.5}
    logs = simulated(rate_boards(weeks), truth, testers=12, noise=0.25, patience=90)
    assert sum(log.outcome is PlayOutcome.GAVE_UP for log in logs) > len(logs) / 10
    fit = fitted(weeks, logs).fit
    weights = fit.weights
    scale = sum(weights.values()) / sum(truth.values())
    assert {name: weight / scale for name, weight in weights.items()} == pytest.approx(
        {name: truth.get(name, 0) for name in weights}, abs=0.04
    )
    assert fit.convincing and fit.fitted.overall.low > 0.9
    assert fit.fitted.within_weekdays.low > fit.own.within_weekdays.value
    assert fit.baseline.overall.value < fit.fitted.overall.value and fit.baseline.within_weekdays is None


def test_nothing_is_found_in_shuffled_plays(weeks):
    logs, results = simulated(rate_boards(weeks), testers=4), []
    for seed in range(8):
        times = random.Random(seed).sample([log.seconds for log in logs], len(logs))
        results.append(fitted(weeks, [replace(log, seconds=time) for log, time in zip(logs, times, strict=True)]))
        shutil.rmtree(weeks.folder / "series/plays")
    # A 95% interval is wrong now and then.
    unconvincing = [result for result in results if not result.fit.convincing]
    assert len(unconvincing) >= 7
    assert np.mean([(r.fit.fitted.overall.value, r.fit.fitted.within_weekdays.value) for r in results]) < 0.1
    with pytest.raises(Refused, match="finds nothing"):
        adopt(weeks, rate_boards(weeks), unconvincing[0])


def test_a_slow_tester_who_plays_only_easy_boards_does_not_make_them_hard(weeks):
    logs = simulated(rate_boards(weeks), testers=3, noise=0.1)
    easy = [log for log in logs if log.date.weekday() < 2]
    slow = [replace(log, tester=f"slow {log.tester}", seconds=log.seconds * 5) for log in easy]
    assert errors(weeks, logs + slow).std() < 0.1


@pytest.mark.parametrize("cut", [{"outcome": PlayOutcome.GAVE_UP}, {"outcome": PlayOutcome.OUT_OF_TIME}, {"hints": 1}])
def test_a_play_cut_short_counts_as_at_least_that_long(weeks, cut):
    logs = simulated(rate_boards(weeks), testers=12)
    limit = np.quantile([log.seconds for log in logs], 0.7)
    capped = [replace(log, seconds=min(log.seconds, limit)) for log in logs]
    marked = [replace(log, **cut) if log.seconds == limit else log for log in capped]
    assert abs(errors(weeks, marked)[-10:].mean()) < 0.15 < 0.4 < -errors(weeks, capped)[-10:].mean()


def test_the_likelihoods_gradient_is_its_slope():
    dice = np.random.default_rng(0)
    plays = np.arange(60) % 6, dice.integers(4, size=60), dice.normal(size=60), dice.random(60) < 0.7
    cost = _Likelihood(*plays, studio.Watch())._cost
    assert check_grad(lambda x: cost(x)[0], lambda x: cost(x)[1], dice.normal(size=11)) < 1e-4


def test_no_board_is_scored_by_a_fit_that_saw_it():
    scores = held_out_scores(np.eye(30), np.arange(30) % 7, lambda rows: 1.0 + np.isin(np.arange(30), rows))
    assert scores.tolist() == [1.0] * 30


def test_the_correlation_is_spearmans_and_within_weekdays_ignores_the_weeks_rise():
    dice, weekdays = np.random.default_rng(0), np.arange(210) % 7
    scores, levels = weekdays + dice.normal(0, 0.3, (2, 210))
    overall, within = (rank_correlation(scores, levels, groups, studio.Watch()) for groups in (weekdays * 0, weekdays))
    assert overall.low < overall.value == pytest.approx(spearmanr(scores, levels).statistic)
    assert within.low < 0 < within.high < 0.3 < overall.low


def test_too_few_plays_fit_nothing_and_own_plays_and_replays_do_not_count(weeks):
    logs = simulated(rate_boards(weeks), testers=3)
    logs = [replace(log, own=log.date > day(9)) for log in logs] + [replace(logs[0], id="again", seconds=1)]
    calibration = fitted(weeks, logs)
    assert calibration.fit is None and calibration.left_out == {OWN: 180, REPLAY: 1}
    assert "Too few plays" in words.conclusion(calibration) and "10 boards and 30" in words.conclusion(calibration)


def test_a_board_that_surprised_is_listed_and_marked_even_once_it_is_gone(weeks):
    own = {name: weight / 12 for name, weight in weeks.game.difficulty.model.weights.items()}
    logs = simulated(rate_boards(weeks), own, noise=0.1)
    weeks.trash(on(weeks, 8).name)
    calibration = fitted(weeks, [replace(log, seconds=log.seconds * (4 if log.date == day(8) else 1)) for log in logs])
    [surprise] = calibration.surprises
    assert (surprise.observed.date, surprise.observed.name) == (day(8), None)
    assert surprise.observed.seconds / surprise.expected == pytest.approx(4, rel=0.15)
    assert words.surprise_text(surprise).startswith("Harder than it scores")
    marks = [axes.texts[0].xy[1] for axes in observed(calibration).axes]
    assert marks == [pytest.approx(surprise.observed.seconds)] * 2


def test_a_play_left_at_once_tells_nothing(weeks):
    won, left = PlayLog(on(weeks, 0).board, 60, PlayOutcome.WON), PlayLog(on(weeks, 1).board, 0, PlayOutcome.UNFINISHED)
    calibration = fitted(weeks, [won, left])
    assert [board.seconds for board in calibration.boards] == [pytest.approx(60)]
    assert words.accounts(calibration) == ["Left out: 1 play left too early to tell anything."]


def test_adoption_keeps_the_scale_the_bands_and_published_days_and_can_be_undone(weeks):
    release(weeks, [(weeks.approve(on(weeks, 5).name), studio.rate(on(weeks, 5).board).score)])
    before, settings, record = studio.table(weeks.folder), weeks.settings, weeks.state().record
    calibration = fitted(weeks, simulated(rate_boards(weeks)))
    assert weeks.settings == settings
    adopt(weeks, rate_boards(weeks), calibration)
    after = studio.table(weeks.folder)
    assert weeks.settings.weights == calibration.fit.weights and "560 plays" in weeks.settings.fits[-1].note
    assert "not yet" in calibration_note(settings) and "not yet" not in calibration_note(weeks.settings)
    assert after["score"].mean() == pytest.approx(before["score"].mean(), rel=0.02)
    assert after["score"].between(after["band_low"], after["band_high"]).mean() > 0.85
    assert np.flatnonzero(after["score"] == before["score"]).tolist() == [5] and weeks.state().record == record
    undo_weights(weeks)
    assert weeks.settings == settings and studio.table(weeks.folder).equals(before)


def test_a_fit_can_be_cancelled(weeks):
    record_all(weeks, simulated(rate_boards(weeks), testers=1))
    (watch := studio.Watch()).cancel()
    with pytest.raises(Cancelled):
        calibrate(weeks, rate_boards(weeks), watch)


def test_the_commands_import_fit_adopt_and_undo(weeks, tmp_path, capsys):
    def plays(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["plays", *map(str, arguments), "--boards", str(weeks.folder)])
        return stop.value.code, "".join(capsys.readouterr())

    (log := tmp_path / "log.json").write_bytes(page_log(simulated(rate_boards(weeks), testers=2)))
    (stray := tmp_path / "stray.csv").write_text("date,seconds\n2001-01-01,5")
    assert plays("fit", "--adopt")[0] == plays("undo")[0] == plays("import", stray)[0] == 1
    status, said = plays("import", tmp_path / "missing.csv", log)
    assert status == 2 and "missing.csv: there is no such file" in said and "Imported 140 plays." in said
    status, said = plays("fit")
    assert status == 0 and "Size and tray alone" in said and weeks.settings.weights is None
    assert plays("fit", "--adopt")[0] == 0 and weeks.settings.weights
    assert plays("undo")[0] == 0 and weeks.settings.weights is None


def with_a_fit_of_model_2(workspace):
    settings = workspace.settings
    fit = AdoptedFit({"crux": 2.0}, 2, "Of simulated plays.", tuple(row.band for row in settings.week))
    with workspace.changing() as changes:
        changes.settings = replace(settings, fits=(fit,))
    path = workspace.folder / "series/settings.toml"
    path.write_text(path.read_text().replace(f"model = {settings.model}\n", "model = 2\n", 1))
    return path


def test_a_fit_of_an_earlier_model_is_made_again_once_and_can_be_undone(weeks, capsys):
    record_all(weeks, simulated(rate_boards(weeks)))
    with_a_fit_of_model_2(weeks)
    assert weeks.settings.weights is None

    def told(*command):
        with pytest.raises(SystemExit):
            main([*command, "--boards", str(weeks.folder)])
        return capsys.readouterr().err

    assert "made again for the new model, from 560 plays" in told("plays", "list")
    assert weeks.settings.weights and weeks.settings.fits[0].weights == {"crux": 2.0}
    told("plays", "undo")
    shutil.rmtree(weeks.folder / ".cache")  # as on a teammate's computer
    assert "made again" not in told("plays", "list") and weeks.settings.weights is None


def test_a_fit_that_the_plays_do_not_bear_out_is_kept_and_set_aside(weeks):
    record_all(weeks, simulated(rate_boards(weeks), testers=1)[:5])
    before = (path := with_a_fit_of_model_2(weeks)).read_text()
    assert refit_is_due(weeks.folder, weeks.state())
    assert "stays set aside" in (told := refit(weeks, studio.Watch())) and "Too few plays" in told
    assert path.read_text() == before and not refit_is_due(weeks.folder, weeks.state())


def test_the_check_says_that_a_fit_is_due_and_a_python_call_makes_it(weeks):
    record_all(weeks, simulated(rate_boards(weeks)))
    before = (path := with_a_fit_of_model_2(weeks)).read_text()
    assert "fit" in [problem.kind for problem in studio.check(weeks).problems] and path.read_text() == before
    with pytest.warns(UserWarning, match="made again for the new model"):
        assert studio.table(weeks)["expected_seconds"].notna().all()
    assert "fit" not in [problem.kind for problem in studio.check(weeks).problems]
