// Shows the page's state. Nothing here changes it.

import { clock, longDate, secondsToMidnight, spelt } from "./calendar.js";
import { saveLog, showBoards, showStats } from "./dialogs.js";
import { extent, sceneSvg, spriteSvg } from "./drawing.js";
import { button, byId, counted, drawing, fill, make, share } from "./elements.js";
import { cellsOf, outside, same } from "./grid.js";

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
  byId("picture").innerHTML = sceneSvg(app.pack, scene, fresh);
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
  const kind = !lesson && !pack.playtest && make("span.chip", puzzle.date === date ? "Today" : "Past board");
  const when = !lesson && `${spelt(puzzle.date, { weekday: "long" })} ${longDate(puzzle.date)}`;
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
  const text =
    `${pack.title} No. ${puzzle.number}: ${ending.toLowerCase()} in ${clock(kept.seconds)}\n${play.card}`.trim();
  const sharing = button("Share", async () => (sharing.textContent = await share(text)), "primary");
  const streak = kept.onItsDay && !pack.playtest && app.record.stats().current;
  const standing = streak ? `Streak: ${counted(streak, "day")}` : "An extra solve";
  return fill(
    byId("result"),
    make(`h2.${gaveUp ? "" : "won"}`, gaveUp ? (puzzle.answer ? "Here is the answer" : "You gave up") : `${ending}!`),
    !gaveUp && make("p", { id: "card" }, play.card),
    !gaveUp && puzzle.date && !pack.playtest && make("small", standing),
    make(
      "div.row",
      puzzle.date && !gaveUp && !pack.playtest && sharing,
      puzzle.date && pack.playtest && button("Save my log", () => saveLog(app)),
      next
        ? button(next.label, () => app.open(next.puzzle), pack.playtest || !puzzle.date ? "primary" : "")
        : button("Statistics", () => showStats(app)),
    ),
  );
}

export function showTally({ pack, attempt: { puzzle, play, kept, over }, date }) {
  const waiting = over && !pack.playtest && puzzle.date === date && pack.days.at(-1).date > date;
  const parts = [clock(kept.seconds), counted(play.taps, "tap"), puzzle.par && `par ${puzzle.par}`];
  byId("tally").textContent = [...parts, waiting && `next board in ${clock(secondsToMidnight())}`]
    .filter(Boolean)
    .join(" · ");
}

function showBanner(app) {
  const { pack, attempt, record } = app;
  const home = app.home();
  const away = attempt && (pack.playtest ? !attempt.puzzle.date : attempt.puzzle !== home);
  const note = !attempt?.puzzle.date
    ? "This is the tutorial."
    : home
      ? "Today has a new board."
      : "This pack has run out.";
  const way = away && button(!attempt.puzzle.date ? "Leave it" : home ? "Go to today" : "Back", () => app.open(home));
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
      early ? `It opens on ${longDate(first)}.` : `Its last board was for ${longDate(last)}. Ask for the next pack.`,
    ),
    early
      ? pack.lessons.length && button("Try the tutorial", () => app.open(pack.lessons[0]), "primary")
      : button("Past boards", () => showBoards(app), "primary"),
  );
}

// `fresh` is a cell that has just changed.
export function show(app, fresh) {
  const { pack, attempt } = app;
  fill(
    byId("brand"),
    drawing(spriteSvg(pack, "gem", true)),
    pack.title,
    pack.playtest && make("span.chip.warn", "Playtest"),
  );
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
  const told = app.told || puzzle.text;
  Object.assign(byId("message"), { textContent: told || scene.status, className: told ? "told" : "" });
  Object.assign(byId("hint"), {
    hidden: !pack.hints || !puzzle.answer,
    disabled: !play.hintsLeft,
    textContent: `Hint (${play.hintsLeft})`,
  });
  byId("give-up").hidden = !puzzle.date || (pack.hints && !pack.playtest);
  byId("undo").disabled = byId("reset").disabled = !play.canUndo;
  for (const id of ["supply", "message", "actions"]) byId(id).hidden = over;
  byId("game").classList.toggle("victory", Boolean(fresh) && kept.outcome === "won");
}
