// A scene as SVG, put together from the drawings that the studio embedded. A cell is 100 units.

import { outside, same, sideOf, sizeOf } from "./grid.js";

// The styles use the same query. Paper is white, whatever the screen's theme.
export const darkness = matchMedia("screen and (prefers-color-scheme: dark)");
let printing = false;
export const setPrinting = (value) => (printing = value);

const MOST_GLOWING = 5; // more beams from the edge than this are drawn thin, or they would drown the pieces

const svgPoint = ([row, column]) => `${Math.round(column * 100)},${Math.round(row * 100)}`;
export const drawn = (pack, name) => pack.art[darkness.matches && !printing ? "dark" : "light"][name];
export const placed = (at, svg) => `<g transform="translate(${svgPoint(at)})">${svg}</g>`;

// Returns a drawing of lines with each of them running through these points.
export const along = (pack, name, points) => drawn(pack, name).replace(/ d="[^"]*"/g, ` d="M${points.map(svgPoint).join(" ")}"`);

// Returns the top, left, height and width of a board's picture, in cells.
// The numbers of the rows and columns need room at the left and the top, and more where they stand beyond clues.
export function extent({ grid, badges }) {
  const [before, after] = badges.some((badge) => badge.text) ? [1.4, 1.05] : [1.25, 1.15];
  return [0.5 - before, 0.5 - before, ...sizeOf(grid).map((side) => side + before + after)];
}

export function spriteSvg(pack, sprite, lit = false) {
  return `<svg class="art sprite" viewBox="-48 -48 96 96" aria-hidden="true">${drawn(pack, `${sprite} ${+lit}`)}</svg>`;
}

// Hints and screen readers speak of rows and columns by number.
function numbers({ grid, badges }) {
  const [rows, columns] = sizeOf(grid);
  const size = 20 + 1.2 * Math.max(rows, columns);
  const edge = (side, count) =>
    Array.from({ length: count }, (_, index) => {
      const badge = badges.find(({ port }) => port === `${side} ${index + 1}`);
      const away = badge ? (badge.text ? -0.68 : -0.55) : 0.16;
      const text = `<text class="number" y="${size * 0.35}" font-size="${size}">${index + 1}</text>`;
      return placed(side === "top" ? [away, index + 1] : [index + 1, away], text);
    });
  return [...edge("top", columns), ...edge("left", rows)];
}

// `fresh` is a cell that has just changed, and `marks` is SVG to lay over the scene.
export function sceneSvg(pack, scene, fresh, marks = []) {
  const { grid, tiles, badges, rays } = scene;
  const [top, left, height, width] = extent(scene).map((length) => Math.round(length * 100));
  const fromEdge = ({ points }) => points[0].some((at, axis) => at < 1 || at > sizeOf(grid)[axis]);
  const crowded = rays.filter(fromEdge).length > MOST_GLOWING;
  const beam = ({ points, style }) =>
    `<g class="ray">${along(pack, crowded && !style ? "thin beam" : `beam ${style}`, points)}</g>`;
  const tile = ({ cell, sprite, lit, hinted }) => {
    const piece = `<g class="${fresh && same(cell, fresh) ? "fresh" : ""}">${drawn(pack, `${sprite} ${+lit}`)}</g>`;
    return placed(cell, piece + (hinted ? placed([0.3, sprite === "slash" ? 0.3 : -0.3], drawn(pack, "hinted")) : ""));
  };
  const badge = ({ port, sprite, style = 0, text = "", lit, unmet = false }) =>
    placed(outside(grid, port), drawn(pack, `${sprite} ${sideOf(port)} ${style} ${+lit} ${+unmet}`).replace("@", text));
  const parts = [
    `<g class="floor">${drawn(pack, `floor ${sizeOf(grid).join(" ")}`)}</g>`,
    numbers(scene),
    rays.map(beam),
    tiles.map(tile),
    rays.filter((ray) => ray.stopped).map((ray) => placed(ray.points.at(-1), drawn(pack, `spark ${ray.style}`))),
    badges.map(badge),
    marks,
  ];
  return `<svg class="art" viewBox="${left} ${top} ${width} ${height}" aria-hidden="true">${parts.flat(Infinity).join("")}</svg>`;
}
