// Draws a pendulum, its trail and its neighbours.

import { clearedContext } from "./dom.js";
import { PIVOT, colorOf, jointColumn, neighboursOf, pointAt, trailFrames } from "./motion.js";

/** @typedef {import("./rect.js").Point} Point */
/** @typedef {CanvasRenderingContext2D} Context */

const FOREGROUND = "#ece9f4";
const ACCENT = "#ffb454";
const HINGE = "#7c7693";
const GRID_COLOR = "#353147";

/**
 * @param {Context} context
 * @param {Point[]} points
 * @param {string} color
 * @param {number} thickness
 */
function line(context, points, color, thickness) {
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
  Object.assign(context, { strokeStyle: color, lineWidth: thickness }).stroke();
}

/**
 * @param {Context} context
 * @param {Point} point
 * @param {string} color
 * @param {number} radius
 */
function disc(context, { x, y }, color, radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: color }).fill();
}

/**
 * Draws a line that fades in a few segments, since a stroke for each frame would cost too much.
 * @param {Context} context
 * @param {Point[]} points
 * @param {string} color
 * @param {number} thickness
 */
function trail(context, points, color, thickness) {
  const segment = Math.ceil(points.length / 16);
  context.lineCap = "butt";
  for (let end = points.length; end > 1; end -= segment) {
    context.globalAlpha = (end / points.length) ** 1.5;
    line(context, points.slice(Math.max(0, end - segment - 1), end), color, thickness);
  }
  Object.assign(context, { globalAlpha: 1, lineCap: "round" });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./types.js").Swing | null} swing
 * @param {number} time
 */
export function drawPendulum(canvas, swing, time) {
  const context = clearedContext(canvas);
  const reach = 0.46 * Math.min(canvas.width, canvas.height);
  context.setTransform(reach, 0, 0, reach, canvas.width / 2, canvas.height / 2);
  context.lineJoin = "round";
  if (!swing || swing.hasReach) {
    context.beginPath();
    context.arc(0, 0, 1, 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle: GRID_COLOR, lineWidth: 0.005 }).stroke();
  }
  if (!swing) return disc(context, { x: 0, y: 0 }, GRID_COLOR, 0.03);

  const { masses, rods } = swing;
  const last = masses.length - 1;
  const past = trailFrames(swing, time);
  const now = past[past.length - 1];
  const pivot = pointAt(now, PIVOT);
  const joints = (/** @type {number} */ pendulum) =>
    masses.map((_, joint) => pointAt(now, jointColumn(swing, pendulum, joint)));
  const path = (/** @type {number} */ pendulum) =>
    past.map((frame) => pointAt(frame, jointColumn(swing, pendulum, last)));

  trail(context, path(0), ACCENT, 0.011);
  for (const neighbour of neighboursOf(swing)) {
    trail(context, path(neighbour).slice(-16), colorOf(neighbour, 0.5), 0.007);
    line(context, [pivot, ...joints(neighbour)], colorOf(neighbour, 0.6), rods ? 0.025 : 0.009);
    if (!rods) disc(context, joints(neighbour)[last], colorOf(neighbour, 0.9), 0.026);
  }

  line(context, [pivot, ...joints(0)], FOREGROUND, rods ? 0.055 : 0.018);
  disc(context, pivot, HINGE, 0.02);
  joints(0).forEach((point, joint) => {
    const radius = Math.max(0.055 * Math.cbrt(masses[joint] / Math.max(...masses)), 0.015);
    const color = rods ? HINGE : FOREGROUND;
    disc(context, point, joint === last ? ACCENT : color, rods ? 0.017 : radius);
  });
}
