"""How results show themselves in a notebook cell. Styles are inline, since a cell has none of the studio's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import singledispatch

from markupsafe import Markup

from studio.api.gallery import offer_caption
from studio.api.results import Gallery, Offers, ShownSolution, Steps, Trace
from studio.core.board import Board
from studio.core.hints import hint_frames
from studio.core.rating import Rating, Step
from studio.core.words import counted, day_name, listed
from studio.drawing.board import board_picture
from studio.drawing.frames import frame_picture
from studio.drawing.palette import LIGHT
from studio.drawing.shapes import Picture
from studio.games import game_of
from studio.ui.kit.html import h
from studio.ui.kit.pictures import data_address, small_picture
from studio.ui.kit.steps import crux
from studio.workspace import Entry, Workspace
from studio.workspace.health import Health
from studio.workspace.rules import verdict_sentence

_SMALL, _MEDIUM, _LARGE = 168, 232, 320  # pixels
_MOST_ANSWERS, _MOST_ROWS = 6, 14
_LEFT = "text-align:left;vertical-align:top"


@singledispatch
def html(value: object) -> Markup:
    raise TypeError(type(value))


def _image(picture: Picture, width: int) -> Markup:
    return h(
        "img", src=data_address(picture), alt=picture.description, style=f"width:{width}px;max-width:none;display:block"
    )


def _cards(cards: Iterable[tuple[Picture, object]], width: int = _SMALL) -> Markup:
    style = f"width:{width}px;font-size:12px;line-height:1.3;overflow-wrap:anywhere"
    figures = [h("div", _image(picture, width), caption, style=style) for picture, caption in cards]
    return h("div", figures, style="display:flex;flex-wrap:wrap;gap:12px")


def _beside(picture: Picture, *words: object) -> Markup:
    text = h("div", *words, style="flex:1;min-width:16em;max-width:44em")
    return h("div", _image(picture, _LARGE), text, style="display:flex;flex-wrap:wrap;gap:16px;margin-bottom:12px")


def _table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> Markup:
    body = [h("tr", [h("td", value, style=_LEFT) for value in row]) for row in rows[:_MOST_ROWS]]
    more = len(rows) > _MOST_ROWS and h("p", f"And {len(rows) - _MOST_ROWS:,} more.")
    head = h("thead", h("tr", [h("th", heading, style=_LEFT) for heading in headings]))
    return h("div", bool(rows) and h("table", head, h("tbody", body), style="margin-left:0"), more)


@html.register
def _gallery(gallery: Gallery) -> Markup:
    cards = _cards((board_picture(board, answer=gallery.answers, small=True), text) for board, text in gallery.boards)
    more = gallery.left_out and h("p", f"The first {len(gallery.boards):,}. Raise limit= to see more.")
    return h("div", cards if gallery.boards else "No boards.", more)


@html.register
def _offers(offers: Offers) -> Markup:
    cards = ((small_picture(offer.board, LIGHT, lit=offer.cells), offer_caption(offer)) for offer in offers)
    return _cards(cards) if offers else h("p", "No offers.")


@html.register
def _proof(proof: ShownSolution) -> Markup:
    board, answers = proof.board, proof.answers[:_MOST_ANSWERS]
    count = f"{'' if proof.complete else 'at least '}{counted(proof.count, 'answer')}"
    shortcut = proof.verdict == "shortcut" and f". {verdict_sentence(board, proof.verdict)}"
    pictures = [board_picture(board.with_answer(answer), small=True) for answer in answers]
    cards = [(picture, f"Answer {number}") for number, picture in enumerate(pictures, 1)]
    heading = h("p", h("b", proof.verdict.value), f": {count}", shortcut)
    return h("div", heading, _cards(cards or [(board_picture(board, answer=False, small=True), "")]))


@html.register
def _trace(trace: Trace) -> Markup:
    rows = [(beam.start, beam.end or "stopped", len(beam.cells)) for beam in trace.beams]
    return _beside(board_picture(trace.board), _table(("From", "To", "Cells"), rows))


@html.register
def _rating(rating: Rating) -> Markup:
    figures = h("b", f"Difficulty {rating.score:.1f}, interest {rating.interest:.1f} of 10")
    summary = h("p", figures, f" (a model's estimates). {'Fair' if rating.fair else 'It needs a guess'}.")
    if not (board := rating.board):
        return summary
    model, steps = game_of(board).difficulty.model, list(rating.steps)
    motifs = listed(motif.label.lower() for name, motif in model.motifs.items() if name in rating.motifs)
    return h("div", summary, bool(motifs) and h("p", f"Motifs: {motifs}."), _walkthrough(board, steps))


@html.register
def _facts(steps: Steps) -> Markup:
    return _walkthrough(steps.board, steps) if steps else h("p", "Nothing can be deduced on this board yet.")


def _walkthrough(board: Board, steps: Sequence[Step]) -> Markup:
    """Return a picture for each frame of the steps, over its words."""
    rungs, hardest = game_of(board).difficulty.model.rungs, crux(steps)
    if any(step.stuck for step in steps):  # an unfinished board has no crux yet
        hardest = None
    cards = []
    for frame in hint_frames(steps):
        step = steps[frame.step]
        note = "A try that fails" if frame.fault else "A player sticks here" if step.stuck else rungs[step.rung]
        if frame.step == hardest and not frame.fault:
            note += ", the crux"
        caption = [h("b", f"{frame.step + 1}. "), frame.text, h("div", note, style="opacity:.7")]
        cards.append((frame_picture(board, frame), caption))
    return _cards(cards, _MEDIUM)


@html.register
def _entry(entry: Entry) -> Markup:
    standing = h("p", f"{entry.name} · {day_name(entry.date)} · {entry.status}")
    words = h("p", h("b", entry.title)), standing, h("p", entry.fault or entry.reason)
    return _beside(board_picture(entry.board), words) if entry.board else h("div", words)


@html.register
def _workspace(workspace: Workspace) -> Markup:
    state = workspace.state()
    counts = listed(f"{count:,} {status}" for status, count in Counter(e.status for e in state.entries).items())
    heading = h("p", h("b", workspace.folder.name), f" · {state.settings.game.title} · {counts or 'no boards'}")
    rows = [(day_name(entry.date), entry.title, entry.status.value, entry.name) for entry in state.entries]
    return h("div", heading, state.fault and h("p", state.fault), _table(("Date", "Title", "Status", "File"), rows))


@html.register
def _health(health: Health) -> Markup:
    rows = [("Fault" if each.fault else "Warning", each.kind.label, each.text) for each in health.problems]
    summary = h("p", h("b", "No faults. " if health.ok else ""), health.outlook)
    return h("div", summary, _table(("", "Kind", "Problem"), rows))
