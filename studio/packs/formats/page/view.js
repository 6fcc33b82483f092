// Shows the page's state. Nothing here changes it.

import { clock, countsForItsDay, isDaily, longDate, secondsToMidnight, shifted, spelt } from "./calendar.js";
import { describeBeams, describeCell, describeFrame, spriteName } from "./describing.js";
import { showBoards } from "./dialogs.js";
import { extent, sceneSvg, spriteSvg } from "./drawing.js";
import { button, byId, counted, drawing, fill, make, openDialog } from "./elements.js";
import { frameSvg } from "./frames.js";
import { cellsOf, outside, same } from "./grid.js";
import { isPreview } from "./host.js";
import { cardRows, share, shareText } from "./sharing.js";
import { keepingOffer, saveLog, showStats } from "./statistics.js";

const MOST_DRAWN_SINGLY = 8;
const LONGEST_LESSON = 240; // characters beside the board; the rest is a tap away

export const squareAt = (cell) => byId(`square-${cell.join("-")}`);

// Has a screen reader say these sentences. A new element is spoken even if its text is the same as the last.
export const announce = (...sentences) => fill(byId("announcer"), make("p", sentences.filter(Boolean).join(" ")));

// Lays a button over each cell and each clue. They last while the board does, so that the focus stays.
export function laySquares(app) {
  const scene = app.attempt.scene();
  const { grid, badges } = scene;
  const [top, left, height, width] = extent(scene);
  const square = (cell, kind, use) => {
    const onclick = () => (app.focusBoard(cell), use());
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

function showBoard({ pack, Play, attempt, explained }, scene, fresh) {
  const frame = explained?.frames[explained.index];
  byId("picture").innerHTML = frame ? frameSvg(pack, Play, attempt.puzzle, frame) : sceneSvg(pack, scene, fresh);
  byId("board").classList.toggle("over", attempt.over);
  for (const cell of cellsOf(scene.grid)) {
    const square = squareAt(cell);
    square.ariaLabel = describeCell(scene, cell);
    square.classList.toggle("fixed", scene.tiles.some((tile) => tile.fixed && same(tile.cell, cell)));
    if (scene.crossed(cell)) square.setAttribute("aria-describedby", "on-beam");
    else square.removeAttribute("aria-describedby");
  }
  const fixtures = [];
  for (const { port, sprite, text, unmet, shape } of scene.badges) {
    if (text)
      squareAt(outside(scene.grid, port)).ariaLabel = `${port}: ${sprite} ${text}, ${unmet ? "not met" : "met"}`;
    else fixtures.push(`, ${shape}${sprite} at ${port}`);
  }
  byId("squares").ariaLabel = `The board${fixtures.join("")}`;
  byId("beams").textContent = describeBeams(scene);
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
    const ariaLabel = `${spriteName(kind.sprite)}: ${kind.left} left`;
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
  // In a frame, a page that restored a focus that it does not have would take it from the reader.
  const focused = document.hasFocus() && document.activeElement.closest("#supply > *")?.id;
  fill(byId("supply"), Play.choosesPieces ? supplies.map(choice) : [make("small", pack.supply), supplies.map(singly)]);
  byId("supply").ariaLabel = `${pack.supply}: ${supplies.reduce((sum, kind) => sum + kind.left, 0)} left`;
  byId(focused)?.focus();
}

// Returns what a level or a page of the tutorial teaches. Too long a text is cut, with a button for the whole of it.
function lessonOf(pack, puzzle) {
  const section = puzzle.key && pack.sections[puzzle.section];
  const text = [section?.text, puzzle.text].filter(Boolean).join("\n");
  if (text.length <= LONGEST_LESSON) return text && make("div.lesson", text);
  const opening = text.slice(0, LONGEST_LESSON - 30).replace(/\s+\S*$/, "");
  const readOn = () => openDialog(section?.title || "The lesson", make("p.credits", text));
  return make("div.lesson", `${opening}… `, button("Read on", readOn, "link"));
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
  fill(byId("heading"), make("h2", name, kind), when && make("p", when), byline && make("p", byline), lessonOf(pack, puzzle));
}

function endingOf({ puzzle, kept, gaveUp }) {
  if (gaveUp) return puzzle.answer ? "Here is the answer" : "You gave up";
  return kept.flawless ? "Flawless!" : "Solved!";
}

export function outcomeInWords(attempt) {
  const { play, kept, gaveUp } = attempt;
  const effort = gaveUp ? "." : ` ${counted(play.taps, "tap")} in ${clock(kept.seconds)}.`;
  return `${endingOf(attempt)}${effort} ${describeBeams(attempt.scene())}`;
}

function showResult(app) {
  const { pack, attempt } = app;
  const { puzzle, play, kept, over, gaveUp } = attempt;
  if (!over) return fill(byId("result"));
  const next = app.next();
  const send = async () => announce((sharing.textContent = await share(shareText(pack, attempt))));
  const sharing = button("Share", send, isDaily(pack) || !next ? "primary" : "");
  const streak = kept.onItsDay && kept.date >= shifted(app.date, -1) && app.record.stats().current;
  const standing = streak ? `Streak: ${counted(streak, "day")}` : kept.onItsDay ? "Solved on its day" : "An extra solve";
  return fill(
    byId("result"),
    make(`h2.${gaveUp ? "" : "won"}`, endingOf(attempt)),
    !gaveUp && make("p", { id: "card" }, cardRows(play.card)),
    !gaveUp && puzzle.date && isDaily(pack) && make("small", standing),
    !gaveUp && kept.moves.at(-1)?.[0] === "hint" && make("small", "Tap the hinted piece to see its reason."),
    make(
      "div.row",
      puzzle.key && !gaveUp && !pack.playtest && sharing,
      puzzle.key && pack.playtest && button("Save my log", () => saveLog(app)),
      next
        ? button(next.label, () => app.choose(next.puzzle), !isDaily(pack) || !puzzle.key ? "primary" : "")
        : button("Statistics", () => showStats(app)),
    ),
    puzzle.key && keepingOffer(app),
  );
}

export function showTally({ pack, attempt: { puzzle, play, kept, over }, date }) {
  const waiting = over && isDaily(pack) && puzzle.date === date && pack.days.at(-1).date > date;
  const parts = [clock(kept.seconds), counted(play.taps, "tap"), puzzle.par && `par ${puzzle.par}`];
  byId("tally").textContent = [...parts, waiting && `next board in ${clock(secondsToMidnight())}`]
    .filter(Boolean)
    .join(" · ");
}

export function frameInWords({ attempt, explained: { cell, frames, index } }) {
  const scene = attempt.scene();
  const opening = index ? "" : `Hint. ${describeCell(scene, cell)}. `;
  return `${opening}${index + 1} of ${frames.length}. ${frames[index].text} ${describeFrame(scene.grid, frames[index])}`;
}

// A control that cannot act keeps its place among the tab stops, so that the focus is not lost when it runs out.
const setUsable = (id, usable) => (byId(id).ariaDisabled = !usable);

function showReason({ frames, index }) {
  byId("frame-text").textContent = frames[index].text;
  byId("frame-count").textContent = `Hint, ${index + 1} of ${frames.length}`;
  byId("frame-next").textContent = index + 1 < frames.length ? "Next" : "Done";
  setUsable("frame-back", index > 0);
}

// Returns what to say above the board, if anything: `text`, and perhaps a button's `label` and what it does.
function noticeOf(app) {
  const { pack, attempt, record } = app;
  const [home, stale] = [app.home(), app.loaded !== app.date];
  const act = () => (app.goHome(), app.focusBoard());
  if (attempt && !attempt.puzzle.key) return { text: "This is the tutorial.", label: "Leave it", act };
  if (attempt && isDaily(pack) && attempt.puzzle !== home) {
    const late = !attempt.over && countsForItsDay(attempt.kept);
    const news = home ? "Today has a new board." : stale ? "A new day has begun." : "This pack has run out.";
    return { text: late ? "Win by 1:00 and it counts for its day." : news, label: home || stale ? "Go to today" : "Back", act };
  }
  if (!record.shelf.lasting && !isPreview) return { text: "This browser is not saving your progress." };
  return app.notice;
}

function showBanner(app) {
  const { text, label, act } = noticeOf(app) ?? {};
  // A screen reader would repeat a banner that was filled again.
  if (byId("banner").textContent !== `${text ?? ""}${label ?? ""}`) fill(byId("banner"), text, label && button(label, act));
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
      ? pack.lessons.length && button("Try the tutorial", () => app.choose(pack.lessons[0]), "primary")
      : make("div.row", button("Look again", () => app.lookForNext()), button("Past boards", () => showBoards(app), "primary")),
  );
}

// `fresh` is a cell that has just changed.
export function show(app, fresh) {
  const { pack, attempt, explained } = app;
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
  if (explained) showReason(explained);
  byId("message").textContent = scene.status;
  Object.assign(byId("hint"), { hidden: !pack.hints || !puzzle.answer, textContent: `Hint (${play.hintsLeft})` });
  byId("give-up").hidden = !puzzle.key || !(app.Play.offersGivingUp || pack.playtest);
  setUsable("hint", play.hintsLeft > 0);
  setUsable("undo", play.canUndo);
  setUsable("reset", play.pieces.length > play.hinted.length);
  const playing = !over && !explained;
  const shown = { supply: playing, message: playing, reason: explained, result: !explained, actions: !over, tally: !explained };
  for (const [id, visible] of Object.entries(shown)) byId(id).hidden = !visible;
  byId("game").classList.toggle("victory", Boolean(fresh) && kept.outcome === "won");
}
