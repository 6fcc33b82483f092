"""The gallery, with sources whose boards are known."""

import re
from dataclasses import replace
from itertools import count

import pytest

from studio.core.errors import Refused
from studio.core.rating import Rating
from studio.games.beamzag.lessons import WORKED_EXAMPLE
from studio.ui.cards import Offer
from studio.ui.gallery import GalleryDialog
from studio.ui.kit.frame import Frame
from studio.workspace.series.settings import default_settings
from tests.ui.pressing import Page, press, sees, wait

SETTINGS = default_settings("beamzag")


def offer(number, guesses=0, motifs=(), cells=()):
    metrics = dict.fromkeys(SETTINGS.game.difficulty.model.weights, number) | {"guesses": guesses, "interest": number}
    board = replace(WORKED_EXAMPLE, tray=1 + number % 20).painted((1, 1 + number // 20), "#")
    return Offer(board, Rating(0, (), metrics, (), frozenset(motifs)), f"Offer {number}.", cells)


@pytest.fixture
def frame():
    frame = Frame(lambda: None)
    yield frame
    frame.guard(frame.close_dialog)


def shown(frame):
    return [int(number) for number in re.findall(r"Offer (\d+)\.", Page(frame).text)]


def test_fair_offers_come_first_then_those_that_add_least(frame):
    offers = [offer(1, guesses=1), offer(2, cells=((1, 1),), motifs=["x"]), offer(3), offer(3)]
    gallery = GalleryDialog(frame, SETTINGS, "Choose", print)
    frame.guard(gallery.open, lambda watch: offers)
    sees(frame, "3 boards. No more were found.")
    assert shown(frame) == [3, 2, 1] and Page(frame).text.count("Needs a guess") == 1
    frame.guard(gallery._sort, "easiest")
    assert shown(frame) == [1, 2, 3]
    frame.guard(gallery._filter, "x")
    assert shown(frame) == [2]


def test_an_endless_source_is_read_only_as_far_as_asked_and_stops_with_the_dialog(frame):
    watches = []
    gallery = GalleryDialog(frame, SETTINGS, "Choose", print, like=lambda board: lambda watch: [offer(70)])
    frame.guard(gallery.open, lambda watch: watches.append(watch) or map(offer, count()))
    press(frame, "Show more")
    sees(frame, "24 boards")
    press(frame, "More like this")
    wait(frame, lambda _: shown(frame) == [70])
    press(frame, "Back")
    press(frame, "Show more")
    sees(frame, "36 boards")
    press(frame, "Close")
    assert all(watch.cancelled for watch in watches) and not Page(frame).text


def test_choosing_one_keeps_the_others_that_are_ticked(frame):
    chosen, kept, offers = [], [], [offer(1), offer(2)]
    gallery = GalleryDialog(frame, SETTINGS, "Choose", chosen.append, keep=kept.extend)
    frame.guard(gallery.open, lambda watch: offers)
    sees(frame, "No more were found")
    for each in offers:
        frame.guard(gallery._mark, each.board, True)
    frame.guard(next(action for label, action in Page(frame).buttons.items() if "Offer 2." in label))
    assert (chosen, kept, Page(frame).text) == ([offers[1].board], [offers[0].board], "")


def test_a_refusal_is_shown_in_place_of_boards(frame):
    def refuse(watch):
        raise Refused("One more mirror would do.")

    frame.guard(GalleryDialog(frame, SETTINGS, "Choose", print).open, refuse)
    sees(frame, "Nothing was found. One more mirror would do.")


def test_closing_keeps_the_boards_that_are_ticked(frame):
    kept = []
    gallery = GalleryDialog(frame, SETTINGS, "Choose", print, keep=kept.extend)
    frame.guard(gallery.open, lambda watch: [offer(1), offer(2)])
    sees(frame, "No more were found")
    frame.guard(gallery._mark, offer(2).board, True)
    press(frame, "Close")
    assert (kept, Page(frame).text) == ([offer(2).board], "")
