// Reads a swing's frames. The page only looks positions up: all the physics is the server's.

/** @typedef {import("./types.js").Swing} Swing */
/** @typedef {import("./rect.js").Point} Point */

// A frame's columns are the time, the energy error and the pivot's x and y. Then each pendulum has
// the x and y of each of its joints, and its distance from the first pendulum.
export const TIME = 0;
export const ENERGY_ERROR = 1;
export const PIVOT = 2;

/** @type {(swing: Swing, pendulum: number, joint: number) => number} */
export const jointColumn = ({ masses }, pendulum, joint) =>
  PIVOT + 2 + (2 * masses.length + 1) * pendulum + 2 * joint;

/** @type {(swing: Swing, pendulum: number) => number} */
export const distanceColumn = (swing, pendulum) => jointColumn(swing, pendulum + 1, 0) - 1;

/** @param {Swing} swing */
export const durationOf = ({ frames }) => frames[frames.length - 1][TIME];

/**
 * The indices of the neighbours, the farthest first.
 * @param {Swing} swing
 */
export function neighboursOf(swing) {
  const count = (swing.frames[0].length - jointColumn(swing, 1, 0)) / (2 * swing.masses.length + 1);
  return Array.from({ length: count }, (_, i) => count - i);
}

/**
 * Neighbours that start on one side are green, and those on the other are violet.
 * @param {number} neighbour
 * @param {number} opacity
 */
export function colorOf(neighbour, opacity) {
  const hue = 235 + (neighbour % 2 === 1 ? -1 : 1) * (10 + 15 * Math.ceil(neighbour / 2));
  return `hsl(${hue} 85% 68% / ${opacity})`;
}

/**
 * The frames of the last few seconds before `time`, ending with one interpolated at `time`.
 * @param {Swing} swing
 * @param {number} time
 */
export function trailFrames(swing, time) {
  const { frames } = swing;
  const seconds = Math.min(4, durationOf(swing) / 2);
  const rate = frames.length > 1 ? (frames.length - 1) / durationOf(swing) : 0;
  const index = Math.min(Math.floor(time * rate), frames.length - 1);
  const [before, after = before] = frames.slice(index, index + 2);
  const now = before.map((number, i) => number + (time * rate - index) * (after[i] - number));
  return [...frames.slice(Math.max(0, Math.round(index - seconds * rate)), index + 1), now];
}

/**
 * Reads a point in shares of the pendulum's reach, with y downwards.
 * @param {number[]} frame
 * @param {number} column
 * @returns {Point}
 */
export const pointAt = (frame, column) => ({ x: frame[column] / 1e4, y: -frame[column + 1] / 1e4 });
