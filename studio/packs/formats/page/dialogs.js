// How to play, the past boards, the statistics, and giving up.

import { isDaily, isOpen, isOut, longDate, spelt, today } from "./calendar.js";
import { sceneSvg } from "./drawing.js";
import { button, byId, drawing, fill, make, saveFile } from "./elements.js";

export const dialog = byId("dialog");
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
const WEEK = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const LOG_NOTE = "Your log has your time, taps and hints for each board. Send it to the designers if they ask.";
const LARGEST_RECORD = 20_000_000; // bytes

function openDialog(title, body, ...buttons) {
  const close = make("button.close", { ariaLabel: "Close", onclick: () => dialog.close() }, "×");
  const footer = buttons.some(Boolean) && make("footer.row", buttons);
  fill(dialog, make("header", make("h2", { id: "dialog-title" }, title), close), make("section", body), footer);
  dialog.tabIndex = -1;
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
      pack.subtitle && make("p.muted", pack.subtitle),
      example,
      [...pack.rules, Play.controls].map((text) => make("p", text)),
      make(
        "small.keys",
        keys.map(([key, use]) => [make("kbd", key), `\u00a0${use}\u2003`]),
      ),
      pack.credits && make("small.credits", pack.credits),
      pack.url && make("small", make("a", { href: pack.url, target: "_blank", rel: "noopener" }, pack.url)),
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
  const element = closing([String(day.date ? Number(day.date.slice(8)) : day.number), make("small", mark)], () => app.open(day));
  element.classList.toggle("won", play?.outcome === "won");
  if (day.date) element.style.gridColumn = new Date(day.date).getUTCDay() || 7;
  const ariaLabel = `${day.date ? longDate(day.date) : `Level ${day.number}`}, ${standing}`;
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

function nameField({ record }) {
  const oninput = (event) => record.write("tester", event.target.value.trim());
  const name = make("input", { value: record.read("tester") ?? "", maxLength: 80, oninput });
  return make("label", make("small", "Your name for the log, if you like"), name);
}

// It asks for the tester's name until there is one.
export function saveLog(app) {
  const { pack, record } = app;
  const save = () => saveFile(`${pack.game}-plays-${today()}.json`, `${JSON.stringify(record.log(), null, 1)}\n`);
  if (record.read("tester")) return save();
  const [field, saving] = [nameField(app), closing("Save", save, "primary")];
  field.addEventListener("keydown", (event) => event.key === "Enter" && (event.preventDefault(), saving.click()));
  openDialog("Save my log", [make("p", LOG_NOTE), field], saving);
  field.focus();
}

function carrying(app, told) {
  const { pack, record } = app;
  const onchange = async ({ target: { files } }) => {
    const text = record.load(files[0].size > LARGEST_RECORD ? "" : await files[0].text());
    app.open(app.attempt?.puzzle);
    showStats(app, text);
  };
  const picker = make("input", { type: "file", accept: ".json,application/json", hidden: true, onchange });
  const save = () => saveFile(`${pack.game}-record-${today()}.json`, record.saved());
  return [
    make("h3", "Moving to a new phone?"),
    make(told ? "p" : "small", { role: "status" }, told || "Save your record here, send yourself the file, and load it there."),
    make("div.row", button("Save record", save), button("Load record", () => picker.click()), picker),
  ];
}

export function showStats(app, told) {
  const { pack, record } = app;
  const { played, solved, extra, flawless, current, best } = record.stats();
  const rows = !isDaily(pack)
    ? [{ Played: played, Solved: solved + extra }]
    : [
        { Streak: current, "Best streak": best },
        { Played: played, Solved: solved, "Extra solves": extra },
      ];
  if (pack.days[0].par) rows.at(-1).Flawless = flawless;
  const figure = ([label, value]) => make("div", make("b", String(value)), make("small", label));
  openDialog(
    "Statistics",
    [
      rows.map((row) => make("div.figures", Object.entries(row).map(figure))),
      carrying(app, told),
      make("h3", "Your log"),
      make("small", LOG_NOTE),
      nameField(app),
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
