// A scene as SVG, put together from the drawings that the studio embedded. A cell is 100 units.

import { outside, same, sideOf, sizeOf } from "./grid.js";

export const darkness = matchMedia("(prefers-color-scheme: dark)");

const drawn = (pack, name) => pack.art[darkness.matches ? "dark" : "light"][name];
const point = ([row, column]) => `${Math.round(column * 100)},${Math.round(row * 100)}`;
const placed = (at, svg) => `<g transform="translate(${point(at)})">${svg}</g>`;

// The top, left, height and width of a board's picture, in cells.
export function extent(pack, grid) {
  return [0.5 - pack.margin, 0.5 - pack.margin, ...sizeOf(grid).map((side) => side + 2 * pack.margin)];
}

export function spriteSvg(pack, sprite, lit = false) {
  return `<svg class="art sprite" viewBox="-48 -48 96 96" aria-hidden="true">${drawn(pack, `${sprite} ${+lit}`)}</svg>`;
}

// Hints speak of rows and columns by number.
function numbers({ grid, badges }) {
  const [rows, columns] = sizeOf(grid);
  const size = 16 + 1.2 * Math.max(rows, columns);
  const along = (side, count) =>
    Array.from({ length: count }, (_, index) => {
      const away = badges.some((badge) => badge.port === `${side} ${index + 1}`) ? -0.55 : 0.16;
      const text = `<text class="number" y="${size * 0.35}" font-size="${size}">${index + 1}</text>`;
      return placed(side === "top" ? [away, index + 1] : [index + 1, away], text);
    });
  return [...along("top", columns), ...along("left", rows)];
}

export function sceneSvg(pack, scene, fresh) {
  const { grid, tiles, badges, rays } = scene;
  const [top, left, height, width] = extent(pack, grid).map((length) => Math.round(length * 100));
  const beam = ({ points, style }) =>
    `<g class="ray">${drawn(pack, `beam ${style}`).replaceAll("M0,0", `M${points.map(point).join(" ")}`)}</g>`;
  const tile = ({ cell, sprite, lit, hinted }) => {
    const piece = `<g class="${fresh && same(cell, fresh) ? "fresh" : ""}">${drawn(pack, `${sprite} ${+lit}`)}</g>`;
    return placed(cell, piece + (hinted ? placed([0.3, sprite === "slash" ? 0.3 : -0.3], drawn(pack, "hinted")) : ""));
  };
  const badge = ({ port, sprite, style = 0, text = "", lit, unmet = false }) =>
    placed(outside(grid, port), drawn(pack, `${sprite} ${sideOf(port)} ${style} ${+lit} ${+unmet}`).replace("@", text));
  const parts = [
    drawn(pack, `floor ${sizeOf(grid).join(" ")}`),
    pack.hints ? numbers(scene) : [],
    rays.map(beam),
    tiles.map(tile),
    rays.filter((ray) => ray.stopped).map((ray) => placed(ray.points.at(-1), drawn(pack, `spark ${ray.style}`))),
    badges.map(badge),
  ];
  return `<svg class="art" viewBox="${left} ${top} ${width} ${height}" aria-hidden="true">${parts.flat().join("")}</svg>`;
}
