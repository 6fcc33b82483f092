"""Findings, on generated weeks whose scores are set by the test."""

import random
from dataclasses import replace

import pytest

import studio
from studio.analysis.findings import find
from studio.analysis.rated_boards import RatedBoards, Selection, rate_boards
from studio.core.recipe import Band
from studio.core.symmetry import FLIP_SIDEWAYS, TURN_RIGHT
from tests.analysis.simulation import day, on
from tests.workspace.samples import release


def scored(workspace, score, rung=lambda number: 1 + number % 3, **others):
    """Each argument takes a day's number. No board has a route, so none stands in the way of a swap."""
    state, facts = workspace.state(), {}
    for name, known in rate_boards(workspace).facts.items():
        number = (date - day(0)).days if (date := state.named[name].date) else None
        metrics = {**known.metrics, "hardest_rung": rung(number or 0), "guesses": 0}
        facts[name] = known._replace(score=score(number), metrics=metrics, route=None, motifs=frozenset(), pattern=None)
        facts[name] = facts[name]._replace(**{key: value(number) for key, value in others.items()})
    return RatedBoards(state, facts)


@pytest.fixture
def steady(weeks):
    """Every day at the middle of its band, but for those given."""
    middles = [5, 10, 15, 17, 22, 29, 30]
    bands = [Band(middle * 0.7, middle * 1.3) for middle in middles]
    weeks.configure(week=[replace(recipe, band=band) for recipe, band in zip(weeks.settings.week, bands, strict=True)])
    return lambda odd={}: lambda number: odd[number] if number in odd else middles[number % 7]


def kinds_and_days(found):
    return [(finding.kind, (finding.date - day(0)).days) for finding in found]


def test_steady_weeks_have_no_findings_though_sunday_is_easier(weeks, steady):
    assert find(scored(weeks, steady({6: steady()(5) - 1}))) == []


def test_a_dip_names_the_nearest_swap_that_makes_no_other(weeks, steady):
    wednesday, thursday = steady()(2), steady()(3)
    low = wednesday - 0.2
    # Weeks 3 and 5 are nearer, but each would dip with either board of week 4.
    tight = {number: score for week in (21, 35) for number, score in ((week + 2, wednesday), (week + 3, wednesday + 1))}
    odd = tight | {30: wednesday + 1.5, 31: low, 44: low - 0.5, 45: thursday + 1}
    [dip] = find(scored(weeks, steady(odd)))
    assert kinds_and_days([dip]) == [("dip", 31)] and f"({low:.1f}) is easier than the Wednesday before it" in dip.text
    assert dip.names == (on(weeks, 31).name, on(weeks, 45).name)
    assert dip.fix.startswith("Swap Thursday’s board with that of Thursday 20 Feb 2127")
    weeks.approve(on(weeks, 45).name)
    [dip] = find(scored(weeks, steady(odd)))
    assert dip.fix.endswith("That puts a draft on Thursday 20 Feb 2127, which is approved now.")


def test_a_dip_is_seen_across_a_gap_and_from_outside_the_selection(weeks, steady):
    weeks.trash(on(weeks, 3).name)
    found = find(scored(weeks, steady({2: 17, 4: 16.5})), Selection(start=day(4)))
    assert kinds_and_days(found) == [("dip", 4)] and "Wednesday" in found[0].text


def test_no_swap_moves_a_published_day_or_crosses_today(weeks, steady):
    scores = steady({2: steady()(3) + 0.1, 10: steady()(3) + 1})
    assert find(scored(weeks, scores))[0].names[1] == on(weeks, 10).name
    assert find(scored(weeks, scores), today=day(7))[0].names[1:] == ()
    release(weeks, [(weeks.approve(on(weeks, number).name), scores(number)) for number in (2, 3)])
    [dip] = find(scored(weeks, scores))
    assert dip.names[1:] == () and "published" in dip.fix


def test_no_swap_brings_a_route_back_within_26_weeks(weeks, steady):
    weeks.schedule(on(weeks, 10).name, day(3 + 26 * 7))
    weeks.schedule(on(weeks, 17).name, day(3 + 40 * 7))
    release(weeks, [(weeks.approve(on(weeks, 2).name), steady()(3) + 0.1)])
    rated = scored(weeks, steady({2: steady()(3) + 0.1, 3 + 26 * 7: steady()(3) + 1}))
    selection = Selection(end=day(6))
    assert find(rated, selection)[0].names[1] == on(weeks, 3 + 26 * 7).name
    for name in (on(weeks, 3).name, on(weeks, 3 + 40 * 7).name):
        rated.facts[name] = rated.facts[name]._replace(route="the same")
    assert find(rated, selection)[0].names[1:] == ()


def test_a_board_outside_its_band_is_swapped_only_with_a_spare_that_fits(weeks, steady):
    scores = steady({0: weeks.settings.week[0].band.low - 0.5, None: steady()(0)})
    weeks.schedule(on(weeks, 8).name, None)  # a Tuesday's size
    weeks.reject(on(weeks, 14).name, "dull")
    [outside] = find(scored(weeks, scores))
    assert (outside.kind, outside.names[1:]) == ("band", ()) and "below the Monday band" in outside.text
    spare = weeks.schedule(on(weeks, 7).name, None)
    assert find(scored(weeks, scores))[0].names[1] == spare.name


def test_a_spike_is_one_finding(weeks, steady):
    [spike] = find(scored(weeks, steady({12: steady()(5) * 2})))
    assert kinds_and_days([spike]) == [("spike", 12)] and "above the Saturday band" in spike.text


def test_a_board_at_the_top_of_its_band_is_no_spike(weeks, steady):
    assert find(scored(weeks, steady({12: steady()(5) * 1.29}))) == []


@pytest.mark.parametrize(("slope", "word"), [(0.002, "harder"), (-0.002, "easier")])
def test_drift_is_found(weeks, steady, slope, word):
    [drift] = find(scored(weeks, lambda number: steady()(number) * (1 + slope * (number - 35))))
    assert drift.kind == "drift" and f"% {word} from January 2127 to March 2127" in drift.text


def test_noise_is_not_drift(weeks, steady):
    dice = random.Random(0)
    for _ in range(10):
        found = find(scored(weeks, lambda number: steady()(number) * dice.uniform(0.9, 1.1)))
        assert "drift" not in {finding.kind for finding in found}


def test_months_that_lean_on_one_trick_are_one_finding(weeks, steady):
    [trick] = find(scored(weeks, steady(), rung=lambda number: 3 if number < 50 else 1 + number % 2))
    label = list(weeks.game.difficulty.model.rungs.values())[2]
    assert trick.text == f"50 of the 54 boards of January 2127 to February 2127 lean on one trick: “{label}”."


def test_a_guess_is_found_unless_its_weekday_allows_one(weeks, steady):
    def found():
        return find(scored(weeks, steady(), metrics=lambda n: {"hardest_rung": 1 + n % 3, "guesses": int(n == 12)}))

    assert kinds_and_days(found()) == [("guess", 12)]
    weeks.configure(week=[replace(recipe, guessing=True) for recipe in weeks.settings.week])
    assert not found()


def test_a_motif_or_a_turn_pattern_that_keeps_coming_back_is_found(weeks, steady):
    [motif] = find(scored(weeks, steady(), motifs=lambda n: {"self_crossing"} if n < 26 or n % 2 else set()))
    assert motif.kind == "sameness" and motif.text.startswith("26 of the 26 boards of January 2127 have one motif")
    # Every Monday has the same too, but two mirrors leave little choice.
    [pattern] = find(scored(weeks, steady(), pattern=lambda n: {0: "LL", 2: f"L{n % 2}"}.get(n % 7, str(n))))
    assert pattern.text.startswith("10 of 10 Wednesdays have one of two turn patterns")


def test_a_look_that_keeps_coming_back_is_found_whichever_way_it_is_turned(weeks, steady):
    for number, symmetry in ((12, TURN_RIGHT), (19, FLIP_SIDEWAYS)):
        weeks.save(on(weeks, number), on(weeks, 5).board.transformed(symmetry))
    [look] = find(scored(weeks, steady()))
    assert look.text.startswith("The look of Sat 11 Jan 2127 comes back on Sat 18 Jan and Sat 25 Jan")


def test_boards_on_each_others_weekdays_are_cured_by_the_swap_that_is_named(weeks):
    before, names = studio.findings(weeks.folder), {on(weeks, 1).name, on(weeks, 12).name}
    weeks.swap(*names)
    spike = studio.findings(weeks.folder).query("kind == 'spike'").iloc[0]
    assert {spike["file"], spike["swap_with"]} == names
    weeks.swap(spike["file"], spike["swap_with"])
    assert studio.findings(weeks.folder).equals(before)
