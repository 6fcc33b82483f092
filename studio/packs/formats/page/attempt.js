// One player's go at one board. Only the moves are stored: making them again restores everything, undo included.

import { countsForItsDay, today } from "./calendar.js";
import { upgraded } from "./earlier.js";
import { tellHost } from "./host.js";
import { PLAY_FORMAT } from "./record.js";

// A longer stretch with no move means that the player has walked away.
const LONGEST_THOUGHT = 300;

function newPlay({ date, fingerprint }) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  return { format: PLAY_FORMAT, id, date, fingerprint, moves: [], seconds: 0, taps: 0, hints: 0, outcome: "unfinished" };
}

export class Attempt {
  // A lesson has no key, and is not recorded.
  constructor(Play, puzzle, hints, record) {
    this.puzzle = puzzle;
    this.thought = 0; // seconds since the last move
    this.record = puzzle.key ? record : null;
    const newGame = () => new Play(puzzle, puzzle.answer ? hints : 0);
    const replay = (stored) => {
      Object.assign(this, { kept: upgraded(stored, newGame), play: newGame() });
      for (const [move, ...details] of this.kept.moves) this.play[move](...details);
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

  // Makes the move "tap", "undo", "reset" or "hint". Returns whether it changed anything.
  make(move, ...details) {
    const { play, kept } = this;
    this.thought = 0;
    if (this.over || !play[move](...details)) return false;
    // A hint is stored with its piece, so that a later page with another order of hints replays the same game.
    kept.moves.push(move === "hint" ? [move, ...play.hinted.at(-1)] : [move, ...details]);
    Object.assign(kept, { taps: play.taps, hints: play.hinted.length });
    if (kept.moves.length === 1) {
      kept.begunOnItsDay = kept.date === today();
      this.tell("started");
    }
    if (play.won) {
      const flawless = play.taps === this.puzzle.par && !kept.hints;
      Object.assign(kept, { outcome: "won", flawless, onItsDay: countsForItsDay(kept) });
      this.tell("won");
    }
    this.record?.keep(kept);
    return true;
  }

  giveUp() {
    if (this.over) return;
    if (!this.kept.moves.length) this.tell("started");
    this.kept.outcome = "gave up";
    this.tell("gave_up");
    this.record?.keep(this.kept);
  }

  tell(event) {
    if (this.record) tellHost(event, this.record.game, this.puzzle, this.kept);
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
