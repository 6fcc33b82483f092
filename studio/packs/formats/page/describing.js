// The board in words, for a player who uses a screen reader.

import { same, sizeOf } from "./grid.js";

const SPOKEN = {
  slash: "slash mirror",
  backslash: "backslash mirror",
  double_vertical: "vertical double mirror",
  double_horizontal: "horizontal double mirror",
  square: "square mirror",
  hole: "black hole",
};

// Screen readers pass over a bare / or \, so the mirrors are spelt out.
export const spriteName = (sprite) => SPOKEN[sprite] ?? sprite.replace("corner_", "corner mirror ").replaceAll("_", " ");

// Names the cell or the port that is nearest to a point.
function placeName(grid, point) {
  const [[row, column], [rows, columns]] = [point.map(Math.round), sizeOf(grid)];
  // A point on the frame itself belongs to the port beyond it.
  if (point[0] <= 0.5 || row > rows) return `${row > rows ? "bottom" : "top"} ${column}`;
  if (point[1] <= 0.5 || column > columns) return `${column > columns ? "right" : "left"} ${row}`;
  return `row ${row}, column ${column}`;
}

function headingName(from, to) {
  if (from[0] === to[0]) return to[1] > from[1] ? "right" : "left";
  return to[0] > from[0] ? "down" : "up";
}

// Returns, for example, "from left 2, right to row 2, column 4, then down to bottom 4".
function courseOf(grid, points) {
  const legs = points.slice(1).map((to, index) => `${headingName(points[index], to)} to ${placeName(grid, to)}`);
  return `from ${placeName(grid, points[0])}, ${legs.join(", then ")}`;
}

export function describeCell({ tiles }, cell) {
  const tile = tiles.find((each) => same(each.cell, cell));
  const holds = tile ? [spriteName(tile.sprite), tile.lit && "lit", tile.hinted && "hinted"] : ["empty"];
  return `Row ${cell[0]}, column ${cell[1]}: ${holds.filter(Boolean).join(", ")}`;
}

// Says where each beam of a scene runs, leg by leg.
export function describeBeams({ grid, rays }) {
  return rays.map(({ name, points }) => `${name} runs ${courseOf(grid, points)}.`).join(" ");
}

// A hint's words point at its picture, so this says what the picture marks.
export function describeFrame(grid, { lit, ports, lines, possibleLines, letters, ghostRays, failing }) {
  const marked = [...lit.map((cell) => placeName(grid, cell)), ...ports];
  const span = (ends) => ends.map((cell) => placeName(grid, cell)).join(" to ");
  const named = ([row, column, letter]) => `${letter} at ${placeName(grid, [Math.round(row), Math.round(column)])}`;
  const listed = (label, places) => places.length && `${label}: ${places.join("; ")}.`;
  const parts = [
    listed("Marked", marked),
    listed("Shaded", lines.map(span)),
    listed("Shaded as possible", possibleLines.map(span)),
    listed("Letters", letters.map(named)),
    ...ghostRays.map(({ points }) => `The route shown runs ${courseOf(grid, points)}.`),
    listed("It fails at", failing.map((cell) => placeName(grid, cell))),
  ];
  return parts.filter(Boolean).join(" ");
}
