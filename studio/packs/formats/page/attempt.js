// One player's go at one board. Only the moves are stored: making them again restores everything, undo included.

import { countsForItsDay, today } from "./calendar.js";

// A longer stretch with no move means that the player has walked away.
const LONGEST_THOUGHT = 300;

function newPlay({ date, fingerprint }) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  return { id, date, fingerprint, moves: [], seconds: 0, taps: 0, hints: 0, outcome: "unfinished" };
}

export class Attempt {
  // A lesson has no key, and is not recorded.
  constructor(Play, puzzle, hints, record) {
    this.puzzle = puzzle;
    this.thought = 0; // seconds since the last move
    this.record = puzzle.key ? record : null;
    const replay = (kept) => {
      Object.assign(this, { kept, play: new Play(puzzle, puzzle.answer ? hints : 0) });
      for (const [move, ...details] of kept.moves) this.play[move](...details);
    };
    try {
      replay(this.record?.playOf(puzzle) ?? newPlay(puzzle));
    } catch {
      replay(newPlay(puzzle)); // its moves do not fit this board
    }
  }

  get over() {
    return this.kept.outcome !== "unfinished";
  }

  get gaveUp() {
    return this.kept.outcome === "gave up";
  }

  // The move is "tap", "undo", "reset" or "hint". Returns whether it was made.
  make(move, ...details) {
    const { play, kept } = this;
    this.thought = 0;
    if (this.over || (!kept.moves.length && (move === "undo" || move === "reset"))) return false;
    if (play[move](...details) === false) return false;
    if (!kept.moves.length) kept.begunOnItsDay = kept.date === today();
    kept.moves.push([move, ...details]);
    Object.assign(kept, { taps: play.taps, hints: play.hintsUsed });
    if (play.won) {
      const flawless = play.taps === this.puzzle.par && !play.hintsUsed;
      Object.assign(kept, { outcome: "won", flawless, onItsDay: countsForItsDay(kept) });
    }
    this.record?.keep(kept);
    return true;
  }

  giveUp() {
    if (!this.over) this.kept.outcome = "gave up";
    this.record?.keep(this.kept);
  }

  spend(seconds) {
    if (this.over || this.thought >= LONGEST_THOUGHT) return;
    this.thought += seconds;
    this.kept.seconds += seconds;
    this.record?.keep(this.kept);
  }

  // After giving up, the board shows its answer if the pack has it.
  scene(focus) {
    return this.play.scene(focus, this.gaveUp ? this.puzzle.answer : undefined);
  }
}
