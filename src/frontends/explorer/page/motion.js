// Reads a swing's frames. The page only looks positions up: all the physics is the engine's.

/** @typedef {import("./api.js").Swing} Swing */
/** @typedef {import("./frame.js").Point} Point */

// Places in a frame. Each pendulum has its elbow, its tip and its distance from the first.
export const TIME = 0;
export const ENERGY_ERROR = 1;
export const PIVOT = 2;
export const elbowOf = (/** @type {number} */ pendulum) => 4 + 5 * pendulum;
export const tipOf = (/** @type {number} */ pendulum) => 6 + 5 * pendulum;
export const distanceOf = (/** @type {number} */ pendulum) => 8 + 5 * pendulum;

/** @param {Swing} swing */
export const durationOf = ({ frames }) => frames[frames.length - 1][TIME];

/**
 * The numbers of the neighbours, the farthest first.
 * @param {Swing} swing
 */
export function neighboursOf({ frames }) {
  const count = (frames[0].length - elbowOf(1)) / 5;
  return Array.from({ length: count }, (_, i) => count - i);
}

/**
 * Greens for those that start on one side, and violets for the other.
 * @param {number} neighbour
 * @param {number} opacity
 */
export function colorOf(neighbour, opacity) {
  const hue = 235 + (neighbour % 2 === 1 ? -1 : 1) * (10 + 15 * Math.ceil(neighbour / 2));
  return `hsl(${hue} 85% 68% / ${opacity})`;
}

/**
 * The frames of the last so many seconds, ending with one for the very time.
 * @param {Swing} swing
 * @param {number} time
 * @param {number} seconds
 */
export function framesUpTo(swing, time, seconds) {
  const { frames } = swing;
  const rate = frames.length > 1 ? (frames.length - 1) / durationOf(swing) : 0;
  const index = Math.min(Math.floor(time * rate), frames.length - 1);
  const [before, after = before] = frames.slice(index, index + 2);
  const now = before.map((number, i) => number + (time * rate - index) * (after[i] - number));
  return [...frames.slice(Math.max(0, Math.round(index - seconds * rate)), index + 1), now];
}

/**
 * In shares of the pendulum's reach, with y downwards.
 * @param {number[]} frame
 * @param {number} place
 * @returns {Point}
 */
export const pointAt = (frame, place) => ({ x: frame[place] / 1e4, y: -frame[place + 1] / 1e4 });
