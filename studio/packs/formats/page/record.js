// What the browser remembers of a series. Each play has a key of its own, so two tabs do not overwrite each other's.

import { isDate, streaks } from "./calendar.js";
import { roundedSeconds } from "./host.js";

export const PLAY_FORMAT = 2; // of a stored play, and of a saved record
const LOG_FORMAT = 1;
const MOVES = ["tap", "undo", "reset", "hint"];
const OUTCOMES = ["unfinished", "gave up", "won"];

// A level has no date, so it keeps its progress when the collection is put in another order.
const nameOf = ({ date, fingerprint }) => `play ${date ?? "level"} ${fingerprint}`;

export const isPlay = (play) =>
  typeof play?.fingerprint === "string" &&
  (play.date === undefined || isDate(play.date)) &&
  OUTCOMES.includes(play.outcome) &&
  Number.isFinite(play.seconds) &&
  Array.isArray(play.moves) &&
  play.moves.every((move) => Array.isArray(move) && MOVES.includes(move[0]));

const progress = (play) => 1e9 * (OUTCOMES.indexOf(play.outcome) + Boolean(play.onItsDay)) + play.moves.length;

// The browser's storage. Where that is forbidden or full, values are kept in memory and `lasting` is false.
class Shelf {
  constructor(trialKey) {
    try {
      localStorage.setItem(trialKey, "");
      Object.assign(this, { texts: localStorage, lasting: true });
    } catch {
      Object.assign(this, { texts: {}, lasting: false });
    }
  }

  keys() {
    return Object.keys(this.texts);
  }

  read(key) {
    try {
      return JSON.parse(this.texts[key]);
    } catch {
      return null;
    }
  }

  write(key, value) {
    try {
      this.texts[key] = JSON.stringify(value);
    } catch {
      Object.assign(this, { texts: { ...this.texts, [key]: JSON.stringify(value) }, lasting: false });
    }
  }
}

// One player's plays. The testers who share a phone in a playtest are numbered from 1, and each has a record.
export class Record {
  // Returns the record of whoever played last.
  static open({ game, series, playtest }) {
    const mode = playtest ? "playtest" : "daily";
    const root = `puzzle-studio 1 ${game} ${series} ${mode} `;
    const first = new Record({ game, series, mode, root, shelf: new Shelf(root) }, 1);
    return first.of(first.read("current tester") ?? 1);
  }

  constructor({ game, series, mode, root, shelf }, tester) {
    Object.assign(this, { game, series, mode, root, shelf, tester });
    this.prefix = tester === 1 ? root : `${root}tester ${tester} `;
  }

  of(tester) {
    return new Record(this, tester);
  }

  get name() {
    return this.read("tester") ?? "";
  }

  set name(name) {
    this.write("tester", name);
  }

  // Returns the record of each tester of this browser.
  everyone() {
    return Array.from({ length: this.of(1).read("testers") ?? 1 }, (_, index) => this.of(index + 1));
  }

  // Returns the record of the tester with this name. It is a new one if nobody has the name, or the name is empty.
  named(name) {
    const everyone = this.everyone();
    const known = name && everyone.find((each) => each.name.toLowerCase() === name.toLowerCase());
    if (known) return known;
    const unused = !this.name && !this.plays().length;
    const record = unused ? this : this.of(everyone.length + 1);
    this.of(1).write("testers", Math.max(record.tester, everyone.length));
    record.name = name;
    return record;
  }

  // Makes this the record that the page opens with.
  makeCurrent() {
    this.of(1).write("current tester", this.tester);
  }

  read(name) {
    return this.shelf.read(this.prefix + name);
  }

  write(name, value) {
    this.shelf.write(this.prefix + name, value);
  }

  // A board that was changed since it was played starts afresh.
  playOf(puzzle) {
    const play = this.read(nameOf(puzzle));
    return isPlay(play) ? play : null;
  }

  keep(play) {
    this.write(nameOf(play), play);
  }

  // Of two plays of one board, the one that got further stays.
  merge(play) {
    const mine = this.playOf(play);
    if (!mine || progress(play) > progress(mine)) this.keep(play);
  }

  // Returns the text of a file that carries this record to another browser.
  saved() {
    const { game, series, mode, name } = this;
    return JSON.stringify({ format: PLAY_FORMAT, game, series, mode, tester: name, record: this.plays() });
  }

  // Loads a saved record. Returns `into`, the record that took its plays, or else `refusal`, which says why none did.
  load(text) {
    let file;
    try {
      file = JSON.parse(text);
    } catch {
      file = null;
    }
    if (file?.format > PLAY_FORMAT) return { refusal: "That record was saved by a newer page." };
    if (!Array.isArray(file?.record) || !file.record.every(isPlay)) return { refusal: "That file is not a saved record." };
    if (["game", "series", "mode"].some((key) => file[key] !== this[key]))
      return { refusal: "That record is of other puzzles." };
    const tester = typeof file.tester === "string" ? file.tester : "";
    const into = this.mode === "playtest" && tester ? this.named(tester) : this;
    into.name ||= tester;
    file.record.forEach((play) => into.merge(play));
    return { into };
  }

  // Returns every play, those of earlier packs too. A board that was only looked at is not a play.
  plays() {
    const keys = this.shelf.keys().filter((key) => key.startsWith(`${this.prefix}play `));
    const found = keys.sort().map((key) => this.shelf.read(key));
    return found.filter((play) => isPlay(play) && (play.moves.length || play.outcome === "gave up"));
  }

  stats() {
    const won = this.plays().filter((play) => play.outcome === "won");
    const daily = [...new Set(won.filter((play) => play.onItsDay).map((play) => play.date))];
    const flawless = won.filter((play) => play.flawless).length;
    return {
      played: this.plays().length,
      solved: daily.length,
      extra: won.length - daily.length,
      flawless,
      ...streaks(daily),
    };
  }

  // Returns the log for the designers. It holds the plays of every tester of this browser, each under their own name.
  log() {
    const row = (record, play) => {
      const { id, fingerprint, date, taps, hints, outcome } = play;
      const seconds = roundedSeconds(play);
      return { id, game: this.game, fingerprint, date, tester: record.name, seconds, taps, hints, outcome };
    };
    const plays = this.everyone().flatMap((record) => record.plays().map((play) => row(record, play)));
    return { format: LOG_FORMAT, plays };
  }
}
