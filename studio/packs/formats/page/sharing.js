// The text that a player shares, and handing it over.

import { clock } from "./calendar.js";
import { make } from "./elements.js";

const [ROW, MOST_SQUARES] = [10, 40];

// In rows, and a very long one without its middle.
export function cardRows(card) {
  const all = [...card];
  const squares = all.length > MOST_SQUARES ? [...all.slice(0, MOST_SQUARES - 6), "…", ...all.slice(-5)] : all;
  const rows = Array.from({ length: Math.ceil(squares.length / ROW) }, (_, row) => squares.slice(row * ROW, row * ROW + ROW));
  return rows.map((row) => row.join("")).join("\n");
}

// Returns an address that opens this board, or nothing where the page has no address to give.
function linkTo(pack, { key }) {
  const page = pack.url || (location.protocol.startsWith("http") && location.origin + location.pathname);
  return page && `${page.split("#")[0]}#${key}`;
}

export function shareText(pack, { puzzle, play, kept }) {
  const link = linkTo(pack, puzzle);
  const taps = [...play.card].length > MOST_SQUARES ? `, ${play.taps} taps` : "";
  const result = `${kept.flawless ? "flawless" : "solved"} in ${clock(kept.seconds)}${taps}`;
  return [`${pack.title} No. ${puzzle.number}: ${result}`, cardRows(play.card), link].filter(Boolean).join("\n");
}

// The phone's share sheet, or else the clipboard. Returns what to tell the player.
export async function share(text) {
  try {
    if (navigator.share && matchMedia("(hover: none)").matches)
      return await navigator.share({ text }).then(() => "Shared");
    await navigator.clipboard.writeText(text);
    return "Copied";
  } catch (error) {
    if (error.name === "AbortError") return "Share";
    // A page that is served without HTTPS has no clipboard.
    const field = document.body.appendChild(make("textarea", { value: text }));
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    return copied ? "Copied" : "Cannot copy";
  }
}
