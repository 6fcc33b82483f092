// Brings what earlier pages stored up to date. Nothing else in the page knows their formats.

import { among, same } from "./grid.js";
import { PLAY_FORMAT, isPlay } from "./record.js";

// The first pages kept a series under its numbering, which two series could share and renumbering changed.
// So a play is taken if its board is this series' for its date, or failing that knowledge, if the numbering fits.
export function carryOver(record, { days, earlier, numbering, series }) {
  if (!numbering || series === numbering) return;
  const boards = { ...earlier, ...Object.fromEntries(days.map((day) => [day.date, day.fingerprint])) };
  const first = Object.keys(earlier).sort()[0];
  const oldKey = new RegExp(`^puzzle-studio 1 ${record.game} (\\d+) ${record.mode} (play .+|tester|welcomed)$`);
  const firstTester = record.of(1);
  for (const key of record.shelf.keys()) {
    const [, oldSeries, name] = key.match(oldKey) ?? [];
    if (!name) continue;
    const [value, sameNumbering] = [record.shelf.read(key), Number(oldSeries) === numbering];
    if (!isPlay(value)) {
      if (sameNumbering && firstTester.read(name) === null) firstTester.write(name, value);
      continue;
    }
    const known = boards[value.date];
    if (known ? known === value.fingerprint : sameNumbering && !(value.date < first)) firstTester.merge(value);
  }
}

// Returns a stored play in today's format. `newGame` gives its board with no move made.
//
// Format 1 differs in two ways. Its Reset could not be undone, and its hint did not say which piece it put down.
export function upgraded(kept, newGame) {
  if (kept.format) return kept;
  const moves = kept.moves.map((move) => (move[0] === "reset" ? ["reset", "final"] : move));
  return { ...kept, format: PLAY_FORMAT, moves: withHintsNamed(moves, kept.outcome === "won", newGame) ?? moves };
}

// For each game, lists the pieces that a hint of format 1 may have put down now, the likeliest first.
const EARLIER_HINTS = {
  // Those pages mostly began at the socket or the laser. A mirror that would replace one of the player's comes last.
  beamzag(play) {
    const { answer } = play.puzzle;
    const route = play.trace(answer).rays.flatMap((ray) => ray.cells);
    const inOrder = [...new Set(route.flatMap((cell) => answer.filter((mirror) => same(mirror, cell))))];
    const endsFirst = [inOrder.at(-1), ...inOrder.slice(0, -1)];
    return [...endsFirst.filter((mirror) => !play.held(mirror)), ...endsFirst.filter((mirror) => play.held(mirror))];
  },
  // Those pages followed the walkthrough.
  reflection: (play) => play.puzzle.deduced,
};

// Finds pieces for the hints with which every stored tap counts and the game ends as it did. Returns null if none do.
// In an unfinished Beamzag game several may do, so a hint can become another right mirror than the one that was seen.
function withHintsNamed(moves, won, newGame) {
  const play = newGame();
  for (const [index, [move, ...details]] of moves.entries()) {
    if (play.won) return null;
    if (move === "hint" && !details.length) {
      for (const piece of EARLIER_HINTS[play.board.game](play).filter((each) => !among(play.pieces, each))) {
        const named = moves.map((each, at) => (at === index ? ["hint", ...piece] : each));
        const found = withHintsNamed(named, won, newGame);
        if (found) return found;
      }
      return null;
    }
    const made = play[move](...details);
    if (move === "tap" && !made) return null;
  }
  return play.won === won ? moves : null;
}
