from studio.core.board import Labels
from studio.core.hints import hint_frames, reworded, wording_of
from studio.core.rating import Case, Hint, Step
from studio.core.scene import Ray

GIVEN, WRONG, RIGHT = (1, 1, "/"), (2, 3, "\\"), (2, 4, "\\")
RAY = Ray(((2, 0), (2, 3), (4, 3)))
TRY = Case((WRONG,), (), "It hits the wall.", ((4, 3),), (RAY,), (GIVEN, WRONG), "wall")
HINT = Hint(
    RIGHT,
    (
        Step("Sketch it.", "a", (), cases=(TRY,), rays=(RAY,), sketch=(GIVEN, WRONG), given=(GIVEN,)),
        Step("Go further.", "b", ((2, 2),), placed=(RIGHT,), lines=(((2, 1), (2, 4)),)),
    ),
)


def own(text):
    return hint_frames(reworded(HINT, Labels(hints=((2, 4, text),))).reason)


def test_frames_keep_what_is_known_apart_from_what_is_tried():
    sketch, case, proof = hint_frames(HINT.reason)
    assert (sketch.placed, sketch.ghosts, sketch.rays, sketch.ghost_rays) == ((GIVEN,), (WRONG,), (), (RAY,))
    assert (case.placed, case.ghosts, case.failing, case.fault, case.step) == ((GIVEN,), (WRONG,), ((4, 3),), "wall", 0)
    assert (proof.placed, proof.ghosts, proof.lit, proof.step) == ((GIVEN, RIGHT), (), ((2, 2), (2, 4)), 1)


def test_a_rewording_with_a_line_for_each_frame_keeps_the_pictures():
    assert own(wording_of(HINT)) == own(" \n") == hint_frames(HINT.reason)
    frames = own("One\r\n\r\n Two\nThree\n")
    assert [(frame.text, frame.fault) for frame in frames] == [("One", ""), ("Two", "wall"), ("Three", "")]


def test_any_other_rewording_gets_the_picture_that_places_the_piece():
    for text in ("Look at the gem.", "Look.\nNow turn."):
        frames = own(text)
        assert [frame.text for frame in frames] == text.splitlines()
        assert all(frame.placed == (GIVEN, RIGHT) and frame.lines and not frame.ghosts for frame in frames)
