// How to play, the past boards, the statistics, and giving up.

import { isOpen, isOut, longDate, spelt, today } from "./calendar.js";
import { sceneSvg } from "./drawing.js";
import { button, byId, drawing, fill, make, saveFile } from "./elements.js";

export const dialog = byId("dialog");
const WEEK = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

function openDialog(title, body, ...buttons) {
  const close = make("button.close", { ariaLabel: "Close", onclick: () => dialog.close() }, "×");
  const footer = buttons.some(Boolean) && make("footer.row", buttons);
  fill(dialog, make("header", make("h2", { id: "dialog-title" }, title), close), make("section", body), footer);
  dialog.tabIndex = -1;
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  if (!dialog.open) dialog.showModal();
  dialog.focus();
}

const closing = (label, then, kind) => button(label, () => (dialog.close(), then?.()), kind);

export function showHelp(app) {
  const { pack, Play } = app;
  const [lesson] = pack.lessons;
  const example = lesson && drawing(sceneSvg(pack, new Play(lesson, 0).scene(null, lesson.answer)));
  example?.classList.add("example");
  const keys = [["Arrows", "move"], ["Enter", "tap"], ["U", "undo"], ["R", "reset"], ...Play.keys, ["?", "help"]];
  openDialog(
    "How to play",
    [
      example,
      [...pack.rules, Play.controls].map((text) => make("p", text)),
      make(
        "small.keys",
        keys.map(([key, use]) => [make("kbd", key), `\u00a0${use}\u2003`]),
      ),
    ],
    lesson && closing("Try the tutorial", () => app.open(lesson)),
    closing("Play", null, "primary"),
  );
}

function dayButton(app, day) {
  const [play, open] = [app.record.playOf(day), isOpen(app.pack, day.date)];
  const marks = { won: [play?.flawless ? "★" : "✓", "solved"], "gave up": ["×", "given up"] };
  const begun = play?.moves.length ? ["…", "begun"] : ["", "not played"];
  const [mark, standing] = marks[play?.outcome] ?? (open ? begun : ["🔒", "for supporters"]);
  const element = closing([String(Number(day.date.slice(8))), make("small", mark)], () => app.open(day));
  element.classList.toggle("won", play?.outcome === "won");
  element.style.gridColumn = new Date(day.date).getUTCDay() || 7;
  const ariaLabel = `${longDate(day.date)}, ${standing}`;
  return Object.assign(element, {
    ariaLabel,
    disabled: !open,
    ariaCurrent: day === app.attempt?.puzzle ? "date" : null,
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

export function showBoards(app) {
  const { pack } = app;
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

export function saveLog({ pack, record }) {
  saveFile(`${pack.game}-plays-${today()}.json`, `${JSON.stringify(record.log(), null, 1)}\n`);
}

export function showStats(app) {
  const { pack, record } = app;
  const { played, solved, extra, flawless, current, best } = record.stats();
  const rows = pack.playtest
    ? [{ Played: played, Solved: solved + extra }]
    : [
        { Streak: current, "Best streak": best },
        { Played: played, Solved: solved, "Extra solves": extra },
      ];
  if (pack.days[0].par) rows.at(-1).Flawless = flawless;
  const figure = ([label, value]) => make("div", make("b", String(value)), make("small", label));
  const oninput = (event) => record.write("tester", event.target.value.trim());
  const name = make("input", { value: record.read("tester") ?? "", maxLength: 80, oninput });
  openDialog(
    "Statistics",
    [
      rows.map((row) => make("div.figures", Object.entries(row).map(figure))),
      make("small", "Your log has your time, taps and hints for each board. Send it to the designers if they ask."),
      make("label", make("small", "Your name for the log, if you like"), name),
    ],
    make("button.primary", { onclick: () => saveLog(app), disabled: !played }, "Save my log"),
  );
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
