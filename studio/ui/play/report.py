"""How an attempt is going, and how it ended."""

from collections.abc import Callable

from markupsafe import Markup

from studio.core.verdict import Verdict
from studio.core.words import counted
from studio.games import game_of
from studio.ui.kit.controls import button, remark
from studio.ui.kit.html import Action, act, h
from studio.ui.kit.icons import icon
from studio.ui.kit.steps import frame_stepper
from studio.ui.play.attempt import Attempt, HintPlace
from studio.ui.play.clock import minutes
from studio.workspace.facts import Facts
from studio.workspace.rules import verdict_sentence


def tally(attempt: Attempt, rated: bool) -> Markup:
    """Show the taps, par and hints. The last two need the reasoning, so they wait until the board is `rated`."""
    play = attempt.play
    figures = {"Taps": play.taps}
    if rated and play.par is not None:
        figures["Par"] = play.par
    if rated and (play.hints_left or play.hints_used):
        figures["Hints used"] = play.hints_used
    return h("div.play-tally", [h("p", h("span.note", name), " ", h("b", figure)) for name, figure in figures.items()])


def warning(attempt: Attempt, known: Facts | None) -> Markup | None:
    if not known or known.verdict is Verdict.UNIQUE:
        return None
    return remark("warn", f"This board is not ready for players. {verdict_sentence(attempt.board, known.verdict)}")


def hint(attempt: Attempt, read: Callable[[HintPlace | None], object]) -> Markup | None:
    """Return the frame of a reason that is being read, or else a button for each reason that can be read again."""
    cells = list(attempt.play.reasons)
    if not (reading := attempt.reading):
        again = [
            button(
                f"Hint {number}", act(read, HintPlace(cell)), icon="hint", kind="small", title="Show its reason again"
            )
            for number, cell in enumerate(cells, 1)
        ]
        return h("div.row", h("span.note", "Read again:"), again) if again else None
    frames = attempt.frames
    kind = "small primary" if reading.frame == len(frames) - 1 else "small"
    close = button("Back to my board", act(read, None), kind=kind, key="b")
    stepper = frame_stepper(frames, reading.frame, lambda index: act(read, reading._replace(frame=index)), close)
    return h("div.play-hint", h("h4", icon("hint"), f"Hint {cells.index(reading.cell) + 1}"), stepper)


def win(attempt: Attempt, rated: bool, caption: str, copied: Action) -> Markup:
    play = attempt.play
    flawless, card = rated and play.flawless, play.share_card()
    hints = f" and {counted(play.hints_used, 'hint')}" if play.hints_used else ""
    how = "In par, with no hint" if flawless else f"With {counted(play.taps, 'tap')}{hints}"
    text = f"{game_of(attempt.board).title} {caption}".strip() + f"\n{card}"
    return h(
        "div.play-win",
        h("span.play-medal", icon("spark" if flawless else "check")),
        h("h2", "Flawless!" if flawless else "Solved!"),
        h("p", f"{how}, in {minutes(attempt.seconds)}."),
        card and h("p.play-card", card, aria_label="Share card"),
        card and button("Copy", copied, icon="copy", key="c", data_copy=text),
        role="status",
    )
