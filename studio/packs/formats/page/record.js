// What the browser remembers of a series: a key for each play, so that two tabs do not overwrite each other's.

import { streaks } from "./calendar.js";

const RECORD_FORMAT = 1;

export class Record {
  constructor(pack) {
    this.game = pack.game;
    this.prefix = `puzzle-studio ${RECORD_FORMAT} ${pack.game} ${pack.series} ${pack.playtest ? "playtest" : "daily"} `;
    try {
      localStorage.setItem(this.prefix, "");
      this.shelf = localStorage;
      this.lasting = true;
    } catch {
      this.shelf = {};
    }
  }

  read(name) {
    try {
      return JSON.parse(this.shelf[this.prefix + name]);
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
  playOf({ date, fingerprint }) {
    const play = this.read(`play ${date} ${fingerprint}`);
    return Array.isArray(play?.moves) ? play : null;
  }

  keep(play) {
    this.write(`play ${play.date} ${play.fingerprint}`, play);
  }

  // Those of earlier packs too. A board that was only looked at is not a play.
  plays() {
    const keys = Object.keys(this.shelf).filter((key) => key.startsWith(`${this.prefix}play `));
    const found = keys.sort().map((key) => this.read(key.slice(this.prefix.length)));
    return found.filter((play) => play?.moves?.length || play?.outcome === "gave up");
  }

  stats() {
    const won = this.plays().filter((play) => play.outcome === "won");
    const daily = won.filter((play) => play.onItsDay).map((play) => play.date);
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
