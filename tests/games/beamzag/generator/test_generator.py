from collections import Counter
from dataclasses import replace
from statistics import mean

import pytest

import studio
from studio.core.errors import Cancelled, InputError, Refused
from studio.core.recipe import Band, Order, Recipe, TooSmall
from studio.core.symmetry import PATTERNS
from studio.games.beamzag.beams import pattern, route, trace
from studio.games.beamzag.difficulty.model import MODEL
from studio.games.beamzag.difficulty.player import solve_as_player
from studio.games.beamzag.generator import generating
from studio.games.beamzag.generator.generating import generate
from studio.games.beamzag.week import WEEK
from tests.games.beamzag.literal import drawn
from tests.games.beamzag.pictures import HEART, SMALL_HEART

MONDAY, SATURDAY, SUNDAY = WEEK[0], WEEK[5], WEEK[6]


def recipe(size, mirrors, lasers=1, band=(0, 1000)):
    return Recipe(size, {"mirrors": mirrors, "lasers": lasers}, Band(*band))


def anywhere(day):
    return replace(day, band=Band(0, 1000))


def made(order):
    """A generated board, held against the solver and a fresh rating."""
    board, rating = generate(order)
    solution = studio.solve(board)
    assert (solution.verdict, solution.answers) == ("unique", (board.answer,))
    assert (board.size, board.tray, len(board.beams)) == (order.recipe.size, *order.recipe.options.values())
    assert rating == studio.rate(board)
    assert order.recipe.band.holds(MODEL.score(rating.metrics, order.weights))
    assert board.holding("*")
    assert rating.fair or order.recipe.guessing or order.rung == "trial"
    return board, rating.metrics


@pytest.mark.parametrize("day", WEEK)
def test_each_weekday_gets_varied_boards_with_few_idle_clues(day):
    boards, metrics = zip(*(made(Order(day, str(seed))) for seed in range(12)), strict=True)
    assert len({route(board) for board in boards}) >= 8
    assert mean(figures["clutter"] for figures in metrics) <= (2 if day is MONDAY else 0.2)
    assert all(2 <= figures["gems"] <= max(day.options["mirrors"] - 1, 2) for figures in metrics)


@pytest.mark.parametrize(
    "unusual",
    [
        recipe((3, 3), 1),
        recipe((3, 3), 1, 2),
        recipe((3, 3), 6),
        recipe((3, 16), 7),
        recipe((16, 16), 2, 2),
        recipe((10, 9), 8, 2),
        recipe((8, 8), 6, band=(22, 23)),
        recipe((8, 8), 6, band=(30, 30.2)),
    ],
)
def test_any_size_tray_and_band(unusual):
    made(Order(unusual, "1"))


def test_each_twin_beam_turns_and_has_a_gem_of_its_own():
    for seed in range(12):
        board, _ = generate(Order(SUNDAY, str(seed)))
        first, second = (set(path.cells) for path in trace(board).paths)
        for own in (first - second, second - first):
            assert own & set(board.holding("*")) and own & set(board.holding("/\\"))


def test_routes_vary_and_most_have_a_way_that_a_wall_closes():
    made_boards = [generate(Order(WEEK[2], str(seed))) for seed in range(200)]
    patterns = Counter(pattern(board) for board, _ in made_boards)
    assert len(patterns) == 5 and "LLLL" not in patterns  # a spiral waits for a later day
    assert sum(count for _, count in patterns.most_common(2)) <= 100
    assert sum("blocked_way" in rating.motifs for _, rating in made_boards) >= 122


@pytest.mark.parametrize(("day", "patterns"), [(0, 2), (1, 3), (2, 5), (3, 5)])
def test_successive_variants_take_each_turn_pattern_in_turn(day, patterns):
    anywhere = replace(WEEK[day], band=Band(0, 100))
    turns = [pattern(generate(Order(anywhere, str(n), variant=n))[0]) for n in range(8 * patterns)]
    usual = [Counter(turns[variant::patterns]).most_common(1)[0] for variant in range(patterns)]
    # A pattern is an aim, which gives way when tries keep failing.
    assert len(dict(usual)) == patterns and sum(count for _, count in usual) >= 0.8 * len(turns), usual


def test_twins_share_a_mirror_on_two_variants_in_five():
    ratings = [generate(Order(replace(SUNDAY, band=Band(0, 100)), str(n), variant=n))[1] for n in range(5)]
    assert ["shared_mirror" in rating.motifs for rating in ratings] == [True, True, False, False, False]


def test_a_day_s_two_hints_are_proofs():
    for day in range(1, 7):
        for seed in range(6):
            board, rating = generate(Order(WEEK[day], f"proofs {seed}"))
            for hint in rating.hints[:2]:
                proof = [step for step in hint.reason if not step.cases]  # a first hint may open with a try
                assert {step.rung for step in proof} <= {"ends", "gems", "rim", "count"}, (day, seed)
            view, at_a_glance, *_ = solve_as_player(board, studio.Watch())
            assert view.square(rating.hints[0].piece[:2]) not in at_a_glance.mirrors


def test_a_board_with_no_proofs_is_better_than_a_refusal(monkeypatch):
    monkeypatch.setattr(generating, "has_short_proofs", lambda reasoning: False)
    order = Order(WEEK[2], "spare")
    assert generate(order)[0] == generate(replace(order, score_only=True))[0]


def test_twins_share_a_mirror_or_compete_for_a_gem():
    ratings = [generate(Order(SUNDAY, str(seed)))[1] for seed in range(40)]
    apart = [rating for rating in ratings if "shared_mirror" not in rating.motifs]
    assert 15 <= len(apart) <= 34
    assert all("ive this gem to" in " ".join(map(str, rating.steps)) for rating in apart)


def test_the_late_week_has_a_twist_and_more_than_one_way_in():
    for day, least_detours in ((3, 8), (4, 20), (5, 30)):
        boards, ratings = zip(*(generate(Order(WEEK[day], str(seed))) for seed in range(40)), strict=True)
        assert sum("detour" in rating.motifs for rating in ratings) >= least_detours
        assert day == 3 or all(rating.metrics["tries"] for rating in ratings)
        assert max(Counter(rating.opening.rung for rating in ratings).values()) <= 26
        for board, rating in zip(boards, ratings, strict=True):
            (row, column), (last_row, last_column) = (port.outside(board.size) for port in board.beams[0])
            assert rating.metrics["route_length"] >= abs(row - last_row) + abs(column - last_column)


def test_some_mondays_have_a_gem_between_their_mirrors_and_most_do_not():
    boards = [generate(Order(MONDAY, str(seed)))[0] for seed in range(60)]
    routes = ["".join(board[cell] for cell in trace(board).paths[0].cells) for board in boards]
    assert 5 <= sum("*" in route.replace("\\", "/").split("/")[1] for route in routes) <= 25


def test_guessing_is_allowed_only_when_asked_for():
    assert any(made(Order(replace(anywhere(SATURDAY), guessing=True), str(seed)))[1]["guesses"] for seed in range(10))


@pytest.mark.parametrize("motif", MODEL.motifs)
def test_a_motif_can_be_required(motif):
    board, metrics = made(Order(anywhere(SUNDAY if motif == "shared_mirror" else SATURDAY), "1", motif=motif))
    assert motif in studio.rate(board).motifs
    assert not metrics["clutter"]


@pytest.mark.parametrize("theme", [{"rung": "backwards"}, {"rung": "owner"}, {"motif": "spiral"}, {"motif": "decoy"}])
def test_a_monday_is_too_small_for_some_themes(theme):
    with pytest.raises(TooSmall):
        generate(Order(MONDAY, "", **theme))


@pytest.mark.parametrize("gems", [False, True])
@pytest.mark.parametrize("symmetry", PATTERNS)
def test_a_symmetry_governs_the_walls_and_on_request_the_gems(symmetry, gems):
    for day in (MONDAY, SATURDAY):
        board, metrics = made(Order(anywhere(day), "1", symmetry=symmetry, symmetric_gems=gems))
        turned = board.transformed(PATTERNS[symmetry])
        assert metrics["walls"] >= 2
        assert all(board.holding(glyph) == turned.holding(glyph) for glyph in "#*"[: 1 + gems])


@pytest.mark.parametrize("picture", [SMALL_HEART, HEART.replace("*", "#")])
def test_a_kept_picture_gets_nothing_of_its_own_kind(picture):
    keep = drawn(picture, 1, "left 1", "right 1")
    (glyph,) = set(picture) - set(". ")
    for seed in range(3):
        board, _ = made(Order(anywhere(SATURDAY), str(seed), keep=keep))
        assert board.holding(glyph) == keep.holding(glyph)


def test_a_board_like_another_keeps_much_of_it():
    parent, _ = generate(Order(SATURDAY, "parent"))
    boards = [made(Order(SATURDAY, str(seed), like=parent))[0] for seed in range(12)]
    assert parent not in boards
    assert len({route(board) for board in boards}) >= 4
    assert mean(len(set(board.answer) & set(parent.answer)) for board in boards) >= 3.5
    made(Order(WEEK[4], "another size", like=parent))
    made(Order(recipe((8, 8), 5), "another tray, and no answer laid", like=parent.puzzle))


@pytest.mark.parametrize("wishes", [{"gems": 1}, {"walls": 0}, {"gems": 9, "walls": 12}, {"gems": 3, "walls": 3}])
def test_wishes_are_met_exactly(wishes):
    _, metrics = made(Order(recipe((8, 8), 6), "1", wishes))
    assert wishes.items() <= metrics.items()


@pytest.mark.parametrize("rung", MODEL.rungs)
def test_a_deduction_can_be_required(rung):
    _, metrics = made(Order(anywhere(SUNDAY), "1", rung=rung))
    assert metrics[f"steps_{rung}"]


def test_the_band_is_read_with_the_weights_given():
    _, metrics = made(Order(recipe((6, 6), 4, band=(42, 42)), "1", weights={"gems": 20, "clutter": 1, "mirrors": 0.5}))
    assert (metrics["gems"], metrics["clutter"]) == (2, 0)


def test_the_same_order_gives_the_same_board():
    assert generate(Order(SATURDAY, "a")) == generate(Order(SATURDAY, "a")) != generate(Order(SATURDAY, "b"))


def test_mondays_band_admits_far_more_than_26_routes():
    used = set()
    for seed in range(45):
        board, _ = generate(Order(MONDAY, str(seed), objection=lambda board: "used" if route(board) in used else None))
        used.add(route(board))
    assert len(used) == 45


def test_three_years_of_mondays_do_not_run_out():
    seen, routes = set(), []

    def objection(board):
        return "seen" if route(board) in routes[-26:] or board.identity in seen else None

    for week in range(156):
        board, _ = generate(Order(MONDAY, str(week), objection=objection))
        seen.add(board.identity)
        routes.append(route(board))
    assert len(seen) == 156


@pytest.mark.parametrize(
    ("order", "named"),
    [
        (Order(recipe((3, 3), 20), ""), "need 21 cells"),
        (Order(recipe((3, 3), 8), ""), "room for a route"),
        (Order(recipe((5, 5), 2, band=(20, 30)), ""), "band of 20 to 30"),
        (Order(recipe((8, 8), 6, band=(0, 5)), ""), "score at least 21.24"),
        (Order(SATURDAY, "", {"gems": 1, "walls": 0}), "could be made unique.*gems or walls"),
        (Order(SATURDAY, "", rung="owner"), "Only twin boards"),
        (Order(MONDAY, "", rung="trial"), "at least 4 mirrors"),
        (Order(SATURDAY, "", {"walls": 1}, symmetry="diagonal"), "at least 2 walls"),
        (Order(MONDAY, "", keep=drawn(HEART, 1, "left 1", "top 1")), "gems need 6 rows and columns"),
        (Order(MONDAY, "", keep=drawn("*.# ... ...", 1, "left 1", "top 1"), symmetry="left-right"), "needs a partner"),
        (Order(MONDAY, "", objection=lambda board: "it is ugly"), "it is ugly"),
    ],
)
def test_an_impossible_order_names_its_condition(order, named, monkeypatch):
    monkeypatch.setattr(generating, "_BUDGET_PER_MIRROR", 200_000)
    with pytest.raises(Refused, match=named):
        generate(order)


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"rung": "trail"}, 'mean "trial"'),
        ({"wishes": {"gem": 2}}, 'mean "gems"'),
        ({"wishes": {"gems": 0}}, "1 to 40"),
    ],
)
def test_a_misspelt_order_is_bad_input(changes, named):
    with pytest.raises(InputError, match=named):
        generate(replace(Order(MONDAY, ""), **changes))


def test_it_can_be_cancelled():
    watch = studio.Watch(lambda _: watch.cancel())
    with pytest.raises(Cancelled):
        generate(Order(recipe((16, 16), 20), ""), watch)
