// The page's state, and how taps, keys and the clock change it.

import { Attempt } from "./attempt.js";
import { isOpen, today } from "./calendar.js";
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
  }

  // Today's board. In a playtest, the first that is still to be finished.
  home() {
    const { days, playtest } = this.pack;
    return playtest ? (days.find((day) => !this.finished(day)) ?? days[0]) : days.find((day) => day.date === this.date);
  }

  finished(day) {
    return (this.record.playOf(day)?.outcome ?? "unfinished") !== "unfinished";
  }

  // Where to go when this board is over, if anywhere.
  next() {
    const [{ days, lessons, playtest }, { puzzle }] = [this.pack, this.attempt];
    const lesson = !puzzle.date && lessons[lessons.indexOf(puzzle) + 1];
    if (!puzzle.date) return { label: lesson ? "Next lesson" : "Start playing", puzzle: lesson || this.home() };
    const later = playtest && days.find((day) => day.date > puzzle.date && !this.finished(day));
    const waiting = later || (this.home() && !this.finished(this.home()) && this.home());
    return waiting && { label: playtest ? "Next board" : "Today's board", puzzle: waiting };
  }

  // With no puzzle, the page says why there is none.
  open(puzzle) {
    this.attempt = puzzle && new Attempt(this.Play, puzzle, this.pack.hints, this.record);
    Object.assign(this, { focus: null, told: "", cursor: [1, 1], ticked: performance.now() });
    if (puzzle) {
      this.inHand = null;
      this.restock();
      laySquares(this);
      squareAt(this.cursor).tabIndex = 0;
    }
    // The address names any board but today's, so that a reload comes back to it.
    const elsewhere = puzzle?.date && (this.pack.playtest || puzzle.date !== this.date);
    if (!isPreview) history.replaceState(null, "", elsewhere ? `#${puzzle.date}` : location.href.split("#")[0]);
    show(this);
  }

  openAddress() {
    const named = this.pack.days.find((day) => `#${day.date}` === location.hash && isOpen(this.pack, day.date));
    this.open(named ?? this.home());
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
    this.told = made && move === "hint" ? `💡 ${play.hintReason}` : made ? "" : this.told;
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
    const move = { u: "undo", r: "reset", h: "hint" }[event.key.toLowerCase()];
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
    if (!this.pack.playtest && (idle || shut)) this.open(this.home());
    else show(this);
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
  for (const move of ["undo", "reset", "hint"]) byId(move).onclick = () => app.make(move);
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
  if (app.record.lasting && !app.record.read("welcomed")) showHelp(app);
  app.record.write("welcomed", true);
}
