"""A match and its workspace: where the match lives, and what is kept of it."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal

from studio.core.board import Board, Labels
from studio.core.errors import Refused
from studio.files.filing import Filing
from studio.files.writing import writing_to
from studio.games import GAMES
from studio.match.match import Match
from studio.match.rules import Phase, Player, Snapshot
from studio.results.plays import PlayLog
from studio.results.store import record_all
from studio.workspace import Workspace
from studio.workspace.rules import copies
from studio.workspace.storage.layout import private_folder

FOLDER = ".matches"


def match_workspace(folder: Path) -> Workspace:
    """Return the workspace at `folder` if its game has matches, or else one inside it for a game that has."""
    game = next(game for game in GAMES.values() if game.match_board)
    state = Workspace(folder).state().sound() if folder.expanduser().is_dir() else None
    if not state or not (state.entries or state.settings_text):
        return Workspace.create(folder, game.name)
    return Workspace(folder) if state.settings.game.match_board else Workspace.create(folder / game.name, game.name)


def open_match(workspace: Workspace, kind: Literal["race", "turns"]) -> Match:
    """Open the workspace's match that is raced from several browsers, or the one played in turns at one screen."""
    with writing_to(workspace.folder):
        return Match(private_folder(workspace.folder, FOLDER) / f"{kind}.sqlite")


def keep(match: Match, workspace: Workspace) -> tuple[int, int]:
    """Save the boards as drafts and the turns as plays, and count those of each that were new."""
    now, layouts = match.snapshot(), match.revealed(None)
    if not now or now.phase is not Phase.OVER:
        raise Refused("The boards can be saved once the match is over.")
    boards = {builder: board.labelled(_labels(builder)) for builder, board in layouts.items()}
    with workspace.changing() as changes:
        fresh = {board.identity: board for board in boards.values() if not copies(changes.state, board)}
        for board in fresh.values():
            changes.add(board, Filing())
    return len(fresh), record_all(workspace, _logs(now, boards))


def _labels(builder: Player | None) -> Labels:
    if builder:
        return Labels(f"{builder.name}'s match board", builder.name, tags=("match",))
    return Labels("Match board", "Generator", tags=("match", "generated"))


def _logs(now: Snapshot, boards: Mapping[Player | None, Board]) -> Iterator[PlayLog]:
    for (round, seat), turn in now.turns.items():
        if turn.started is not None and turn.outcome and (player := now.player(seat)):
            board = boards[now.builder(round, seat)]
            own = board.fingerprint == boards[player].fingerprint
            yield PlayLog(
                board, turn.seconds, turn.outcome, player.name, turn.taps, own=own, id=f"match-{now.id}-{round}-{seat}"
            )
