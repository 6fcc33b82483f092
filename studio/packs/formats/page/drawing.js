// A scene as SVG, put together from the drawings that the studio embedded. A cell is 100 units.

import { outside, same, sideOf, sizeOf } from "./grid.js";

export const darkness = matchMedia("(prefers-color-scheme: dark)");

const drawn = (pack, name) => pack.art[darkness.matches ? "dark" : "light"][name];
const point = ([row, column]) => `${Math.round(column * 100)},${Math.round(row * 100)}`;
const placed = (at, svg) => `<g transform="translate(${point(at)})">${svg}</g>`;

// A beam is drawn as a path of one point, which says how far to the side it runs.
const along = (pack, name, line) =>
  drawn(pack, name).replace(/ d="M([-\d.,]+)"/g, (_, aside) => ` d="M${line}" transform="translate(${aside})"`);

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
  const edge = (side, count) =>
    Array.from({ length: count }, (_, index) => {
      const badge = badges.find(({ port }) => port === `${side} ${index + 1}`);
      const away = badge ? (badge.text ? -0.68 : -0.55) : 0.16;
      const text = `<text class="number" y="${size * 0.35}" font-size="${size}">${index + 1}</text>`;
      return placed(side === "top" ? [away, index + 1] : [index + 1, away], text);
    });
  return [...edge("top", columns), ...edge("left", rows)];
}

// The beams that a hint has proved, to go under the pieces, and one of its wrong moves, to go over them.
export function evidence(pack, Play, { rays }, reason, index) {
  const proved = reason.rays.map((ray) => rays[ray]);
  const under = proved.map(([line, own]) => `<g opacity="${own ? 1 : 0.3}">${along(pack, "beam 0", line)}</g>`);
  const wrong = reason.cases[index];
  if (!wrong) return { under, over: [] };
  const lines = wrong.rays.map((ray) => rays[ray][0]);
  const end = lines.length && !wrong.cells.length ? lines.at(-1).split(" ").at(-1) : "";
  const over = [
    lines.map((line) => along(pack, "wrong beam", line)),
    wrong.pieces.map((piece) => placed(piece, drawn(pack, `wrong ${Play.sprites[piece[2]]}`))),
    wrong.cells.map((cell) => placed(cell, drawn(pack, "failing"))),
    end && `<g transform="translate(${end})">${drawn(pack, "wrong end")}</g>`,
  ];
  return { under, over: `<g class="wrong">${over.flat().join("")}</g>` };
}

export function sceneSvg(pack, scene, fresh, { under, over } = { under: [], over: [] }) {
  const { grid, tiles, badges, rays } = scene;
  const [top, left, height, width] = extent(pack, grid).map((length) => Math.round(length * 100));
  const beam = ({ points, style }) => `<g class="ray">${along(pack, `beam ${style}`, points.map(point).join(" "))}</g>`;
  const tile = ({ cell, sprite, lit, hinted }) => {
    const piece = `<g class="${fresh && same(cell, fresh) ? "fresh" : ""}">${drawn(pack, `${sprite} ${+lit}`)}</g>`;
    return placed(cell, piece + (hinted ? placed([0.3, sprite === "slash" ? 0.3 : -0.3], drawn(pack, "hinted")) : ""));
  };
  const badge = ({ port, sprite, style = 0, text = "", lit, unmet = false }) =>
    placed(outside(grid, port), drawn(pack, `${sprite} ${sideOf(port)} ${style} ${+lit} ${+unmet}`).replace("@", text));
  const parts = [
    drawn(pack, `floor ${sizeOf(grid).join(" ")}`),
    pack.hints ? numbers(scene) : [],
    rays.length ? [] : under,
    rays.map(beam),
    tiles.map(tile),
    rays.filter((ray) => ray.stopped).map((ray) => placed(ray.points.at(-1), drawn(pack, `spark ${ray.style}`))),
    over,
    badges.map(badge),
  ];
  return `<svg class="art" viewBox="${left} ${top} ${width} ${height}" aria-hidden="true">${parts.flat().join("")}</svg>`;
}
