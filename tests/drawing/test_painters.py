"""One list of shapes, several painters."""

from io import BytesIO
from xml.etree import ElementTree

import pytest
from matplotlib.colors import to_hex
from matplotlib.image import imread

from studio.core.scene import Sprite
from studio.drawing.board import board_picture, sprite_picture
from studio.drawing.damage import damage
from studio.drawing.palette import LIGHT, PRINT
from studio.drawing.png import png
from studio.drawing.shapes import Label, Picture
from studio.drawing.svg import svg
from studio.games.beamzag.lessons import WORKED_EXAMPLE


def colour_at(picture, row, column):
    pixels = imread(BytesIO(png(picture, 100)))
    return to_hex(pixels[round((row - picture.top) * 100), round((column - picture.left) * 100)])


def test_a_board_shows_itself_and_says_what_it_holds():
    drawing = ElementTree.fromstring(WORKED_EXAMPLE._repr_svg_())
    assert "Laser at left 2" in drawing.find("{*}title").text


def test_the_beam_and_the_lit_gem_show_only_with_the_answer():
    solved, given = board_picture(WORKED_EXAMPLE), board_picture(WORKED_EXAMPLE, answer=False)
    assert colour_at(solved, 3.025, 2.2) == LIGHT.beams[0] and colour_at(given, 3.025, 2.2) == LIGHT.floor
    assert colour_at(solved, 2.05, 2) == LIGHT.gem[1] and colour_at(given, 2.05, 2) == LIGHT.dark_gem[1]
    assert "Mirrors" not in given.description


def test_every_sprite_differs_from_the_rest_without_colour():
    pictures = [sprite_picture(sprite, PRINT) for sprite in Sprite]
    pictures += [sprite_picture(sprite, PRINT, style=1) for sprite in (Sprite.LASER, Sprite.SOCKET)]
    assert len(set(map(svg, pictures))) == len(pictures)


@pytest.mark.parametrize("text", ["<b>&", "$x^$"])
def test_labels_stay_text(text):
    picture = Picture([Label((1, 1), text, 0.5, "#000000")], 0, 0, 2, 2, text)
    assert [element.text for element in ElementTree.fromstring(svg(picture))] == [text, text]
    assert imread(BytesIO(png(picture)))[..., :3].min() == 0


def test_repainting_the_damage_alone_gives_the_whole_new_picture():
    old = board_picture(WORKED_EXAMPLE)
    for cell, glyph in (((1, 1), "#"), ((3, 4), "\\"), ((2, 2), ".")):
        new = board_picture(WORKED_EXAMPLE.painted(cell, glyph))
        squares, needed = damage(old.shapes, new.shapes)
        patched, patch, whole = (imread(BytesIO(png(p, 40))) for p in (old, new._replace(shapes=needed), new))
        for row, column in squares:
            y, x = round((row - 0.5 - new.top) * 40), round((column - 0.5 - new.left) * 40)
            area = slice(max(y, 0), y + 40), slice(max(x, 0), x + 40)
            patched[area] = patch[area]
        assert len(needed) < len(new.shapes) and abs(patched - whole).max() < 0.05
