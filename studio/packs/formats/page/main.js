// The page's state, and how taps, keys and the clock change it.

import { Attempt } from "./attempt.js";
import { countsForItsDay, isDaily, isDate, isOpen, longDate, shifted, today } from "./calendar.js";
import { describeBeams, describeCell } from "./describing.js";
import { confirmGivingUp, showBoards, showHelp } from "./dialogs.js";
import { darkness, setPrinting } from "./drawing.js";
import { carryOver } from "./earlier.js";
import { byId, closeDialog, dialog, openDialog, openDialogQuietly } from "./elements.js";
import { isEmbedded, isPreview } from "./host.js";
import { press } from "./keys.js";
import { Record } from "./record.js";
import { askForNewTester, showStats, testerLabel } from "./statistics.js";
import { announce, frameInWords, laySquares, outcomeInWords, show, showTally, squareAt } from "./view.js";

// A longer wait between ticks means that the device slept.
const LONGEST_TICK = 2;

class App {
  constructor(Play, pack) {
    Object.assign(this, { Play, pack, record: Record.open(pack), date: today(), ticked: performance.now() });
    this.loaded = this.date;
    this.inSight = true; // false while the page's frame is scrolled out of view
    carryOver(this.record, pack);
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

  // With no puzzle, the page says why there is none. A `notice` stays above the board for as long as that is open.
  open(puzzle, notice = null) {
    this.attempt = puzzle && new Attempt(this.Play, puzzle, this.pack.hints, this.record);
    Object.assign(this, { notice, focus: null, explained: null, cursor: [1, 1], ticked: performance.now() });
    if (puzzle) {
      this.inHand = null;
      this.restock();
      laySquares(this);
      squareAt(this.cursor).tabIndex = 0;
    }
    this.setAddress();
    show(this);
  }

  // Opens a board that the player asked for, and takes the keyboard there.
  choose(puzzle) {
    this.open(puzzle);
    this.focusBoard();
  }

  useRecord(record, puzzle) {
    this.record = record;
    record.makeCurrent();
    this.open(puzzle);
  }

  playAs(record) {
    this.record = record; // `home` depends on it
    this.useRecord(record, this.home());
    if (record.plays().length) this.focusBoard();
    else showHelp(this);
  }

  // The address names any board but today's, so that a reload comes back to it.
  setAddress() {
    const { key } = this.attempt?.puzzle ?? {};
    const elsewhere = key && (!isDaily(this.pack) || key !== this.date);
    if (!isPreview) history.replaceState(null, "", elsewhere ? `#${key}` : location.href.split("#")[0]);
  }

  openAddress(notice) {
    const key = location.hash.slice(1);
    const named = this.pack.days.find((day) => day.key === key && isOpen(this.pack, day.date));
    if (named) return this.open(named, notice);
    const wanted = isDate(key) ? `The board of ${longDate(key)}` : /^level-\d+$/.test(key) && "That level";
    const refusal = wanted && { text: `${wanted} is not open${key > today() && isDaily(this.pack) ? " yet" : ""}.` };
    return this.open(this.leftAtMidnight() ?? this.home(), refusal || notice);
  }

  // Yesterday's board, while it is in progress and can still count for its day.
  leftAtMidnight() {
    const day = isDaily(this.pack) && this.pack.days.find(({ date }) => date === shifted(today(), -1));
    const play = day && this.record.playOf(day);
    return play?.outcome === "unfinished" && countsForItsDay(play) ? day : undefined;
  }

  // Shows the reason for a hinted piece, from its first frame.
  explain(cell) {
    Object.assign(this, { explained: { cell, frames: this.attempt.play.reasons[cell], index: 0 }, focus: null });
    show(this);
    byId("frame-next").focus({ preventScroll: true });
    announce(frameInWords(this));
  }

  turnFrame(by) {
    const { explained } = this;
    this.attempt.thought = 0;
    if (!explained.frames[explained.index + by]) return;
    explained.index += by;
    show(this);
    announce(frameInWords(this));
  }

  nextFrame() {
    if (this.explained.index + 1 < this.explained.frames.length) this.turnFrame(1);
    else this.closeHint();
  }

  closeHint() {
    const { cell } = this.explained;
    this.explained = null;
    show(this);
    this.focusBoard(cell);
  }

  // When the kind in hand runs out, the next comes to hand.
  restock() {
    const kinds = this.attempt.scene().supplies.filter((kind) => kind.left);
    if (kinds.length && !kinds.some((kind) => kind.glyph === this.inHand)) this.inHand = kinds[0].glyph;
  }

  make(move, ...details) {
    this.tick();
    if (!this.attempt?.make(move, ...details)) return;
    const { play, over } = this.attempt;
    Object.assign(this, { explained: null, inHand: play.lifted ?? this.inHand });
    this.restock();
    if (move === "hint" && !over) return this.explain(play.changed);
    show(this, play.changed);
    if (over) return this.presentResult();
    const scene = this.attempt.scene(this.focus);
    return announce(play.changed && `${describeCell(scene, play.changed)}.`, scene.status, describeBeams(scene));
  }

  presentResult() {
    (byId("result").querySelector("button.primary") ?? byId("result").querySelector("button")).focus({ preventScroll: true });
    announce(outcomeInWords(this.attempt));
  }

  // A frame's picture hides the player's own pieces, so a tap on it only brings them back.
  tap(cell) {
    if (this.explained) this.closeHint();
    else if (this.attempt.play.reasons[cell]) this.explain(cell);
    else this.make("tap", ...cell, this.inHand);
  }

  take(glyph) {
    this.inHand = glyph;
    show(this);
    announce(`In hand: ${byId("supply").querySelector("[aria-pressed=true]").ariaLabel}.`);
  }

  inspect(port) {
    this.attempt.thought = 0;
    Object.assign(this, { focus: this.focus === port ? null : port, explained: null });
    show(this);
    const scene = this.attempt.scene(this.focus);
    announce(scene.status, describeBeams(scene));
  }

  giveUp() {
    this.attempt.giveUp();
    this.explained = null;
    show(this);
    this.presentResult();
  }

  // Moves the cursor to a square, if there is one there, and gives the board the focus.
  focusBoard(cell = this.cursor) {
    if (!this.attempt) return;
    squareAt(this.cursor).tabIndex = -1;
    if (squareAt(cell)) this.cursor = cell;
    squareAt(this.cursor).tabIndex = 0;
    squareAt(this.cursor).focus();
  }

  // Counts the time spent looking at a board, by a clock that a change of date or zone does not move.
  tick() {
    const seconds = Math.min((performance.now() - this.ticked) / 1000, LONGEST_TICK);
    this.ticked = performance.now();
    if (!document.hidden && this.inSight && !dialog.open) this.attempt?.spend(seconds);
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

function listen(app) {
  const clicks = {
    boards: () => showBoards(app),
    stats: () => showStats(app),
    help: () => showHelp(app),
    "give-up": () => confirmGivingUp(app),
    undo: () => app.make("undo"),
    reset: () => app.make("reset"),
    hint: (event) => event.detail > 1 || app.make("hint"), // not twice for a double click
    "frame-back": () => app.turnFrame(-1),
    "frame-next": () => app.nextFrame(),
    "frame-close": () => app.closeHint(),
    dialog: (event) => event.target === dialog && closeDialog(),
  };
  // A listener, unlike `onclick`, does not cancel the click by returning false.
  for (const [id, listener] of Object.entries(clicks)) byId(id).addEventListener("click", listener);
  addEventListener("visibilitychange", () => document.hidden || app.attempt || dialog.open || app.lookForNext());
  addEventListener("keydown", (event) => press(app, event));
  addEventListener("storage", () => app.catchUp());
  addEventListener("hashchange", () => app.openAddress());
  addEventListener("beforeprint", () => (setPrinting(true), show(app)));
  addEventListener("afterprint", () => (setPrinting(false), show(app)));
  darkness.addEventListener("change", () => show(app));
  if (isEmbedded) {
    const sight = new IntersectionObserver((changes) => (app.inSight = changes.at(-1).isIntersecting));
    sight.observe(document.body);
  }
  setInterval(() => {
    app.catchUp();
    app.tick();
    app.watchDate();
    if (app.attempt) showTally(app);
  }, 500);
}

// Shows the rules at a first visit. In a frame the reader may be typing elsewhere, so the focus stays where it is.
function welcome(app) {
  const { record } = app;
  if (!record.shelf.lasting || record.read("welcomed") || record.plays().length) return;
  showHelp(app, isEmbedded ? openDialogQuietly : openDialog);
  dialog.addEventListener("close", () => record.write("welcomed", true), { once: true });
}

export function start(Play) {
  const app = new App(Play, JSON.parse(byId("pack").textContent));
  const { pack, record } = app;
  listen(app);
  // Whoever opens a playtest that has plays may not be the one who made them.
  const playingAs = { text: `Playing as ${testerLabel(record)}.`, label: "New tester", act: () => askForNewTester(app) };
  app.openAddress(pack.playtest && record.plays().length ? playingAs : null);
  welcome(app);
}
