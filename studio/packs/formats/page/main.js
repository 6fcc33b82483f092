// The page's state, and how taps, keys and the clock change it.

import { Attempt } from "./attempt.js";
import { countsForItsDay, isDaily, isOpen, shifted, today } from "./calendar.js";
import { confirmGivingUp, dialog, showBoards, showHelp, showStats } from "./dialogs.js";
import { darkness } from "./drawing.js";
import { byId } from "./elements.js";
import { step } from "./grid.js";
import { Record } from "./record.js";
import { isPreview, laySquares, show, showTally, squareAt } from "./view.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// A longer wait between ticks means that the device slept.
const LONGEST_TICK = 2;

class App {
  constructor(Play, pack) {
    Object.assign(this, { Play, pack, record: new Record(pack), date: today(), ticked: performance.now() });
    this.loaded = this.date;
  }

  // Today's board. Where there is no today, the first that is still to be finished.
  home() {
    const { days } = this.pack;
    if (isDaily(this.pack)) return days.find((day) => day.date === today());
    return days.find((day) => !this.finished(day)) ?? days[0];
  }

  // If this page has run out since it was loaded, the next may have taken its place.
  goHome() {
    if (this.home() || this.loaded === today() || !this.lookForNext()) this.open(this.home());
  }

  // Returns whether the page is being loaded again.
  lookForNext() {
    if (isPreview || !(navigator.onLine || location.protocol === "file:")) return false;
    history.replaceState(null, "", location.href.split("#")[0]);
    location.reload();
    return true;
  }

  finished(day) {
    return (this.record.playOf(day)?.outcome ?? "unfinished") !== "unfinished";
  }

  // Where to go when this board is over, if anywhere.
  next() {
    const [{ days, lessons }, { puzzle }, daily] = [this.pack, this.attempt, isDaily(this.pack)];
    const lesson = !puzzle.key && lessons[lessons.indexOf(puzzle) + 1];
    if (!puzzle.key) return { label: lesson ? "Next lesson" : "Start playing", puzzle: lesson || this.home() };
    const later = !daily && days.slice(days.indexOf(puzzle) + 1).find((day) => !this.finished(day));
    const waiting = later || (this.home() && !this.finished(this.home()) && this.home());
    return waiting && { label: daily ? "Today's board" : puzzle.date ? "Next board" : "Next level", puzzle: waiting };
  }

  // With no puzzle, the page says why there is none.
  open(puzzle) {
    this.attempt = puzzle && new Attempt(this.Play, puzzle, this.pack.hints, this.record);
    Object.assign(this, { focus: null, reason: null, cursor: [1, 1], ticked: performance.now() });
    if (puzzle) {
      this.inHand = null;
      this.restock();
      laySquares(this);
      squareAt(this.cursor).tabIndex = 0;
    }
    this.setAddress();
    show(this);
  }

  // The address names any board but today's, so that a reload comes back to it.
  setAddress() {
    const { key } = this.attempt?.puzzle ?? {};
    const elsewhere = key && (!isDaily(this.pack) || key !== this.date);
    if (!isPreview) history.replaceState(null, "", elsewhere ? `#${key}` : location.href.split("#")[0]);
  }

  openAddress() {
    const named = this.pack.days.find((day) => `#${day.key}` === location.hash && isOpen(this.pack, day.date));
    this.open(named ?? this.leftAtMidnight() ?? this.home());
  }

  // Yesterday's board, while it is in progress and can still count for its day.
  leftAtMidnight() {
    const day = isDaily(this.pack) && this.pack.days.find(({ date }) => date === shifted(today(), -1));
    const play = day && this.record.playOf(day);
    return play?.outcome === "unfinished" && countsForItsDay(play) ? day : undefined;
  }

  nextCase() {
    this.case = (this.case + 1) % this.reason.cases.length;
    show(this);
  }

  // When the kind in hand runs out, the next comes to hand.
  restock() {
    const kinds = this.attempt.scene().supplies.filter((kind) => kind.left);
    if (kinds.length && !kinds.some((kind) => kind.glyph === this.inHand)) this.inHand = kinds[0].glyph;
  }

  make(move, ...details) {
    this.tick();
    if (!this.attempt || this.attempt.over) return;
    const { play } = this.attempt;
    const made = this.attempt.make(move, ...details);
    if (made) Object.assign(this, { reason: move === "hint" ? play.reason : null, case: 0 });
    if (made && move === "hint") this.focus = null;
    if (made) this.inHand = play.lifted ?? this.inHand;
    this.restock();
    show(this, made && play.changed);
    if (this.attempt.over) byId("result").querySelector("button.primary, button").focus({ preventScroll: true });
  }

  tap(cell) {
    this.make("tap", ...cell, this.inHand);
  }

  take(glyph) {
    this.inHand = glyph;
    show(this);
  }

  inspect(port) {
    this.attempt.thought = 0;
    this.focus = this.focus === port ? null : port;
    show(this);
  }

  giveUp() {
    this.attempt.giveUp();
    show(this);
  }

  moveCursor(cell) {
    if (!squareAt(cell)) return;
    squareAt(this.cursor).tabIndex = -1;
    this.cursor = cell;
    squareAt(cell).tabIndex = 0;
  }

  press(event) {
    if (dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
    // A layout with no Latin letters has the same keys in the same places.
    const letter = /^[ -~]/.test(event.key) ? event.key : event.code.replace("Key", "");
    const move = { u: "undo", r: "reset", h: "hint" }[letter.toLowerCase()];
    // A key that is held down acts once, or H would spend both hints.
    if (event.repeat && (move === "hint" || ["Enter", " "].includes(event.key))) return event.preventDefault();
    const kind = this.Play.choosesPieces && this.attempt?.scene().supplies["1234567890".indexOf(event.key)];
    if (event.key === "?") showHelp(this);
    else if (!this.attempt) return;
    else if (move) this.make(move);
    else if (kind) this.take(kind.glyph);
    else if (event.key in ARROWS) this.focusCursor(step(this.cursor, ARROWS[event.key]));
    else if (["Enter", " "].includes(event.key) && event.target === document.body)
      this.focusCursor(this.cursor).click();
    else return;
    event.preventDefault();
  }

  focusCursor(cell) {
    this.moveCursor(cell);
    squareAt(this.cursor).focus({ focusVisible: true });
    return squareAt(this.cursor);
  }

  // Counts the time spent looking at a board, by a clock that a change of date or zone does not move.
  tick() {
    const seconds = Math.min((performance.now() - this.ticked) / 1000, LONGEST_TICK);
    this.ticked = performance.now();
    if (!document.hidden && !dialog.open) this.attempt?.spend(seconds);
  }

  // At midnight the new board takes the old one's place, unless the player is in the middle of that.
  watchDate() {
    if (this.date === today()) return;
    const { attempt } = this;
    const idle = !attempt || (attempt.puzzle.date === this.date && (attempt.over || !attempt.kept.moves.length));
    this.date = today();
    const shut = attempt?.puzzle.date > this.date; // the clock went back
    if (isDaily(this.pack) && (idle || shut)) return this.goHome();
    this.setAddress();
    show(this);
  }

  // Another tab has played on.
  catchUp() {
    const [mine, theirs] = [this.attempt?.kept, this.attempt && this.record.playOf(this.attempt.puzzle)];
    if (theirs && (theirs.moves.length > mine.moves.length || theirs.outcome !== mine.outcome))
      this.open(this.attempt.puzzle);
  }
}

export function start(Play) {
  const app = new App(Play, JSON.parse(byId("pack").textContent));
  const clicks = { boards: showBoards, stats: showStats, help: showHelp, "give-up": confirmGivingUp };
  for (const [id, open] of Object.entries(clicks)) byId(id).onclick = () => open(app);
  for (const move of ["undo", "reset"]) byId(move).onclick = () => app.make(move);
  byId("hint").onclick = (event) => event.detail > 1 || app.make("hint"); // not twice for a double click
  addEventListener("visibilitychange", () => document.hidden || app.attempt || dialog.open || app.lookForNext());
  addEventListener("keydown", (event) => app.press(event));
  addEventListener("storage", () => app.catchUp());
  addEventListener("hashchange", () => app.openAddress());
  darkness.addEventListener("change", () => show(app));
  setInterval(() => {
    app.catchUp();
    app.tick();
    app.watchDate();
    if (app.attempt) showTally(app);
  }, 500);
  app.openAddress();
  if (app.record.lasting && !app.record.read("welcomed") && !app.record.plays().length) showHelp(app);
  app.record.write("welcomed", true);
}
