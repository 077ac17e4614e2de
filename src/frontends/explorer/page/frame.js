// Rectangles in shares of the current view, with y downwards. The page knows places only in these
// terms, so doubles serve at any depth. The engine keeps the digits.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Frame */

/** @type {Frame} */
export const WHOLE = { x: 0, y: 0, width: 1, height: 1 };

/** @type {Point} */
export const MIDDLE = { x: 0.5, y: 0.5 };

/**
 * The point in shares of `base`.
 * @param {Point} point
 * @param {Frame} base
 * @returns {Point}
 */
export function pointIn(point, base) {
  return { x: (point.x - base.x) / base.width, y: (point.y - base.y) / base.height };
}

/**
 * The reverse.
 * @param {Point} point
 * @param {Frame} base
 * @returns {Point}
 */
export function pointOutOf(point, base) {
  return { x: base.x + point.x * base.width, y: base.y + point.y * base.height };
}

/**
 * @param {Frame} frame
 * @param {Frame} base
 * @returns {Frame}
 */
export function frameIn(frame, base) {
  const size = { width: frame.width / base.width, height: frame.height / base.height };
  return { ...pointIn(frame, base), ...size };
}

/**
 * So many times as large, with what was at `from` now at `to`, both in shares of the frame.
 * @param {Frame} frame
 * @param {number} scale
 * @param {Point} from
 * @param {Point} to
 * @returns {Frame}
 */
export function moved(frame, scale, from, to) {
  const held = pointOutOf(from, frame);
  const width = frame.width * scale;
  const height = frame.height * scale;
  return { x: held.x - to.x * width, y: held.y - to.y * height, width, height };
}

/**
 * @param {Frame} from
 * @param {Frame} to
 * @param {number} share
 * @returns {Frame}
 */
export function between(from, to, share) {
  const mix = (/** @type {keyof Frame} */ side) => from[side] + share * (to[side] - from[side]);
  return { x: mix("x"), y: mix("y"), width: mix("width"), height: mix("height") };
}

/**
 * How far the frame is from being `base`, in shares of that.
 * @param {Frame} frame
 * @param {Frame} base
 */
export function gap(frame, base) {
  const { x, y, width } = frameIn(frame, base);
  return Math.max(Math.abs(x), Math.abs(y), Math.abs(width - 1));
}

/**
 * @param {Frame} frame
 * @param {Point} point
 */
export function holds(frame, point) {
  const { x, y } = pointIn(point, frame);
  return x >= 0 && x < 1 && y >= 0 && y < 1;
}

/**
 * What is left of `frame` outside `cover`, without slivers.
 * @param {Frame} frame
 * @param {Frame} cover
 * @returns {Frame[]}
 */
function outside(frame, cover) {
  const [right, bottom] = [frame.x + frame.width, frame.y + frame.height];
  const [x0, x1] = [Math.max(frame.x, cover.x), Math.min(right, cover.x + cover.width)];
  const [y0, y1] = [Math.max(frame.y, cover.y), Math.min(bottom, cover.y + cover.height)];
  if (x0 >= x1 || y0 >= y1) return [frame];
  return [
    { ...frame, height: y0 - frame.y },
    { ...frame, y: y1, height: bottom - y1 },
    { x: frame.x, y: y0, width: x0 - frame.x, height: y1 - y0 },
    { x: x1, y: y0, width: right - x1, height: y1 - y0 },
  ].filter((part) => part.width > 1e-6 && part.height > 1e-6);
}

/**
 * @param {Frame} frame
 * @param {Frame[]} covers
 */
export function isCovered(frame, covers) {
  let bare = [frame];
  for (const cover of covers) bare = bare.flatMap((part) => outside(part, cover));
  return bare.length === 0;
}
