// Dates are text such as "2027-01-04". Days are counted in UTC, where none has 23 or 25 hours.

const DAY = 86_400_000;

export const isDate = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
export const shifted = (date, days) => new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);
export const spelt = (date, parts) => new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
export const longDate = (date) => spelt(date, { day: "numeric", month: "long", year: "numeric" });

export function today() {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

export function secondsToMidnight() {
  const now = new Date();
  return (new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1) - now) / 1000;
}

export function clock(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const two = (number) => String(number).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(rest)}` : `${minutes}:${two(rest)}`;
}

// A playtest and a collection have no today: every board is open, and they are played in order.
export const isDaily = (pack) => !pack.playtest && !pack.sections.length;
export const isOut = (pack, date) => !isDaily(pack) || date <= today();
export const isOpen = (pack, date) =>
  !isDaily(pack) || (date <= today() && (pack.supporter || date >= shifted(today(), -pack.openDays)));

// A board that was begun on its own day still counts for that day in the first hour after midnight.
export const countsForItsDay = ({ date, begunOnItsDay }) =>
  date === today() || (Boolean(begunOnItsDay) && date === shifted(today(), -1) && new Date().getHours() < 1);

// From the dates whose board was won on its own day. A streak lives until today has passed unsolved.
export function streaks(dates) {
  const lengths = new Map();
  for (const date of [...dates].sort()) lengths.set(date, (lengths.get(shifted(date, -1)) ?? 0) + 1);
  return {
    current: lengths.get(today()) ?? lengths.get(shifted(today(), -1)) ?? 0,
    best: Math.max(0, ...lengths.values()),
  };
}
