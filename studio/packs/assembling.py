"""A pack from a workspace's boards. Each is proved twice and rated afresh: nothing in a pack comes from a cache."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from studio.core.board import Answer, Board, Labels, digest
from studio.core.errors import Refused
from studio.core.hints import hints_of
from studio.core.rating import GUESSES, Hint, Step, Weights
from studio.core.watch import Watch
from studio.games import game_of
from studio.packs.pack import LONGEST_HINT, Options, Pack, PackPuzzle, one_line, plain_lines, shown_labels
from studio.packs.proof import disproved, each_board, prove, rate_in_time
from studio.workspace import Entry
from studio.workspace.collections.checks import Level
from studio.workspace.collections.files import CollectionFile
from studio.workspace.collections.grades import grade_of
from studio.workspace.problems import Kind, Problem
from studio.workspace.series.branding import Branding, read_logo, series_branding
from studio.workspace.state import State

_NO_REASON = "This piece is part of a way to win."


class _Proof(NamedTuple):
    answer: Answer
    score: float
    hints: Sequence[Hint]
    deduced: Answer


def daily_pack(
    folder: Path, state: State, entries: Sequence[Entry], options: Options, watch: Watch, *, as_played: bool = False
) -> tuple[Pack, list[Problem]]:
    """Build a pack of the entries that pass both proofs, and list a problem for each that does not.

    With `as_played`, an imported day that players have had is kept despite a flaw, so that they can go on playing it.
    """
    pack, blocks = _branded(folder, series_branding(folder))._replace(identity=state.series_id), []
    for entry, found in zip(entries, _puzzles(state, entries, options, watch), strict=True):
        assert entry.date
        is_history = entry.publication and entry.publication.imported and state.is_over(entry.date)
        if as_played and is_history and isinstance(found, Problem) and found.kind is Kind.UNSOUND:
            found = _flawed(entry, options, watch) or found
        if isinstance(found, Problem):
            blocks.append(found.on(entry.date))
        else:
            published = entry.publication.difficulty if entry.publication else None
            difficulty = found.difficulty if published is None else published
            pack.puzzles.append(found._replace(date=entry.date, number=state.number(entry.date), difficulty=difficulty))
    return pack, blocks


def _flawed(entry: Entry, options: Options, watch: Watch) -> PackPuzzle | None:
    """Return a day that went out from elsewhere and is not unique, unless nothing wins it."""
    board, game = entry.readable().board, game_of(entry.readable().board)
    laid = [board.answer] if board.answer and not game.rules.why_not(board) else []
    if not (answers := laid or game.solver.solve(board.puzzle, 2, options.seconds, watch).answers):
        return None
    answer, puzzle = tuple(sorted(answers[0])), board.puzzle.labelled(shown_labels(board.labels))
    hints = [Hint(piece, (Step(_NO_REASON, GUESSES[0], (piece[:2],), (piece,)),)) for piece in answer if options.hints]
    return PackPuzzle(None, 0, puzzle, answer, game.rules.par(answer), hints=hints, deduced=answer if hints else ())


def collection_pack(
    folder: Path, state: State, file: CollectionFile, levels: Sequence[Level], options: Options, watch: Watch
) -> tuple[Pack, list[Problem]]:
    """Build a pack of the levels that are sound and pass both proofs, and list a problem for each other."""
    if not levels:
        raise Refused(f"The collection {file.name} has no boards, so there is nothing to export.")
    branding = file.collection.branding._replace(title=file.title).within(series_branding(folder))
    sections = [s._replace(title=one_line(s.title), text=plain_lines(s.text)) for s in file.collection.sections]
    pack = _branded(folder, branding)._replace(
        sections=sections, identity=digest(f"{state.settings.game.name} collection {file.name}")
    )
    proved = _puzzles(state, [level.entry for level in levels if level.entry and not level.fault], options, watch)
    blocks = []
    for level in levels:
        if isinstance(found := level.fault or next(proved), Problem):
            blocks.append(found._replace(text=level.describe(found), dates=()))
        else:
            pack.puzzles.append(found._replace(number=level.number, section=level.section))
    return pack, blocks


def _branded(folder: Path, branding: Branding) -> Pack:
    titles = {"title": one_line(branding.title), "subtitle": one_line(branding.subtitle)}
    shown = branding._replace(**titles, credits=plain_lines(branding.credits), logo="")
    return Pack([], branding=shown, logo=read_logo(folder, branding.logo))


def _puzzles(state: State, entries: Sequence[Entry], options: Options, watch: Watch) -> Iterator[PackPuzzle | Problem]:
    """Prove and rate each entry, and yield its puzzle, with no date or number yet, or else its problem."""
    tasks = [(entry.name, entry.readable().board) for entry in entries]
    work = partial(_proof, options.seconds, state.settings.weights, options.hints)
    proofs = each_board("Proving", [str(entry.date or entry.name) for entry in entries], work, tasks, watch)
    for (_, board), proof in zip(tasks, proofs, strict=True):
        if isinstance(proof, Problem):
            yield proof
            continue
        puzzle = board.puzzle.labelled(shown_labels(board.labels)._replace(hints=board.labels.hints))
        par, grade = state.settings.game.rules.par(proof.answer), grade_of(state.settings, proof.score)
        yield PackPuzzle(None, 0, puzzle, proof.answer, par, proof.score, proof.hints, grade, deduced=proof.deduced)


def _proof(
    seconds: float, weights: Weights | None, hinted: bool, task: tuple[str, Board], watch: Watch
) -> _Proof | Problem:
    name, board = task
    try:
        answer, rating = prove(board, seconds, watch), rate_in_time(board, seconds, watch)
    except Refused as refusal:
        return disproved(name, refusal)
    hints = hints_of(rating, _with_plain_hints(board.labels)) if hinted else []
    deduced = tuple(piece for step in rating.steps for piece in step.placed) if hinted else ()
    return _Proof(answer, game_of(board).difficulty.model.score(rating.metrics, weights), hints, deduced)


def _with_plain_hints(labels: Labels) -> Labels:
    """Return the labels with nothing in a reworded hint that a pack's formats cannot carry."""
    hints = []
    for row, column, text in labels.hints:
        lines = (one_line(line, LONGEST_HINT) for line in text.splitlines())
        hints.append((row, column, "\n".join(filter(None, lines))[:LONGEST_HINT]))
    return labels._replace(hints=tuple(hints))
