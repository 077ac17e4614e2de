// The tiles of a view, as ../sheet.cpp cuts them.

/**
 * @typedef {object} Tile
 * @property {number} shrink
 * @property {number} column
 * @property {number} row
 * @property {number} width In samples.
 * @property {number} height
 * @property {import("./frame.js").Frame} frame
 */

/**
 * The tiles of one pass, from the middle outwards.
 * @param {import("./api.js").View} view
 * @param {number} shrink
 */
export function tilesOf(view, shrink) {
  const side = view.tileSide;
  const across = Math.ceil(view.width / shrink);
  const down = Math.ceil(view.height / shrink);
  /** @type {Tile[]} */
  const tiles = [];
  for (let row = 0; row * side < down; ++row) {
    for (let column = 0; column * side < across; ++column) {
      const [left, top] = [column * side, row * side];
      const [width, height] = [Math.min(side, across - left), Math.min(side, down - top)];
      const frame = {
        x: left / across,
        y: top / down,
        width: width / across,
        height: height / down,
      };
      tiles.push({ shrink, column, row, width, height, frame });
    }
  }
  const reach = (/** @type {Tile} */ { frame }) =>
    Math.hypot(frame.x + frame.width / 2 - 0.5, frame.y + frame.height / 2 - 0.5);
  return tiles.sort((a, b) => reach(a) - reach(b));
}
