"""The generator's quick check for proofs, against the hints themselves."""

from collections import Counter

import studio
from studio.games.beamzag.difficulty.player import solve_as_player
from studio.games.beamzag.difficulty.progress import Progress
from studio.games.beamzag.difficulty.provable import has_short_proofs
from tests.games.beamzag.difficulty.samples import generated
from tests.games.beamzag.literal import drawn

# Their plainest chains of facts are short, but a hint needs a longer one.
MISLEADING = [
    drawn("....... ....#.. ....... ..#.*.. ....... .....*. .......", 4, "bottom 2", "top 7"),
    drawn("....... ....... ....... ...*.*. ....... ..*..#. .......", 5, "left 1", "bottom 6"),
    drawn("........ ........ *....... ........ .......* ....#... ......## .*......", 6, "right 2", "left 8"),
]


def test_a_board_that_is_passed_has_two_proofs_and_few_that_have_are_passed_over():
    verdicts = Counter()
    for board in (*MISLEADING, *generated(2), *generated(3), *generated(5, 90), *generated(6, 60)):
        if (reasoning := solve_as_player(board, studio.Watch())).guesses:
            continue
        progress = Progress(reasoning, reasoning.route)
        if first := progress.best_proof():
            progress.give_by(first)
        verdicts[has_short_proofs(reasoning), bool(first and progress.best_proof())] += 1
    assert not verdicts[True, False] and verdicts[True, True] > verdicts[False, True] and verdicts[False, False] > 30
