// How to play, the lists of boards and levels, and giving up.

import { isOpen, isOut, longDate, spelt } from "./calendar.js";
import { sceneSvg } from "./drawing.js";
import { closing, drawing, make, openDialog } from "./elements.js";

const WEEK = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

// A level has rules of its own, which name only the pieces that it has.
export function showHelp(app, open = openDialog) {
  const { pack, Play } = app;
  const [lesson] = pack.lessons;
  const example = lesson && drawing(sceneSvg(pack, new Play(lesson, 0).scene(null, lesson.answer)));
  example?.classList.add("example");
  const keys = [["Arrows", "move"], ["Enter", "tap"], ["U", "undo"], ["R", "reset"], ...Play.keys, ["?", "help"]];
  const hinting = pack.hints && pack.days[0].answer && "Tap a hinted piece to see its reason again.";
  open(
    "How to play",
    [
      pack.subtitle && make("p.muted", pack.subtitle),
      example,
      pack.rules[app.attempt?.puzzle.rules ?? 0].map((text) => make("p", text)),
      make("p", [Play.controls, hinting].filter(Boolean).join(" ")),
      make("small.keys", "Keys, on the board: ", keys.map(([key, use]) => [make("kbd", key), `\u00a0${use}\u2003`])),
      pack.credits && make("small.credits", pack.credits),
      pack.url && make("small", make("a", { href: pack.url, target: "_blank", rel: "noopener" }, pack.url)),
    ],
    lesson && closing("Try the tutorial", () => app.choose(lesson)),
    closing("Play", () => app.focusBoard(), "primary"),
  );
}

function dayButton(app, day) {
  const [play, open] = [app.record.playOf(day), isOpen(app.pack, day.date)];
  const marks = { won: [play?.flawless ? "★" : "✓", "solved"], "gave up": ["×", "given up"] };
  const begun = play?.moves.length ? ["…", "begun"] : ["", "not played"];
  const [mark, standing] = marks[play?.outcome] ?? (open ? begun : ["🔒", "for supporters"]);
  const element = closing([String(day.date ? Number(day.date.slice(8)) : day.number), make("small", mark)], () => app.choose(day));
  element.classList.toggle("won", play?.outcome === "won");
  if (day.date) element.style.gridColumn = new Date(day.date).getUTCDay() || 7;
  const ariaLabel = `${day.date ? longDate(day.date) : `Level ${day.number}`}, ${standing}`;
  return Object.assign(element, {
    ariaLabel,
    disabled: !open,
    ariaCurrent: day === app.attempt?.puzzle ? "true" : null,
  });
}

// A playtest may have gaps, so each day is put in its week's row.
function monthOf(app, days) {
  const monday = (date) => Math.floor((Date.parse(date) / 86_400_000 + 3) / 7);
  const buttons = days.map((day) => dayButton(app, day));
  buttons.forEach((each, index) => (each.style.gridRow = monday(days[index].date) - monday(days[0].date) + 2));
  const name = spelt(days[0].date, { month: "long", year: "numeric" });
  return [
    make("h3", name),
    make(
      "div.days",
      WEEK.map((day) => make("small", day)),
      buttons,
    ),
  ];
}

function showLevels(app) {
  const { days, sections } = app.pack;
  const solved = (levels) => `${levels.filter((day) => app.record.playOf(day)?.outcome === "won").length} of ${levels.length}`;
  const part = ({ title, text }, index) => {
    const levels = days.filter((day) => day.section === index);
    const buttons = levels.map((day) => dayButton(app, day));
    const heading = make("h3.spread", make("span", title), make("small", solved(levels)));
    return levels.length && [heading, text && make("small.credits", text), make("div.days", buttons)];
  };
  openDialog("Levels", [make("p.muted", `${solved(days)} solved`), sections.map(part)]);
}

export function showBoards(app) {
  const { pack } = app;
  if (pack.sections.length) return showLevels(app);
  const out = pack.days.filter((day) => isOut(pack, day.date));
  const months = [...new Set(out.map((day) => day.date.slice(0, 7)))];
  const locked = out.some((day) => !isOpen(pack, day.date));
  const note = pack.playtest
    ? "In a playtest, every board is open."
    : `A past board counts as an extra solve, and leaves your streak alone.${
        locked ? " The last seven days are open to all, and older boards come with the Supporter pack." : ""
      }`;
  const shown = (pack.playtest ? months : months.reverse()).map((month) =>
    monthOf(
      app,
      out.filter((day) => day.date.startsWith(month)),
    ),
  );
  openDialog("Boards", [make("p.muted", out.length ? note : "There are no past boards yet."), shown]);
}

export function confirmGivingUp(app) {
  const text = `${app.attempt.puzzle.answer ? "You will see the answer, and this" : "This"} board will count as unsolved.`;
  openDialog(
    "Give up?",
    make("p", text),
    closing("Keep trying"),
    closing("Give up", () => app.giveUp(), "primary"),
  );
}
