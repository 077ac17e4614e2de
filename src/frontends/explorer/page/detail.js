// Judges from the picture on show where its detail is, so that a step of zoom can head there.

/** @typedef {import("./rect.js").Point} Point */

/** The picture is judged at this many pixels a side, in blocks of BLOCK by BLOCK. */
const SIDE = 96;
const BLOCK = 4;
/** Neighbours that differ by more, summed over red, green and blue, lie across an edge. */
const CONTRAST = 24;

/**
 * How many edges there are in and around each block.
 * @param {ImageData} image
 */
function edgeCounts({ data }) {
  const across = SIDE / BLOCK;
  const differ = (/** @type {number} */ a, /** @type {number} */ b) =>
    [0, 1, 2].reduce((sum, i) => sum + Math.abs(data[4 * a + i] - data[4 * b + i]), 0) > CONTRAST;
  return Array.from({ length: (across - 2) ** 2 }, (_, block) => {
    const [left, top] = [block % (across - 2), Math.floor(block / (across - 2))];
    let count = 0;
    for (let row = top * BLOCK; row < (top + 3) * BLOCK - 1; ++row) {
      for (let column = left * BLOCK; column < (left + 3) * BLOCK - 1; ++column) {
        const i = row * SIDE + column;
        if (differ(i, i + 1) || differ(i, i + SIDE)) ++count;
      }
    }
    return { x: (left + 1.5) / across, y: (top + 1.5) / across, count };
  });
}

/**
 * The nearest point with plenty of detail, or null if `point` has some, or no other has any.
 * @param {import("./map.js").MapCanvas} map
 * @param {Point} point
 * @returns {Point | null}
 */
export function detailInsteadOf(map, point) {
  const { clientWidth, clientHeight } = map.canvas;
  const distance = (/** @type {Point} */ { x, y }) =>
    Math.hypot((x - point.x) * clientWidth, (y - point.y) * clientHeight);
  const blocks = edgeCounts(map.snapshot(SIDE, SIDE).getImageData(0, 0, SIDE, SIDE));
  blocks.sort((a, b) => distance(a) - distance(b));
  const most = Math.max(...blocks.map(({ count }) => count));
  if (blocks[0].count >= most / 10) return null;
  return blocks.find(({ count }) => count >= 0.75 * most) || null;
}
