// Shows the page's state. Nothing here changes it.

import { clock, countsForItsDay, isDaily, longDate, secondsToMidnight, shifted, spelt } from "./calendar.js";
import { saveLog, showBoards, showStats } from "./dialogs.js";
import { evidence, extent, sceneSvg, spriteSvg } from "./drawing.js";
import { button, byId, counted, drawing, fill, make } from "./elements.js";
import { cellsOf, outside, same } from "./grid.js";
import { cardRows, share, shareText } from "./sharing.js";

// In the studio's preview the page has no address and no storage.
export const isPreview = location.protocol === "about:";

const MOST_DRAWN_SINGLY = 8;
const NAMES = { slash: "/ mirror", backslash: "\\ mirror" };
const named = (sprite) => NAMES[sprite] ?? sprite.replaceAll("_", " ");

export const squareAt = (cell) => byId(`square-${cell.join("-")}`);

// A button over each cell, and over each clue. They last while the board does, so that the focus stays.
export function laySquares(app) {
  const { grid, badges } = app.attempt.scene();
  const [top, left, height, width] = extent(app.pack, grid);
  const square = (cell, kind, use) => {
    const onclick = () => (app.moveCursor(cell), use());
    const element = make(`button.${kind}`, { id: `square-${cell.join("-")}`, tabIndex: -1, onclick });
    const box = {
      top: (cell[0] - 0.5 - top) / height,
      left: (cell[1] - 0.5 - left) / width,
      height: 1 / height,
      width: 1 / width,
    };
    for (const [name, part] of Object.entries(box)) element.style[name] = `${part * 100}%`;
    return element;
  };
  byId("board").style.setProperty("--ratio", width / height);
  fill(
    byId("squares"),
    cellsOf(grid).map((cell) => square(cell, "cell", () => app.tap(cell))),
    badges
      .filter((badge) => badge.text)
      .map(({ port }) => square(outside(grid, port), "port", () => app.inspect(port))),
  );
}

function showBoard(app, scene, fresh) {
  const { pack, Play, attempt, reason } = app;
  const hinted = reason && !attempt.over && !app.focus;
  const marks = hinted ? evidence(pack, Play, attempt.puzzle, reason, app.case) : undefined;
  byId("picture").innerHTML = sceneSvg(pack, scene, fresh, marks);
  byId("board").classList.toggle("over", app.attempt.over);
  for (const cell of cellsOf(scene.grid)) {
    const tile = scene.tiles.find((each) => same(each.cell, cell));
    const holds = tile ? `${named(tile.sprite)}${tile.lit ? ", lit" : ""}${tile.hinted ? ", hinted" : ""}` : "empty";
    squareAt(cell).ariaLabel = `Row ${cell[0]}, column ${cell[1]}: ${holds}`;
    squareAt(cell).classList.toggle("fixed", Boolean(tile?.fixed));
  }
  const fixtures = [];
  for (const { port, sprite, text, unmet } of scene.badges) {
    if (text)
      squareAt(outside(scene.grid, port)).ariaLabel = `${port}: ${sprite} ${text}, ${unmet ? "not met" : "met"}`;
    else fixtures.push(`, ${sprite} at ${port}`);
  }
  byId("squares").ariaLabel = `The board${fixtures.join("")}`;
}

function showSupply(app, supplies) {
  const { pack, Play, inHand } = app;
  const picture = ({ sprite }) => drawing(spriteSvg(pack, sprite));
  const choice = (kind) => {
    const properties = {
      id: `piece-${kind.sprite}`,
      ariaPressed: kind.glyph === inHand,
      onclick: () => app.take(kind.glyph),
    };
    const ariaLabel = `${named(kind.sprite)}: ${kind.left} left`;
    return make(
      `button.${kind.left ? "" : "spent"}`,
      { ...properties, ariaLabel },
      picture(kind),
      make("span", `×${kind.left}`),
    );
  };
  const singly = (kind) =>
    kind.total > MOST_DRAWN_SINGLY
      ? [picture(kind), `×${kind.left}`]
      : Array.from({ length: kind.total }, (_, index) =>
          make(`span.${index < kind.left ? "" : "spent"}`, picture(kind)),
        );
  const focused = document.activeElement.closest("#supply > *")?.id;
  fill(byId("supply"), Play.choosesPieces ? supplies.map(choice) : [make("small", pack.supply), supplies.map(singly)]);
  byId("supply").ariaLabel = `${pack.supply}: ${supplies.reduce((sum, kind) => sum + kind.left, 0)} left`;
  byId(focused)?.focus();
}

function showHeading({ pack, attempt: { puzzle }, date }) {
  const lesson = pack.lessons.indexOf(puzzle) + 1;
  const name = lesson
    ? `Tutorial${pack.lessons.length > 1 ? ` ${lesson} of ${pack.lessons.length}` : ""}`
    : `No. ${puzzle.number}`;
  const label = isDaily(pack) ? (puzzle.date === date ? "Today" : "Past board") : !puzzle.date && puzzle.grade;
  const kind = !lesson && label && make("span.chip", label);
  const day = puzzle.date && `${spelt(puzzle.date, { weekday: "long" })} ${longDate(puzzle.date)}`;
  const when = !lesson && (day || pack.sections[puzzle.section].title);
  const byline = [puzzle.title, puzzle.author && `by ${puzzle.author}`].filter(Boolean).join(" · ");
  fill(
    byId("heading"),
    make("h2", name, kind),
    when && make("p", when),
    byline && make("p", { title: byline }, byline),
  );
}

function showResult(app) {
  const {
    pack,
    attempt: { puzzle, play, kept, over, gaveUp },
  } = app;
  if (!over) return fill(byId("result"));
  const [ending, next] = [kept.flawless ? "Flawless" : "Solved", app.next()];
  const send = async () => (sharing.textContent = await share(shareText(pack, app.attempt)));
  const sharing = button("Share", send, isDaily(pack) || !next ? "primary" : "");
  const streak = kept.onItsDay && kept.date >= shifted(app.date, -1) && app.record.stats().current;
  const standing = streak ? `Streak: ${counted(streak, "day")}` : kept.onItsDay ? "Solved on its day" : "An extra solve";
  return fill(
    byId("result"),
    make(`h2.${gaveUp ? "" : "won"}`, gaveUp ? (puzzle.answer ? "Here is the answer" : "You gave up") : `${ending}!`),
    !gaveUp && make("p", { id: "card" }, cardRows(play.card)),
    !gaveUp && puzzle.date && isDaily(pack) && make("small", standing),
    make(
      "div.row",
      puzzle.key && !gaveUp && !pack.playtest && sharing,
      puzzle.key && pack.playtest && button("Save my log", () => saveLog(app)),
      next
        ? button(next.label, () => app.open(next.puzzle), !isDaily(pack) || !puzzle.key ? "primary" : "")
        : button("Statistics", () => showStats(app)),
    ),
  );
}

export function showTally({ pack, attempt: { puzzle, play, kept, over }, date }) {
  const waiting = over && isDaily(pack) && puzzle.date === date && pack.days.at(-1).date > date;
  const parts = [clock(kept.seconds), counted(play.taps, "tap"), puzzle.par && `par ${puzzle.par}`];
  byId("tally").textContent = [...parts, waiting && `next board in ${clock(secondsToMidnight())}`]
    .filter(Boolean)
    .join(" · ");
}

// The wrong move that is drawn on the board, and a way on to the hint's others.
function showCase(app) {
  const cases = app.reason && !app.focus ? app.reason.cases : [];
  const properties = { id: "next-case", title: "The next wrong move", onclick: () => app.nextCase() };
  const more = cases.length > 1 && make("button", properties, `${app.case + 1}/${cases.length} ›`);
  const focused = document.activeElement.id === properties.id;
  fill(byId("case"), cases.length && make("p", { ariaLive: "polite" }, cases[app.case].text), more);
  if (focused && more) more.focus();
}

function showBanner(app) {
  const { pack, attempt, record } = app;
  const home = app.home();
  const lesson = attempt && !attempt.puzzle.key;
  const away = lesson || (attempt && isDaily(pack) && attempt.puzzle !== home);
  const late = away && !lesson && !attempt.over && countsForItsDay(attempt.kept);
  const stale = app.loaded !== app.date;
  const news = home ? "Today has a new board." : stale ? "A new day has begun." : "This pack has run out.";
  const note = lesson ? "This is the tutorial." : late ? "Win by 1:00 and it counts for its day." : news;
  const way = away && button(lesson ? "Leave it" : home || stale ? "Go to today" : "Back", () => app.goHome());
  fill(
    byId("banner"),
    away && [note, way],
    !away && !record.lasting && !isPreview && "This browser is not saving your progress.",
  );
}

function showClosed(app) {
  const { pack, date } = app;
  const [first, last] = [pack.days[0].date, pack.days.at(-1).date];
  const early = date < first;
  fill(
    byId("closed"),
    drawing(spriteSvg(pack, "gem", early)),
    make("h2", early ? "The first board is on its way" : "This pack has run out"),
    make(
      "p.muted",
      early ? `It opens on ${longDate(first)}.` : `Its last board was for ${longDate(last)}.`,
    ),
    early
      ? pack.lessons.length && button("Try the tutorial", () => app.open(pack.lessons[0]), "primary")
      : make("div.row", button("Look again", () => app.lookForNext()), button("Past boards", () => showBoards(app), "primary")),
  );
}

// `fresh` is a cell that has just changed.
export function show(app, fresh) {
  const { pack, attempt } = app;
  fill(
    byId("brand"),
    pack.logo ? make("img.logo", { src: pack.logo, alt: "" }) : drawing(spriteSvg(pack, "gem", true)),
    make("span.name", { title: pack.title }, pack.title),
    pack.playtest && make("span.chip.warn", "Playtest"),
  );
  if (pack.sections.length) Object.assign(byId("boards"), { ariaLabel: "Levels", title: "Levels" });
  byId("game").hidden = !attempt;
  byId("closed").hidden = Boolean(attempt);
  showBanner(app);
  if (!attempt) return showClosed(app);
  const [{ play, puzzle, over, kept }, scene] = [attempt, attempt.scene(app.focus)];
  showHeading(app);
  showBoard(app, scene, fresh);
  showSupply(app, scene.supplies);
  showResult(app);
  showTally(app);
  showCase(app);
  const hinted = app.reason && !app.focus;
  const told = hinted ? `💡 ${app.reason.text.replaceAll(/\. (?!So )(?=[A-Z])/g, ".\n")}` : puzzle.text;
  const className = hinted ? "told hinted" : told ? "told" : "";
  Object.assign(byId("message"), { textContent: told || scene.status, className });
  Object.assign(byId("hint"), {
    hidden: !pack.hints || !puzzle.answer,
    disabled: !play.hintsLeft,
    textContent: `Hint (${play.hintsLeft})`,
  });
  byId("give-up").hidden = !puzzle.key || !(app.Play.offersGivingUp || pack.playtest);
  byId("undo").disabled = byId("reset").disabled = !play.canUndo;
  for (const id of ["supply", "message", "case", "actions"]) byId(id).hidden = over;
  byId("game").classList.toggle("victory", Boolean(fresh) && kept.outcome === "won");
}
