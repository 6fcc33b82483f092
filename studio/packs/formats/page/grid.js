// Cells, headings and ports. A cell is [row, column] from 1, and a port is text such as "left 2".

export const SIDES = ["top", "right", "bottom", "left"];
const INWARD = { top: [1, 0], right: [0, -1], bottom: [-1, 0], left: [0, 1] };

export const sizeOf = (grid) => [grid.length, grid[0].length];
export const sideOf = (port) => port.split(" ")[0];
export const inward = (port) => INWARD[sideOf(port)];
export const same = (one, other) => one[0] === other[0] && one[1] === other[1];
export const among = (pieces, piece) => pieces.some((each) => same(each, piece) && each[2] === piece[2]);
export const step = (cell, heading) => [cell[0] + heading[0], cell[1] + heading[1]];
export const glyphAt = (grid, [row, column]) => grid[row - 1]?.[column - 1];
export const cellsOf = (grid) => grid.flatMap((line, row) => [...line].map((_, column) => [row + 1, column + 1]));
export const holding = (grid, glyphs) => cellsOf(grid).filter((cell) => glyphs.includes(glyphAt(grid, cell)));
export const reflected = ([down, right], mirror) => (mirror === "/" ? [-right, -down] : [right, down]);
export const toward = (from, to, share) => from.map((start, axis) => start + (to[axis] - start) * share);

// The square just beyond the grid on which a port stands.
export function outside(grid, port) {
  const [[rows, columns], number] = [sizeOf(grid), Number(port.split(" ")[1])];
  return { top: [0, number], right: [number, columns + 1], bottom: [rows + 1, number], left: [number, 0] }[
    sideOf(port)
  ];
}

export function overlaid(grid, pieces) {
  const rows = grid.map((line) => [...line]);
  for (const [row, column, glyph] of pieces) rows[row - 1][column - 1] = glyph;
  return rows.map((line) => line.join(""));
}
