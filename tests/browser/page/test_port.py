"""The page's script plays and draws as the studio does, and replays what earlier pages stored."""

import json
import math
import random
import re
from collections import defaultdict
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import studio
from studio.core.board import Labels
from studio.core.geometry import cells, ports
from studio.core.scene import Light
from studio.drawing.board import numbers
from studio.drawing.frames import frame_picture, frame_view
from studio.drawing.palette import LIGHT
from studio.drawing.svg import elements
from studio.games import GAMES, game_of
from studio.packs.formats.page.hints import phone_frames
from studio.packs.pack import Options, Pack
from tests.browser.page.visitor import FIXTURES, PHONE, days_from, frozen_boards, write_page
from tests.workspace.samples import EXAMPLE

# Makes each move with the page's own buttons, steps through a hint if one opens, and reads what the page then shows.
REPLAY = """(moves) => moves.map((ids) => {
    const byId = (id) => document.getElementById(id);
    for (const id of ids) byId(id).click();
    const frames = [];
    for (; !byId("reason").hidden; byId("frame-next").click())
        frames.push([byId("frame-text").textContent, byId("picture").innerHTML]);
    const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
    const points = (path) => path.getAttribute("d").slice(1).split(" ").map((point) => point.split(",").map(Number));
    return {
        beams: all("#picture .ray > path:first-child", points),
        unmet: all(".port[aria-label$='not met']", (port) => port.ariaLabel.split(":")[0]),
        pieces: all(".cell:not([aria-label$=empty])", (cell) => cell.id),
        hinted: all(".cell[aria-label$=hinted]", (cell) => cell.id),
        taps: parseInt(byId("tally").textContent.split("·")[1]),
        ending: document.querySelector("#result h2")?.textContent ?? "",
        card: byId("card")?.textContent.replaceAll("\\n", "") ?? "",
        frames,
    };
})"""

# For each date, the label of each cell that is not empty, and the share card.
BOARDS_SHOWN = """async (dates) => {
    const shown = {};
    for (const date of dates) {
        if (location.hash !== `#${date}`)
            await new Promise((done) => (addEventListener("hashchange", done, { once: true }), (location.hash = date)));
        const cells = [...document.querySelectorAll(".cell:not([aria-label$=empty])")].map((cell) => cell.ariaLabel);
        shown[date] = { cells, card: document.getElementById("card")?.textContent.replaceAll("\\n", "") ?? "" };
    }
    return shown;
}"""
GLYPHS = {"slash mirror": "/", "backslash mirror": "\\", "square mirror": "#", "black hole": "O"}
GLYPHS |= {"vertical double mirror": "|", "horizontal double mirror": "="}


def square(cell):
    return "square-{}-{}".format(*cell)


def shapes_in(element, x=0.0, y=0.0):
    """Each shape of an SVG as its look and its coordinates, with the translations of its groups applied."""
    values = dict(element.attrib)
    if element.tag in ("svg", "g"):
        across, down = map(float, re.findall(r"[-\d.]+", values.get("transform", "0,0")))
        return [shape for child in element for shape in shapes_in(child, x + across, y + down)]
    if values.get("class") == "number":
        return []
    place = " ".join(values.pop(key) for key in ("d", "cx", "cy", "x", "y") if key in values)
    coordinates = [float(number) + (x, y)[at % 2] for at, number in enumerate(re.findall(r"[-\d.]+", place))]
    return [((element.tag, element.text, len(coordinates), frozenset(values.items())), coordinates)]


def assert_drawn_as_in_the_studio(markup, board, frame):
    labels = numbers(frame_view(board, frame)[0], LIGHT)
    shapes = [shape for shape in frame_picture(board, frame).shapes[1:] if shape not in labels]  # less the ground
    drawn = defaultdict(list)
    for look, place in shapes_in(ElementTree.fromstring(markup)):
        drawn[look].append(place)
    for look, place in shapes_in(ElementTree.fromstring(f"<g>{elements(shapes)}</g>")):
        near = [each for each in drawn[look] if math.dist(each, place) < 1]
        assert near, f"the page lacks {look} at {place} for: {frame.text}"
        drawn[look].remove(near[0])
    assert {look: places for look, places in drawn.items() if places} == {}, frame.text


def shown(play, focus, reason):
    """What the page should show, by the studio's own rules."""
    scene = game_of(play.board).rules.scene(play.board, Light.USUAL, focus)
    return {
        "beams": [[[round(x * 100), round(y * 100)] for y, x in ray.points] for ray in scene.rays],
        "unmet": [str(badge.port) for badge in scene.badges if badge.unmet],
        "pieces": [square(tile.cell) for tile in scene.tiles],
        "hinted": [square(cell) for cell in sorted(play.locked)],
        "taps": play.taps,
        "ending": "Flawless!" if play.flawless else "Solved!" * play.won,
        "card": (card if len(card := play.share_card()) <= 40 else f"{card[:34]}…{card[-5:]}") * play.won,
        "frames": phone_frames(reason),
    }


def random_game(board, chance):
    """The ids to click for each move of a game that wanders, then mends its ways and wins; and what to see."""
    play, kinds = studio.Play(board), {each.glyph: each.sprite for each in game_of(board).rules.scene(board).supplies}
    focus, answer = None, {piece[:2]: piece[2] for piece in board.answer}
    wandering = chance.choice([0, 8, 25, 40])
    while not play.won:
        wandering, ids, hints, reason = wandering - 1, [], play.hints_used, ()
        move = chance.choices(["tap", "undo", "reset", "hint"], [20, 6, 2, 2])[0] if wandering >= 0 else "tap"
        if move != "tap":
            getattr(play, move)()
            ids.append(move)
            reason = play.reason if play.hints_used > hints and not play.won else ()
        else:
            wrong = [cell for cell in cells(board.size) if play.board[cell] != board[cell]]
            cell = min(wrong, key=lambda cell: play.board[cell] == ".")
            if wandering >= 0:
                cell = chance.choice(chance.choice([cells(board.size), wrong, list(answer)]))
            if play.in_hand:
                play.in_hand = answer[cell] if cell in answer and wandering < 0 else chance.choice(list(kinds))
                focus = chance.choice([port for port in ports(board.size) if port != focus])
                ids += [f"piece-{kinds[play.in_hand]}", square(focus.outside(board.size))]
            play.tap(*cell)
            ids.append(square(cell))
            reason = play.reasons.get(cell, ())
        focus = None if reason else focus
        yield ids, shown(play, focus, reason)
    for cell, reason in play.reasons.items():
        yield [square(cell)], shown(play, None, reason)


def boards_to_replay(game):
    crowded = "grid = ['/W.L.', '|.7.#', '.F.O=', 'J.\\.W']"
    others = [studio.loads(f'game = "reflection"\nbounce = "{bounce}"\n{crowded}') for bounce in ("once", "twice")]
    return frozen_boards(game) + (others if game == "reflection" else [EXAMPLE])


@pytest.mark.parametrize("game", GAMES)
def test_the_page_and_python_give_the_same_beams_hints_wins_and_share_cards(visit, game):
    boards = boards_to_replay(game) * (12 if game == "beamzag" else 3)
    days = days_from("2027-01-04", boards)
    page, cards, checked = visit(days, "2020-01-01 12:00", Options(playtest=True)).page, "", set()
    for each, board in zip(days, boards, strict=True):
        moves, wanted = zip(*random_game(board, random.Random(each.number)), strict=True)
        page.evaluate("(date) => (location.hash = date)", str(each.date))
        expect(page.locator("#heading h2")).to_have_text(f"No. {each.number}")
        for number, (seen, due) in enumerate(zip(page.evaluate(REPLAY, list(moves)), wanted, strict=True)):
            drawn, frames = seen.pop("frames"), due.pop("frames")
            assert seen == due, f"day {each.number}, move {number}"
            assert [text for text, _ in drawn] == [frame.text for frame in frames], f"day {each.number}, move {number}"
            for (_, markup), frame in zip(drawn, frames, strict=True):
                if (board, frame) not in checked:
                    assert_drawn_as_in_the_studio(markup, board.puzzle, frame)
                    checked.add((board, frame))
        cards += wanted[-1]["card"] + wanted[-1]["ending"]
    assert any(frame.ghost_rays for _, frame in checked)
    assert game != "beamzag" or all(sign in cards for sign in ("⬛", "🟨", "🟩", "💡", "Flawless"))


def test_a_hint_shows_each_way_that_the_players_own_route_can_fail(visit):
    twins = frozen_boards("beamzag")[0]
    tries = {
        "runs into this wall": (EXAMPLE, [(2, 3), (2, 3)]),
        "is lost": (EXAMPLE, [(2, 3)]),
        "these gems stay dark": (EXAMPLE, [(2, 1), (2, 1)]),
        "ends in the wrong socket": (twins, [(5, 7), (5, 7), (3, 7)]),
    }
    days = days_from("2027-01-04", [board for board, _ in tries.values()])
    page = visit(days, "2020-01-01 12:00", Options(playtest=True)).page
    for day, (fault, (board, taps)) in zip(days, tries.items(), strict=True):
        page.evaluate("(date) => (location.hash = date)", str(day.date))
        expect(page.locator("#heading h2")).to_have_text(f"No. {day.number}")
        play = studio.Play(board)
        for cell in taps:
            play.tap(*cell)
        play.hint()
        text, markup = page.evaluate(REPLAY, [[*map(square, taps), "hint"]])[0]["frames"][1]
        frame = phone_frames(play.reason)[1]
        assert fault in text and text == frame.text
        assert_drawn_as_in_the_studio(markup, board.puzzle, frame)


# Steps through the open hint. Gives each frame's text, whether all of it is in the window, and where the board is.
STEP_THROUGH = """() => {
    const byId = (id) => document.getElementById(id);
    const frames = [];
    for (; !byId("reason").hidden; byId("frame-next").click()) {
        const whole = byId("actions").getBoundingClientRect().bottom <= innerHeight && scrollY === 0;
        const { x, y, width, height } = byId("board").getBoundingClientRect();
        frames.push([byId("frame-text").textContent, whole, { x, y, width, height }]);
    }
    return frames;
}"""


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_fits_a_phone_and_comes_back_whatever_order_the_next_page_has(visit, game, tmp_path):
    board = max(frozen_boards(game), key=lambda each: len(each.answer))
    wordy = " ".join(f"Sentence {number} of a designer who has much to say about this one." for number in range(12))
    reworded = (*studio.rate(board).hints[1].piece[:2], wordy)
    board = board.labelled(Labels(hints=(reworded,)))
    [day] = days_from("2027-01-04", [board])
    visitor = visit([day], "2027-01-04 12:00", **PHONE)
    page, play = visitor.page, studio.Play(board)
    place = page.locator("#board").bounding_box()
    wrong = next(cell for cell in cells(board.size) if board[cell] == ".")
    page.tap(f"#{square(wrong)}")
    play.tap(*wrong)
    for left in 2, 1:
        visitor.button(f"Hint ({left})").press("Enter")  # two quick taps would count as one double tap
        play.hint()
        assert page.evaluate(STEP_THROUGH) == [[frame.text, True, place] for frame in phone_frames(play.reason)]

    write_page(tmp_path / "page.html", [day._replace(hints=day.hints[::-1])])
    page.reload()
    assert page.locator("[aria-label$=hinted]").count() == 2
    for cell, reason in play.reasons.items():
        page.tap(f"#{square(cell)}")
        assert page.evaluate(STEP_THROUGH) == [[frame.text, True, place] for frame in phone_frames(reason)]
    visitor.sees("#tally", "1 tap")
    assert " ".join(frame.text for frame in phone_frames(play.reason)).endswith(wordy)


def pieces_in(labels):
    """The player's own pieces and the hinted ones, from the labels of the cells."""
    own, hinted = [], []
    for label in labels:
        row, column, name = re.match(r"Row (\d+), column (\d+): ([^,]+)", label).groups()
        if name in GLYPHS:
            (hinted if label.endswith("hinted") else own).append([int(row), int(column), GLYPHS[name]])
    return own, hinted


@pytest.mark.parametrize("game", GAMES)
def test_a_record_with_hints_and_resets_opens_as_the_page_that_saved_it_showed_it(visit, game):
    folder = FIXTURES / "player-record-1-moves"
    before = json.loads((folder / f"{game}-shown.json").read_text(encoding="utf-8"))
    days = days_from("2027-01-04", (frozen_boards(game) * 12)[: len(before)])
    visitor = visit(Pack(days, identity="frozen"), "2020-01-01 12:00", Options(playtest=True))
    visitor.load(folder / f"{game}.json")
    now = visitor.page.evaluate(BOARDS_SHOWN, list(before))
    for day, (date, was) in zip(days, before.items(), strict=True):
        own, hinted = pieces_in(now[date]["cells"])
        assert (own, now[date]["card"]) == (was["own"], was["card"]), date
        if game == "reflection" or was["card"]:
            assert hinted == was["hinted"], date
        else:  # the moves of an unfinished game of Beamzag need not tell which mirror a hint gave
            assert len(hinted) == len(was["hinted"]) and all(tuple(piece) in day.answer for piece in hinted), date


@pytest.mark.parametrize("version", [1, 2])
def test_a_frozen_record_loads(visit, version):
    visitor = visit(Pack(days_from("2027-01-04", [EXAMPLE]), identity="frozen"), "2027-01-04 12:00")
    visitor.load(FIXTURES / f"player-record-{version}/record.json")
    visitor.sees("#result", "Streak: 1 day")
    expect(visitor.page.locator(".cell[aria-label*=mirror]")).to_have_count(3)
