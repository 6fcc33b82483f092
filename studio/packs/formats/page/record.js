// What the browser remembers of a series: a key for each play, so that two tabs do not overwrite each other's.

import { streaks } from "./calendar.js";

const RECORD_FORMAT = 1;
const MOVES = ["tap", "undo", "reset", "hint"];
const OUTCOMES = ["unfinished", "gave up", "won"];

// A level has no date, so it keeps its progress when the collection is put in another order.
const nameOf = ({ date, fingerprint }) => `play ${date ?? "level"} ${fingerprint}`;

const isPlay = (play) =>
  typeof play?.fingerprint === "string" &&
  (play.date === undefined || !Number.isNaN(Date.parse(play.date))) &&
  OUTCOMES.includes(play.outcome) &&
  Number.isFinite(play.seconds) &&
  Array.isArray(play.moves) &&
  play.moves.every((move) => Array.isArray(move) && MOVES.includes(move[0]));

const progress = (play) => 1e9 * (OUTCOMES.indexOf(play.outcome) + Boolean(play.onItsDay)) + play.moves.length;

export class Record {
  constructor(pack) {
    Object.assign(this, { game: pack.game, series: pack.series, mode: pack.playtest ? "playtest" : "daily" });
    this.prefix = `puzzle-studio ${RECORD_FORMAT} ${this.game} ${this.series} ${this.mode} `;
    try {
      localStorage.setItem(this.prefix, "");
      this.shelf = localStorage;
      this.lasting = true;
    } catch {
      this.shelf = {};
    }
    if (pack.numbering && pack.series !== pack.numbering) this.carryOver(pack);
  }

  // Released pages kept a series under its numbering, which two series could share and renumbering changed.
  // So a play is taken if its board is this series' for its date, or failing that knowledge, if the numbering fits.
  carryOver({ days, earlier, numbering }) {
    const boards = { ...earlier, ...Object.fromEntries(days.map((day) => [day.date, day.fingerprint])) };
    const [first, old] = [Object.keys(earlier).sort()[0], `puzzle-studio 1 ${this.game} (\\d+) ${this.mode} (.+)`];
    for (const key of Object.keys(this.shelf)) {
      const [, series, name] = key.match(`^${old}$`) ?? [];
      if (!name) continue;
      const [value, same] = [this.read(key, ""), Number(series) === numbering];
      if (!isPlay(value)) {
        if (same && this.read(name) === null) this.write(name, value);
      } else if (boards[value.date] ? boards[value.date] === value.fingerprint : same && !(value.date < first)) {
        this.merge(value);
      }
    }
  }

  read(name, prefix = this.prefix) {
    try {
      return JSON.parse(this.shelf[prefix + name]);
    } catch {
      return null;
    }
  }

  write(name, value) {
    try {
      this.shelf[this.prefix + name] = JSON.stringify(value);
    } catch {
      // Storage is full: carry on in memory.
      this.shelf = { ...this.shelf, [this.prefix + name]: JSON.stringify(value) };
      this.lasting = false;
    }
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

  // The text of a file that carries everything to another browser.
  saved() {
    const { game, series, mode } = this;
    return JSON.stringify({ format: RECORD_FORMAT, game, series, mode, record: this.plays() });
  }

  // Adds a saved record to this one. Returns what to tell the player.
  load(text) {
    let file;
    try {
      file = JSON.parse(text);
    } catch {
      file = null;
    }
    if (file?.format > RECORD_FORMAT) return "That record was saved by a newer page.";
    if (!Array.isArray(file?.record) || !file.record.every(isPlay)) return "That file is not a saved record.";
    if (["game", "series", "mode"].some((key) => file[key] !== this[key])) return "That record is of other puzzles.";
    file.record.forEach((play) => this.merge(play));
    return "Your record is loaded.";
  }

  // Those of earlier packs too. A board that was only looked at is not a play.
  plays() {
    const keys = Object.keys(this.shelf).filter((key) => key.startsWith(`${this.prefix}play `));
    const found = keys.sort().map((key) => this.read(key.slice(this.prefix.length)));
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

  log() {
    const [game, tester] = [this.game, this.read("tester") ?? ""];
    const plays = this.plays().map(({ id, fingerprint, date, seconds, taps, hints, outcome }) => ({
      id,
      game,
      fingerprint,
      date,
      tester,
      seconds: Math.max(0.1, Math.round(seconds * 10) / 10),
      taps,
      hints,
      outcome,
    }));
    return { format: 1, plays };
  }
}
