"""The walkthrough and the hints: each sentence is held against the tracer and against its own picture."""

import pickle
import re
from collections import Counter
from itertools import pairwise, takewhile
from statistics import median

import studio
from studio.core.board import Labels
from studio.core.geometry import cells, inside
from studio.drawing.frames import crossed_cells
from studio.games.beamzag.beams import End, trace
from studio.games.beamzag.difficulty import player
from studio.games.beamzag.difficulty.model import MODEL
from studio.games.beamzag.difficulty.rating import Appraisal
from studio.games.beamzag.lessons import WORKED_EXAMPLE
from tests.games.beamzag.difficulty.samples import blind_boards, generated, rated
from tests.games.beamzag.literal import TURNS, drawn

LOOP = drawn("....... ....... ..*..#. ....... .*..... ....... ..*....", 4, "bottom 4", "top 7")
HEADINGS = {"right": (0, 1), "left": (0, -1), "down": (1, 0), "up": (-1, 0)}
SIDES = {"Right of": (0, 1), "Left of": (0, -1), "Below": (1, 0), "Above": (-1, 0)}
BESIDE = {"further right": (0, 1), "further left": (0, -1), "below": (1, 0), "above": (-1, 0)}


def every_reason():
    """Each board, with its walkthrough and with each of its hints."""
    for board, rating in rated():
        for steps in (rating.steps, *(hint.reason for hint in rating.hints)):
            yield board.puzzle, rating, steps


def moved(cell, heading, times=1):
    return cell[0] + times * heading[0], cell[1] + times * heading[1]


def ahead(board, cell, heading):
    """The cells from one on, as far as a wall or the edge."""
    while inside(board.size, cell := moved(cell, heading)) and board[cell] != "#":
        yield cell


def open_ahead(board, cell, heading, laid):
    """The same, but no further than the first of some mirrors."""
    line = list(ahead(board, cell, heading))
    return line[: min((line.index(each) + 1 for each in laid if each in line), default=None)]


def shaded(board, runs):
    return {(r, c) for (r0, c0), (r1, c1) in runs for r, c in cells(board.size) if r0 <= r <= r1 and c0 <= c <= c1}


def named_paths(board, mirrors, text):
    paths = trace(board, mirrors).paths
    return [paths["square" in text]] if re.search("round|square", text) else paths


def test_a_hint_shows_the_tempting_route_fail_and_then_proves_a_mirror():
    play = studio.Play(LOOP)
    play.hint()
    assert [step.text for step in play.reason] == [
        "It is tempting to take this gem first.",
        "Light takes this gem's column, or its row, which needs a mirror further left. So it uses a Y column.",
        "4 mirrors give 5 runs: column, row, column, row, column. Light's only columns: A, B and one Y.",
        "No shaded column passes this gem, so light takes its row.",
        "Right of this gem, light meets only this shaded column. Column A's one run must reach the laser.",
    ]
    tempting, want, count, gem, turn = play.reason
    (case,) = tempting.cases
    assert (tempting.cells, want.cells, gem.cells, turn.placed) == (((7, 3),), ((5, 2),), ((3, 3),), ((3, 4, "\\"),))
    assert {column: letter for _, column, letter in count.letters} == {1: "Y", 2: "Y", 4: "A", 7: "B"}
    assert want.possible_lines == count.possible_lines == turn.possible_lines == (((1, 2), (7, 2)), ((1, 1), (7, 1)))
    assert (case.text, case.fault, case.cells) == ("The beam runs into this wall.", "wall", ((3, 6),))
    assert case.attempt == ((3, 2, "/"), (7, 2, "\\"), (7, 4, "\\")) and case.rays[0].points[0] == (8, 4)


def test_the_steps_and_the_hints_each_place_exactly_the_answer():
    rungs = set()
    for board, rating in rated():
        assert sorted(piece for step in rating.steps for piece in step.placed) == list(rating.answer)
        assert sorted(hint.piece for hint in rating.hints) == list(rating.answer)
        assert all(hint.reason[-1].placed == (hint.piece,) for hint in rating.hints)
        for step in (each for told in rating.steps for each in (told, *told.others)):
            assert set(step.placed) <= set(rating.answer) and not {p[:2] for p in rating.answer} & set(step.cleared)
            assert set(step.cells) <= set(cells(board.size))
        counts = Counter(step.rung for step in rating.steps)
        assert all(rating.metrics[f"steps_{rung}"] == counts[rung] for rung in MODEL.rungs), board
        assert rating.fair == ("trial" not in counts) and rating.crux.effort == rating.metrics["crux"]
        assert sum(len(step.cases) for step in rating.steps) == rating.metrics["tries"] <= player.MOST_TRIES
        rungs |= set(counts)
    assert rungs == set(MODEL.rungs)


def test_the_player_reaches_the_answer_without_being_given_it():
    for board, rating in rated()[::4]:
        appraisal = Appraisal(board.puzzle, studio.Watch())
        if rating.fair:
            found = [appraisal.reasoning.view.piece(*mirror) for mirror in appraisal.route.mirrors.items()]
            assert sorted(found) == list(rating.answer)


def test_every_case_can_be_laid_and_fails_as_it_says():
    faults = Counter()
    for board, rating, steps in every_reason():
        for case in (case for step in steps for case in step.cases):
            faults[case.fault] += 1
            light = trace(board, case.attempt)
            assert all(board[piece[:2]] == "." and piece[:2] in light.crossed for piece in case.attempt)
            assert set(case.pieces) == set(case.attempt) - set(rating.answer)
            if case.fault == "wall":
                assert [(path.end, path.stop) for path in named_paths(board, case.attempt, case.text)].count(
                    (End.WALL, *case.cells)
                )
            elif case.fault == "dark":
                assert list(case.cells) == light.dark and all(path.end is End.SOCKET for path in light.paths)
            else:
                assert (
                    light.won and len(case.attempt) > board.tray and f"takes {len(case.attempt)} mirrors" in case.text
                )
    assert min(faults[fault] for fault in ("wall", "dark", "tray")) > 20


def test_what_a_sketch_or_a_mend_says_of_a_gem_is_so_on_its_route():
    said = Counter()
    for board, rating, steps in every_reason():
        for step in steps:
            mirrors = step.cases[0].attempt if step.cases else rating.answer
            paths, gem = named_paths(board, mirrors, step.text), step.cells and step.cells[0]
            if step.cases and step.cases[0].fault == "wall" and "tempting" not in step.text:
                continue  # the light may stop short of the gem that the try was making for
            if found := re.search(r"ross this gem going (right|left|up|down)", step.text):
                walks = [[*path.cells, path.stop] for path in paths]
                onward = [walk[at + 1] for walk in walks for at, cell in enumerate(walk) if cell == gem]
                assert moved(gem, HEADINGS[found[1]]) in onward, (board, step)
            elif found := re.search(r"ake this gem (first|next)", step.text):
                gems = [cell for cell in dict.fromkeys(paths[0].cells) if board[cell] == "*"]
                assert (gems.index(gem) == 0) == (found[1] == "first"), (board, step)
            elif found := re.search(r"ive this gem to|through this gem too", step.text):
                assert any(gem in path.cells for path in paths), (board, step)
            elif found := re.search(r"(?:try|Take) its (row|column)", step.text):
                walks = [[*path.cells, path.stop] for path in paths]
                onward = [walk[at + 1] for walk in walks for at, cell in enumerate(walk) if cell == gem]
                assert {cell[0] == gem[0] for cell in onward} == {found[1] == "row"}, (board, step)
            elif found := re.search("clear of this wall", step.text):
                assert board[gem] == "#" and all(path.stop != gem for path in paths), (board, step)
            elif found := re.search("until they share a mirror|turns both beams", step.text):
                assert {piece[:2] for piece in step.placed or mirrors} & set(paths[0].cells) & set(paths[1].cells), (
                    board,
                    step,
                )
            said[found and found.re.pattern] += 1
    assert len(said) == 7 and min(said.values()) > 2


def crossing(board, step, heading):
    """The cells of a step's shaded runs that lie across a heading. A run of one cell may lie either way."""
    fixed = 1 if heading[1] else 0
    return shaded(board, (run for run in (*step.lines, *step.possible_lines) if run[0][fixed] == run[1][fixed]))


def barred(board, step, cells):
    """The words for what the picture has on some cells, which must each hold a gem or known light."""
    lit = set(crossed_cells(step.rays))
    kinds = {"gem" if board[cell] == "*" else "light" if cell in lit else "nothing" for cell in cells}
    return {("gem",): "a gem", ("light",): "known light", ("gem", "light"): "gems or light"}.get(tuple(sorted(kinds)))


def test_what_a_fact_says_of_a_turn_can_be_seen_in_its_picture():
    said = Counter()
    for board, _, steps in every_reason():
        for step in (step for step in steps if step.placed and step.rung not in ("sketch", "share")):
            ((*cell, glyph),) = step.placed
            cell, text = tuple(cell), step.text.removeprefix("Runs end at placed mirrors. ")
            if side := next((side for side in SIDES if text.startswith(side)), None):
                source, heading = step.cells[1], SIDES[side]
            else:
                source, heading = step.ports[0].outside(board.size), step.ports[0].inward
                assert ("socket," in text) == (step.ports[0] in [beam.socket for beam in board.beams])
            laid = {piece[:2] for each in steps[: steps.index(step)] for piece in (*each.placed, *step.given)}
            laid |= {piece[:2] for piece in step.given}
            line, onward = open_ahead(board, source, heading, laid), TURNS[glyph][heading]
            back, behind = open_ahead(board, cell, moved((0, 0), onward, -1), laid), moved(cell, onward, -1)
            assert cell in line, (board, step)
            met, met_behind = set(line) & crossing(board, step, heading), set(back) & crossing(board, step, onward)
            lit, goal = set(crossed_cells(step.rays)), [board[each] for each in ahead(board, cell, onward)]
            # The cells that a turn could lead to, and then turn again on, for all that the picture shows.
            landings = {
                (turn, way): [
                    each
                    for each in open_ahead(board, turn, way, laid)
                    if board[each] == "." and each in crossing(board, step, way) - lit - laid
                ]
                for turn in line
                for way in (heading[::-1], moved((0, 0), heading[::-1], -1))
                if board[turn] == "." and turn not in laid
            }
            leading_on = {way for way, cells in landings.items() if cells and way[0] not in lit - {cell}}
            claims = {
                "leaves the board": not inside(board.size, behind),
                "hits a wall": inside(board.size, behind) and board[behind] == "#",
                "must reach its own gem": "*" in goal,
                "This row's one": sum(run[0][0] == run[1][0] == cell[0] and run[0] != run[1] for run in step.lines) < 2,
                "Row A's one run": cell[0] in [round(row) for row, _, letter in step.letters if letter == "A"],
                "tilt meets no shaded": not met_behind,
                "only where a mirror would": text.endswith(f" {barred(board, step, met_behind)}."),
                "meets only this shaded": met == {cell},
                "turns here: on another": f" {barred(board, step, met - {cell})}." in text,
                "must reach another shaded": leading_on <= {(cell, onward)},
            }
            for words in (words for words in claims if words in text):
                said[words] += 1
                assert claims[words], (words, board.grid, step.text, step.cells, step.lines)
    assert len(said) == 10 and min(said.values()) > 10


def test_what_a_gem_s_closed_line_is_said_to_meet_is_so():
    said = Counter()
    for board, _, steps in every_reason():
        for step in steps:
            if found := re.search(
                r"would need a mirror (.*?), (?:but meets (no) shaded|.* That would \w+ (.*), so)", step.text
            ):
                laid = {piece[:2] for each in steps[: steps.index(step) + 1] for piece in (*each.placed, *each.given)}
                way, obstacle = BESIDE[found[1]], found[2] or found[3]
                met = set(open_ahead(board, step.cells[0], way, laid)) & crossing(board, step, way)
                assert obstacle == (barred(board, step, met) if met else "no"), (board, step)
                said[obstacle] += 1
    assert len(said) >= 3


def test_a_fact_draws_no_light_that_its_words_do_not_speak_of():
    """A gem's line or a count adds light only as far as the next cell. A longer stretch needs a step of its own."""
    joins = 0
    for board, _, steps in every_reason():
        for before, step in pairwise(steps):
            if before.rays and not (before.sketch or step.sketch or step.placed or step.cases):
                new = set(crossed_cells(step.rays)) - set(crossed_cells(before.rays))
                empty = {cell for cell in new if inside(board.size, cell) and board[cell] == "."}
                joins += "join up" in step.text
                is_long = any(empty >= set(pair) for ray in step.rays for pair in pairwise(crossed_cells([ray])))
                assert not is_long or "join up" in step.text, (board, step)
    assert joins > 20


def test_only_one_line_joins_two_ends_where_a_step_says_so():
    seen = 0
    for board, _, steps in every_reason():
        for step in steps:
            if found := re.match(r".* goes (\w+), \w+, and (\w+) to", step.text):
                (ray,), (going, arriving) = step.rays, (HEADINGS[way] for way in found.groups())
                far = set(ahead(board, ray.points[-1], moved((0, 0), arriving, -1)))
                ways = [
                    (one, other)
                    for one in ahead(board, ray.points[0], going)
                    for across in (going[::-1], moved((0, 0), going[::-1], -1))
                    for other in ahead(board, one, across)
                    if other in far and board[one] == board[other] == "."
                ]
                seen += 1
                assert ways == [tuple(piece[:2] for piece in step.sketch)], (board, step)
    assert seen > 50


def test_a_saving_is_drawn_on_the_answer_and_the_try_did_not_have_it():
    said = Counter()
    for board, rating in rated():
        reason, answer = rating.hints[0].reason, trace(board.puzzle, rating.answer).crossed
        for step in reason:
            if found := re.search("laser's own|socket's own|One straight run|beam spent (\\w+)", step.text):
                said[found[0][:8]] += 1
                (ray,), tried = step.tried_rays, [case for each in reason for case in each.cases][-1]
                assert {point for point in ray.points if inside(board.size, point)} <= set(answer), (board, step)
                assert len(ray.points) == (3 if found[1] else 2), (board, step)
                if found[1]:
                    paths, way = trace(board.puzzle, tried.attempt).paths, -1 if "last gem" in step.text else 1
                    walks = [path.cells[::way] for path in paths]
                    stretches = [set(takewhile(lambda cell, grid=board: grid[cell] != "*", walk)) for walk in walks]
                    turns = [len(stretch & {piece[:2] for piece in tried.attempt}) for stretch in stretches]
                    assert ("two", "three", "four", "five").index(found[1]) + 2 in turns, (board, step)
    assert len(said) == 4 and said.total() > 40


def test_steps_and_hints_are_short_and_point_in_place_of_giving_coordinates():
    for _, _, steps in every_reason():
        for text in (each.text for step in steps for each in (step, *step.cases, *step.others)):
            assert len(text.split()) <= 25 and not re.search(r"(row|column) \d|first beam", text), text
    hints = [hint for _, rating in rated() for hint in rating.hints]
    lengths = [sum(len(step.text.split()) for step in hint.reason) for hint in hints]
    assert median(lengths) <= 45 and max(lengths) <= 90


def test_a_way_round_the_crux_is_shown_beside_it():
    board = drawn("..*.... ....... ....... .....*. *....#. ....... .......", 5, "right 6", "bottom 3")
    crux = studio.rate(board).crux
    assert crux.rung == "order" and {other.rung for other in crux.others} == {"count"}


def test_the_parity_of_twins_is_told_just_where_they_share_a_mirror():
    twins = [rating for board, rating in rated() if len(board.beams) == 2]
    told = ["some mirror is hit twice" in rating.steps[0].text for rating in twins]
    assert any(told) and told == ["shared_mirror" in rating.motifs for rating in twins]


def test_a_hint_starts_from_the_player_s_own_route():
    for board in generated(5)[:10]:
        rating, play = studio.rate(board), studio.Play(board)
        wrong = [(*cell, "/") for cell in board.puzzle.holding(".") if (*cell, "/") not in rating.answer]
        for row, column, _ in wrong[: board.tray]:
            play.tap(row, column)
        play.hint()
        own, lifted = play.reason[0], set(wrong[: board.tray]) - set(play.board.answer)
        assert own.cases[0].attempt == tuple(wrong[: board.tray])
        assert "takes it back" in own.text and [piece[:2] for piece in lifted] == list(own.cells)


def test_a_player_who_laid_the_tempting_route_sees_it_fail_only_once():
    board, tempting = next(
        (board, cases[0])
        for board, rating in rated()
        if len(cases := [case for step in rating.hints[0].reason for case in step.cases]) == 1
        and cases[0].fault == "dark"
        and rating.hints[0].piece not in cases[0].attempt
    )
    play = studio.Play(board)
    for row, column, glyph in tempting.attempt:
        for _ in range(1 + (glyph == "\\")):
            play.tap(row, column)
    play.hint()
    assert [case.attempt for step in play.reason for case in step.cases] == [tempting.attempt]


def test_a_later_hint_s_try_keeps_the_mirrors_that_were_given():
    steps = [step for _, rating in rated() for hint in rating.hints for step in hint.reason if step.given]
    whole = [(step, case) for step in steps for case in step.cases if case.fault != "wall"]
    assert len(whole) > 20 and all(set(step.given) <= set(case.attempt) for step, case in whole)


def test_a_gem_is_given_to_a_beam_only_if_that_beam_had_missed_it():
    seen = 0
    for board, rating in rated():
        tempting, mend = (
            [step for step in rating.hints[0].reason if words in step.text] for words in ("to give", "Give")
        )
        if tempting and mend:
            seen += 1
            (path,) = named_paths(board.puzzle, tempting[0].cases[0].attempt, mend[0].text)
            assert mend[0].cells[0] not in path.cells, board
    assert seen > 20


def test_a_hint_is_given_in_the_designer_s_words_where_it_was_reworded():
    piece = studio.rate(WORKED_EXAMPLE).hints[0].piece
    play = studio.Play(WORKED_EXAMPLE.labelled(Labels(hints=((*piece[:2], "Look at the wall."),))))
    play.hint()
    assert [step.text for step in play.reason] == ["Look at the wall."]


def test_a_rating_survives_pickling():
    rating = studio.rate(blind_boards()[0])
    assert pickle.loads(pickle.dumps(rating)) == rating
