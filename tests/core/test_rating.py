from studio.core.rating import Model

WEIGHTS = {"gems": 1.0, "walls": 2.0, "turns": 3.0, "tries": 4.0}
MODEL = Model(1, {}, dict.fromkeys(WEIGHTS, ""), WEIGHTS, {name: f"{{{name}}} {name}" for name in WEIGHTS}, ())
METRICS = {"gems": 9, "walls": 1, "turns": 2, "tries": 1}


def test_the_score_is_the_weighted_sum():
    assert MODEL.score(METRICS) == 21
    assert MODEL.score(METRICS, {"walls": 0.5}) == 0.5


def test_the_main_reasons_are_the_largest_shares_that_add_something():
    assert MODEL.main_reasons(METRICS) == ["9 gems", "2 turns", "1 tries"]
    assert MODEL.main_reasons(METRICS, {"gems": -1, "turns": 1, "walls": 0}) == ["2 turns"]
