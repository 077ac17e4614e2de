// Rectangles in shares of the current view, with y downwards. The page uses only these relative
// coordinates, so doubles serve at any zoom. The server keeps the absolute ones, with every digit.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Rect */

/** @type {Rect} */
export const WHOLE = { x: 0, y: 0, width: 1, height: 1 };

/** @type {Point} */
export const MIDDLE = { x: 0.5, y: 0.5 };

/**
 * The point in shares of `base`.
 * @param {Point} point
 * @param {Rect} base
 * @returns {Point}
 */
export function pointIn(point, base) {
  return { x: (point.x - base.x) / base.width, y: (point.y - base.y) / base.height };
}

/**
 * The inverse of `pointIn`.
 * @param {Point} point
 * @param {Rect} base
 * @returns {Point}
 */
export function pointOutOf(point, base) {
  return { x: base.x + point.x * base.width, y: base.y + point.y * base.height };
}

/**
 * @param {Rect} rect
 * @param {Rect} base
 * @returns {Rect}
 */
export function rectIn(rect, base) {
  const size = { width: rect.width / base.width, height: rect.height / base.height };
  return { ...pointIn(rect, base), ...size };
}

/**
 * Scales the rectangle, and moves what was at `from` to `to`. Both are in shares of it.
 * @param {Rect} rect
 * @param {number} scale
 * @param {Point} from
 * @param {Point} to
 * @returns {Rect}
 */
export function moved(rect, scale, from, to) {
  const held = pointOutOf(from, rect);
  const width = rect.width * scale;
  const height = rect.height * scale;
  return { x: held.x - to.x * width, y: held.y - to.y * height, width, height };
}

/**
 * @param {Rect} from
 * @param {Rect} to
 * @param {number} share
 * @returns {Rect}
 */
export function interpolate(from, to, share) {
  const mix = (/** @type {keyof Rect} */ side) => from[side] + share * (to[side] - from[side]);
  return { x: mix("x"), y: mix("y"), width: mix("width"), height: mix("height") };
}

/**
 * How much the rectangle differs from `base`, in shares of `base`.
 * @param {Rect} rect
 * @param {Rect} base
 */
export function distance(rect, base) {
  const { x, y, width, height } = rectIn(rect, base);
  return Math.max(...[x, y, width - 1, height - 1].map(Math.abs));
}

/**
 * A rectangle of this size with the same middle.
 * @param {Rect} rect
 * @param {number} width
 * @param {number} height
 * @returns {Rect}
 */
export function resized(rect, width, height) {
  const { x, y } = pointOutOf(MIDDLE, rect);
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/**
 * What is left of `rect` outside `cover`, without slivers.
 * @param {Rect} rect
 * @param {Rect} cover
 * @returns {Rect[]}
 */
function outside(rect, cover) {
  const [right, bottom] = [rect.x + rect.width, rect.y + rect.height];
  const [x0, x1] = [Math.max(rect.x, cover.x), Math.min(right, cover.x + cover.width)];
  const [y0, y1] = [Math.max(rect.y, cover.y), Math.min(bottom, cover.y + cover.height)];
  if (x0 >= x1 || y0 >= y1) return [rect];
  return [
    { ...rect, height: y0 - rect.y },
    { ...rect, y: y1, height: bottom - y1 },
    { x: rect.x, y: y0, width: x0 - rect.x, height: y1 - y0 },
    { x: x1, y: y0, width: right - x1, height: y1 - y0 },
  ].filter((part) => part.width > 1e-6 && part.height > 1e-6);
}

/**
 * @param {Rect} rect
 * @param {Rect[]} covers
 */
export function isCovered(rect, covers) {
  let uncovered = [rect];
  for (const cover of covers) uncovered = uncovered.flatMap((part) => outside(part, cover));
  return uncovered.length === 0;
}
