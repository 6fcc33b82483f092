// The Statistics dialog, and what it leads to: a saved record, a log, another tester, and keeping progress in Safari.

import { isDaily, shifted, today } from "./calendar.js";
import { button, closing, make, openDialog, saveFile } from "./elements.js";
import { isEmbedded, isPreview } from "./host.js";

const LOG_NOTE = "Your log has your time, taps and hints for each board. Send it to the designers if they ask.";
const LARGEST_RECORD = 20_000_000; // bytes
const SAFARI_DAYS = 7;

// Every browser on an iPhone or iPad is Safari underneath. A page that was added to the Home Screen is spared.
const browserForgets =
  /AppleWebKit/.test(navigator.userAgent) &&
  !/Chrom(e|ium)\//.test(navigator.userAgent) &&
  !navigator.standalone &&
  !matchMedia("(display-mode: standalone)").matches &&
  !isPreview;

export const testerLabel = ({ name, tester }) => name || `Tester ${tester}`;

function saveRecord({ pack, record }) {
  saveFile(`${pack.game}-record-${today()}.json`, record.saved());
  record.write("saved on", today());
}

function showKeeping(app) {
  const address = location.href.split("#")[0];
  const ownTab = make("a", { href: address, target: "_blank", rel: "noopener" }, "Open the puzzle in a tab of its own");
  const steps = [
    "Save your record with the button below.",
    isEmbedded && [ownTab, "."],
    "In the browser's Share menu, choose Add to Home Screen, or on a Mac, Add to Dock.",
    "Open the puzzle from its new icon. It starts empty, so choose Statistics, then Load record.",
  ];
  openDialog(
    "Keep your progress",
    [
      make("p", `This browser deletes your progress if you stay away for ${SAFARI_DAYS} days. On your Home Screen it is safe.`),
      make("ol", steps.filter(Boolean).map((each) => make("li", each))),
      make("small", "The saved record is also a copy that you can load here at any time."),
    ],
    button("Save record", () => saveRecord(app), "primary"),
  );
}

// Returns a warning with its remedy where the browser forgets, unless the record was saved within the last week.
export function keepingOffer(app) {
  const savedLately = app.record.read("saved on") > shifted(today(), -SAFARI_DAYS);
  if (!browserForgets || savedLately) return null;
  const warning = make("small", `This browser forgets your progress after ${SAFARI_DAYS} days away.`);
  return make("div.offer", warning, button("Keep it", () => showKeeping(app)));
}

// Returns a labelled field for a name. Enter in it presses `submit`.
function nameField(label, value, submit) {
  const input = make("input", { value, maxLength: 80, autocomplete: "name" });
  input.addEventListener("keydown", (event) => event.key === "Enter" && (event.preventDefault(), submit.click()));
  return make("label", make("small", label), input);
}

// Opens a dialog that asks for a name, and hands the name to `use`.
function askName({ title, body, label, value = "", action }, use) {
  const submit = closing(action, () => use(field.control.value.trim()), "primary");
  const field = nameField(label, value, submit);
  openDialog(title, [body, field], submit);
  field.control.focus();
}

// Saves the log. It asks for the player's name until there is one.
export function saveLog({ pack, record }) {
  const save = (name) => {
    record.name = name;
    saveFile(`${pack.game}-plays-${today()}.json`, `${JSON.stringify(record.log(), null, 1)}\n`);
  };
  if (record.name) return save(record.name);
  const label = "Your name for the log, if you like";
  return askName({ title: "Save my log", body: make("p", LOG_NOTE), label, action: "Save" }, save);
}

export function askForNewTester(app) {
  const others = app.record.everyone().filter((each) => each.tester !== app.record.tester);
  const body = [
    make("p", "You start with every board unplayed. Earlier testers' plays stay here, and in the log under their names."),
    others.map((other) => closing(`Go on as ${testerLabel(other)}`, () => app.playAs(other))),
  ];
  const asking = { title: "New tester", body, label: "Your name, if you like", action: "Start" };
  askName(asking, (name) => app.playAs(app.record.named(name)));
}

function askToRename(app) {
  const { record, pack } = app;
  const warning = pack.playtest ? " If you are someone else, close this and choose New tester." : "";
  const body = make("p", `The plays that were made as ${record.name} get the new name too.${warning}`);
  askName({ title: "Correct my name", body, label: "Your name", value: record.name, action: "Correct it" }, (name) => {
    record.name = name;
    showStats(app);
  });
}

function recordPart(app, told) {
  const onchange = async ({ target: { files } }) => {
    const { into, refusal } = app.record.load(files[0].size > LARGEST_RECORD ? "" : await files[0].text());
    if (into) app.useRecord(into, app.attempt?.puzzle);
    showStats(app, refusal ?? "Your record is loaded.");
  };
  const picker = make("input", { type: "file", accept: ".json,application/json", hidden: true, onchange });
  const advice = "Save your record here, send yourself the file, and load it there.";
  return [
    make("h3", "Moving to a new phone?"),
    told ? make("p", { role: "alert" }, told) : make("small", advice),
    make("div.row", button("Save record", () => saveRecord(app)), button("Load record", () => picker.click()), picker),
    keepingOffer(app),
  ];
}

function logPart(app) {
  const { record, pack } = app;
  const buttons = [
    record.name && button("Correct my name", () => askToRename(app)),
    pack.playtest && button("New tester", () => askForNewTester(app)),
  ];
  return [
    make("h3", record.name ? `Your log, as ${record.name}` : "Your log"),
    make("small", LOG_NOTE),
    buttons.some(Boolean) && make("div.row", buttons),
  ];
}

// `told` is what came of loading a record.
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
    [rows.map((row) => make("div.figures", Object.entries(row).map(figure))), recordPart(app, told), logPart(app)],
    make("button.primary", { onclick: () => saveLog(app), disabled: !record.log().plays.length }, "Save my log"),
  );
}
